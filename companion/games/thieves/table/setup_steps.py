"""Setting the thieves' table up."""

from collections.abc import Iterator
from functools import partial
from math import dist

from companion.art.icons import badge, icon
from companion.art.picture import EditionArt
from companion.art.scene import Mark, Scene, Sprite
from companion.engine.rules import Setup
from companion.games.inputs import BoardSeen
from companion.games.parts import SetupStep
from companion.games.thieves.rules.contents import all_cards, corners
from companion.games.thieves.rules.view import DOWN, View
from companion.games.wording import Phrase
from companion.words import N_

_BOARD = Phrase("world-map", N_("Lay the board flat on the table."))
_CARDS = Phrase("own-cards", N_("Mix the cards. Lay one face down on each cell, and no peeking!"))
_PAWN = Phrase("star", N_("{player}, put your pawn on a marked corner."))
_ANY_PAWN = Phrase("star", N_("{player}, put your pawn in a corner."))
_MOST_UNREAD = 0.06
"""Of the cards, which may lie askew or in glare."""


def setup_steps(setup: Setup, art: EditionArt, view: View) -> list[SetupStep]:
    return list(_steps(setup, art, view))


def _steps(setup: Setup, art: EditionArt, view: View) -> Iterator[SetupStep]:
    board, back, count = setup.edition.board, art.things[DOWN].picture, all_cards(setup.edition).total()
    dealt = [Sprite(back, cell) for cell in art.cells[:count]]

    def are_dealt(seen: BoardSeen) -> bool:
        things = list(seen.cells.values())
        return (
            things.count(DOWN) >= (1 - _MOST_UNREAD) * count and things.count("empty") <= len(things) - count
        )

    def stand(pawns: int, seen: BoardSeen) -> bool:
        places = [board.cells[corner][:2] for corner in corners(setup.edition)] if board else []
        return sum(any(dist(at, place) < 30 for place in places) for at in seen.standing.values()) >= pawns

    yield SetupStep(_BOARD, [icon("world-map")], Scene(), lambda seen: bool(seen.cells))
    yield SetupStep(_CARDS, [icon("shuffle-tracks-button"), back], Scene(dealt), are_dealt)
    for number, seat in enumerate(view.playing, 1):
        token, marks = setup.players[seat].token, [Mark(corner) for corner in view.places[seat]]
        yield SetupStep(
            _PAWN if board else _ANY_PAWN,
            [badge(token)],
            Scene(dealt, (), marks),
            partial(stand, number),
            seat,
        )
