"""Setting a mission up in a line, and playing it."""

from companion.engine.match import Match
from companion.games import mission_game
from companion.games.thieves.missions.plan import Plan, Size
from companion.games.thieves.missions.rules import BeforeDawn
from companion.storage.edition_files import read_edition
from tests.games.thieves.playing import TOWN, Table, setup_for, small_box

GAME = mission_game("thieves")
LANE = read_edition(GAME.first)
NUMBERS = [mission.number for mission in GAME.missions]
STREET = small_box("1abcdefghijklmnopqrstuv", "2a")
"""Both corners open on one straight street of 22 cells. Its middle is `k`."""
_DEAL = """teapot key crown ring clock umbrella guitar drum trumpet teddy cheese kite bicycle car plane rocket
train boat pass pass swap swap"""
CARDS = dict(zip("abcdefghijklmnopqrstuv", _DEAL.split(), strict=True))


def mission_setup(number, edition=TOWN, players=3, rules=(), helps=()):
    return setup_for(edition, players, rules, helps)._replace(mission=number)


class Night(Table):
    """A mission on the street, with seat 0 about to roll. The test plays the chief."""

    def __init__(
        self, first_order, objects=3, turns=20, deal=(), edition=STREET, helps=(), players=2, **ideas
    ):
        self.setup, self.deal = mission_setup(1, edition, players, helps=helps), CARDS | dict(deal)
        size = Size(objects, turns)
        self.match = Match(BeforeDawn(self.setup, Plan(size, size, **ideas)), seed=1)
        self.play("first", 0).play("order", first_order)
        self.heard = []

    @property
    def listed(self):
        return [order.cards for order in self.view.night.orders]

    def walk(self, cells):
        """Rolls, and turns the cards of these cells. `heard` is then the kinds of news that it made."""
        self.heard = []
        self.roll(len(cells))
        while (question := self.match.question) and question.kind != "end":
            if question.kind == "route":
                self.go(cells[len(self.view.route) :])
            else:
                self.play("card", self.deal[question.cell])
            self.heard += [note.kind for note in self.view.news if note.kind != "turned"]
        return self

    def end(self, *orders):
        """The chief calls these, and then what he likes."""
        super().end()
        self.heard = [note.kind for note in self.view.news if note.kind != "turn"]
        for card in orders:
            self.play("order", card)
        while self.match.chance_source == "order":
            self.match.draw()
        return self
