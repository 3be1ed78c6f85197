"""How target cards change hands: the deal, the two police cards, and a player who leaves."""

from functools import cache
from itertools import repeat

from companion.engine.events import Event, Question
from companion.games.thieves.rules.contents import PASS, SWAP
from companion.games.thieves.rules.state import Draft, Hands

_event = cache(Event)


def next_question(game: Draft) -> Question | None:
    """Play out every choice and draw that is forced, up to the first that is not."""
    mover = game.turn.mover
    if game.turn.police == PASS and mover is not None:
        given = dict(game.turn.given)
        at = game.playing.index(mover)
        for seat in game.playing[at:] + game.playing[:at]:
            if seat not in given:
                wanted = game.hands.wanted(seat)
                if len(wanted) > 1:
                    return _choice(PASS, seat, wanted)
                given[seat] = wanted[0]
        _hand_round(game, given)
        return None
    if game.turn.police == SWAP and mover is not None:
        wanted = game.hands.wanted(mover)
        if len(wanted) > 1:
            return _choice(SWAP, mover, wanted)
        put_under(game, mover, wanted[0])
    for seat in game.playing:
        while None in game.hands.targets[seat]:
            tops = game.hands.pile or game.hands.under[:1]
            if len(tops) > 1:
                return _choice("target", seat, tops)
            take_top(game, seat, tops[0])
    return None


def _choice(kind: str, seat: int, cards: list[str] | tuple[str, ...]) -> Question:
    return Question(kind, seat, tuple(map(_event, repeat(kind), cards)))


def take_top(game: Draft, seat: int, card: str) -> None:
    targets, stolen, pile, under = game.hands.exchanged(seat, None, card)
    if pile:
        at = pile.index(card)
        game.hands = Hands(targets, stolen, pile[:at] + pile[at + 1 :], under)
    else:
        game.hands = Hands(targets, stolen, pile, under[1:])
    game.tell("drew", seat, card=card)


def put_under(game: Draft, seat: int, card: str) -> None:
    targets, stolen, pile, under = game.hands.exchanged(seat, card, None)
    game.hands = Hands(targets, stolen, pile, (*under, card))
    game.turn = game.turn._replace(police="")
    game.tell("returned", seat, card=card)


def give(game: Draft, seat: int, card: str) -> None:
    game.turn = game.turn._replace(given=(*game.turn.given, (seat, card)))


def _hand_round(game: Draft, given: dict[int, str]) -> None:
    for seat in game.playing:
        other = game.left_of(seat)
        game.hands = game.hands.exchanged(other, given[other], given[seat])
        game.tell("passed", seat, card=given[seat], other=other)
    game.turn = game.turn._replace(police="", given=())


def give_up(game: Draft, seat: int) -> None:
    """A player who leaves keeps what was stolen, and puts the other targets under the pile."""
    wanted = game.hands.wanted(seat)
    for card in wanted:
        game.hands = game.hands.exchanged(seat, card, None)
    game.hands = game.hands._replace(under=(*game.hands.under, *wanted))
