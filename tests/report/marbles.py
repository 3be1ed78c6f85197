"""A small box of a family's, under a small camera: quick to draw and to read."""

from functools import cache
from pathlib import Path

from companion.games import find_game
from companion.games.editions import open_edition
from companion.practice.overhead import OverheadRig
from companion.vision.board import board_model

FOLDER = Path(__file__).parents[1] / "samples" / "edition-1"
SIZE = (640, 360)


@cache
def marbles():
    game = find_game("thieves")
    edition = open_edition(game, FOLDER)
    art = game.art(edition, "en")
    return edition, art, board_model(edition, art)


class Scene:
    def __init__(self):
        self.edition, self.art, self.model = marbles()
        self.rig = OverheadRig(self.edition.board, self.art, 1, SIZE)
        self.layout = dict.fromkeys(self.art.cells, "down")

    def frames(self, count=1, hand=None, **cells):
        self.layout |= cells
        point = self.edition.board.cells[hand][:2] if hand else None
        return [self.rig.frame(self.layout, {}, point) for _frame in range(count)]

    def two_showings(self):
        """The red card of c02 is turned, covered by a hand, turned back, and turned again."""
        return [
            *self.frames(3),
            *self.frames(3, c02="red"),
            *self.frames(3, hand="c02"),
            *self.frames(3),
            *self.frames(3, c02="down"),
            *self.frames(3, c02="red"),
        ]
