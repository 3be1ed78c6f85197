"""A small box for each game in a style unlike ours, with no markers, on which to practise teaching."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from companion.art.picture import BoxArt, Thing
from companion.engine.board import Board, Cell
from companion.engine.edition import Card
from companion.games import find_game
from companion.games.spec import Role
from companion.practice import practice_box_art as art

_OBJECTS = (
    "fox", "owl", "rocket", "t-rex", "unicorn", "trophy", "sailboat", "soccer-ball", "rainbow",
    "telephone", "light-bulb", "artist-palette",
)  # fmt: skip
_THIEVES_PLAN = (
    "S...S",
    " . . ",
    ".....",
    " . . ",
    "S...S",
)
_ORDERS = (
    ("clue", "kind"), ("clue", "colour"), ("again", ""), ("recall", ""), ("tip", ""), ("go", "3"),
)  # fmt: skip
_POLICE_PLAN = (
    "SDDRDNDDSDN",
    "D  .   D  D",
    "N  .   S  R",
    "DSDIDP.DDND",
    "R  N   D  D",
    "D  D   I  S",
    "SNDDPDRDDDR",
)
_LETTERS = {"S": "start", "D": "door", "N": "number", "R": "radio", "P": "depot", "I": "informant", ".": ""}


class ForeignBox(NamedTuple):
    board: Board
    cards: Mapping[str, Card]
    art: BoxArt


@cache
def foreign_box(game_id: str) -> ForeignBox:
    return _thieves() if game_id == "thieves" else _police()


def _thieves() -> ForeignBox:
    game = find_game("thieves")
    board = _board(_THIEVES_PLAN, tuple(game.roles), 44, (76, 60))
    police = {role.id: Card(role.phrase.picture, effect=role.id) for role in game.effects if role.id}
    cards = {**{name: Card(name) for name in _OBJECTS}, **police}
    faces = {name: Thing(art.tile(card.picture, bool(card.effect))) for name, card in cards.items()}
    targets = {f"target-{name}": Thing(art.wanted(name)) for name in _OBJECTS}
    things = {**faces, "down": Thing(art.tile_back())}
    return ForeignBox(
        board, cards, BoxArt(art.board(board, game.roles), board.with_role(""), things, faces, targets)
    )


def _police() -> ForeignBox:
    game = find_game("police")
    board = _board(_POLICE_PLAN, tuple(game.roles), 30, (38, 38), one_way=3)
    cards = {
        f"{role.id}-{role.value}".rstrip("-"): Card(role.phrase.picture, effect=role.id, value=role.value)
        for role in game.effects
        if role[:2] in _ORDERS
    }
    faces = {name: Thing(art.telegram(cards[name].picture, number)) for number, name in enumerate(cards, 1)}
    things = {f"car-{role.value}": Thing(art.car(role.value)) for role in game.roles if role.id == "start"}
    things["roadblock"] = Thing(art.barrier())
    return ForeignBox(board, cards, BoxArt(art.board(board, game.roles), tuple(board.cells), things, faces))


def _board(
    plan: tuple[str, ...], roles: tuple[Role, ...], side: float, pitch: tuple[float, float], one_way: int = -1
) -> Board:
    """Letters that touch are linked. Traffic only runs down the column `one_way`."""
    letters = {
        (x, y): letter for y, line in enumerate(plan) for x, letter in enumerate(line) if letter != " "
    }
    values = {role.id: iter([r.value for r in roles if r.id == role.id]) for role in roles}
    cells = {}
    for (x, y), letter in letters.items():
        role = _LETTERS[letter]
        right, below = (
            tuple(f"{a}-{b}" for a, b in [at] if at in letters) for at in ((x + 1, y), (x, y + 1))
        )
        cells[f"{x}-{y}"] = Cell(
            (x + 1) * pitch[0],
            (y + 1) * pitch[1],
            role=role,
            of="" if role == "informant" else next(values[role], ""),
            both=right if x == one_way else right + below,
            to=below if x == one_way else (),
        )
    return Board((len(plan[0]) + 1) * pitch[0], (len(plan) + 1) * pitch[1], side, cells, traced=True)
