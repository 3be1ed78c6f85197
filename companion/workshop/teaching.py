"""What comes of showing cards to the camera. All of it is slow, and saves as it goes."""

from collections import Counter
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards import cut_up
from companion.workshop.own_edition import MAX_COPIES, OwnEdition
from companion.workshop.pictures import turned
from hardware.frames import Image

NO_CARD = "no-card"
_MIDDLE = 0.62
_TEMPLATE = 24
_TARGET_SIDES = (28, 31, 35, 39, 44, 49, 55, 62, 70, 79)
_ALIKE, _AHEAD = 0.75, 0.12


class TeachResult(NamedTuple):
    kind: str
    """`learnt`, `known`, `unmatched`, or one of the recogniser's flaws."""
    face: Image | None = None
    card: str = ""
    likeliest: tuple[str, ...] = ()
    """For an unmatched target: the objects, the most alike first."""


class Spread(NamedTuple):
    learnt: list[str]
    known: int
    flaws: list[str]


def teach(own: OwnEdition, picture: Image, again: str = "") -> TeachResult:
    """Learn a new card, or with `again` give a card a new picture."""
    face, flaw, known_as = own.deck.study(picture)
    if face is None or flaw:
        return TeachResult(flaw or NO_CARD, face)
    if known_as and known_as != again:
        return TeachResult("known", face, known_as)
    return insist(own, face, again)


def insist(own: OwnEdition, face: Image, again: str = "") -> TeachResult:
    """Teach a card although the recogniser doubted the picture, because the parent says that it is fine."""
    if again:
        own.teach_again(again, face)
    return TeachResult("learnt", face, again or own.add_card(face))


def teach_spread(own: OwnEdition, frame: Image) -> Spread:
    """A card that lies there several times has at least that many copies."""
    outcomes = [teach(own, piece) for piece in cut_up(frame)]
    for card, count in Counter(outcome.card for outcome in outcomes if outcome.card).items():
        if count > own.edition.cards[card].copies:
            own.describe(card, copies=min(count, MAX_COPIES))
    return Spread(
        [outcome.card for outcome in outcomes if outcome.kind == "learnt"],
        sum(outcome.kind == "known" for outcome in outcomes),
        [outcome.kind for outcome in outcomes if not outcome.card],
    )


def match_target(own: OwnEdition, picture: Image) -> TeachResult:
    """Tie a target card to the object whose picture it carries, in whatever size and frame."""
    face, flaw, known_as = own.deck.study(picture)
    if face is None or flaw:
        return TeachResult(flaw or NO_CARD, face)
    if known_as:
        return TeachResult("known", face, known_as)
    sizes = [_scaled(face, side) for side in _TARGET_SIDES]
    objects = {name: own.face(name) for name, card in own.edition.cards.items() if not card.effect}
    likeness = {name: _likeness(sizes, photo) for name, photo in objects.items() if photo is not None}
    ranked = tuple(sorted(likeness, key=lambda name: -likeness[name]))
    first, second, *_others = (*(likeness[name] for name in ranked), 0, 0)
    if first < _ALIKE or first - second < _AHEAD:
        return TeachResult("unmatched", face, likeliest=ranked)
    own.add_picture(ranked[0], face)
    return TeachResult("learnt", face, ranked[0], ranked)


def _scaled(image: Image, shorter: int) -> Image:
    scale = shorter / min(image.shape[:2])
    return cv2.resize(np.asarray(image)[..., :3], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _likeness(targets: list[Image], face: Image) -> float:
    """How well the middle of an object's card, turned any way, fits somewhere on the target."""
    small = _scaled(face, round(_TEMPLATE / _MIDDLE))
    top, left = ((side - _TEMPLATE) // 2 for side in small.shape[:2])
    middle, best = small[top : top + _TEMPLATE, left : left + _TEMPLATE], 0.0
    for _quarter in range(4):
        middle = turned(middle)
        best = max(best, *(cv2.matchTemplate(each, middle, cv2.TM_CCOEFF_NORMED).max() for each in targets))
    return float(best)
