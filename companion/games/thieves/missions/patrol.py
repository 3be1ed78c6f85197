"""The watchman and his dog. They move only between two turns, so nothing shifts while a child walks."""

from companion.games.thieves.missions.plan import ALARM_COST, DOG_STEPS, WATCHMAN_STEPS
from companion.games.thieves.rules.routes import Paths
from companion.games.thieves.rules.state import Draft


def lose_time(draft: Draft, turns: int) -> None:
    """Take turns off the clock, but never the last one, so that dawn always comes with a warning."""
    night = draft.night
    draft.night = night._replace(spent=min(night.spent + turns, night.length - 1))


def watch_the_mover(draft: Draft) -> None:
    """The watchman spots a thief who steps on his cell, unless the camera left the route in doubt."""
    night, turn = draft.night, draft.turn
    if night.spotted or not turn.ways or not all(night.watchman in way.walked[1:] for way in turn.ways):
        return
    walked = turn.ways[0].walked
    if not turn.to_turn or night.watchman in walked[: walked.index(turn.to_turn[0])]:
        draft.night = night._replace(spotted=True)
        _spot(draft, turn.mover)


def watchman_walks(draft: Draft, paths: Paths, mover: int) -> None:
    """Move the watchman.

    He catches the mover if they stopped in his way, but halts before any other thief.
    """
    night = draft.night
    if night.watchman is None or night.noise is None:
        return
    here = night.watchman
    for cell in paths.shortest(here, night.noise)[:WATCHMAN_STEPS]:
        if draft.town.places[mover] == (cell,) and not night.spotted:
            draft.night = night._replace(watchman=cell)
            _spot(draft, mover)
            return
        if any(cell in places for places in draft.town.places):
            break
        here = cell
    draft.night = night._replace(watchman=here, noise=None if here == night.noise else night.noise)
    near = [seat for seat in draft.playing if set(draft.town.places[seat]) <= set(paths.exits[here])]
    if near and here != night.watchman:
        draft.tell("watchman-near", near[0])
    elif here == night.noise:
        draft.tell("watchman-stops", None)
    elif here != night.watchman:
        draft.tell("watchman-walks", None)


def dog_runs(draft: Draft, paths: Paths, seat: int) -> None:
    """Move the dog, just before the hunted thief's turn, so that the others have a round to draw it off."""
    night, places = draft.night, draft.town.places[seat]
    if night.dog is None or night.hunted != seat:
        return
    trail = max((paths.shortest(night.dog, place) for place in places), key=len)
    draft.night = night._replace(dog=(night.dog, *trail[:DOG_STEPS])[-1])
    if len(trail) > DOG_STEPS:
        draft.tell("dog-near" if len(trail) == DOG_STEPS + 1 else "dog-runs", seat)
        return
    draft.night = draft.night._replace(hunted=None, noise=night.watchman and draft.night.dog)
    lose_time(draft, ALARM_COST)
    draft.tell("dog-barks", seat)


def _spot(draft: Draft, seat: int | None) -> None:
    """The watchman has spotted a thief. He blows his whistle, and forgets where he was going."""
    draft.night = draft.night._replace(noise=None)
    lose_time(draft, ALARM_COST)
    draft.tell("spotted", seat)
