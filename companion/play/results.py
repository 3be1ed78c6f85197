"""What each saved game came to, found by replaying its log. The cache spares replaying one twice."""

import hashlib
import json
import logging
import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.events import Player
from companion.engine.outcome import outcome_of
from companion.games import game_for
from companion.games.saved import replay
from companion.play.seats import is_child
from companion.storage import cache, folders, saves
from companion.storage.logformat import read_log

_VERSION = 1
"""Raise it when a log would give another `Result`."""


class Part(NamedTuple):
    """A child's part in a game."""

    token: str
    name: str
    child: str
    won: bool
    found: Sequence[str]
    rolled_six: bool = False

    @property
    def player(self) -> Player:
        return Player(self.token, self.name, child=self.child)


class Result(NamedTuple):
    id: str
    game: str
    seed: int = 0
    mission: int = 0
    box: str = ""
    """The name of the family's own edition, if it was played with one."""
    is_over: bool = True
    won: bool = False
    close: bool = False
    seats: int = 0
    bots: int = 0
    endings: Sequence[str] = ()
    """A digest of the log up to each time that the game came to its end. An undo allows several."""
    parts: Sequence[Part] = ()


def result_of(path: Path) -> Result:
    """Raises `BadInput`."""
    log, endings, was_over = read_log(path), [], False
    for count, match in enumerate(replay(log, path)):
        is_over = match.question is None
        if is_over and not was_over:
            endings.append(saves.digest(line for _number, line in log.lines[:count]))
        was_over = is_over
    header, setup, outcome = log.header, log.setup, outcome_of(match.view())
    box = "" if header.bundled else setup.edition.folder.name
    result = Result(header.id, setup.edition.game, header.seed, setup.mission, box, False, endings=endings)
    if outcome is None:
        return result
    views, players = list(match.views()), match.who_played()
    finds = game_for(setup).finds(views)
    sixes = {view.mover for view in views if view.die == 6}
    parts = [
        Part(one.token, one.name, one.child, seat in outcome.winners, [*finds.get(seat, ())], seat in sixes)
        for seat, one in players.items()
        if is_child(one)
    ]
    return result._replace(
        is_over=True,
        won=outcome.won,
        close=outcome.close,
        seats=len(players),
        bots=len(players) - len(parts),
        parts=parts,
    )


class Results:
    """The results of the saved games in one folder, cached. It is safe to use from any thread."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._lock = folder, threading.Lock()
        name = hashlib.blake2b(os.fsencode(folder.absolute()), digest_size=8).hexdigest()
        self._cache = folders.cache() / "results" / f"{name}-{_VERSION}"
        self._known: dict[str, Result | BadInput] = {}
        """By a file's stamp."""
        self._stamps: dict[str, str] = {}
        self._latest: dict[str, Result | BadInput] = {}
        for file in self._cache.parent.glob(f"{self._cache.name}-*"):
            for stamp, row in json.loads(cache.load(file) or "{}").items():
                self._known[stamp] = Result._make((*row[:-1], [Part(*part) for part in row[-1]]))

    def read(self, at_most: int | None = None) -> dict[str, Result | BadInput] | None:
        """By file name, oldest first, and the same object while no file changes.

        If more than `at_most` games have to be replayed, another thread does it, and this gives None.
        """
        if not self._lock.acquire(blocking=at_most is None):
            return None
        try:
            return self._read(at_most)
        finally:
            self._lock.release()

    def _read(self, at_most: int | None) -> dict[str, Result | BadInput] | None:
        if (stamps := self._look()) == self._stamps:
            return self._latest
        names = saves.in_order(stamps)[::-1]
        new = [name for name in names if stamps[name] not in self._known]
        if at_most is not None and len(new) > at_most:
            threading.Thread(target=self.read, name="album", daemon=True).start()
            return None
        self._known |= {stamps[name]: self._replay(name) for name in new}
        self._stamps, self._latest = stamps, {name: self._known[stamps[name]] for name in names}
        for hundred in {name[:4] for name in new}:
            self._store(hundred)
        return self._latest

    def _store(self, hundred: str) -> None:
        """A file holds the games whose numbers begin alike, so that a new game rewrites only a few."""
        stamps = (stamp for name, stamp in self._stamps.items() if name.startswith(hundred))
        rows = {stamp: row for stamp in stamps if isinstance(row := self._known[stamp], Result)}
        cache.store(Path(f"{self._cache}-{hundred}"), json.dumps(rows, separators=(",", ":")).encode())

    def _look(self) -> dict[str, str]:
        """A stamp for each file, which changes when the file does, and not when it is marked as over."""
        stamps = {}
        for name, status in saves.statuses(self.folder):
            if status.st_size:
                stamps[name] = f"{name.replace('.won.', '.')} {status.st_size} {status.st_mtime_ns}"
        return stamps

    def _replay(self, name: str) -> Result | BadInput:
        try:
            return result_of(self.folder / name)
        except BadInput as problem:
            return problem
        except Exception as error:  # anybody's game runs here, and must not take the album down
            logging.getLogger(__name__).exception("%s cannot be replayed", name)
            return BadInput(f"cannot be replayed: {error}", self.folder / name)


@lru_cache(1)
def results_in(folder: Path) -> Results:
    return Results(folder)


def catch_up(folder: Path) -> None:
    """Replay what is new, so that the album opens at once. Slow after an upgrade or a restore."""
    for name, result in (results_in(folder).read() or {}).items():
        # Earlier releases marked a game as won even when a full disk had lost its last moves.
        if isinstance(result, Result) and not result.is_over and saves.is_over(folder / name):
            saves.mark_over(folder / name, False)


def catch_up_in_background() -> None:
    threading.Thread(target=catch_up, args=[saves.folder()], name="album", daemon=True).start()
