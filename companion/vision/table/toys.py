"""Any toy as a playing piece. It is learnt where the game expects a piece, and then known by its colours."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import TypeAlias

import cv2
import numpy as np

from calibration.geometry import Array, sample
from companion.art.picture import EditionArt
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import EMPTY, BoardModel, grids
from companion.vision.table.plan import Plan, as_seen, unlike
from companion.vision.table.tops import printed_top
from hardware.frames import Image

HEIGHT = 7
"""Millimetres: about halfway up a toy."""
ACROSS, WIDTH = 14, 0.62
"""Samples, over so much of a cell."""
FILLED, WELL_FILLED = 0.25, 0.5
"""A tall toy hangs over the next square, so a second piece of its kind there has to fill that well."""
PRINTED_TINT, SHADOW = 13, 34
SAME, COULD_BE, LEAD = 0.13, 0.3, 1.5
"""Distances between looks, and how many times further the next best piece must be."""
_LOOKS_KEPT = 6
_AXES = np.array([[0.1, 0.1, 0.1], [0, -0.7, 0.7], [0.7, -0.35, -0.35]], np.float32)
"""Lightness counts for little, since a toy's sides are darker than its top."""

Look: TypeAlias = Array
"""Some of a toy's colours."""


class Toys:
    def __init__(self, model: BoardModel, art: EditionArt) -> None:
        self._model = model
        self._several = {name for name, thing in art.things.items() if thing.copies > 1}
        self._looks: dict[str, deque[Look]] = {}
        self._standing: dict[str, str] = {}
        self._looked_at: object = None

    def see(
        self,
        frame: Image,
        plan: Plan,
        reader: CellReader,
        read: Mapping[str, str | None],
        expected: Mapping[str, str],
        newcomer: str | None,
        is_die: Callable[[Array], bool],
    ) -> dict[str, str]:
        """The pieces on cells that the board's reader cannot name, and that are in full view."""
        model = self._model
        busy = plan.shares(plan.busy, model.centres, model.cell_mm) > 0.05
        clear = {
            cell: index for index, cell in enumerate(model.cells) if not busy[index] and read[cell] != EMPTY
        }
        self._standing = {cell: piece for cell, piece in self._standing.items() if read[cell] is None}
        state = ([(cell, read[cell]) for cell in clear], dict(expected), newcomer)
        if plan.rested or state != self._looked_at:
            self._looked_at = state
            looks = self._filled(frame, plan, reader, clear)
            for cell in clear:
                if (piece := read[cell]) and cell in looks:
                    self._learn(piece, looks[cell])
                elif (piece := self._standing.get(cell)) and not (
                    cell in looks and self._distance(piece, looks[cell]) < SAME
                ):
                    del self._standing[cell]
            for cell in sorted(looks, key=lambda cell: -len(looks[cell])):
                if read[cell] or cell in self._standing or is_die(model.centres[clear[cell]]):
                    continue
                in_sight = {read[other] or self._standing.get(other) for other in clear} - self._several
                free = [piece for piece in self._looks if piece not in in_sight]
                beside = self._beside(cell, read)
                piece = self._recognise(looks[cell], free)
                if piece is None and (top := printed_top(frame, plan, model, clear[cell])):
                    piece = top if not expected or top in expected.values() or top in self._several else None
                piece = piece or self._deduce(looks[cell], free, expected.get(cell), newcomer, beside)
                spills = len(looks[cell]) < WELL_FILLED * ACROSS**2 / 2 and piece in beside
                if piece and piece not in in_sight and not spills:
                    self._place(piece, cell, looks[cell])
        return {cell: piece for cell, piece in self._standing.items() if cell in clear}

    def _beside(self, cell: str, read: Mapping[str, str | None]) -> set[str]:
        model = self._model
        gaps = np.linalg.norm(model.centres - model.centres[model.cells.index(cell)], axis=1)
        near = (model.cells[index] for index in np.flatnonzero(gaps < 1.7 * model.cell_mm))
        return {
            piece
            for other in near
            if (piece := read[other] or self._standing.get(other)) in self._looks and piece
        }

    def _place(self, piece: str, cell: str, look: Look) -> None:
        if piece not in self._several:
            self._standing = {other: there for other, there in self._standing.items() if there != piece}
        self._standing[cell] = piece
        self._learn(piece, look)

    def _recognise(self, look: Look, free: list[str]) -> str | None:
        ranked = [*sorted((self._distance(piece, look), piece) for piece in free), (9.0, ""), (9.0, "")]
        return ranked[0][1] if ranked[0][0] < SAME and ranked[1][0] > LEAD * ranked[0][0] else None

    def _deduce(
        self, look: Look, free: list[str], expected: str | None, newcomer: str | None, beside: set[str]
    ) -> str | None:
        """For a toy that is new, or that shows a new side."""
        if expected and expected not in self._looks:
            return expected
        missing = [
            piece for piece in free if piece not in self._several and piece not in self._standing.values()
        ]
        likely = [piece for piece in missing if self._distance(piece, look) < COULD_BE]
        if len(likely) == 1 and self._distance(likely[0], look) == min(
            self._distance(piece, look) for piece in free
        ):
            return likely[0]
        if likely or any(self._distance(piece, look) < SAME for piece in (*beside, *free)):
            return None
        return expected if expected in free else newcomer

    def _learn(self, piece: str, look: Look) -> None:
        looks = self._looks.setdefault(piece, deque(maxlen=_LOOKS_KEPT))
        if not looks or self._distance(piece, look) > SAME / 3:
            looks.append(look)

    def _distance(self, piece: str, look: Look) -> float:
        """How far most colours of one look are from any of the other's. The board shows in some."""

        def between(known: Look) -> float:
            gaps = np.linalg.norm(known[:, None] - look, axis=2)
            return float(np.percentile(gaps.min(0), 60) + np.percentile(gaps.min(1), 60)) / 2

        return min(map(between, self._looks[piece]))

    def _filled(
        self, frame: Image, plan: Plan, reader: CellReader, cells: Mapping[str, int]
    ) -> dict[str, Look]:
        if not cells:
            return {}
        model, mm = self._model, WIDTH * self._model.cell_mm
        centres = plan.raised(model.centres[list(cells.values())], HEIGHT)
        points = np.concatenate(list(grids(centres, np.zeros(len(centres)), mm, ACROSS)))
        seen = cv2.blur(sample(frame, plan.calibration.project(points)), (2, 2))
        bare = as_seen(reader, points, ACROSS / mm)
        # The two never agree to the pixel, so a colour counts only if it is nowhere near.
        near = [np.roll(bare, shift, (0, 1)) for shift in ((0, 0), (0, 1), (1, 0), (0, -1), (-1, 0))]
        strange = np.all([unlike(seen, each, PRINTED_TINT, SHADOW) for each in near], 0).reshape(
            len(cells), -1
        )
        colours = (
            np.log(seen.reshape(len(cells), -1, 3) / reader.light.white(centres)[:, None] + 0.08) @ _AXES.T
        )
        return {
            cell: colours[row][strange[row]][::2]
            for row, cell in enumerate(cells)
            if strange[row].mean() > FILLED
        }
