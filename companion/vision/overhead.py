"""All that the camera over the board makes of a frame. A game and `companion watch` both run this."""

from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import NamedTuple

from calibration.geometry import Calibration
from companion.vision.board import BoardModel, BoardReading, BoardWatcher
from companion.vision.cards import Deck
from companion.vision.glance import Glance
from companion.vision.laid import LaidCards
from companion.vision.showings import Showings
from hardware.frames import Image


class Wanted(NamedTuple):
    """What is worth the work just now, beyond the board and its cards."""

    laid_cards: bool = False


class Laid(NamedTuple):
    """A card that came from outside and lies still, with its centre in the frame's pixels."""

    card: str
    place: tuple[float, float]


class Sightings(NamedTuple):
    """The board as it is, and what is new in this frame."""

    board: BoardReading
    turned: Mapping[str, str]
    """The faces that have just been shown, by the cell that each card belongs to."""
    laid: Laid | None = None


class Overhead:
    """Give it every frame. The board is read first, and each other watcher then gets the same `Glance`."""

    def __init__(
        self,
        model: BoardModel,
        faces: Collection[str],
        deck: Callable[[], Deck],
        calibration: Calibration | None = None,
    ) -> None:
        """`deck` is slow, and is called only once a card has to be named by it."""
        self._deck = deck
        self._board = BoardWatcher(model, calibration)
        self._showings = Showings(faces)
        self._glance: Glance | None = None

    def see(self, frame: Image, time: float, wanted: Wanted) -> Sightings:
        board = self._read_board(frame)
        calibration = board.calibration if board.found else None
        glance = self._glance = Glance(frame, time, calibration, board.cells, self._glance)
        return Sightings(
            board,
            turned=self._showings.see(glance.cells),
            laid=self._read_laid(glance) if wanted.laid_cards and board.calibration else None,
        )

    def _read_board(self, frame: Image) -> BoardReading:
        cells = self._board.see(frame)
        return BoardReading(self._board.found, cells, self._board.reasons, self._board.calibration)

    @cached_property
    def _laid(self) -> LaidCards:
        return LaidCards(self._deck(), self._board)

    def _read_laid(self, glance: Glance) -> Laid | None:
        card = self._laid.see(glance.frame)
        return Laid(card, self._laid.places[card]) if card else None
