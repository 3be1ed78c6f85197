"""What an edition's cards and cells mean in the thieves game."""

from bisect import bisect
from collections import Counter
from math import atan2

from companion.engine.edition import Edition

PASS = "pass"
SWAP = "swap"
EFFECTS = (PASS, SWAP)
"""A card with no effect is an object."""
START = "start"
"""The role of a corner space. A cell with no role holds a card."""
HAND = 3
SEATS = range(2, 5)
HELPS = ("none", "seen", "direction", "cell")


def left_of(seat: int, playing: tuple[int, ...]) -> int:
    """The next seat that still plays, even after one that has left."""
    return playing[bisect(playing, seat) % len(playing)]


def objects(edition: Edition) -> tuple[str, ...]:
    return tuple(name for name, card in edition.cards.items() if not card.effect)


def all_cards(edition: Edition) -> Counter[str]:
    return Counter({name: card.copies for name, card in edition.cards.items()})


def card_cells(edition: Edition) -> tuple[str, ...]:
    return edition.board.with_role("") if edition.board else ()


def corners(edition: Edition) -> list[str]:
    """Clockwise from the top left, in whatever order they were listed or traced."""
    board = edition.board
    if board is None:
        return []

    def bearing(name: str) -> tuple[float, str]:
        return atan2(board.cells[name].y - board.height / 2, board.cells[name].x - board.width / 2), name

    return sorted(board.with_role(START), key=bearing)
