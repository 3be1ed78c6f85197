"""Any toy as a playing piece. It is learnt where the game expects a piece, and then known by its colours."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from calibration.geometry import Array
from companion.art.picture import EditionArt
from companion.vision.board.model import BoardModel
from companion.vision.detection import Detection
from companion.vision.table.piece_detector import colour_distance
from companion.vision.tracker import Track, Tracker

WELL_FILLED = 0.5
"""A tall toy hangs over the next square, so a second piece of its kind there has to fill that well."""
SAME, COULD_BE, LEAD = 0.13, 0.3, 1.5
"""Distances between colours, and how many times further the next best piece must be."""
_LOOKS_KEPT = 6


class Toys:
    def __init__(self, model: BoardModel, art: EditionArt) -> None:
        self._model = model
        self._several = {name for name, thing in art.things.items() if thing.copies > 1}
        self._looks: dict[str, deque[Array]] = {}
        self._seen_at: dict[str, float] = {}
        self._tracker = Tracker(self._continues, patience_s=0)

    @property
    def standing(self) -> dict[str, str]:
        """The piece on each cell, also where a hand hides it."""
        return {self._cell(track.latest): track.label for track in self._tracker.tracks if track.label}

    def see(
        self,
        found: Sequence[Detection],
        time: float,
        in_view: Mapping[str, str | None],
        expected: Mapping[str, str],
        newcomer: str | None,
        by_its_top: Callable[[str], str | None],
    ) -> None:
        """`found` stand on the cells `in_view`, which has what the board's reader makes of each."""
        for toy in found:
            # With no game to say which pieces are in play, a colour must not name what the reader would not.
            if (piece := in_view[self._cell(toy)]) and (expected or piece not in self._model.photographed):
                self._learn(piece, toy.look)
        unread = [toy for toy in found if not in_view[self._cell(toy)]]
        tracks = self._tracker.update(unread, time, lambda track: self._cell(track.latest) in in_view)
        for track in sorted(tracks, key=lambda track: -track.latest.confidence):
            if track.label:
                continue
            toy, cell, standing = track.latest, self._cell(track.latest), self.standing
            pieces = {other: piece for other in in_view if (piece := in_view[other] or standing.get(other))}
            self._seen_at |= dict.fromkeys(pieces.values(), time)
            # What stood here while a piece stood elsewhere is not that piece, even once the piece has gone.
            in_sight = {piece for piece, at in self._seen_at.items() if at >= track.began} - self._several
            free = [piece for piece in self._looks if piece not in in_sight]
            beside = set(self._looks).intersection(map((standing | pieces).get, self._near(toy)))
            piece = self._recognise(toy.look, free)
            if piece is None and len(track.history) == 1 and (top := by_its_top(cell)):
                is_in_play = top in expected.values() or top in self._several
                piece = top if is_in_play or not (expected or top in self._model.photographed) else None
            if expected:
                piece = piece or self._deduce(toy.look, free, expected.get(cell), newcomer, beside)
            spills = toy.confidence < WELL_FILLED and piece in beside
            if piece and piece not in in_sight and not spills:
                self._name(track, piece)

    def _cell(self, toy: Detection) -> str:
        return self._model.cells[int(np.linalg.norm(self._model.centres - toy.centre, axis=1).argmin())]

    def _near(self, toy: Detection) -> list[str]:
        gaps = np.linalg.norm(self._model.centres - toy.centre, axis=1)
        return [self._model.cells[index] for index in np.flatnonzero(gaps < 1.7 * self._model.cell_mm)]

    def _continues(self, track: Track, toy: Detection) -> float:
        if track.latest.distance(toy.centre) > self._model.cell_mm / 2:
            return np.inf
        if track.label:
            return self._distance(track.label, toy.look) / SAME
        return colour_distance(track.latest.look, toy.look) / SAME

    def _name(self, track: Track, piece: str) -> None:
        for other in self._tracker.tracks:
            if other.label == piece and piece not in self._several:
                other.label = None
        track.label, self._seen_at[piece] = piece, track.latest.time
        self._learn(piece, track.latest.look)

    def _recognise(self, look: Array, free: list[str]) -> str | None:
        ranked = [*sorted((self._distance(piece, look), piece) for piece in free), (9.0, ""), (9.0, "")]
        return ranked[0][1] if ranked[0][0] < SAME and ranked[1][0] > LEAD * ranked[0][0] else None

    def _deduce(
        self, look: Array, free: list[str], expected: str | None, newcomer: str | None, beside: set[str]
    ) -> str | None:
        """For a toy that is new, or that shows a new side. Only a game can say what it might be."""
        if expected and expected not in self._looks:
            return expected
        distances = {piece: self._distance(piece, look) for piece in (*free, *beside)}
        missing = set(free) - self._several - set(self.standing.values())
        likely = [piece for piece in missing if distances[piece] < COULD_BE]
        if len(likely) == 1 and distances[likely[0]] == min(distances[piece] for piece in free):
            return likely[0]
        if likely or min(distances.values(), default=SAME) < SAME:
            return None
        return expected if expected in free else newcomer

    def _learn(self, piece: str, look: Array) -> None:
        looks = self._looks.setdefault(piece, deque(maxlen=_LOOKS_KEPT))
        if not looks or self._distance(piece, look) > SAME / 3:
            looks.append(look)

    def _distance(self, piece: str, look: Array) -> float:
        return min(colour_distance(known, look) for known in self._looks[piece])
