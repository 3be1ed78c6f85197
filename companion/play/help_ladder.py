"""Help that comes a little at a time, so that a child can remember first."""

from companion.engine.events import Note
from companion.engine.rules import View


class HelpLadder:
    """Holds hints back. A hint's detail `rung` is its strength, from 1, and each turn starts at rung 0."""

    def __init__(self) -> None:
        self._turn, self._rung = 0, 0

    def hints(self, view: View) -> tuple[Note, ...]:
        """The hints to give now: those with no rung, and those of the highest rung reached so far."""
        reached = max((rung for rung in map(_rung, view.hints) if rung <= self._reached(view)), default=0)
        return tuple(hint for hint in view.hints if _rung(hint) in (0, reached))

    def next_rung(self, view: View) -> int | None:
        return min((rung for rung in map(_rung, view.hints) if rung > self._reached(view)), default=None)

    def climb(self, view: View) -> None:
        if rung := self.next_rung(view):
            self._turn, self._rung = view.turns, rung

    def _reached(self, view: View) -> int:
        return self._rung if self._turn == view.turns else 0


def _rung(hint: Note) -> int:
    return int(hint.details.get("rung") or 0)
