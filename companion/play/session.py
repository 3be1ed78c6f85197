"""One game at the station, from opening its saved game to putting it away."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from companion import words
from companion.engine.chance import new_seed
from companion.engine.edition import Edition
from companion.engine.events import Event
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.saved import restore, saved_setup
from companion.play.devices import Devices, Fault, storage_trouble
from companion.play.referee import Referee
from companion.storage import saves
from companion.storage.journal import Journal
from companion.storage.logformat import Header

if TYPE_CHECKING:
    from companion.play.watcher import Watcher
    from companion.practice.table import PracticeTable
    from hardware.frames import Image

_last_played: dict[str, Edition] = {}
"""The rules keep what they work out about a board. Given the same box again, they need no second copy."""


class Session:
    def __init__(self, devices: Devices, setup: Setup, match: Match, journal: Journal, seed: int) -> None:
        self.devices, self.setup, self.journal, self._seed = devices, setup, journal, seed
        self.game = find_game(setup.edition.game)
        match.record = journal.append
        self.table = Referee(self.game, setup, match)
        self.art = self.game.art(setup.edition, words.language())
        self.practice: PracticeTable | None = None
        self.practice_fps = 15.0
        self.eyes: Watcher | None = None
        self.on_frame: Callable[[Image], None] | None = None
        """For a preview. It is called on the screen's thread."""
        self.on_reading: Callable[[Mapping[str, str | None]], None] = lambda cells: None
        """For the demo's score. It is called on the vision thread."""
        self._watched_as: object = None

    @classmethod
    def begin(cls, devices: Devices, setup: Setup, seed: int | None = None) -> "Session":
        game = find_game(setup.edition.game)
        if _last_played.get(game.id) != setup.edition:
            _last_played[game.id] = setup.edition
        setup = Setup(_last_played[game.id], setup.players, setup.options)
        seed = new_seed() if seed is None else seed
        match = Match(game.rules(setup), seed)
        header = Header(setup, seed, bundled=setup.edition.folder == game.bundled)
        return cls(devices, setup, match, Journal.create(saves.reserve(game.id), header), seed)

    @classmethod
    def resume(cls, devices: Devices, path: Path) -> "Session":
        """Raises `BadInput`, and leaves the file as it is, if it cannot be used."""
        journal, log = Journal.resume(path)
        try:
            return cls(devices, saved_setup(log, path), restore(log, path), journal, log.header.seed)
        except BaseException:
            journal.close()
            raise

    def watch(self) -> None:
        """Follow the table as the settings now say. They can change in mid-game."""
        devices, settings = self.devices, self.devices.settings
        self.table.real_die, self.table.real_deck = settings.real_die, settings.real_deck
        wanted = (settings.camera, settings.setup, settings.language, devices.has_camera, devices.times_aimed)
        if wanted != self._watched_as:
            self._watched_as = wanted
            self.art = self.game.art(self.setup.edition, settings.language)
            self._open_eyes()
        if self.eyes:
            devices.watch(partial(self._see, self.eyes), self.practice.camera if self.practice else None)
            self._pace_recording()

    def moved_on(self) -> None:
        """There is a new question."""
        if self.practice:
            self.practice.follow(self.table.view)
        self._pace_recording()

    def pick_card(self, card: str) -> None:
        """The card was found by hand. If the camera had puzzled over it, it learns it."""
        question, played = self.table.question, len(self.table)
        if question:
            self.table.tap(Event(question.kind, card))
        if self.eyes and len(self.table) > played:
            self.eyes.teach(card, played)

    def correct(self, index: int, card: str) -> None:
        with self.journal.together():
            self.table.correct(index, card)
        if self.eyes and self.table.refusal is None:
            self.eyes.teach(card, index)

    def troubles(self) -> list[Fault]:
        """Also takes back a disk that has recovered, and lets go of a board that is out of sight."""
        if self.eyes is None and self.devices.has_camera:  # one has been plugged in
            self.watch()
        self._pace_recording()
        self.journal.flush()
        self.devices.retry_saving()
        found = {trouble.part: trouble for trouble in self.devices.troubles()}
        if self.journal.trouble:
            found = {"storage": storage_trouble(self.journal.trouble), **found}
        if self.eyes and self.eyes.problem:
            found["camera"] = Fault("camera", "unusable-box", str(self.eyes.problem))
        if self.eyes and "camera" in found and self.table.following:
            self.eyes.lose_board()
        if self.eyes and self.eyes.misses_board:
            found.setdefault("camera", Fault("camera", "no-board"))
        return list(found.values())

    def close(self) -> None:
        self.table.on_change = lambda: None
        self.on_frame = None
        self.devices.stop_watching()
        if self.eyes:
            self.eyes.closed = True
        if self.practice:
            self.devices.close_camera()
        self.journal.close()
        if self.table.view.winner is not None:
            saves.mark_won(self.journal.path)

    def _pace_recording(self) -> None:
        """A video or a folder of pictures plays only while the game awaits something from the camera."""
        table = self.table
        if self.devices.feed and self.eyes:
            from_above = table.following or self.eyes.setup == "overhead"
            self.devices.feed.hold(not (table.wants_card or (table.wants_cell and from_above)))

    def _open_eyes(self) -> None:
        if self.eyes:
            self.eyes.closed = True
        self.eyes = self.practice = None
        self.table.board_seen(None)
        if not self.devices.has_camera:
            return
        from companion.play.watcher import Watcher

        setup = self.devices.settings.setup
        if self.devices.practising:
            from companion.practice.table import PracticeTable

            overhead = setup != "scanner" and self.setup.edition.board is not None
            setup = "overhead" if overhead else "scanner"
            self.practice = PracticeTable(
                self.game, self.setup, self.art, self.table.history(), self._seed, overhead, self.practice_fps
            )
        self.eyes = Watcher(self.table, setup, self.devices.post, real=self.practice is None)

    def _see(self, eyes: "Watcher", frame: "Image") -> None:
        eyes.see(frame)
        cells = eyes.cells or {}
        if cells:
            self.devices.board_seen(sum(reading is not None for reading in cells.values()) / len(cells))
        self.on_reading(cells)
        # A still scene is shown once, from its last frame: each preview redraws the whole window.
        practice = self.practice
        if self.on_frame and not (practice and practice.overhead and practice.camera.owes_frames):
            step = -(-frame.shape[1] // 400)
            small = frame[::step, ::step].copy()
            self.devices.post(lambda: self.on_frame and self.on_frame(small))
