"""Twin games, which differ only in what is hidden, look and sound the same."""

from random import Random

import pytest

from companion.games.thieves.rules.contents import objects
from tests.games.thieves.missions.nights import GAME, NUMBERS, Night, mission_setup
from tests.games.thieves.playing import TOWN, bots_play
from tests.games.thieves.screen.touching import Screen


def on_show(screen):
    presenter = screen.presenter
    tiles = [presenter.belongings(seat) for seat in screen.turn.view.playing]
    return presenter.scene(), presenter.display(), tiles, presenter.goal()


def played(setup, seed, moves, chances):
    """All that is shown and heard, where the app happens to draw these `chances`."""
    with Screen(setup, seed, iter(chances)) as screen:
        shown = []
        for kind, value in moves:
            screen.play(kind, value)
            shown.append(
                (on_show(screen), screen.session.snapshot.words, len(screen.spoken), len(screen.sounds))
            )
        return shown, screen.spoken, screen.sounds, screen.turn.view.outcome


def a_game(setup, seed):
    """What the table did, and what the app drew."""
    lines = []
    for match in bots_play(setup, seed, "medium"):
        match.record = lines.append
    drawn = [line.event for line in lines if line.event.kind in ("first", "order")]
    return [line.event for line in lines if line.event.kind not in ("first", "order")], drawn


@pytest.mark.parametrize("number", NUMBERS)
def test_nothing_shows_of_what_the_app_would_draw_next_or_of_which_answer_a_riddle_meant(number):
    setup = mission_setup(number)
    moves, drawn = a_game(setup, number)
    rules, meant = GAME.rules(setup), []
    state, left = rules.start(), iter(moves)
    for event in drawn:
        while state.question.seat is not None:
            state = rules.apply(state, next(left))
        state = rules.apply(state, event)
        meant.append(
            event._replace(value=state.night.orders[-1].cards[-1]) if event.kind == "order" else event
        )
    assert (meant != drawn) == (number == 4)
    one, twin = played(setup, 1, moves, drawn), played(setup, 2, moves, meant)
    assert one == twin and one[-1] is not None


@pytest.mark.parametrize("number", NUMBERS)
def test_between_turns_no_view_depends_on_where_the_cards_that_were_seen_lie(number):
    setup, rng = mission_setup(number), Random(number)
    rules, compared = GAME.rules(setup), 0
    for match in bots_play(setup, number, "medium"):
        state = match._states[-1]
        if state.question and state.question.kind in ("roll", "route"):
            shown = {card for order in state.night.orders if order.tried for card in order.cards}
            cells = [cell for cell, card in state.town.known.items() if card not in shown]
            mixed = dict(zip(rng.sample(cells, len(cells)), map(state.town.known.get, cells), strict=True))
            twin = state._replace(town=state.town._replace(known={**state.town.known, **mixed}))
            compared += twin != state
            assert all(rules.view(twin, seat) == rules.view(state, seat) for seat in (None, 0, 1, 2))
    assert compared > 3


def test_the_list_in_a_blackout_is_the_same_whatever_is_on_it():
    one, twin = (Night(card, blackout=True).walk("a").end().view for card in ("boat", "train"))
    assert one == twin


def test_the_question_before_an_order_lists_every_object_and_not_those_that_were_seen():
    for match in bots_play(mission_setup(2), 1, "medium"):
        if match.chance_source == "order":
            view = match.view()
            spoken_of = {*view.night.sack, *(order.cards[0] for order in view.night.orders)}
            assert {answer.value for answer in view.question.answers} == set(objects(TOWN)) - spoken_of
