"""All that the camera over the board makes of a frame. A game and `companion watch` both run this."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from itertools import filterfalse
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from calibration.geometry import Array, Calibration
from companion.art.picture import EditionArt
from companion.vision.board import BoardModel, BoardReading, BoardWatcher
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.unsure import Unsure
from companion.vision.cards import Deck
from companion.vision.dice.rolls import DIE_MM, Rolls, dice_near
from companion.vision.laid import LaidCards
from companion.vision.table.pawns import Pawns
from companion.vision.table.plan import Plan
from companion.vision.table.toys import Toys
from companion.vision.table.turning import Handled, Turning
from hardware.frames import Image

UNDER_ARM = 0.15


class Wanted(NamedTuple):
    """What is worth the work just now, beyond the board and its cards."""

    laid_cards: bool = False
    die: bool = False
    pieces: Mapping[str, str] = MappingProxyType({})
    """The piece that should stand on each cell. A toy that stands there is learnt as that piece."""
    newcomer: str | None = None
    """The piece that a toy never seen before would be."""


class Laid(NamedTuple):
    """A card that came from outside and lies still, with its centre in the frame's pixels."""

    card: str
    place: tuple[float, float]


class Sightings(NamedTuple):
    """The board as it is, and what is new in this frame."""

    board: BoardReading
    handled: Sequence[Handled] = ()
    laid: Laid | None = None
    die: int | None = None
    standing: tuple[tuple[float, float], ...] = ()
    """Where pawns stand among the cards, in millimetres."""


class Overhead:
    """Give it every frame."""

    def __init__(
        self,
        model: BoardModel,
        art: EditionArt,
        deck: Callable[[], Deck],
        calibration: Calibration | None = None,
    ) -> None:
        """`deck` is slow, and is called only if cards have to be named by it."""
        self._model, self._deck = model, cache(deck)
        self._board = BoardWatcher(model, calibration)
        self._plan: Plan | None = None
        self._turning = Turning(model, art.cards, self._deck) if model.dealt else None
        self._toys = None if model.dealt else Toys(model, art)
        self._rolls: Rolls | None = None
        self._standing: tuple[tuple[float, float], ...] = ()
        self._pawns: Pawns | None = None

    def see(self, frame: Image, time: float, wanted: Wanted) -> Sightings:
        board = self._read_board(frame, time)
        plan, reader = self._plan, self._board.reader
        laid = (
            self._read_laid(frame, wanted.die * DIE_MM * board.calibration.per_mm)
            if wanted.laid_cards and board.calibration
            else None
        )
        if plan is None or reader is None:
            return Sightings(board, laid=laid)
        self._rolls = (self._rolls or Rolls()) if wanted.die else None
        die = self._rolls.see(frame, time, plan) if self._rolls else None
        handled, cells = list[Handled](), board.cells
        if self._turning:
            handled = self._turning.see(frame, time, plan, reader, cells)
            cells = self._turning.own(cells)
        elif self._toys:

            def is_die(place: Array) -> bool:
                return any(np.hypot(*(at - place)) < 14 for _value, at in dice_near(frame, plan, place, 30))

            cells = {
                **cells,
                **self._toys.see(frame, plan, reader, cells, wanted.pieces, wanted.newcomer, is_die),
            }
        self._find_pawns(plan, reader)
        reasons = {
            cell: board.reasons.get(cell, Unsure.COVERED.value) for cell in cells if cells[cell] is None
        }
        return Sightings(board._replace(cells=cells, reasons=reasons), handled, laid, die, self._standing)

    def _find_pawns(self, plan: Plan, reader: CellReader) -> None:
        """Only where something has come or gone, or noise would stir the others."""
        afresh = self._pawns is None or self._pawns.plan is not plan
        if self._pawns is None or afresh:
            self._pawns = Pawns(plan, reader)
        elif not plan.rested:
            return

        def stirred(place: tuple[float, float]) -> bool:
            return afresh or any(
                np.abs(blob.centre - place).max() < blob.size / 2 + 6 for blob in plan.rested
            )

        now = self._pawns.standing(self._rolls.places if self._rolls else ())
        self._standing = (*filterfalse(stirred, self._standing), *filter(stirred, now))

    def _read_board(self, frame: Image, time: float) -> BoardReading:
        plan, watcher, under_arm = self._plan, self._board, None
        if plan and plan.calibration.size == frame.shape[1::-1]:
            plan.see(frame, time)
            under_arm = plan.shares(plan.arms, self._model.centres, self._model.cell_mm) > UNDER_ARM
        cells = watcher.see(frame, under_arm)
        if watcher.found and watcher.calibration and not (plan and plan.fits(watcher.calibration)):
            self._plan = Plan(watcher.calibration, frame)
        return BoardReading(watcher.found, cells, watcher.reasons, watcher.calibration)

    @cached_property
    def _laid(self) -> LaidCards:
        return LaidCards(self._deck(), self._board)

    def _read_laid(self, frame: Image, least_radius: float) -> Laid | None:
        card = self._laid.see(frame, least_radius)
        return Laid(card, self._laid.places[card]) if card else None
