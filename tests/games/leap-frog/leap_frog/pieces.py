"""The pieces: under the camera, on the practice table and on the screen."""

from companion.art.scene import Sprite
from companion.games.inputs import Put
from companion.games.parts import Follower, Reaction, Tabletop
from companion.games.presenter import Presenter


class PondFollower(Follower):
    def __init__(self, setup):
        self._players = setup.players

    def see(self, board, view):
        if view.question.kind == "hop":
            [hop] = view.question.answers
            if board.cells.get(hop.value) == self._players[view.mover].token:
                return Reaction(hop)
        return Reaction()


class PondTabletop(Tabletop):
    def __init__(self, setup, random, views):
        self._players = setup.players

    def layout(self, view):
        return {pad: self._players[seat].token for seat, pad in view.pads.items()}


class PondPresenter(Presenter):
    readings = ("again", "rest")

    def scene(self):
        pieces = [Sprite(self.badge(seat), pad) for seat, pad in self.turn.view.pads.items()]
        return super().scene()._replace(standing=pieces)

    def touch_cell(self, cell):
        if self.handling and cell in self.cells_on_offer():
            return Put(self.setup.players[self.turn.view.mover].token, cell)
        return super().touch_cell(cell)
