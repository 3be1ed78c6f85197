"""A deck of taught cards."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.engine.errors import BadInput
from companion.vision.cards import deckfile, search
from companion.vision.cards.compare import compare
from companion.vision.cards.face import CANVAS, Cutout, Face, cutout, make_face, straighten
from companion.vision.cards.flaws import find_flaw
from companion.vision.cards.index import Index
from companion.vision.cards.judge import judge
from companion.vision.cards.limits import LOOSEST, Pair, limits
from companion.vision.cards.outline import Outline, find_outline
from companion.vision.cards.scene import TURNS, Array, Scene, corners, reach
from hardware.frames import Image

_CONTENDERS = 10
_PAIRS_A_FACE = 5
_CLEAR_OUTLINE = 0.5
_SMALLEST_PICTURE = 16


class Reading(NamedTuple):
    card: str | None
    """None when unsure."""
    outline: tuple[tuple[float, float], ...] | None
    """The corners, in pixels, of the card or of something much like one of the deck's."""


class Lesson(NamedTuple):
    face: Image | None
    """The card, straightened, ready for `Deck.learn`. None where there is no card."""
    flaw: str | None
    """One of `FLAWS`, or None for a good picture."""
    known_as: str | None


class _Contents:
    """Never changed, only replaced, so that one thread can read while another teaches."""

    def __init__(self, faces: Iterable[Face] = (), pairs: Iterable[Pair] = ()) -> None:
        self.faces = tuple(faces)
        kept = set(self.faces)
        self.pairs = tuple(pair for pair in pairs if pair.first in kept and pair.second in kept)

    @cached_property
    def index(self) -> Index:
        return Index(self.faces)

    @cached_property
    def limits(self) -> Array:
        return limits(self.faces, self.pairs)

    @cached_property
    def twins(self) -> dict[str, set[str]]:
        """For each card, those so like it that a picture could pass for both."""
        twins = defaultdict(set)
        for first, second, worst in self.pairs:
            if first.label != second.label and (worst / self.limits).max() < 1.5:
                twins[first.label].add(second.label)
                twins[second.label].add(first.label)
        return twins


class Deck:
    """Learns cards from pictures and names them in others.

    >>> deck = Deck()
    >>> deck.learn("teapot", photograph)
    >>> deck.read(frame).card
    'teapot'
    """

    def __init__(self) -> None:
        self._contents = _Contents()

    @classmethod
    def load(cls, path: Path) -> "Deck":
        deck = cls()
        deck._contents = _Contents(*deckfile.read(Path(path)))
        return deck

    def save(self, path: Path) -> None:
        contents = self._contents
        deckfile.write(Path(path), contents.faces, contents.pairs)

    @property
    def labels(self) -> tuple[str, ...]:
        """The cards, in the order in which they were first taught."""
        return tuple(dict.fromkeys(face.label for face in self._contents.faces))

    def face(self, label: str) -> Image:
        """The first picture of a card, straightened."""
        first = self._faces_of(label)[0]
        return cutout(first.picture(), first.shape)

    def remove(self, label: str) -> None:
        contents, gone = self._contents, self._faces_of(label)
        self._contents = _Contents((face for face in contents.faces if face not in gone), contents.pairs)

    def rename(self, label: str, new_label: str) -> None:
        deckfile.check_label(new_label)
        if new_label != label and new_label in self.labels:
            raise BadInput(f"the deck already has a card {new_label!r}")
        new = {face: replace(face, label=new_label) for face in self._faces_of(label)}
        self._contents = _Contents(
            (new.get(face, face) for face in self._contents.faces),
            (Pair(new.get(a, a), new.get(b, b), worst) for a, b, worst in self._contents.pairs),
        )

    def lookalikes(self) -> list[tuple[str, str]]:
        """Pairs of cards whose pictures hardly differ: most likely one card, taught twice."""
        same = (pair for pair in self._contents.pairs if (pair.worst / LOOSEST).max() < 0.08)
        names = {(min(a.label, b.label), max(a.label, b.label)) for a, b, _ in same}
        return sorted((first, second) for first, second in names if first != second)

    def read(self, image: Image) -> Reading:
        contents = self._contents
        if not contents.faces or min(image.shape[:2]) < _SMALLEST_PICTURE:
            return Reading(None, None)
        scene = Scene(image)
        nearest: search.Fit | None = None
        for guesses in search.rounds(contents.index, scene):
            found = search.locate(scene, guesses)
            if found is None or (nearest and found.likeness < nearest.likeness + 0.02):
                continue
            nearest = found
            contenders = search.contenders(contents.index, scene, found, guesses, _CONTENDERS)
            winner, _ = judge(scene, contenders, contents.limits, contents.twins)
            if winner:
                return Reading(winner.fit.face.label, _points(winner.fit))
        return Reading(None, _points(nearest) if nearest and nearest.likeness > 0.7 else None)

    def study(self, image: Image) -> Lesson:
        """Look at a picture as `learn` would, and change nothing."""
        if min(image.shape[:2]) < _SMALLEST_PICTURE:
            return Lesson(None, "small", None)
        scene = Scene(image)
        outline = self._placed(scene, _outline(scene, image))
        flaw = find_flaw(scene, outline, isinstance(image, Cutout))
        if flaw == "no-card":
            return Lesson(None, flaw, None)
        return Lesson(cutout(straighten(scene, outline.pose), outline.shape), flaw, self.read(image).card)

    def learn(self, label: str, image: Image) -> None:
        """Add a picture of a card, new or known: a photograph, a camera's frame or a `Lesson`'s face."""
        scene = self._admit(label, image)
        self._add(label, scene, self._placed(scene, _outline(scene, image)))

    def learn_all(self, pictures: Iterable[tuple[str, Image]]) -> None:
        """Learn many pictures, those with a clear outline first: they show where the card is in the rest."""
        doubtful = []
        for label, image in pictures:
            scene = self._admit(label, image)
            outline = _outline(scene, image)
            if outline.merit >= _CLEAR_OUTLINE or outline.shape == "figure":
                self._add(label, scene, self._placed(scene, outline))
            else:
                doubtful.append((label, cv2.imencode(".jpg", scene.image)[1], outline))
        for label, packed, outline in sorted(doubtful, key=lambda entry: -entry[2].merit):
            scene = self._admit(label, np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR)))
            self._add(label, scene, self._placed(scene, outline))

    def _faces_of(self, label: str) -> list[Face]:
        if faces := [face for face in self._contents.faces if face.label == label]:
            return faces
        raise BadInput(f"the deck has no card {label!r}")

    def _admit(self, label: str, image: Image) -> Scene:
        deckfile.check_label(label)
        labels = self.labels
        if label not in labels and len(labels) >= deckfile.MAX_CARDS:
            raise BadInput(f"a deck holds at most {deckfile.MAX_CARDS} cards")
        check_picture(image)
        return Scene(image)

    def _placed(self, scene: Scene, outline: Outline) -> Outline:
        """The outline, corrected by a taught face that shares its design, so that their crops agree."""
        contents = self._contents
        if not contents.faces or (outline.shape == "figure" and outline.merit) or outline.merit > 1:
            return outline
        for guesses in search.rounds(contents.index, scene):
            fit = search.locate(scene, [guess for guess in guesses if guess.face.shape in ("box", "round")])
            if fit and fit.likeness > 0.72:
                agrees = any(search.same_place(fit.pose, outline.pose @ turn, 0.25) for turn in TURNS)
                larger = reach(fit.pose) > 0.8 * reach(outline.pose)
                if agrees or outline.merit < _CLEAR_OUTLINE or (larger and fit.likeness > 0.8):
                    return Outline(fit.pose, fit.face.shape, max(outline.merit, _CLEAR_OUTLINE))
            if outline.merit >= _CLEAR_OUTLINE or outline.shape == "figure":
                break
        return outline

    def _add(self, label: str, scene: Scene, outline: Outline) -> None:
        contents = self._contents
        face = make_face(label, straighten(scene, outline.pose), outline.shape)
        own = [old for old in contents.faces if old.label == label]
        # The first pictures were taught with care, so it is the oldest correction that makes room.
        dropped = own[deckfile.MAX_FACES // 2] if len(own) >= deckfile.MAX_FACES else None
        kept = [old for old in contents.faces if old is not dropped]
        self._contents = _Contents([*kept, face], [*contents.pairs, *_pairs(contents, face)])


def check_picture(image: Image) -> None:
    if min(image.shape[:2]) < _SMALLEST_PICTURE:
        raise BadInput(f"the picture is less than {_SMALLEST_PICTURE} pixels across")


def _pairs(contents: _Contents, face: Face) -> list[Pair]:
    """How a new face differs from the taught ones that are most like it."""
    if not contents.faces:
        return []
    scene = Scene(face.picture())
    guesses = contents.index.guesses(scene, list(scene.whole @ np.linalg.inv(face.anchors[:8])))
    here = search.Fit(face, scene.whole, 1)
    pairs = []
    for guess in search.contenders(contents.index, scene, here, guesses, _PAIRS_A_FACE):
        fit = search.settle(scene, guess)
        if fit.likeness > 0.6:
            lines, tone, hue = compare(scene.cut(fit.pose, CANVAS), fit.face).worst.tolist()
            pairs.append(Pair(face, fit.face, (lines, tone, hue)))
    return pairs


def _outline(scene: Scene, image: Image) -> Outline:
    if isinstance(image, Cutout):
        return Outline(scene.whole, image.form, 2)
    return find_outline(scene)


def _points(fit: search.Fit) -> tuple[tuple[float, float], ...]:
    return tuple((x, y) for x, y in corners(fit.pose).tolist())
