"""Help for the youngest. It is worked out from a view, so it cannot tell more than that view does."""

from companion.engine.events import Note
from companion.games.police.rules.navigator import goal_of, move_costs
from companion.games.police.rules.state import Fixtures
from companion.games.police.rules.view import PoliceView


def hints(fixed: Fixtures, view: PoliceView) -> tuple[Note, ...]:
    question, seat = view.question, view.mover
    if question is None or seat is None or question.kind not in ("move", "stop"):
        return ()
    player = fixed.players[seat]
    goal = goal_of(fixed.city, view, seat, player.token) if fixed.city else ()
    public = view.informed == view.playing
    if seat not in view.informed:
        reminder = Note("hint-informant", seat, {"cell": goal[0] if goal else None})
    elif public:
        reminder = Note("hint-fred", seat, {"hideout": view.hideout.name, "cell": view.fred})
    else:
        reminder = Note("hint-secret", seat)
    if fixed.city is None or not goal or player.help != "route":
        return (reminder,)
    cost = move_costs(fixed.city, goal, view)
    best = min(cost, key=cost.__getitem__)
    kind = "hint-secret-route" if reminder.kind == "hint-secret" else "hint-route"
    return reminder, Note(kind, seat, {"cell": best, "route": ",".join(view.routes[best].cells)})
