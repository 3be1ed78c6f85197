"""Plays, undos, redos and changes of seats in any order, in every game and mission."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from companion.engine.events import STAND_IN, TOKENS, Player
from companion.engine.match import ChangeSeats, Match
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game, game_for
from companion.games.editions import open_edition
from companion.games.missions import clock_and_progress
from companion.games.saved import header_for, restore
from companion.play.phrasebook import Phrasebook
from companion.play.presses import PressGuard
from companion.play.referee import Referee
from companion.storage.logformat import encode_header, encode_line, read_log

EVERY_GAME = [(game, number) for game in GAME_IDS for number in range(len(find_game(game).missions) + 1)]


@cache
def box(game_id):
    edition = open_edition(find_game(game_id))
    return edition, find_game(game_id).art(edition, "en")


def other_seats(game, players, random):
    if len(players) < game.seats[-1] and random.random() < 0.4:
        return (*players, Player(TOKENS[len(players)], late=True))
    seat = random.randrange(len(players))
    changed = players[seat]._replace(
        help=random.choice([*game.helps]),
        rules=tuple(rule for rule in game.own_rules if random.random() < 0.5),
        bot=random.choice([None, None, STAND_IN]),
    )
    return (*players[:seat], changed, *players[seat + 1 :])


@pytest.mark.parametrize(("game_id", "mission"), EVERY_GAME)
def test_the_log_replays_to_the_game_and_can_be_put_back_on_the_table(game_id, mission, tmp_path: Path):
    (edition, art), random = box(game_id), Random(mission)
    setup = Setup(edition, tuple(map(Player, TOKENS[:2])), {}, mission)
    game, lines = game_for(setup), []
    match = Match.of(game.rules, setup, mission)
    match.record = lines.append
    referee = Referee(game, setup, match, PressGuard(lambda: 0, 0))
    tabletop = game.tabletop(setup, random, [])
    referee.advance()
    for _step in range(90):
        if referee.question is None:
            break
        before, dice = referee.view, random.random()
        if dice < 0.06:
            players = other_seats(game, referee.setup.players, random)
            referee.change_seats(ChangeSeats(players))
            assert referee.setup.players == players
            assert referee.view.turns >= before.turns
            assert not mission or clock_and_progress(referee.view)[1] == clock_and_progress(before)[1]
        elif dice < 0.16:
            referee.undo()
        elif dice < 0.5 and match.redoable:
            referee.redo()
            assert referee.refusal is None
        else:
            referee.tap(tabletop.answer(before) or random.choice(referee.question.answers))
    path = tmp_path / "game.jsonl"
    path.write_bytes(encode_header(header_for(setup, mission)) + b"".join(map(encode_line, lines)))
    again = restore(read_log(path), path)
    assert (list(again.views()), again.players) == (referee.history(), referee.setup.players)

    phrasebook = Phrasebook(game, referee.setup)
    assert all("{" not in line.text for line in phrasebook.recap(referee.view))
    steps = game.put_back(referee.setup, art, referee.history())
    assert {step.seat for step in steps if step.scene.marks} >= set(referee.view.playing)
