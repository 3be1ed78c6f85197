"""A process that plays through `Session` and says what it shows, and a hand that pulls its plug."""

import hashlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from companion.cli.common import plain
from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.inputs import Answer, Press, Signal
from companion.play.devices import Devices
from companion.play.opening import begin, resume
from companion.play.session import Session
from companion.storage import saves

_PLAYERS = tuple(Player(token, bot="smart") for token in ("red", "blue", "green"))


def _digest(view):
    return hashlib.sha256(json.dumps(plain(view), sort_keys=True).encode()).hexdigest()


def _play(session, random):
    referee = session.referee
    tabletop = session.game.tabletop(session.setup, random, referee.history())

    def show(snapshot):
        turn = snapshot.turn
        os.write(1, f"{session.journal.path.name} {turn.events} {_digest(turn.view)}\n".encode())

    session.listeners.append(show)
    session.handle(Signal.RESUME)
    while referee.question:
        if referee.bot_is_due:
            session.handle(Signal.TICK)
        elif referee.wants_card:
            session.handle(Answer(tabletop.answer(referee.view), referee.revision))
        else:
            session.handle(Press(min(referee.lit())))
    session.close()


def play_for_ever(seed):
    random, devices = Random(seed), Devices(camera="none", volume=0)
    for path in list(saves.unfinished())[:1]:
        _play(Session(devices, resume(path), fast=True), random)
    while True:
        edition = open_edition(find_game(random.choice(GAME_IDS)))
        opened = begin(Setup(edition, _PLAYERS, {}), random.randrange(10**6))
        _play(Session(devices, opened, fast=True), random)


def kill_once(seed):
    """Returns the last that was shown of each game: how many events, and the view's digest."""
    command = [sys.executable, "-m", "tests.play.killing", str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]) as child:
        random = Random(seed)
        first = b"".join(child.stdout.readline() for _event in range(random.randint(3, 60)))
        time.sleep(random.uniform(0, 0.02))
        child.kill()
        shown = (first + child.stdout.read()).decode().splitlines()
    assert shown and child.returncode == -9, "the player ended by itself"
    return {name: (int(events), digest) for name, events, digest in map(str.split, shown)}


def lost(devices, shown):
    """The games that do not open, or lack something that was shown."""
    found = []
    for name, (events, digest) in shown.items():
        (path,) = saves.folder().glob(f"{name.partition('.')[0]}.*jsonl")
        session = Session(devices, resume(path))
        views = session.referee.history()
        session.journal.close()
        if len(views) <= events or _digest(views[events]) != digest:
            found.append(name)
    return found


if __name__ == "__main__":
    play_for_ever(int(sys.argv[1]))
