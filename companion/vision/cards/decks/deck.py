"""A deck of taught cards."""

import contextlib
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from companion.engine.edition import MAX_CARDS
from companion.engine.errors import BadInput
from companion.storage import cache
from companion.vision.cards.close_up.limits import STRICT, Pair
from companion.vision.cards.close_up.pairs import differs_in_a_mirror, pairs_with
from companion.vision.cards.close_up.recognise import Tolerances, recognise, tolerances
from companion.vision.cards.decks import deckfile
from companion.vision.cards.decks.cached import kept_file
from companion.vision.cards.finding.face import Cutout, Face, cutout
from companion.vision.cards.finding.index import Index
from companion.vision.cards.learning import teaching
from companion.vision.cards.learning.flaws import find_flaw
from companion.vision.cards.learning.outline import Outline, choices
from companion.vision.cards.scene import Mirroring, Scene, corners, is_mirrored
from companion.vision.cards.tuning import SMALLEST_PICTURE
from hardware.frames import Image

_SAME_CARD = 0.8
"""A likeness that two cards reach by their picture, and not by a shared frame."""


class Reading(NamedTuple):
    card: str | None
    """None when unsure."""
    outline: tuple[tuple[float, float], ...] | None
    """The corners, in pixels, of the card or of something much like one of the deck's."""
    reason: str | None
    """Why it is unsure: one of `REASONS`. None for a card that is named."""
    mirrored: bool = False
    """Whether the card that is named lies in the picture as in a mirror."""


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
    def index(self) -> Index | None:
        return Index(self.faces) if self.faces else None

    @cached_property
    def tolerances(self) -> Tolerances:
        return tolerances(self.faces, self.pairs)


class Deck:
    """Learns cards from pictures and names them in others.

    deck = Deck()
    deck.learn("teapot", photograph)
    deck.read(frame).card  # "teapot", or None when unsure
    """

    def __init__(self) -> None:
        self._contents = _Contents()

    @classmethod
    def load(cls, path: Path) -> "Deck":
        deck = cls()
        faces, pairs = deckfile.read(Path(path))
        deck._contents = _compared_anew(Path(path), faces) if pairs is None else _Contents(faces, pairs)
        if index := deck._contents.index:  # so that the first scan is as quick as the rest
            _ = index.reflected, deck._contents.tolerances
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

    def copy(self) -> "Deck":
        deck = Deck()
        deck._contents = self._contents
        return deck

    def become(self, other: "Deck") -> None:
        self._contents = other._contents

    def replace_first(self, label: str, face: Image) -> None:
        """A new first picture for a card, which keeps its others."""
        old = self._faces_of(label)[0]
        trial = Deck()
        trial._contents = _Contents(face for face in self._contents.faces if face.label != label)
        trial.learn(label, face)
        (new,) = trial._faces_of(label)
        faces = (new if each is old else each for each in self._contents.faces)
        self._contents = _Contents(faces, [*self._contents.pairs, *trial._contents.pairs])

    def forget_like(self, label: str, image: Image) -> None:
        """Drop those of a card's later pictures that show the same as this one."""
        gone, alone = [], Deck()
        for face in self._faces_of(label)[1:]:
            alone._contents = _Contents([face])
            gone += [face] if alone.read(image).card else []
        contents = self._contents
        self._contents = _Contents((face for face in contents.faces if face not in gone), contents.pairs)

    def learn_if_harmless(self, label: str, image: Image) -> bool:
        """For a label that a child may have given: nothing is learnt that is more like another card."""
        if self.read(image).card not in (None, label):
            return False
        trial = self.copy()
        trial.learn(label, image)
        new = set(trial._contents.faces) - set(self._contents.faces)
        pairs = [pair for pair in trial._contents.pairs if pair.first in new]
        rivals = [pair for pair in pairs if pair.second.label != label]
        own = max((pair.likeness for pair in pairs if pair.second.label == label), default=0)
        if not new or any(pair.same or pair.likeness > max(own, _SAME_CARD) for pair in rivals):
            return False
        for rival in (pair.second for pair in rivals):
            if trial.read(rival.picture()).card != self.read(rival.picture()).card:
                return False
        self.become(trial)
        return True

    def rename(self, label: str, new_label: str) -> None:
        deckfile.check_label(new_label)
        if new_label != label and new_label in self.labels:
            raise BadInput(f"the deck already has a card {new_label!r}")
        new = {face: replace(face, label=new_label) for face in self._faces_of(label)}
        self._contents = _Contents(
            (new.get(face, face) for face in self._contents.faces),
            (
                Pair(new.get(a, a), new.get(b, b), likeness, worst)
                for a, b, likeness, worst in self._contents.pairs
            ),
        )

    def lookalikes(self) -> list[tuple[str, str]]:
        """Pairs of cards whose pictures hardly differ: most likely one card, taught twice."""
        same = (pair for pair in self._contents.pairs if pair.same)
        names = {(min(a.label, b.label), max(a.label, b.label)) for a, b, *_ in same}
        return sorted((first, second) for first, second in names if first != second)

    def read(self, image: Image, mirrored: bool | None = None) -> Reading:
        """Name the card, whether or not the picture is a mirror image.

        `mirrored` is what is known of the camera. It decides between mirror-image cards.
        """
        contents = self._contents
        if contents.index is None:
            return Reading(None, None, "empty-deck")
        if min(image.shape[:2]) < SMALLEST_PICTURE:
            return Reading(None, None, "tiny-picture")
        mirroring = Mirroring((bool(mirrored), not mirrored), known=mirrored is not None)
        fit, reason = recognise(Scene(image, mirroring), contents.index, contents.tolerances)
        if fit is None:
            return Reading(None, None, reason)
        outline = tuple((x, y) for x, y in corners(fit.pose).tolist())
        if reason:
            return Reading(None, outline, reason)
        return Reading(fit.face.label, outline, None, is_mirrored(fit.pose))

    @property
    def faces(self) -> tuple[Face, ...]:
        return self._contents.faces

    def differs_in_a_mirror(self, label: str) -> bool:
        """Whether a card differs from its own mirror image, and so shows which of the two a camera sends."""
        contents = self._contents
        faces = [face for face in contents.faces if face.label == label]
        return bool(faces) and all(differs_in_a_mirror(face, contents.tolerances.limits) for face in faces)

    def study(self, image: Image) -> Lesson:
        """Look at a picture as `learn` would, and change nothing."""
        if min(image.shape[:2]) < SMALLEST_PICTURE:
            return Lesson(None, "small", None)
        scene, contents = Scene(image), self._contents
        outline = teaching.placed(contents.index, scene, _choices(scene, image)[0])
        flaw = find_flaw(scene, outline)
        if flaw == "no-card":
            return Lesson(None, flaw, None)
        known_as = None
        if contents.index:
            wary = contents.tolerances._replace(limits=STRICT)
            fit, reason = recognise(scene, contents.index, wary)
            known_as = fit.face.label if fit and not reason else None
        return Lesson(outline.picture(scene), flaw, known_as)

    def learn(self, label: str, image: Image) -> None:
        """Add a picture of a card, new or known: a photograph, a camera's frame or a `Lesson`'s face.

        A known card learns nothing from a frame with no clear card in it: that would be the furniture.
        """
        scene = self._admit(label, image)
        outline = teaching.placed(self._contents.index, scene, _choices(scene, image)[0])
        figures = any(face.shape == "figure" for face in self._contents.faces if face.label == label)
        if (
            label not in self.labels
            or outline.merit >= teaching.CLEAR
            or (figures and outline.shape == "figure")
        ):
            self._add(label, scene, outline)

    def learn_all(self, pictures: Iterable[tuple[str, Image]]) -> None:
        """Learn many pictures, those of one card in a row, which are checked against each other.

        Cards with a doubtful outline wait until last, when the others can show where they lie.
        """
        waiting = []
        for label, group in groupby(pictures, key=lambda picture: picture[0]):
            images = [image for _, image in group]
            scenes = [self._admit(label, image) for image in images]
            options = [_choices(scene, image) for scene, image in zip(scenes, images, strict=True)]
            if any(found[0].merit >= teaching.CLEAR or found[0].shape == "figure" for found in options):
                self._add_agreed(label, scenes, options)
            else:
                waiting.append((label, [cv2.imencode(".jpg", scene.image)[1] for scene in scenes], options))
        for label, packed, options in waiting:
            scenes = [self._admit(label, np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))) for jpeg in packed]
            self._add_agreed(label, scenes, options)

    def _faces_of(self, label: str) -> list[Face]:
        if faces := [face for face in self._contents.faces if face.label == label]:
            return faces
        raise BadInput(f"the deck has no card {label!r}")

    def _admit(self, label: str, image: Image) -> Scene:
        deckfile.check_label(label)
        labels = self.labels
        if label not in labels and len(labels) >= MAX_CARDS:
            raise BadInput(f"a deck holds at most {MAX_CARDS} cards")
        check_picture(image)
        return Scene(image)

    def _add(self, label: str, scene: Scene, outline: Outline) -> None:
        contents = self._contents
        face = teaching.face_at(label, scene, outline)
        own = [old for old in contents.faces if old.label == label]
        # The first pictures were taught with care, so it is the oldest correction that makes room.
        dropped = own[deckfile.MAX_FACES // 2] if len(own) >= deckfile.MAX_FACES else None
        kept = [old for old in contents.faces if old is not dropped]
        pairs = pairs_with(contents.index, face) if contents.index else []
        self._contents = _Contents([*kept, face], [*contents.pairs, *pairs])

    def _add_agreed(self, label: str, scenes: list[Scene], choices: list[list[Outline]]) -> None:
        choices = [
            [teaching.placed(self._contents.index, scene, options[0]), *options[1:]]
            for scene, options in zip(scenes, choices, strict=True)
        ]
        for scene, outline in zip(scenes, teaching.agreed(scenes, choices), strict=True):
            if outline:
                self._add(label, scene, outline)


def _compared_anew(path: Path, faces: list[Face]) -> _Contents:
    """An old deck, as if taught today. Its file is left as it is, and the work is kept for the next start."""
    kept = kept_file([path.read_bytes()])
    with contextlib.suppress(BadInput, OSError):
        same, pairs = deckfile.read(kept)
        cache.mark_used(kept)
        return _Contents(same, pairs or ())
    pairs = [pair for n in range(1, len(faces)) for pair in pairs_with(Index(faces[:n]), faces[n])]
    with contextlib.suppress(OSError):
        kept.unlink(missing_ok=True)
        deckfile.write(kept, faces, pairs)
        cache.bound()
    return _Contents(faces, pairs)


def check_picture(image: Image) -> None:
    if min(image.shape[:2]) < SMALLEST_PICTURE:
        raise BadInput(f"the picture is less than {SMALLEST_PICTURE} pixels across")


def _choices(scene: Scene, image: Image) -> list[Outline]:
    if isinstance(image, Cutout):
        return [Outline(scene.whole, image.form, 1, certain=True)]
    return choices(scene)
