"""Presses, taps and sightings, with no window."""

from random import Random

import pytest

from companion import words
from companion.art.picture import ART
from companion.engine.events import END, TOKENS, Event, Note, Player
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.play.announcer import Announcer
from companion.play.phrasebook import COMMON, Phrasebook
from companion.play.referee import Referee


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def sit_down(game_id, players=2, seed=1):
    game = find_game(game_id)
    setup = Setup(open_edition(game), tuple(map(Player, TOKENS[:players])), {})
    table = Referee(game, setup, Match(game.rules(setup), seed))
    table.clock = Clock()
    table.start()
    return table


def press(table, button, after=1.0):
    table.clock.now += after
    table.press(button)


def show_board(table, **changes):
    tabletop = table.game.tabletop(table.setup, Random(1), table.history())
    cells = dict.fromkeys(table.game.art(table.setup.edition, "en").cells, "empty")
    table.board_seen(cells | tabletop.layout(table.view) | changes)


def test_a_doubled_press_does_not_roll_for_the_next_player():
    table = sit_down("police")
    press(table, "roll")
    press(table, "roll", after=0.3)
    assert table.view.opening[1] is None
    press(table, "roll")
    assert table.count("button") == 2


def test_a_press_out_of_turn_changes_nothing_and_says_so():
    table = sit_down("thieves")
    table.tap(Event("first", 0))
    view = table.view
    press(table, "end")
    assert (table.view, table.refusal.kind) == (view, "not-now")
    press(table, "roll")
    view = table.view
    press(table, "roll")
    press(table, "end")
    assert table.view == view


def test_a_card_shown_when_none_is_awaited_is_ignored():
    table = sit_down("thieves")
    table.card_seen("teapot")
    assert (len(table), table.refusal) == (0, None)


def test_real_target_cards_are_shown_to_the_camera():
    table = sit_down("thieves")
    table.real_deck = True
    table.tap(Event("first", 0))
    table.card_seen("teapot")
    assert table.view.targets[0][0] == "teapot"
    table.card_seen("teapot")
    assert table.refusal.kind == "not-in-pile"


def test_changing_to_a_real_die_gets_no_other_roll():
    table = sit_down("thieves")
    table.tap(Event("first", 0))
    press(table, "roll")
    die = table.view.die
    table.undo()
    table.real_die = True
    table.tap(Event("roll", die % 6 + 1))
    assert (table.refusal.kind, table.lit()) == ("same-again", {"roll"})


def drive_under_the_camera(table):
    while table.question.kind != "move":
        press(table, "roll")
    show_board(table)
    seat = table.view.mover
    start, goal = table.view.cars[seat], table.question.answers[0].value
    moved = {start: "empty", goal: f"car-{TOKENS[seat]}"}
    show_board(table, **moved)
    return start, goal, moved


def test_after_an_undo_the_camera_waits_until_a_piece_is_touched():
    table = sit_down("police")
    start, goal, _moved = drive_under_the_camera(table)
    seat, board = table.view.mover, table.cells
    assert table.view.cars[seat] == goal
    table.undo()
    table.board_seen(board | {start: None})
    assert (table.view.cars[seat], table.question.kind) == (start, "move")
    show_board(table)
    drive_under_the_camera(table)
    assert table.view.cars[seat] == goal


def test_with_the_board_out_of_sight_end_turn_waits_for_a_tap():
    table = sit_down("police")
    while table.question.kind != "move":
        press(table, "roll")
    show_board(table)
    assert table.lit() == {"end"}
    table.board_seen(None)
    assert table.lit() == set()


def test_a_remark_is_spoken_once_while_it_stands():
    table = sit_down("thieves")
    announcer, remark = Announcer(table, guided=False), (Note("face-up", None, {"cell": "c01"}),)
    announcer.update()
    announcer.update(remark)
    assert (announcer.speech, announcer.alarm) == (["Please turn this card face down."], True)
    announcer.update(remark)
    assert announcer.speech == []
    set_the_table = table.game.phrases.lessons["first"].text
    assert announcer.everything == ["Please turn this card face down.", set_the_table, "Who goes first?"]


@pytest.mark.parametrize("game_id", GAME_IDS)
@pytest.mark.parametrize("language", words.LANGUAGES)
def test_all_that_comes_up_in_wild_play_has_a_picture_and_a_line(game_id, language):
    words.set_language(language)
    table, random = sit_down(game_id, 3), Random(1)
    phrasebook = Phrasebook(table.game, table.setup)
    tabletop = table.game.tabletop(table.setup, random, table.history())
    strays, refusals = [END], set()
    for _event in range(600):
        if table.question is None:
            break
        strays += random.sample(table.question.answers, 1)
        legal = tabletop.answer(table.view) or random.choice(table.question.answers)
        table.tap(random.choice(strays) if random.random() < 0.4 else legal)
        refusals |= {table.refusal.kind} if table.refusal else set()
        lines = [phrasebook.line(note) for note in (*table.view.news, *filter(None, [table.refusal]))]
        for line in [*lines, phrasebook.prompt(table)] if table.question else lines:
            assert line and line.text and "{" not in line.text
            assert (ART / "emoji" / f"{line.picture}.svg").is_file()
    assert len(refusals) > 3


def test_the_tables_own_lines_have_their_pictures():
    assert [
        phrase for phrase in COMMON.values() if not (ART / "emoji" / f"{phrase.picture}.svg").is_file()
    ] == []


def test_a_second_early_end_turn_hands_the_route_to_a_finger():
    table = sit_down("thieves")
    table.tap(Event("first", 0))
    show_board(table)
    press(table, "roll")
    press(table, "end")
    assert table.remarks and not table.needs_tap
    press(table, "end")
    assert table.needs_tap


def test_not_yet_gives_way_to_what_the_camera_has_to_say():
    table = sit_down("police")
    while table.question.kind != "move":
        press(table, "roll")
    show_board(table)
    press(table, "roll")
    assert table.refusal.kind == "not-now"
    show_board(table, **{table.view.cars[table.view.mover]: None})
    press(table, "end")
    announcer = Announcer(table, guided=False)
    announcer.update()
    assert announcer.aside.kind == "needs-tap"


def wander_under_the_camera(table, random):
    """Yields after each move that the camera accepted by itself."""
    while question := table.question:
        if question.kind == "move":
            show_board(table)
            played, seat = len(table), question.seat
            goal = random.choice(question.answers)
            show_board(table, **{table.view.cars[seat]: "empty"} | {goal.value: f"car-{TOKENS[seat]}"})
            yield from [table.question] * (len(table) > played)
            table.board_seen(None)
        if table.question == question:
            press(table, "roll") if "roll" in table.lit() else table.tap(random.choice(question.answers))


@pytest.mark.parametrize("surprise", ["depot", "radio"])
def test_the_usual_press_of_end_turn_does_not_wipe_what_has_just_come_up(surprise):
    table = sit_down("police")
    for question in wander_under_the_camera(table, Random(1)):
        called = any(told.note.kind == "radio" for told in table.told)
        if question.kind == "depot" if surprise == "depot" else called and question.kind == "end":
            break
    turn = table.view.turns
    press(table, "end", after=0.5)
    assert table.view.turns == turn
    press(table, "end", after=2)
    assert table.view.turns == turn + 1


def test_the_camera_plays_nothing_behind_another_screen():
    table = sit_down("thieves")
    table.real_deck = True
    table.tap(Event("first", 0))
    table.paused = True
    table.card_seen("teapot")
    assert table.view.targets[0][0] is None
