"""Whole games between bots, for the property tests and the benchmarks."""

from random import Random

from companion.engine.events import ROLL, TOKENS, Player
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games.police.game import GAME
from companion.storage.edition_files import read_edition

EDITION = read_edition(GAME.bundled)


def setup_for(players, edition=EDITION, options=(), helps=None, tokens=TOKENS):
    helps = helps or ["none"] * players
    seats = tuple(Player(token, help=level) for token, level in zip(tokens, helps, strict=False))
    return Setup(edition, seats, dict.fromkeys(options, True))


def steps(setup, levels, seed, match=None):
    """Yields the match at the start and after each event, until somebody wins."""
    if match is None:
        match = Match(GAME.rules(setup), seed)
    bots = [GAME.bot(level, setup, seat, Random(f"{seed}/{seat}")) for seat, level in enumerate(levels)]
    yield match
    while question := match.question:
        only_chance = match.chance_source and not (
            question.kind == ROLL and question.answers[-1].kind != ROLL
        )
        event = None if only_chance else bots[question.seat].choose(match.view(question.seat))
        if event is None or event.kind == ROLL:
            match.draw()
        else:
            match.play(event, "bot")
        for seat, bot in enumerate(bots):
            bot.observe(match.view(seat))
        yield match


def played(setup, levels, seed):
    *_, match = steps(setup, levels, seed)
    return match
