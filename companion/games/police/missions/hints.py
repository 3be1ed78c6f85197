"""Help for the youngest, a rung at a time. It is worked out from the table's view."""

from companion.engine.events import ROLL, Note
from companion.games.police.missions.planner import best_ambush, best_move, should_block
from companion.games.police.missions.stops import partner
from companion.games.police.missions.town import Town
from companion.games.police.missions.view import HuntView
from companion.games.police.rules.roadblocks import BLOCK


def hints(town: Town, view: HuntView, level: str) -> tuple[Note, ...]:
    question, seat = view.question, view.mover
    assert question is not None
    if question.kind == ROLL and BLOCK in question.answers and should_block(town, view):
        return (Note("hint-block", seat),)
    if question.kind == "place" and level == "route":
        return (Note("hint-place", seat, {"cell": best_ambush(town, view)[0], "rung": 1}),)
    if question.kind != "move":
        return ()
    best, suspects = best_move(town, view), view.searches[0].suspects
    goal = min(suspects, key=lambda door: town.drive[door][best])
    # A child must not be left to knock alone while the hint waits for its rung.
    too_soon = [door for door in suspects if door in view.routes and partner(town, view, door) is None]
    if view.trick.back_door and too_soon and best not in too_soon:
        first = Note("hint-wait", seat)
    else:
        first = Note("hint-fog" if view.in_fog else "hint-suspects", seat, {"rung": 1})
    if level == "route":
        return first, Note(
            "hint-route", seat, {"cell": best, "route": ",".join(view.routes[best].cells), "rung": 2}
        )
    return first, Note("hint-building", seat, {"cell": goal, "hideout": town.name[goal], "rung": 2})
