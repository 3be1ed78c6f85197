"""Help for the youngest, drawn only from cards that the whole table has seen.

It is a ladder, which the session climbs after a pause or when asked: "do you remember?", the part of town,
and the cell. A player's level of help is its highest rung.
"""

from collections.abc import Sequence

from companion.engine.board import Board
from companion.engine.events import Note
from companion.games.thieves.rules.contents import HELPS
from companion.games.thieves.rules.routes import Way, paths_of
from companion.games.thieves.rules.state import State

_MOST_IN_FOUR_PARTS = 32
"""A town of more cells has six parts."""


def hints(level: str, wanted: Sequence[str], state: State, board: Board | None) -> tuple[Note, ...]:
    """The mover's hints while there is a route to choose."""
    seat, question = state.turn.mover, state.question
    if not question or question.kind != ("route" if board else "card"):
        return ()
    seen = {card: cell for cell, card in state.town.known.items() if card in wanted}
    # In the order of the hand, because any other order would tell something.
    ladder = [("hint-seen", 1, {"card": card}) for card in wanted if card in seen]
    if board and seen:
        cards = nearest_first(wanted, state, board)
        ladder += [
            ("hint-part", 2, {"card": cards[0], "part": ",".join(part_of_town(board, seen[cards[0]]))})
        ]
        ladder += [("hint-cell", 3, {"card": card, "cell": seen[card]}) for card in cards]
    return tuple(
        Note(kind, seat, {**details, "rung": rung})
        for kind, rung, details in ladder
        if rung <= HELPS.index(level)
    )


def nearest_first(wanted: Sequence[str], state: State, board: Board) -> list[str]:
    """Those that have been seen, by how soon the routes on offer lead to them."""
    paths, ways = paths_of(board), [way for way in state.turn.ways if way.ahead]
    seen = {card: cell for cell, card in state.town.known.items() if card in wanted}

    def steps(cell: str, way: Way) -> int:
        if cell in way.ahead:
            return way.ahead.index(cell)
        return len(way.ahead) + paths.distance(way.ahead[-1], cell)

    return sorted(seen, key=lambda card: min((steps(seen[card], way) for way in ways), default=0))


def part_of_town(board: Board, cell: str) -> list[str]:
    """The parts are fixed and of even sizes, so that none gives its cell away."""
    cells = sorted(board.with_role(""), key=lambda name: board.cells[name][:2])
    strip = _share(cells, cell, 2 if len(cells) <= _MOST_IN_FOUR_PARTS else 3)
    return _share(sorted(strip, key=lambda name: board.cells[name].y), cell, 2)


def _share(cells: list[str], cell: str, shares: int) -> list[str]:
    """Of so many runs of the list, the one that holds the cell."""
    share = cells.index(cell) * shares // len(cells)
    return [name for place, name in enumerate(cells) if place * shares // len(cells) == share]
