"""The time and memory of a roll on the most tangled boards within the limits, with a bot and a hint."""

import time
import tracemalloc
from dataclasses import replace
from itertools import product
from random import Random

from companion.engine.board import MAX_CELLS, MAX_LINKS, Board, Cell
from companion.engine.events import ROLL, TOKENS, Event, Player
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition


def honeycomb(columns=25):
    steps = ((1, 0), (0, 1), (1, 1))
    cells = list(product(range(columns), range(MAX_CELLS // columns)))
    return {
        f"c{x}-{y}": [f"c{x + dx}-{y + dy}" for dx, dy in steps if (x + dx, y + dy) in cells]
        for x, y in cells
    }


def tangle():
    """Six links a cell, to cells anywhere: no two routes meet."""
    names, random = [f"c{number}" for number in range(MAX_CELLS)], Random(1)
    links = {name: [] for name in names}
    for _ring in range(MAX_LINKS // 2):
        random.shuffle(names)
        for name, after in zip(names, names[1:] + names[:1], strict=True):
            links[name].append(after)
    return links


def edition_on(game, links):
    edition = open_edition(game)
    marked = [cell for cell in edition.board.cells.values() if cell.role]
    roles = dict(zip(Random(2).sample(sorted(links), len(marked)), marked, strict=True))
    cells = {
        name: roles.get(name, Cell(0, 0))._replace(
            x=place % 25 * 50, y=place // 25 * 50, both=tuple(to), to=()
        )
        for place, (name, to) in enumerate(links.items())
    }
    return replace(edition, board=Board(1300, 1300, 42, cells))


def slowest_roll(game, edition, rule, bare, turns=40):
    """From the roll to the bot's answer and all that follows from it. `bare` cells are found at the start."""
    players = tuple(Player(token, help=list(game.helps)[-1]) for token in TOKENS[:4])
    setup, random = Setup(edition, players, {rule: True}), Random(3)
    rules = game.rules(setup)
    state, worst = rules.start(), 0
    tabletop = game.tabletop(setup, random, [rules.view(state)])
    bots = [game.bot("smart", setup, seat, random) for seat in range(4)]
    while (question := rules.question(state)) and rules.view(state).turns < turns:
        began, chance = time.process_time(), rules.chance(state)
        if chance:
            state = (
                rules.apply(state, Event(ROLL, 6) if bare else random.choice(chance.outcomes))
                if (question.kind == ROLL and rules.view(state).turns)
                else rules.apply(state, random.choice(chance.outcomes))
            )
        if (question := rules.question(state)) and not rules.chance(state):
            view = rules.view(state, question.seat)
            state = rules.apply(state, tabletop.answer(view) or bots[question.seat].choose(view))
        worst = max(worst, time.process_time() - began)
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat))
        while bare and getattr(view := rules.view(state), "spare", 0) and view.question.kind == "route":
            lying = {*tabletop.layout(view), *view.emptied}
            state = rules.apply(
                state, Event("empty", next(c for c in edition.board.with_role("") if c not in lying))
            )
    return worst


def main():
    for game, links in product(map(find_game, ("thieves", "police")), (honeycomb, tangle)):
        edition = edition_on(game, links())
        cases = list(product(("", *game.options), (False, True)))
        seconds = max(slowest_roll(game, edition, *case) for case in cases)
        tracemalloc.start()
        for case in cases[:2] + [case for case in cases if case[0] == "leap"]:
            slowest_roll(game, edition_on(game, links()), *case, turns=12)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        print(
            f"{game.id}, {links.__name__}: slowest roll {seconds:.2f} s, peak {megabytes:.0f} MB", flush=True
        )


if __name__ == "__main__":
    main()
