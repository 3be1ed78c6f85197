"""Pieces that stand anywhere on the board. Each is told from the others by its colours."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from calibration.geometry import Array
from companion.vision.table.piece_detector import Piece, PieceDetector, colour_distance
from companion.vision.tracker import Track, Tracker

SAME_PLACE_MM, LEAST_APART_MM, FROM_OTHER_THINGS_MM = 11, 15, 20
SAME_PAWN = 0.22
"""As a distance between colours."""
FORGOTTEN_S = 120


class Pawns:
    def __init__(self) -> None:
        self._tracker, self._numbers = Tracker(_distance, FORGOTTEN_S), count(1)

    @property
    def standing(self) -> list[Track[Piece]]:
        return self._tracker.present

    def is_at(self, place: Array) -> bool:
        return any(track.latest.distance(place) < SAME_PLACE_MM for track in self.standing)

    def see(self, detector: PieceDetector, others: Sequence[Array], backs: Array) -> None:
        """Look only where something has come or gone, or noise would move the pawns elsewhere.

        `others` are the places of dice and of face-up cards, whose colours are not the board's either.
        `backs` are the cards that plainly lie face down, so that nothing stands on their middles.
        """
        background, view = detector.background, detector.background.view

        is_first = any(change.time == background.began for change in background.rested)
        stirred = view.on_board if is_first else background.renewed

        def is_stirred(piece: Piece) -> bool:
            return is_first or bool(view.shares(stirred, piece.centre[None], piece.size)[0] > 0.25)

        found = list(filter(is_stirred, detector.by_colour(stirred)))
        known = [*found, *(track.latest for track in self.standing)]  # one that leaves is a small change too
        found += [
            piece
            for piece in detector.set_down()
            if all(piece.distance(other.centre) > SAME_PLACE_MM for other in known)
        ]
        pieces: list[Piece] = []
        for piece in sorted(found, key=lambda piece: -piece.size):  # a stripe may part one pawn in two
            is_apart = all(piece.distance(other.centre) > LEAST_APART_MM for other in pieces)
            is_apart &= all(piece.distance(back) > SAME_PLACE_MM for back in backs)
            if is_apart and all(piece.distance(place) > FROM_OTHER_THINGS_MM for place in others):
                pieces.append(piece)
        for track in self._tracker.update(pieces, background.time, lambda track: is_stirred(track.latest)):
            track.label = track.label or f"pawn-{next(self._numbers)}"


def _distance(track: Track[Piece], piece: Piece) -> float:
    is_there = track.latest.distance(piece.centre) < SAME_PLACE_MM
    if track.missed is None:
        return 0.5 if is_there else np.inf
    return colour_distance(track.latest.colours, piece.colours) / SAME_PAWN * (0.5 if is_there else 1)
