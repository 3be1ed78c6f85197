"""Frames in, sightings posted to the table. `see` runs on the vision thread."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from pathlib import Path

from calibration import store
from companion import folders
from companion.art.picture import BoxArt
from companion.engine.edition import DECK_FILE, Edition
from companion.engine.errors import BadInput
from companion.table.report.recorder import Recorder
from companion.table.table import Table
from companion.vision.board import BoardModel, BoardReading, BoardWatcher, board_model
from companion.vision.cards import CardWatcher, Deck, deck_for
from companion.vision.laid import LaidCards
from companion.words import LANGUAGES, language
from hardware.frames import Image

_SEARCH_EVERY = 1.5
"""Seconds between looks for a board, while the camera serves as a scanner."""
_OUT_OF_SIGHT = 10
"""Seconds for which a lost board is taken to be covered, so that its cards do not pass for shown ones."""
_KEPT_FRAMES = 6


def calibration_file(edition: Edition) -> Path:
    name = f"{edition.game}-{edition.folder.name}" if edition.own else edition.game
    return folders.home() / "calibration" / f"{name}.json"


class Eyes:
    def __init__(
        self, table: Table, setup: str, post: Callable[[Callable[[], object]], None], real: bool
    ) -> None:
        """`setup` is `overhead`, `scanner`, or `auto` for overhead whenever the board is in sight."""
        self._table, self._post, self._real = table, post, real
        self._edition = table.setup.edition
        self.setup = setup if self._edition.board else "scanner"
        self.unsure = False
        """True while something that looks like a card cannot be named."""
        self.problem: BadInput | None = None
        """Why this box cannot be read."""
        self.misses_board = False
        """True while a camera that is said to be overhead finds no board."""
        self.closed = False
        self.language = language()
        self.recorder = Recorder()
        self.cells: Mapping[str, str | None] | None = None
        self._search_at = self._overhead_until = 0.0
        self._frames: dict[int, Image] = {}
        """In memory only: a family's own card as it was shown, by its event's place in the log."""
        self._early: str | None = None
        self._lessons: deque[tuple[str, Image]] = deque()

    def see(self, frame: Image) -> None:
        if self.problem:
            return
        try:
            self._learn()
            overhead = self._follow_board(frame)
            card = self._read_laid(frame) if overhead else self._read_shown(frame)
        except BadInput as problem:
            self.problem = problem
            return
        if card:
            self._tell(partial(self._table.card_seen, card))

    def lose_board(self) -> None:
        """The frames have stopped, so the game goes on by touch."""
        self.cells = None
        self._table.board_seen(None)

    def teach(self, card: str, index: int) -> None:
        """What was shown for the event at `index` is this card."""
        if (frame := self._frames.pop(index, None)) is not None:
            self._lessons.append((card, frame))

    @cached_property
    def _arts(self) -> list[BoxArt]:
        """The kit on the table may have been printed in another language than the screen's."""
        spoken = sorted(LANGUAGES, key=lambda other: other != self.language)
        return [self._table.game.art(self._edition, other) for other in spoken]

    @cached_property
    def _deck(self) -> Deck:
        return deck_for(self._edition, *self._arts)

    @cached_property
    def _model(self) -> BoardModel:
        return board_model(self._edition, self._arts[0])

    @cached_property
    def _board(self) -> BoardWatcher:
        saved = store.load(calibration_file(self._edition)) if self._real else None
        return BoardWatcher(self._model, saved)

    @cached_property
    def _shown(self) -> CardWatcher:
        return CardWatcher(self._deck)

    @cached_property
    def _laid(self) -> LaidCards:
        return LaidCards(self._deck, self._board)

    def _read_laid(self, frame: Image) -> str | None:
        return self._laid.see(frame) if self._table.real_deck else None

    def _read_shown(self, frame: Image) -> str | None:
        card = self._shown.see(frame)
        self.unsure = self._shown.unsure
        # A card that was held up before its question came counts if it is still there.
        if card or self._shown.reading.outline is None:
            self._early = card
        card = self._early if self._early == self._shown.reading.card and self._is_awaited() else None
        if card:
            self._early = None
        if self._edition.own and (card or self.unsure):
            self._frames[len(self._table)] = frame
            for index in list(self._frames)[:-_KEPT_FRAMES]:
                self._frames.pop(index, None)
        return card

    def _is_awaited(self) -> bool:
        return self._table.wants_card and not self._table.paused

    def _learn(self) -> None:
        while self._lessons:
            with contextlib.suppress(BadInput, OSError):  # a poor picture or a full disk: it asks again
                self._shown.reader.learn(*self._lessons.popleft())
                self._deck.save(self._edition.folder / DECK_FILE)

    def _follow_board(self, frame: Image) -> bool:
        """True while the camera is taken to be overhead."""
        now = time.monotonic()
        overhead = self.setup == "overhead" or now < self._overhead_until
        if self.setup == "scanner" or not (overhead or self.cells or now >= self._search_at):
            return False
        self._search_at = now + _SEARCH_EVERY
        events, readings = len(self._table), self._board.see(frame)
        cells = dict(readings) if self._board.found else None
        if cells or self.cells:
            self._overhead_until = now + _OUT_OF_SIGHT
        self.misses_board = self.setup == "overhead" and cells is None
        if cells != self.cells:
            self.cells = cells
            self._tell(partial(self._table.board_seen, cells))
        reading = BoardReading(self._board.found, readings, {}, self._board.calibration)
        self.recorder.add(frame, self._model, reading, events)
        return overhead or now < self._overhead_until

    def _tell(self, sighting: Callable[[], None]) -> None:
        self._post(lambda: None if self.closed else sighting())
