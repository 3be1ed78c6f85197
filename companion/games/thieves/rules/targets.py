"""How target cards change hands: the deal, the two police cards, and a player who leaves."""

from functools import cache
from itertools import repeat

from companion.engine.events import Event, Question
from companion.games.thieves.rules.contents import PASS, SWAP
from companion.games.thieves.rules.state import Draft, Hands

_event = cache(Event)


def next_question(draft: Draft) -> Question | None:
    """Make each choice and draw that has only one outcome, and return the first that needs an answer."""
    mover = draft.turn.mover
    if draft.turn.police == PASS and mover is not None:
        given = dict(draft.turn.given)
        at = draft.playing.index(mover)
        for seat in draft.playing[at:] + draft.playing[:at]:
            if seat not in given:
                wanted = draft.hands.wanted(seat)
                if len(wanted) > 1:
                    return _choice(PASS, seat, wanted)
                given[seat] = wanted[0]
        _hand_round(draft, given)
        return None
    if draft.turn.police == SWAP and mover is not None:
        wanted = draft.hands.wanted(mover)
        if len(wanted) > 1:
            return _choice(SWAP, mover, wanted)
        put_under(draft, mover, wanted[0])
    for seat in draft.playing:
        while None in draft.hands.targets[seat]:
            tops = draft.hands.pile or draft.hands.under[:1]
            if len(tops) > 1:
                return _choice("target", seat, tops)
            take_top(draft, seat, tops[0])
    return None


def _choice(kind: str, seat: int, cards: list[str] | tuple[str, ...]) -> Question:
    return Question(kind, seat, tuple(map(_event, repeat(kind), cards)))


def take_top(draft: Draft, seat: int, card: str) -> None:
    targets, stolen, pile, under = draft.hands.exchanged(seat, None, card)
    if pile:
        at = pile.index(card)
        draft.hands = Hands(targets, stolen, pile[:at] + pile[at + 1 :], under)
    else:
        draft.hands = Hands(targets, stolen, pile, under[1:])
    draft.tell("drew", seat, card=card)


def put_under(draft: Draft, seat: int, card: str) -> None:
    targets, stolen, pile, under = draft.hands.exchanged(seat, card, None)
    draft.hands = Hands(targets, stolen, pile, (*under, card))
    draft.turn = draft.turn._replace(police="")
    draft.tell("returned", seat, card=card)


def give(draft: Draft, seat: int, card: str) -> None:
    draft.turn = draft.turn._replace(given=(*draft.turn.given, (seat, card)))


def _hand_round(draft: Draft, given: dict[int, str]) -> None:
    for seat in draft.playing:
        other = draft.left_of(seat)
        draft.hands = draft.hands.exchanged(other, given[other], given[seat])
        draft.tell("passed", seat, card=given[seat], other=other)
    draft.turn = draft.turn._replace(police="", given=())


def give_up(draft: Draft, seat: int) -> None:
    """A player who leaves keeps what was stolen, and puts the other targets under the pile."""
    wanted = draft.hands.wanted(seat)
    for card in wanted:
        draft.hands = draft.hands.exchanged(seat, card, None)
    draft.hands = draft.hands._replace(under=(*draft.hands.under, *wanted))
