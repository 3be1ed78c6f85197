"""How a route is chosen: whole, step by step, or by the cards that get turned."""

from functools import lru_cache

from companion.engine.errors import Refused
from companion.engine.events import Event, Question
from companion.games.thieves.routes import Way, cards_on
from companion.games.thieves.state import Draft, Town, Turn, put
from companion.games.thieves.view import STOP, Cells


def set_out(game: Draft, die: int, ways: tuple[Way, ...]) -> None:
    ways, forced = _opening(ways)
    game.turn = Turn(game.turn.mover, die, ways, cards_on(forced, game.town.emptied))


def follow(game: Draft, cells: Cells) -> None:
    """Take the next steps."""
    steps = len(cells)
    ways = [way.advanced(steps) for way in game.turn.ways if way.ahead[:steps] == cells]
    if not ways:
        too_far = any(way.ahead and cells[: len(way.ahead)] == way.ahead for way in game.turn.ways)
        walked = {cell for way in game.turn.ways for cell in way.walked}
        back = len(set(cells)) < steps or not walked.isdisjoint(cells)
        raise Refused("too-far" if too_far else "no-going-back" if back else "no-path", game.turn.mover)
    _go(game, tuple(ways), cells)


def reach(game: Draft, cells: Cells) -> None:
    """Go to the next cards, in any order and by whichever emptied cells lead there."""
    emptied = game.town.emptied
    ways = [
        way for way in game.turn.ways if sorted(cards_on(way.ahead, emptied)[: len(cells)]) == sorted(cells)
    ]
    if not ways:
        raise Refused("no-path", game.turn.mover)
    in_order = cards_on(ways[0].ahead, emptied)[: len(cells)]
    _go(game, tuple([way.advanced(max(map(way.ahead.index, cells)) + 1) for way in ways]), in_order)


def stop(game: Draft) -> None:
    """Keep the routes that hold no more card."""
    ways = [
        way.advanced(len(way.ahead)) for way in game.turn.ways if not cards_on(way.ahead, game.town.emptied)
    ]
    if not ways:
        raise Refused("keep-going", game.turn.mover)
    _go(game, tuple(ways), ())


def _go(game: Draft, ways: tuple[Way, ...], stepped: Cells) -> None:
    ways, forced = _to_the_fork(ways)
    to_turn = cards_on(stepped + forced, game.town.emptied)
    game.turn = Turn(game.turn.mover, game.turn.die, ways, to_turn, chose=bool(stepped))


def _to_the_fork(ways: tuple[Way, ...]) -> tuple[tuple[Way, ...], Cells]:
    """The routes once the steps that they all share are taken, and those steps."""
    forced = ways[0].ahead if len(ways) == 1 else _shared_steps([way.ahead for way in ways])
    return tuple([way.advanced(len(forced)) for way in ways]) if forced else ways, forced


_opening = lru_cache(maxsize=512)(_to_the_fork)


def _shared_steps(tails: list[Cells]) -> Cells:
    """What the first and the last in order begin with, all begin with."""
    first, last = min(tails), max(tails)
    while last[: len(first)] != first:
        first = first[:-1]
    return first


def route_question(turn: Turn) -> Question | None:
    """None once every step is taken."""
    for way in turn.ways:
        if way.ahead:
            return Question("route", turn.mover, _answers(turn.ways))
    return None


@lru_cache(maxsize=512)
def _answers(ways: tuple[Way, ...]) -> tuple[Event, ...]:
    tails = dict.fromkeys([way.ahead for way in ways])
    answers = tuple([Event("route", tail) for tail in tails if tail])
    return (*answers, STOP) if () in tails else answers


def arrive(game: Draft, seat: int, ends: Cells) -> None:
    places, spare, emptied, gone, known = game.town
    game.town = Town(put(places, seat, ends), spare, emptied, gone, known)
