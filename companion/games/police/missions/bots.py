"""Partners that see what the table sees, and nothing else."""

from random import Random

from companion.engine.events import ROLL, Event
from companion.engine.rules import Setup
from companion.games.parts import Bot
from companion.games.police.bots import SKILLS, Skill
from companion.games.police.missions.planner import best_ambush, best_move, should_block
from companion.games.police.missions.state import fixtures
from companion.games.police.missions.view import HuntView
from companion.games.police.rules.roadblocks import BLOCK


class Partner(Bot):
    def __init__(self, skill: Skill, setup: Setup, random: Random) -> None:
        super().__init__(random)
        self._skill, self._town = skill, fixtures(setup).town

    def choose(self, view: HuntView) -> Event:
        question, town = view.question, self._town
        assert question is not None
        if question.kind == "place":
            return Event("place", best_ambush(town, view)[0])
        if len(question.answers) == 1:
            return question.answers[0]
        is_shown = any(note.kind in ("hint-route", "hint-block") for note in view.hints)
        thinks = is_shown or self._random.random() < self._skill.care
        if question.kind == ROLL:
            blocks = thinks and BLOCK in question.answers and should_block(town, view)
            return BLOCK if blocks else question.answers[0]
        return Event("move", best_move(town, view)) if thinks else self._random.choice(question.answers)


def make_bot(level: str, setup: Setup, _seat: int, random: Random) -> Bot:
    return Bot(random) if level == "random" else Partner(SKILLS[level], setup, random)
