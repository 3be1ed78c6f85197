"""The watchman and his dog. They move only between two turns, so nothing shifts while a child walks."""

from companion.games.thieves.missions.plan import ALARM_COST, DOG_STEPS, WATCHMAN_STEPS
from companion.games.thieves.rules.routes import Paths
from companion.games.thieves.rules.state import Draft


def lose_time(game: Draft, turns: int) -> None:
    """The last turn is never lost, so dawn always comes with a warning."""
    night = game.night
    game.night = night._replace(spent=min(night.spent + turns, night.length - 1))


def watch_the_mover(game: Draft) -> None:
    """He spots a thief who steps on his cell. A route that the camera left in doubt counts as clear."""
    night, turn = game.night, game.turn
    if night.spotted or not turn.ways or not all(night.watchman in way.walked[1:] for way in turn.ways):
        return
    walked = turn.ways[0].walked
    if not turn.to_turn or night.watchman in walked[: walked.index(turn.to_turn[0])]:
        game.night = night._replace(spotted=True)
        _spot(game, turn.mover)


def watchman_walks(game: Draft, paths: Paths, mover: int) -> None:
    """He catches a thief who has just stopped in his way. Before any other, who had no choice, he halts."""
    night = game.night
    if night.watchman is None or night.noise is None:
        return
    here = night.watchman
    for cell in paths.shortest(here, night.noise)[:WATCHMAN_STEPS]:
        if game.town.places[mover] == (cell,) and not night.spotted:
            game.night = night._replace(watchman=cell)
            _spot(game, mover)
            return
        if any(cell in places for places in game.town.places):
            break
        here = cell
    game.night = night._replace(watchman=here, noise=None if here == night.noise else night.noise)
    near = [seat for seat in game.playing if set(game.town.places[seat]) <= set(paths.exits[here])]
    if near and here != night.watchman:
        game.tell("watchman-near", near[0])
    elif here == night.noise:
        game.tell("watchman-stops", None)
    elif here != night.watchman:
        game.tell("watchman-walks", None)


def dog_runs(game: Draft, paths: Paths, seat: int) -> None:
    """Just before its thief's turn, so that the others have a whole round in which to draw it off."""
    night, places = game.night, game.town.places[seat]
    if night.dog is None or night.hunted != seat:
        return
    trail = max((paths.shortest(night.dog, place) for place in places), key=len)
    game.night = night._replace(dog=(night.dog, *trail[:DOG_STEPS])[-1])
    if len(trail) > DOG_STEPS:
        game.tell("dog-near" if len(trail) == DOG_STEPS + 1 else "dog-runs", seat)
        return
    game.night = game.night._replace(hunted=None, noise=night.watchman and game.night.dog)
    lose_time(game, ALARM_COST)
    game.tell("dog-barks", seat)


def _spot(game: Draft, seat: int | None) -> None:
    """He has blown his whistle, and forgets where he was going."""
    game.night = game.night._replace(noise=None)
    lose_time(game, ALARM_COST)
    game.tell("spotted", seat)
