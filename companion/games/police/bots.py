"""Players that see one seat's view and nothing else.

A `roll` event from a bot means "roll the die": the table draws the value.
"""

from random import Random
from typing import NamedTuple

from companion.engine.events import END, ROLL, Event, Question
from companion.engine.rules import Setup
from companion.games.parts import Bot
from companion.games.police.rules.city import City, city_of
from companion.games.police.rules.clues import decks_of
from companion.games.police.rules.navigator import Goal, costs, goal_of, move_costs, steps_to
from companion.games.police.rules.roadblocks import BACK, BLOCK, TAKE
from companion.games.police.rules.view import Hideout, PoliceView


class Skill(NamedTuple):
    care: float
    """How often it thinks about a move, rather than take any."""
    forgets: float
    """How often, at each move, it mixes up the colour of a hideout that it was told."""
    blocks: bool


SKILLS = {
    "easy": Skill(0.5, 0.15, False),
    "medium": Skill(0.8, 0.05, True),
    "hard": Skill(1.0, 0.0, True),
    "smart": Skill(1.0, 0.0, True),
}
RADIO_WORTH = 0.8
"""What a radio card is worth, in turns, to a player who is more than `FAR` turns from the goal."""
FAR = 4.5
WORTH_BLOCKING = 6
"""The detour, in squares, that pays for the turn spent on a roadblock."""
THREAT = 12
"""How near to Fred, in squares, a rival is worth blocking."""
_NO_WAY = 30


class Driver(Bot):
    """Drives to the informant, then to Fred, and blocks a rival who would get there first."""

    def __init__(self, skill: Skill, setup: Setup, seat: int, random: Random) -> None:
        self._skill = skill
        self._seat = seat
        self._random = random
        self._city = city_of(setup.edition.board) if setup.edition.board else None
        self._tokens = [player.token for player in setup.players]
        self._colours = decks_of(setup.edition.board)["colour"]
        self._mistaken_colour: str | None = None

    def observe(self, view: PoliceView) -> None:
        if self._mistaken_colour and any(
            note.kind in ("fred-moved", "fred-found")
            or (note.kind in ("nobody-here", "looked") and note.seat == self._seat)
            for note in view.news
        ):
            self._mistaken_colour = None

    def choose(self, view: PoliceView) -> Event:
        question = view.question
        assert question is not None
        if question.kind in ("move", "stop"):
            self._forget(view)
        if self._mistaken_colour and self._seat in view.informed:
            view = view._replace(hideout=Hideout(view.hideout.kind, self._mistaken_colour))
        match question.kind:
            case "depot":
                return TAKE if self._skill.blocks else END
            case "arrest" | "call":
                return self._call(view, question)
            case "door-kind":
                return Event(question.kind, view.hideout.kind)
            case "door-colour":
                return Event(question.kind, view.hideout.colour)
            case "stop":
                # With no map there is no way to know: about one roll in three ends on a square that matters.
                return END if self._random.random() < 2 / 3 else self._random.choice(question.answers[1:])
            case "roll" | "move" | "send" | "place" if self._city and view.mover is not None:
                return self._on_the_map(self._city, view, question)
        return question.answers[0]

    def _forget(self, view: PoliceView) -> None:
        secret = self._seat in view.informed and view.informed != view.playing
        if view.hints:
            self._mistaken_colour = None  # any help reminds it to look at its secret again
        elif secret and self._skill.forgets and self._random.random() < self._skill.forgets:
            self._mistaken_colour = self._random.choice(self._colours)

    def _call(self, view: PoliceView, question: Question) -> Event:
        door = self._city.cells[str(question.cell)].of if self._city else view.hideout.name
        if question.kind == "arrest" and door != view.hideout.name:
            return END
        return Event("call", self._random.randint(1, 6))

    def _on_the_map(self, city: City, view: PoliceView, question: Question) -> Event:
        goal = goal_of(city, view, self._seat, self._tokens[self._seat])
        if question.kind == "place":
            square = self._ambush(city, view, goal)
            return Event("place", square) if square else BACK
        if question.kind == ROLL:
            return self._instead_of_rolling(city, view, question, goal) or question.answers[0]
        if hint := next((note for note in view.hints if "route" in note.details), None):
            return Event("move", hint.details["cell"])
        if self._skill.care < 1 and self._random.random() > self._skill.care:
            return self._random.choice(question.answers)
        if question.kind == "send":
            cost = costs(city, goal, view, {str(answer.value): False for answer in question.answers})
        else:
            cost = move_costs(city, goal, view)
        for end in cost:
            if city.cells[end].role == "radio" and cost[end] > FAR:
                cost[end] -= RADIO_WORTH
        return Event(question.kind, min(cost, key=cost.__getitem__))

    def _instead_of_rolling(
        self, city: City, view: PoliceView, question: Question, goal: Goal
    ) -> Event | None:
        last = question.answers[-1]
        ahead = steps_to(city, goal, view.roadblocks) if last.kind == "reverse" else {}
        if last.kind == "reverse" and not ahead.get(str(view.cars[self._seat])):
            return last
        if self._skill.blocks and BLOCK in question.answers and self._ambush(city, view, goal):
            return BLOCK
        return None

    def _ambush(self, city: City, view: PoliceView, goal: Goal) -> str | None:
        """The square on the leading rival's way that costs them most, and this car least."""
        car = self._leader(city, view, goal)
        if car is None:
            return None
        own_car = str(view.cars[self._seat])

        def lead(roadblocks: tuple[str, ...]) -> int:
            steps = steps_to(city, goal, roadblocks)
            return steps.get(car, _NO_WAY) - steps.get(own_car, 2 * _NO_WAY)

        steps, way = steps_to(city, goal, view.roadblocks), [car]
        while steps[way[-1]]:
            way.append(min(city.exits[way[-1]], key=lambda square: steps.get(square, len(steps))))
        free = [square for square in way if square in city.blockable and square not in view.cars]
        now = lead(view.roadblocks)
        gains = {square: lead((*view.roadblocks, square)) - now for square in (*free[:1], *free[-1:])}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] >= WORTH_BLOCKING else None

    def _leader(self, city: City, view: PoliceView, goal: Goal) -> str | None:
        """The square of a rival who is close to Fred and ahead of this car, as far as this seat knows."""
        if self._seat not in view.informed:
            return None
        steps = steps_to(city, goal, view.roadblocks)
        cars = [str(view.cars[seat]) for seat in view.informed if seat != self._seat]
        car = min(cars, key=lambda square: steps.get(square, _NO_WAY), default=None)
        own = steps.get(str(view.cars[self._seat]), _NO_WAY)
        return car if car and steps.get(car, _NO_WAY) < min(own, THREAT) else None


def make_bot(level: str, setup: Setup, seat: int, random: Random) -> Bot:
    return Bot(random) if level == "random" else Driver(SKILLS[level], setup, seat, random)
