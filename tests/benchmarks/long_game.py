"""How the time to open a saved game grows with its length.

python -m tests.benchmarks.long_game

The usual game is the median of 31 between four smart bots. The long one has ten times its events,
none of them an undo: random bots play it, and whenever one wins, the last events are played anew.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from companion.engine.events import TOKENS, Player
from companion.engine.match import Entry
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.games.saved import restore
from companion.games.simulation import Simulation
from companion.storage.journal import Journal
from companion.storage.logformat import Header, encode_header, encode_line

LIMIT = 12
REPEATS = 15
BACK = 30


def long_game(game, setup, events):
    rng, rules = Random(1), game.rules(setup)
    bots = [game.bot("random", setup, seat, rng) for seat in range(len(setup.players))]
    states, entries = [rules.start()], []
    while len(entries) < events:
        table = game.tabletop(setup, rng, map(rules.view, states))
        while (question := rules.question(states[-1])) and len(entries) < events:
            chance, view = rules.chance(states[-1]), rules.view(states[-1], question.seat)
            if chance:
                entries.append(Entry(rng.choice(chance.outcomes), "app", drawn=True))
            else:
                entries.append(Entry(table.answer(view) or bots[question.seat or 0].choose(view), "bot"))
            states.append(rules.apply(states[-1], entries[-1].event))
        if question is None:
            del states[-BACK:], entries[-BACK:]
    return entries


def seconds_to_open(path):
    began = time.process_time()
    journal, log = Journal.resume(path)
    restore(log, path).view()
    journal.close()
    return time.process_time() - began


def main():
    ratios = []
    for game in map(find_game, GAME_IDS):
        setup = Setup(open_edition(game), tuple(map(Player, TOKENS[:4])), {})
        games = [Simulation(game, setup, ["smart"] * 4).play(seed).entries() for seed in range(31)]
        usual = sorted(games, key=len)[15]
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, name) for name in ("usual.jsonl", "long.jsonl")]
            for path, lines in zip(paths, (usual, long_game(game, setup, 10 * len(usual))), strict=True):
                path.write_bytes(encode_header(Header(setup, 0, True)) + b"".join(map(encode_line, lines)))
            runs = [[seconds_to_open(path) for path in paths] for _ in range(REPEATS)]
        short, long = map(statistics.median, zip(*runs, strict=True))
        ratios.append(long / short)
        print(
            f"{game.id}: {len(usual)} events in {short * 1000:.1f} ms, "
            f"{10 * len(usual)} in {long * 1000:.1f} ms: {ratios[-1]:.1f} times (limit {LIMIT})"
        )
    return int(max(ratios) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
