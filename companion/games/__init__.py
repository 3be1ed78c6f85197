"""The installed games. Each is an entry point of the group `companion.games` that names a `Game`."""

import logging
import re
from functools import cache
from importlib.metadata import entry_points

from companion.art.picture import emoji
from companion.engine.errors import BadInput
from companion.engine.rules import Setup
from companion.engine.section import suggest
from companion.games.spec import Game

OUR_IDS = ("thieves", "police")
# The last one stands, so that no other package can replace a game of the app's own.
_ENTRIES = {
    entry.name: entry
    for entry in sorted(entry_points(group=__name__), key=lambda e: e.value.startswith(__name__))
}
GAME_IDS = (*(name for name in OUR_IDS if name in _ENTRIES), *sorted(_ENTRIES.keys() - set(OUR_IDS)))
"""Listing them runs no game's code, so one of them may turn out to be broken."""


@cache
def find_game(game_id: str) -> Game:
    if game_id not in GAME_IDS:
        raise BadInput(f"there is no game {game_id!r}{suggest(game_id, GAME_IDS)}")
    try:
        game = _ENTRIES[game_id].load()
        if not isinstance(game, Game) or game.id != game_id:
            raise TypeError("its entry point names no Game with that id")
        if not re.fullmatch(r"\w[\w.-]*", game_id) or game_id != game_id.lower():
            raise ValueError("an id is made of small letters, digits, '-', '_' and '.'")
        game.cover() if game.cover else emoji(game.title.picture)  # or it would take the home screen down
    except Exception as error:  # anybody's code runs here
        raise BadInput(f"the game {game_id!r} is broken: {type(error).__name__}: {error}") from error
    return game


def game_for(setup: Setup) -> Game:
    """The parts that play this setup: the rulebook's, or the missions'."""
    game = find_game(setup.edition.game)
    if not setup.mission:
        return game
    game.mission(setup.mission)
    return mission_game(game.id)


@cache
def mission_game(game_id: str) -> Game:
    game = find_game(game_id)
    return game.campaign.parts(game) if game.campaign else game


def check_mission(setup: Setup) -> None:
    """Raises `BadInput` for a mission that does not exist, or that the edition cannot play."""
    if setup.mission and (lack := game_for(setup).mission(setup.mission).lacks(setup.edition)):
        raise BadInput(f"this box cannot play mission {setup.mission}. {lack}", setup.edition.folder)


@cache
def working_games() -> dict[str, Game]:
    """By id, in the order of `GAME_IDS`. A broken one is left out, and the log says why."""
    games = {}
    for game_id in GAME_IDS:
        try:
            games[game_id] = find_game(game_id)
        except BadInput as error:
            logging.getLogger(__name__).warning("%s", error)
    return games
