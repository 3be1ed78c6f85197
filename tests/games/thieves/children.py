"""Quick, untidy children under a camera that reads perfectly whatever is not hidden."""

from collections import Counter
from random import Random

from companion.engine.events import END, Event
from companion.engine.match import Match
from companion.games import game_for
from companion.games.inputs import BoardSeen
from companion.games.thieves.game import GAME
from companion.games.thieves.rules.routes import paths_of


class Children:
    """They keep their own pawns, so the app learns each route from the cards alone.

    They turn up to three cards at once, and their arms hide other cells at random.
    """

    def __init__(self, setup, seed):
        self.rng = Random(seed)
        self.match = Match(game_for(setup).rules(setup), seed)
        self.follower = GAME.follower(setup)
        self.tabletop = GAME.tabletop(setup, self.rng, self.match.views())
        self.paths = paths_of(setup.edition.board)
        self.leap = setup.options.get("leap")
        self.cells = dict(self.tabletop.layout(self.match.view()))
        self.pawns = list(self.match.view().pawns)
        self.counts = Counter()
        self.remarks = []

    def play(self):
        """Counts `turns`, `taps`, turns that ended in `doubt`, and those that left a pawn `astray`."""
        while self.match.question:
            if self.match.chance_source:
                self.match.draw()
            else:
                self.take_turn()
        return self.counts

    def take_turn(self):
        view = self.match.view()
        mover, leaping = view.mover, view.emptied if self.leap else ()
        route = self.rng.choice(self.paths.ways((self.pawns[mover],), view.die, leaping)).ahead
        cards = [cell for cell in route if cell not in view.emptied]
        while cards and self.match.question:
            size = self.rng.randint(1, 3)
            handful, cards = cards[:size], cards[size:]
            self.cells.update({cell: self.tabletop.face(cell) for cell in handful})
            self.look(hidden=self.rng.sample(sorted(self.cells), 6), visible=handful)
            emptied = self.match.view().emptied
            self.cells.update({cell: "empty" if cell in emptied else "down" for cell in handful})
            self.look(hidden=self.rng.sample(sorted(self.cells), 6))
        self.counts["turns"] += 1
        self.pawns[mover] = route[-1]
        if self.match.question and END not in self.match.question.answers:
            self.react(self.follower.finish(self.match.view()))
        while (question := self.match.question) and question.kind == "route":
            self.counts["taps"] += 1
            tails = [
                answer
                for answer in question.answers
                if answer.value and answer.value == route[-len(answer.value) :]
            ]
            self.match.play(max(tails, key=lambda answer: len(answer.value), default=Event("stop")))
            self.look()
        if self.match.question:
            self.cells.update(dict.fromkeys(self.match.view().emptied, "empty"))
            places = self.match.view().places[mover]
            self.counts["doubt"] += len(places) > 1
            self.counts["astray"] += route[-1] not in places
            self.match.play(END)
            self.look()

    def look(self, hidden=(), visible=()):
        seen = self.cells | {cell: None for cell in hidden if cell not in visible}
        while self.react(self.follower.see(BoardSeen(seen, 0), self.match.view())):
            pass

    def react(self, reaction):
        """Whether the game moved on, through the camera or through the choices that police cards ask for."""
        question = self.match.question
        if reaction.event:
            self.match.play(reaction.event, "camera")
        elif question and question.kind == "target":
            self.match.draw()
        elif question and question.kind in ("pass", "swap"):
            self.match.play(self.rng.choice(question.answers))
        else:
            self.remarks += reaction.remarks
            return False
        return True
