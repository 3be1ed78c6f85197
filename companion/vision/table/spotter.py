"""Finding cards in the fingers. A network gives their outlines, and the deck's faces their names."""

from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import SQUARE, Array, between
from companion.vision.background import Background
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN
from companion.vision.cards import Deck
from companion.vision.cards.scene import Scene, corners
from companion.vision.table.card_net import CARD_PIXELS, find_cards
from companion.vision.table.namer import Likely, Namer
from hardware.frames import Image

LEAST_LIKELY, LEAST_NEW, MOST_CARDS, MOST_OUTLINES = 0.12, 0.4, 3, 7
SIZES = (0.65, 1.7)
_WHITE = 225
_STEP = 16
"""The network's pictures come in few sizes, since OpenCV sets itself up anew for each."""


class Hunch(NamedTuple):
    """A card's outline, and a first guess. Its place is where it seems to lie, in millimetres."""

    place: Array
    likelihood: float
    scene: Scene
    corner: Array
    """Where the scene lies in the frame."""
    white: Array
    likely: list[Likely]
    labels: list[str]
    """Of the likely faces."""

    @property
    def label(self) -> str:
        return self.labels[0]


class Shown(NamedTuple):
    label: str
    place: Array
    size: float
    """1 for a card that lies on the table."""


class Spotter:
    def __init__(self, reader: CellReader, deck: Deck) -> None:
        model, faces = reader.model, deck.faces
        self.faces, self.shapes = faces, model.shapes
        self._card_mm = model.shapes.length / model.per_mm
        self.relight(reader)
        self._labels, self._aspects = [face.label for face in faces], [face.aspect for face in faces]
        # Shrunk one by one, since a whole deck in floats would take over 100 MB.
        small = (cv2.resize(face.picture(), (128, 128), interpolation=cv2.INTER_AREA) for face in faces)
        pictures = [picture.astype(np.float32) / 255 for picture in small]
        rounds = [face.shape == "round" for face in faces]
        if (back := model.shapes.looks.get(DOWN)) is not None:
            gap = max(0, (model.shapes.length - max(back.shape[:2])) // 2)  # a learnt back is only its middle
            pictures.append(
                np.pad(back[..., :3], ((gap, gap), (gap, gap), (0, 0)), "edge").astype(np.float32)
            )
            self._labels.append(DOWN)
            self._aspects.append(back.shape[1] / back.shape[0])
            rounds.append(any(rounds))
        as_lit = [
            _on_white_paper(picture) if label in model.photographed else reader.light.printed(picture)
            for label, picture in zip(self._labels, pictures, strict=True)
        ]
        self._namer = Namer(as_lit, rounds)

    def relight(self, reader: CellReader) -> None:
        self._light, self._white = reader.light, reader.light.white(reader.model.centres).mean(0)

    def new_cards(self, frame: Image, background: Background) -> list[Hunch]:
        """The faces among those that do not lie where they lay."""
        left, top, width, height = cv2.boundingRect(background.solid)
        if min(width, height) < 0.4 * self._card_mm * background.view.per_mm:
            return []
        found = self._outlines(background, np.array([left, top]), np.array([left + width, top + height]))
        centres = np.array([quad.mean(0) for _likelihood, quad in found]).reshape(-1, 2)
        new = background.view.shares(background.solid, centres, 0.7 * self._card_mm) > LEAST_NEW
        kept = [card for card, is_new in zip(found, new, strict=True) if is_new][:MOST_OUTLINES]
        hunches = filter(None, (self._hunch(frame, background, *card) for card in kept))
        return list(islice((hunch for hunch in hunches if hunch.label != DOWN), MOST_CARDS))

    def card_near(self, frame: Image, background: Background, centre: Array) -> Hunch | None:
        box = (
            np.rint(background.view.to_pixels(centre + way * 0.7 * self._card_mm)).astype(int)
            for way in (-1, 1)
        )
        for likelihood, quad in self._outlines(background, *box):
            if np.linalg.norm(quad.mean(0) - centre) < 0.7 * self._card_mm:
                return self._hunch(frame, background, likelihood, quad)
        return None

    def named(self, background: Background, hunch: Hunch) -> Shown | None:
        match = self._namer.name(hunch.scene, hunch.likely, hunch.white, self._labels)
        if match is None or self._labels[match.face] == DOWN:
            return None
        quad, aspect = (
            background.view.calibration.unproject(corners(match.pose) + hunch.corner),
            self._aspects[match.face],
        )
        sides = np.array([quad[1] + quad[2] - quad[0] - quad[3], quad[2] + quad[3] - quad[0] - quad[1]]) / 2
        # A tilt shortens a card one way only.
        size = np.linalg.norm(sides / [[aspect], [1]], 2) * max(aspect, 1) / self._card_mm
        return (
            Shown(self._labels[match.face], quad.mean(0), float(size)) if SIZES[0] < size < SIZES[1] else None
        )

    def _outlines(self, background: Background, start: Array, end: Array) -> list[tuple[float, Array]]:
        zoom, margin = (
            CARD_PIXELS / self._card_mm / background.view.per_mm,
            0.35 * self._card_mm * background.view.per_mm,
        )
        start = start - margin
        size = (np.ceil((end + margin - start) * zoom / _STEP) * _STEP).astype(int).tolist()
        picture = cv2.warpAffine(
            background.picture, np.c_[np.eye(2), -start] * zoom, size, borderMode=cv2.BORDER_REPLICATE
        )
        found = find_cards(cv2.transform(picture, np.diag(_WHITE / self._white)), LEAST_LIKELY)
        return [(likelihood, background.view.to_mm(quad / zoom + start)) for likelihood, quad in found]

    def _hunch(self, frame: Image, background: Background, likelihood: float, quad: Array) -> Hunch | None:
        place = quad.mean(0)
        pixels = background.view.calibration.project(np.r_[quad, place + SQUARE * 1.2 * self._card_mm])
        corner, (right, bottom) = (np.maximum(edge, 0).astype(int) for edge in (pixels.min(0), pixels.max(0)))
        crop = frame[corner[1] : bottom, corner[0] : right]
        if min(crop.shape[:2]) < 24:
            return None
        scene, white = (
            Scene(crop),
            self._light.white(place.clip(0, background.view.calibration.board_mm)[None])[0],
        )
        likely = self._namer.likely(scene, between(SQUARE, pixels[:4] - corner), white)
        return Hunch(
            place, likelihood, scene, corner, white, likely, [self._labels[guess.face] for guess in likely]
        )


def _on_white_paper(photograph: Array) -> Array:
    """A family's photograph was taken in a light of its own."""
    return np.asarray(photograph / max(float(np.percentile(photograph.max(2), 98)), 0.6))
