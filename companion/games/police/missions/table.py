"""The real table in a mission: setting it up, and following it."""

from companion.art.picture import EditionArt
from companion.art.scene import Scene
from companion.engine.events import Note
from companion.engine.rules import Setup
from companion.games.inputs import BoardSeen
from companion.games.parts import Reaction, SetupStep
from companion.games.police.missions.catalogue import CASES
from companion.games.police.rules.view import ROADBLOCK, StreetView
from companion.games.police.table.follower import PoliceFollower
from companion.games.police.table.setup_steps import setup_steps as town_setup_steps
from companion.games.wording import Phrase
from companion.words import N_

_ROADBLOCK = Phrase("city-roadblock", N_("Keep one roadblock beside the board, for the whole team."))


def setup_steps(setup: Setup, art: EditionArt, view: StreetView) -> list[SetupStep]:
    steps = town_setup_steps(setup, art, view)
    if not view.roadblocks and any(trick.scooter for trick in CASES[setup.mission].tricks):
        # The camera cannot check it, so it shows for a moment once the board is in sight.
        steps.append(SetupStep(_ROADBLOCK, [art.things[ROADBLOCK].picture], Scene(), steps[0].is_done))
    return steps


class MissionFollower(PoliceFollower):
    def see(self, board: BoardSeen, view: StreetView) -> Reaction:
        reaction = super().see(board, view)
        if view.question is None or view.question.kind != "place":
            return reaction
        return reaction._replace(remarks=tuple(map(_as_misplaced, reaction.remarks)))

    def _obstacles(self, view: StreetView, start: str) -> tuple[list[str], tuple[str, ...]]:
        cars, roadblocks = super()._obstacles(view, start)
        return [*cars, *roadblocks], ()


def _as_misplaced(remark: Note) -> Note:
    return remark._replace(kind="no-use-there") if remark.kind == "roadblock-extra" else remark
