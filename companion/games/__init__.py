"""The games. Each has a folder here whose `game.py` defines `GAME`."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.engine.errors import BadInput
from companion.engine.section import suggest

if TYPE_CHECKING:
    from companion.games.spec import Game

GAME_IDS = ("thieves", "police")


def find_game(game_id: str) -> "Game":
    if game_id not in GAME_IDS:
        raise BadInput(f"there is no game {game_id!r}{suggest(game_id, GAME_IDS)}")
    game: Game = import_module(f"{__name__}.{game_id}.game").GAME
    return game
