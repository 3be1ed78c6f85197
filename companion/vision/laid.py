"""Cards laid down in view of the overhead camera, on the board or beside it."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.board import BoardWatcher
from companion.vision.cards import CardReader, Deck
from hardware.frames import Image
from hardware.motion import apart, thumbnail

ROWS = 90
"""Change is noticed in a picture of this height, in which the sizes below are measured."""
SMALLEST, LARGEST = 4, 30
LEVELS = 14
UPHEAVAL = 0.12
"""With this share of the picture changed, the board, the camera or the light has moved."""
PATIENCE = 10
"""After so many still frames, an arm or a box counts as part of the table."""


class _Spot(NamedTuple):
    """In pixels of the frame."""

    x: float
    y: float
    radius: float
    cleared: bool = False
    """True where the table looks again as it did before the last thing was laid there."""

    def holds(self, other: "_Spot") -> bool:
        return bool(np.hypot(self.x - other.x, self.y - other.y) < self.radius)


class LaidCards:
    """Give it every frame. What lies in the first one is taken for part of the table.

    With the board's `watcher`, a card that is turned over on its own cell does not count as laid.
    """

    def __init__(self, deck: Deck, watcher: BoardWatcher | None = None) -> None:
        self._reader = CardReader(deck)
        self._watcher = watcher
        self._surface: _Surface | None = None
        self._lying: list[tuple[str, _Spot]] = []
        self._arrived: list[str] = []
        self.places: dict[str, tuple[float, float]] = {}
        """Where each card was last laid, in pixels of the frame."""

    def see(self, frame: Image, least_radius: float = 0) -> str | None:
        """A card, once, as soon as it lies still with no hand on it. What is smaller may be a die."""
        size = max(1, round(ROWS * frame.shape[1] / frame.shape[0])), ROWS
        small = thumbnail(frame, size, 2, blend=True)
        if self._surface is None or self._surface.size != size:
            self._surface = _Surface(small)
        spots = self._surface.new_spots(small, frame.shape[0] / ROWS)
        if spots := [spot for spot in spots if spot.radius > least_radius and not self._is_play(spot)]:
            self._examine(frame, spots)
        return self._arrived.pop(0) if self._arrived else None

    def _is_play(self, spot: _Spot) -> bool:
        return self._watcher is not None and self._watcher.accounts_for(spot.x, spot.y, spot.radius)

    def _examine(self, frame: Image, spots: list[_Spot]) -> None:
        before = self._lying
        found = [seen for spot in spots if not spot.cleared and (seen := self._read(frame, spot))]
        self._lying = [(card, old) for card, old in before if not any(old.holds(spot) for spot in spots)]
        for card, spot in found:
            known = [old for name, old in before if name == card]
            # The same card, nudged or slid aside, is no news. A second copy of it is.
            left = [old for old in known if old.holds(spot) or (self._read(frame, old) or ("",))[0] != card]
            self._lying = [entry for entry in self._lying if entry[0] != card or entry[1] not in left]
            if not left and not any(name == card and old.holds(spot) for name, old in self._lying):
                self._arrived.append(card)
                self.places[card] = spot.x, spot.y
            self._lying.append((card, spot))

    def _read(self, frame: Image, spot: _Spot) -> tuple[str, _Spot] | None:
        # Part of a card can be as pale as what it covers, so the change may be smaller than the card.
        for reach in (1.35 * spot.radius, 2.1 * spot.radius):
            left, top = max(0, round(spot.x - reach)), max(0, round(spot.y - reach))
            around = frame[top : round(spot.y + reach), left : round(spot.x + reach)]
            card, outline = self._reader.read(around)[:2]
            if card and outline:
                (x, y), radius = cv2.minEnclosingCircle(np.array(outline, np.float32))
                if (place := _Spot(left + x, top + y, radius)).holds(spot):
                    return None if self._is_play(place) else (card, place)
        return None


class _Surface:
    """The table as it was when it last lay still."""

    def __init__(self, small: Image) -> None:
        self.size = small.shape[1], small.shape[0]
        self._previous, self._table, self._earlier = small, small.copy(), small.copy()
        self._still = np.zeros(small.shape[:2], np.int32)
        self._covered: tuple[Array, Image] | None = None

    def new_spots(self, small: Image, scale: float) -> list[_Spot]:
        """What has come to rest and is the size of a card. It then joins the table."""
        moving, self._previous = apart(small, self._previous, LEVELS), small
        self._still = (self._still + 1) * ~moving
        if self._covered:
            where, beneath = self._covered
            if (
                apart(small, beneath, LEVELS)[where].mean() < 0.5
            ):  # it was an arm after all, and may leave a card
                self._table[where], self._covered = beneath[where], None
        new = apart(small, self._table, LEVELS)
        if not new.any():
            return []
        if (new & ~moving).mean() > UPHEAVAL:
            self._covered, self._table = (new, self._table), small.copy()
            return []
        blobs = cv2.dilate(new.astype(np.uint8), np.ones((3, 3), np.uint8))
        count, labels, boxes, centres = cv2.connectedComponentsWithStats(blobs)
        spots = []
        for label in np.setdiff1d(np.arange(1, count), labels[moving]):
            blob, (_, _, width, height, _) = labels == label, boxes[label]
            if max(width, height) > LARGEST:
                reaches_in = blob[[0, -1]].any() or blob[:, [0, -1]].any()
                if reaches_in and self._still[blob].min() < PATIENCE:
                    continue
                self._covered = blob & new, self._table.copy()
            elif min(width, height) - 2 >= SMALLEST:
                cleared = bool(apart(small, self._earlier, LEVELS)[blob].mean() < 0.03)
                self._earlier[blob] = (small if cleared else self._table)[blob]
                x, y = (centres[label] + 0.5) * scale
                spots.append(_Spot(x, y, (max(width, height) / 2 - 1) * scale, cleared))
            self._table[blob] = small[blob]
        return spots
