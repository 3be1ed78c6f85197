"""All that the camera over the board makes of a frame. A game and `companion watch` both run this."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from calibration.geometry import Array, Calibration
from companion.art.picture import EditionArt
from companion.vision.background import Background
from companion.vision.board import EMPTY, BoardModel, BoardReading, BoardWatcher
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.model import DOWN
from companion.vision.board.unsure import Unsure
from companion.vision.cards import Deck
from companion.vision.dice.rolls import DIE_MM, Rolls
from companion.vision.table.card_moves import CardMoves, Handled
from companion.vision.table.laid import LaidCards
from companion.vision.table.pawns import Pawns
from companion.vision.table.piece_detector import PieceDetector
from companion.vision.table.toys import Toys
from hardware.frames import Image

TOP_MM = 13
"""The height of our own pieces, whose tops then show beside their cells."""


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
    standing: Mapping[str, tuple[float, float]] = MappingProxyType({})
    """Where each pawn stands, in millimetres. A pawn keeps its name when it is moved."""
    dice: Sequence[Array] = ()
    """Where dice lie, in millimetres."""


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
        self._model, self._deck, self._cards = model, cache(deck), {DOWN, *art.cards}
        self._board = BoardWatcher(model, calibration)
        self._card_moves = CardMoves(model, art.cards, self._deck) if art.dealt else None
        self._rolls, self._pawns, self._toys = Rolls(), Pawns(), Toys(model, art)
        self._detector: PieceDetector | None = None
        self._toys_seen_in: object = None
        self._read: Mapping[str, str | None] = {}
        self._in_view: dict[str, str | None] = {}

    @property
    def unnamed(self) -> Mapping[str, Image]:
        """For each cell, the last face that lay on it and could not be named. `Deck.learn` takes it."""
        return self._card_moves.unnamed if self._card_moves else {}

    def see(self, frame: Image, time: float, wanted: Wanted) -> Sightings:
        watcher, handled = self._board, list[Handled]()
        cells, background, reader = watcher.see(frame, time), watcher.background, watcher.reader
        if background is None or reader is None:
            return Sightings(BoardReading(False, cells, watcher.reasons, watcher.calibration))
        laid = self._laid(frame, background) if wanted.laid_cards else None
        named = [thing not in (None, EMPTY, DOWN) for thing in cells.values()]
        die = self._rolls.see(frame, background, self._model.centres[named])
        if self._card_moves and (background.has_looked or cells != self._read):
            handled = self._card_moves.see(frame, background, reader, cells)
        self._read = cells
        self._see_pieces(frame, background, reader, cells, wanted)
        toys = {cell: toy for cell, toy in self._toys.standing.items() if cell in self._in_view}
        cells = {**(self._card_moves.own(cells) if self._card_moves else cells), **toys}
        reasons = {cell: watcher.reasons.get(cell, Unsure.COVERED.value) for cell in cells if not cells[cell]}
        pawns = {str(pawn.label): tuple(pawn.latest.centre.tolist()) for pawn in self._pawns.standing}
        board = BoardReading(True, cells, reasons, watcher.calibration)
        return Sightings(board, handled, laid, die if wanted.die else None, pawns, self._rolls.places)

    def _see_pieces(
        self,
        frame: Image,
        background: Background,
        reader: CellReader,
        cells: Mapping[str, str | None],
        wanted: Wanted,
    ) -> None:
        model, view, dice = self._model, background.view, self._rolls.places
        if self._detector is None or self._detector.background is not background:
            self._detector = PieceDetector(background, reader)
        if background.rested:
            self._pawns.see(self._detector, dice)
        if background.has_looked:
            busy = view.shares(background.busy, model.centres, model.cell_mm) > 0.05
            self._in_view = {
                cell: cells[cell] for cell, hidden in zip(cells, busy, strict=True) if not hidden
            }
        in_view = self._in_view = {cell: cells[cell] for cell in self._in_view}
        state = (
            {cell: thing for cell, thing in in_view.items() if thing != EMPTY},
            wanted.pieces,
            wanted.newcomer,
        )
        if not background.rested and state == self._toys_seen_in:
            return
        self._toys_seen_in = state
        has_pawn = {
            index: self._pawns.is_at(centre)
            for index, (cell, centre) in enumerate(zip(model.cells, model.centres, strict=True))
            if in_view.get(cell, EMPTY) not in (EMPTY, *self._cards)
            and all(np.hypot(*(die - centre)) > DIE_MM for die in dice)
        }
        if self._card_moves:  # a card that cannot be named fills its cell too, but is no pawn
            has_pawn = {index: True for index in has_pawn if has_pawn[index]}
        tops = view.raised(model.centres, TOP_MM)
        self._toys.see(
            self._detector.on_cells(frame, reader, has_pawn),
            background.time,
            in_view,
            wanted.pieces,
            wanted.newcomer,
            lambda cell: None if model.dealt else reader.thing_at(frame, tops[model.cells.index(cell)]),
        )

    @cached_property
    def _laid_cards(self) -> LaidCards:
        return LaidCards(self._deck(), self._model)

    def _laid(self, frame: Image, background: Background) -> Laid | None:
        if card := self._laid_cards.see(frame, background):
            x, y = background.view.calibration.project(card.centre).tolist()
            return Laid(str(card.label), (x, y))
        return None
