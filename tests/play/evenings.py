"""Short games written to the family's folder, with no session and no window."""

import zipfile
from functools import cache
from pathlib import Path

from companion.engine.events import Player
from companion.engine.rules import Setup
from companion.games import find_game, game_for
from companion.games.editions import open_edition
from companion.games.simulation import Simulation
from companion.play.album import load_album
from companion.play.opening import begin
from companion.storage import folders, saves
from companion.storage.family import load_family

SAMPLES = Path(__file__).parents[1] / "samples"
TWO = (Player("red"), Player("blue"))


@cache
def small_box(game_id):
    return open_edition(find_game(game_id), find_game(game_id).first)


def setup_for(players, game_id="thieves", mission=0):
    return Setup(small_box(game_id), tuple(players), {} if mission else {"short": True}, mission)


@cache
def script(seed, game_id="thieves", seats=2, mission=0, level="smart"):
    """The outcome and the lines of a game between bots, as people's taps."""
    setup = setup_for(map(Player, ("red", "blue", "green", "yellow")[:seats]), game_id, mission)
    played = Simulation(game_for(setup), setup, [level] * seats).play(seed)
    return played.outcome, [entry._replace(by="tap", drawn=False) for entry in played.entries()]


def open_game(players=TWO, seed=1, game_id="thieves", mission=0):
    opened = begin(setup_for(players, game_id, mission), seed)
    opened.match.record = opened.journal.append
    return opened


def play(players=TWO, seed=1, game_id="thieves", mission=0, until=None, level="smart"):
    """Gives the saved game's path. With seed 1 the second seat wins, and with seed 2 the first."""
    opened = open_game(players, seed, game_id, mission)
    with opened.journal.together():
        for entry in script(seed, game_id, len(players), mission, level)[1][:until]:
            opened.match.take(entry)
    opened.journal.close()
    saves.mark_over(opened.journal.path, until is None)
    return saves.marked(opened.journal.path, until is None)


def play_mission(players, game_id, mission, won):
    level = "smart" if won else "random"
    seeds = (seed for seed in range(200) if script(seed, game_id, len(players), mission, level)[0].won == won)
    return play(players, next(seeds), game_id, mission, level=level)


def tally(family=None):
    """Each page's name, games and wins."""
    return sorted(
        (page.child.name, page.played, page.won) for page in load_album(family or load_family()).pages
    )


def contents(folder=None):
    folder = folder or folders.home()
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def unzip(backup, folder):
    """The folder as the release that made a sample had it."""
    with zipfile.ZipFile(SAMPLES / backup) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name != "backup.json"])
