"""How a route is chosen: whole, step by step, or by the cards that get turned."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from companion.engine.errors import Refused
from companion.engine.events import Event, Question
from companion.games.thieves.rules.routes import MOST_WAYS, Paths, Way, cards_on
from companion.games.thieves.rules.state import Draft, Town, TurnState, put
from companion.games.thieves.rules.view import STOP, Cells


class Walk:
    """Narrows down `TurnState.ways`, the routes that the mover may be taking, as the move goes on."""

    def __init__(self, paths: Paths, leap: bool) -> None:
        self._paths, self._leap = paths, leap

    def set_out(self, draft: Draft, seat: int, die: int) -> None:
        """Begin a move with every route that the roll allows."""
        draft.turn = TurnState(seat, die, leaping=draft.town.emptied if self._leap else ())
        self._go(draft, self._paths.ways(draft.town.places[seat], die, draft.turn.leaping), ())

    def follow(self, draft: Draft, cells: Cells) -> None:
        """Take the next steps."""
        steps = len(cells)
        near = self._worked_out(
            draft,
            lambda way: way.ahead[:steps] == cells[: len(way.ahead)],
            lambda way: len(way.ahead) < steps,
        )
        ways = [way.advanced(steps) for way in near if len(way.ahead) >= steps]
        if not ways:
            too_far = any(way.ahead for way in near)
            walked = {cell for way in draft.turn.ways for cell in way.walked}
            back = len(set(cells)) < steps or not walked.isdisjoint(cells)
            raise Refused("too-far" if too_far else "no-going-back" if back else "no-path", draft.turn.mover)
        self._go(draft, ways, cells)

    def reach(self, draft: Draft, cells: Cells) -> None:
        """Go to the next cards, in any order and by whichever emptied cells lead there."""
        emptied = frozenset(draft.town.emptied)

        def cards(way: Way) -> Cells:
            return cards_on(way.ahead, emptied)[: len(cells)]

        near = self._worked_out(
            draft, lambda way: set(cards(way)) <= set(cells), lambda way: len(cards(way)) < len(cells)
        )
        ways = [way for way in near if sorted(cards(way)) == sorted(cells)]
        if not ways:
            raise Refused("no-path", draft.turn.mover)
        self._go(draft, [way.advanced(max(map(way.ahead.index, cells)) + 1) for way in ways], cards(ways[0]))

    def stop(self, draft: Draft) -> None:
        """Keep the routes that hold no more card."""
        emptied = frozenset(draft.town.emptied)
        ways = self._worked_out(draft, lambda way: not cards_on(way.ahead, emptied), lambda _way: True)
        if not ways:
            raise Refused("keep-going", draft.turn.mover)
        self._go(draft, [way.advanced(len(way.ahead)) for way in ways], ())

    def _worked_out(
        self, draft: Draft, fits: Callable[[Way], bool], short: Callable[[Way], bool]
    ) -> list[Way]:
        """The routes that fit, each worked out until it is no longer too `short` to judge."""
        ways = list(filter(fits, draft.turn.ways))
        while any(way.more and short(way) for way in ways):
            ways = list(filter(fits, self._paths.extended(_few(ways), draft.turn.leaping)))
        return ways

    def _go(self, draft: Draft, ways: Sequence[Way], stepped: Cells) -> None:
        """Keep these routes, take the steps that they all share, and list the cards to turn on the way."""
        turn, forced = draft.turn, Cells()
        while True:
            if any(way.more for way in ways) and (stepped or not all(way.ahead for way in ways)):
                ways = self._paths.extended(_few(ways), turn.leaping)
            shared = ways[0].ahead if len(ways) == 1 else _shared_steps([way.ahead for way in ways])
            if shared:
                ways, forced = [way.advanced(len(shared)) for way in ways], forced + shared
            if not any(way.more and not way.ahead for way in ways):
                break
        to_turn = cards_on(stepped + forced, draft.town.emptied)
        draft.turn = TurnState(
            turn.mover, turn.die, tuple(ways), to_turn, leaping=turn.leaping, step=turn.step
        )


def _few(ways: Sequence[Way]) -> tuple[Way, ...]:
    """If there are too many routes to extend, keeps one for each pair of last cells."""
    if len(ways) <= MOST_WAYS:
        return tuple(ways)
    return tuple({(way.walked + way.ahead)[-2:]: way for way in ways}.values())


def _shared_steps(tails: list[Cells]) -> Cells:
    """The steps that all the routes begin with. It is enough to compare the first and the last in order."""
    first, last = min(tails), max(tails)
    while last[: len(first)] != first:
        first = first[:-1]
    return first


def route_question(turn: TurnState) -> Question | None:
    """None once every step is taken."""
    for way in turn.ways:
        if way.ahead:
            return Question("route", turn.mover, _answers(turn.ways))
    return None


@lru_cache(maxsize=128)
def _answers(ways: tuple[Way, ...]) -> tuple[Event, ...]:
    tails = dict.fromkeys([way.ahead for way in ways])
    answers = tuple([Event("route", tail) for tail in tails if tail])
    return (*answers, STOP) if () in tails else answers


def halt(draft: Draft, seat: int, cell: str | None) -> None:
    """The winning theft ends the route on its cell."""
    if cell:
        walked = draft.turn.ways[0].walked
        draft.turn = draft.turn._replace(ways=(Way(walked[: walked.index(cell) + 1], ()),), to_turn=())
        arrive(draft, seat, (cell,))


def arrive(draft: Draft, seat: int, ends: Cells) -> None:
    places, spare, emptied, gone, known = draft.town
    draft.town = Town(put(places, seat, ends), spare, emptied, gone, known)
