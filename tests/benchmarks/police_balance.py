"""Length, fairness, bot strength and help in Allo! Police?, from games between bots.

python -m tests.benchmarks.police_balance [--games N] [--edition PATH] [PART ...]
"""

import argparse
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from companion.engine.events import TOKENS
from companion.games.editions import open_edition
from companion.games.police.game import GAME
from companion.games.police.words.cast import empty_card
from tests.games.police.playing import played, setup_for


def lengths(turns):
    turns = sorted(turns)
    return f"median {median(turns):g} turns, p95 {turns[int(0.95 * len(turns))]}, max {turns[-1]}"


def shares(wins, keys):
    return ", ".join(f"{key} {wins[key] / wins.total():.1%}" for key in keys)


def speed(edition, games):
    for level, count in (("smart", games), ("random", games // 10)):
        for players in GAME.seats:
            setup, began = setup_for(players, edition), time.process_time()
            turns = [played(setup, [level] * players, seed).view().turns for seed in range(count)]
            rate = count / (time.process_time() - began)
            print(f"{players} {level}, {count} games: {lengths(turns)}; {rate:.1f} games per CPU second")


def fairness(edition, games):
    """With the first four cars, then with any four of the six in any seats."""
    for mixed in (False, True):
        places, wins, entered, turns = Counter(), Counter(), Counter(), []
        for seed in range(games):
            tokens = Random(seed).sample(TOKENS, 4) if mixed else TOKENS[:4]
            match = played(setup_for(4, edition, tokens=tokens), ["smart"] * 4, seed)
            first = next(view.mover for view in match.views() if view.mover is not None)
            end = match.view()
            places[(end.winner - first) % 4 + 1] += 1
            wins[tokens[end.winner]] += 1
            entered.update(tokens)
            turns.append(end.turns)
        print(f"{'any four cars' if mixed else 'first four cars'}, {games} games: {lengths(turns)}")
        print(f"  by place: {shares(places, range(1, 5))}")
        print("  by start: " + ", ".join(f"{t} {wins[t] / entered[t]:.1%}" for t in TOKENS if entered[t]))


def duel(edition, games, first, second):
    """The share of games that the first of two (level, help) players wins, seats alternating."""
    won = 0
    for seed in range(games):
        levels, helps = zip(*((second, first) if seed % 2 else (first, second)), strict=True)
        won += played(setup_for(2, edition, helps=helps), levels, seed).view().winner == seed % 2
    return f"{won / games:.1%} of {games}"


def strength(edition, games):
    for better, worse in (("hard", "easy"), ("hard", "medium"), ("medium", "easy")):
        print(f"{better} beats {worse} in {duel(edition, games, (better, 'none'), (worse, 'none'))}")


def helps(edition, games):
    for level in GAME.helps:
        print(
            f"easy with help {level} beats hard in {duel(edition, games, ('easy', level), ('hard', 'none'))}"
        )


def house_rules(edition, games):
    for option in GAME.options:
        setup = setup_for(4, edition, [option])
        print(
            f"{option}: {lengths(played(setup, ['smart'] * 4, seed).view().turns for seed in range(games))}"
        )


def pace(edition, games):
    """Of the bedtime game, with three medium bots."""
    for options in (["short"], ["short", "fresh-calls"]):
        setup, news, turns = setup_for(3, edition, options), Counter(), []
        for seed in range(games):
            views = list(played(setup, ["medium"] * 3, seed).views())
            news.update(note.kind for view in views for note in view.news)
            news["empty"] += sum(bool(empty_card(view)) for view in views)
            turns.append(views[-1].turns)
        counts = ", ".join(f"{kind} {news[kind] / games:.1f}" for kind in ("called", "radio", "empty"))
        print(f"{' and '.join(options)}: {lengths(turns)}; in a game: {counts}")


def own_rules(edition, games):
    for level in ("none", "route"):
        won = 0
        for seed in range(games):
            setup, seat = setup_for(2, edition), seed % 2
            youngest = setup.players[seat]._replace(help=level, rules=tuple(GAME.own_rules))
            players = tuple(youngest if n == seat else one for n, one in enumerate(setup.players))
            levels = ["easy" if n == seat else "hard" for n in range(2)]
            won += played(setup._replace(players=players), levels, seed).view().winner == seat
        print(f"easy with its own rules and help {level} beats hard in {won / games:.1%} of {games}")


def main():
    parts = {part.__name__: part for part in (speed, fairness, strength, helps, house_rules, pace, own_rules)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--edition", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    edition = open_edition(GAME, arguments.edition)
    for name in arguments.parts or parts:
        parts[name](edition, arguments.games)


if __name__ == "__main__":
    main()
