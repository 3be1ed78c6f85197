"""Cards laid down in view of the overhead camera, on the board or beside it."""

from collections import deque
from weakref import WeakSet

import numpy as np

from calibration.geometry import Array
from companion.vision.background import Background
from companion.vision.board import BoardModel
from companion.vision.cards import CardReader, Deck
from companion.vision.detection import Detection, Kind
from companion.vision.tracker import Track, Tracker
from hardware.frames import Image

SMALLEST_MM, LARGEST_MM = 44, 220
"""Of a change, with its margin. What is smaller may be a die."""
SLID_S = 2.0
"""A card that turns up elsewhere so soon, with a hand in view all along, was only slid aside."""


class LaidCards:
    """What lies in the first frame is taken for part of the table, and so is a cell's own card."""

    def __init__(self, deck: Deck, model: BoardModel) -> None:
        self._reader, self._model = CardReader(deck), model
        self._tracker = Tracker(_distance, SLID_S)
        self._arrived: deque[Detection] = deque()
        self._unsure: WeakSet[Detection] = WeakSet()
        """Changes that showed something like a card, and no name."""

    def see(self, frame: Image, background: Background) -> Detection | None:
        """A card, once, as soon as it lies still with no hand on it."""
        changes = [change for change in background.rested if change.size > SMALLEST_MM]
        places = [*changes, *(change for change in background.look_again if change in self._unsure)]
        read = (self._read(frame, background, place) for place in places if self._may_be_a_card(place))
        cards = [card for card in read if card]

        def has_gone(track: Track[Detection]) -> bool:
            old = track.latest
            near = [change for change in changes if change.holds(old.centre)]
            if any(old.holds(card.centre) for card in cards) or not all(change.confidence for change in near):
                return True
            there = self._read(frame, background, old) if near else old
            return there is None or there.label != track.label

        for track in self._tracker.update(cards, background.time, has_gone):
            if track.label is None:
                track.label = track.latest.label
                self._arrived.append(track.latest)
        if not background.hands:
            self._tracker.forget_missed()
        return self._arrived.popleft() if self._arrived else None

    def _may_be_a_card(self, change: Detection) -> bool:
        """Lifting a card off a pile restores the place, and does not lay the one beneath."""
        is_lifted = not change.confidence and any(
            change.holds(it.latest.centre) for it in self._tracker.tracks
        )
        return not is_lifted and SMALLEST_MM < change.size < LARGEST_MM and not self._is_play(change)

    def _is_play(self, thing: Detection) -> bool:
        """Whether it is only a cell's own card, a car or a pawn."""
        model = self._model
        off, size = (
            np.abs(model.centres - thing.centre).max(1).min() / model.cell_mm,
            thing.size / model.cell_mm,
        )
        return bool(off < 0.3 or (off < 1 and size < 0.8) if model.dealt else off < 2 and size < 2.2)

    def _read(self, frame: Image, background: Background, place: Detection) -> Detection | None:
        # Part of a card can be as pale as what it covers, so the change may be smaller than the card.
        for reach in (0.68 * place.size, 1.05 * place.size):
            around, corner = background.view.around(frame, place.centre, reach)
            label, outline = self._reader.read(around)[:2] if min(around.shape[:2]) > 16 else (None, None)
            if outline and not label:
                self._unsure.add(place)
            if label and outline:
                mm: Array = background.view.calibration.unproject(corner + np.array(outline))
                card = Detection(Kind.CARD, mm, background.time, label=label)
                if card.holds(place.centre):
                    self._unsure.discard(place)
                    return None if self._is_play(card) else card
        return None


def _distance(track: Track[Detection], card: Detection) -> float:
    """The same card, nudged or slid aside, is no news. A second copy of it is."""
    if track.label != card.label or track.missed is None:
        return np.inf
    return 0 if track.latest.holds(card.centre) else 0.5
