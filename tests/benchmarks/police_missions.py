"""How hard, how long and how close the missions of Fred on the Run are, from games between bots.

python -m tests.benchmarks.police_missions [--games N] [--box city|village|taught] [--part PART]
"""

import argparse
from collections import Counter
from statistics import median

from companion.games.simulation import Simulation
from tests.games.police.missions.hunts import BOXES, GAME, NUMBERS, setup_for

FINDS = ("sack", "arrested", "key", "back-door", "locked")
"""A player's own knock, at a door with a crook behind it."""


def simulate(box, mission, levels, games):
    simulation = Simulation(GAME, setup_for(mission, len(levels), box), levels)
    return [simulation.play(seed) for seed in range(games)]


def won(results):
    return f"{sum(game.outcome.won for game in results) / len(results):.0%}"


def balance(box, games):
    print("mission, clock, median turns, medium won, close, smart won, random won")
    for mission in NUMBERS:
        medium, smart, random = (
            simulate(box, mission, [level] * 3, games) for level in ("medium", "smart", "random")
        )
        clock = GAME.rules(setup_for(mission, 3, box)).start().table.clock.total
        close = sum(game.outcome.close for game in medium) / games
        turns = median(game.turns for game in medium)
        print(mission, clock, f"{turns:g}", won(medium), f"{close:.0%}", won(smart), won(random), sep=", ")


def tables(box, games):
    for players in (2, 3, 4, 6):
        print(
            f"mission 8, {players} medium players: {won(simulate(box, 8, ['medium'] * players, games))} won"
        )


def youngest(box, games):
    """The easy player takes each of the three seats in turn."""
    for mission in NUMBERS:
        rules, finds = GAME.rules(setup_for(mission, 3, box)), Counter()
        for seat in range(3):
            levels = ["easy" if other == seat else "medium" for other in range(3)]
            for game in simulate(box, mission, levels, games // 3):
                state = rules.start()
                for event, _drawn in game.events:
                    state = rules.apply(state, event)
                    finds.update(note.seat == seat for note in state.table.news if note.kind in FINDS)
        print(
            f"mission {mission}: the easy player makes {3 * finds[True] / finds.total():.2f} of a fair share"
        )


def main():
    parts = {part.__name__: part for part in (balance, tables, youngest)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--part", choices=parts)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--box", choices=BOXES, default="city")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else parts:
        parts[name](BOXES[arguments.box], arguments.games)


if __name__ == "__main__":
    main()
