"""Writes two frames of a game's board to standard output, as a camera module would see it at the start."""

import pickle
import sys
from random import Random

from companion.engine.events import TOKENS, Player
from companion.engine.match import Match
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition
from companion.practice.overhead import OverheadRig

SIZE = (2304, 1296)


def main(game_id):
    game = find_game(game_id)
    setup = Setup(open_edition(game), tuple(Player(token) for token in TOKENS[:2]), {})
    view = Match(game.rules(setup), 1).view()
    layout = game.tabletop(setup, Random(1), [view]).layout(view)
    rig = OverheadRig(setup.edition.board, game.art(setup.edition, "en"), size=SIZE)
    pickle.dump([rig.frame(layout, {}) for _frame in range(2)], sys.stdout.buffer)


if __name__ == "__main__":
    main(sys.argv[1])
