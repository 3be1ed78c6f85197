"""What one undo takes back, and whether the parent has to allow it."""

from companion.engine.events import END, LOOK, ROLL, Note
from companion.engine.match import Match
from companion.engine.rules import Undo
from companion.games.spec import CARD, Game


class UndoSteps:
    """One undo takes back one step: a thing that a person did, and all the events that followed from it."""

    def __init__(self, game: Game, match: Match) -> None:
        self._match, self._implied = match, game.implied
        self._cards = {kind for kind, answer in game.answered_by.items() if answer == CARD}
        self._open_deck = game.open_deck

    def last(self) -> int:
        """How many events ago the last step began. 0 if nobody has done anything."""
        kinds, first = self._match.kinds(), self._last_index()
        if first is None:
            return 0
        while first and kinds[first - 1][0] in self._implied and kinds[first - 1][1] == "camera":
            first -= 1
        return len(kinds) - first

    def guard(self) -> Undo:
        events = self.last()
        guard = self._match.undo_guard(events)
        if guard is Undo.FREE and self._match.gives_foresight(events, self._cards, self._open_deck):
            return Undo.ASK
        return guard

    def describe(self) -> Note | None:
        """A note that says what an undo would take back. It names no card, as that may be face down again."""
        index = self._last_index()
        if index is None:
            return None
        kind = self._match.kinds()[index][0]
        before, after = (self._match.view_after(index + step) for step in (0, 1))
        cell = next((note.details["cell"] for note in after.news if note.details.get("cell")), None)
        was_card = kind in self._cards or self._match.source_at(index) == self._open_deck
        what = "card" if was_card else kind if kind in (ROLL, END.kind) else "choice"
        seat = before.question.seat if before.question else None
        return Note("undid" if seat is None else f"undid-{what}", seat, {"cell": cell} if cell else {})

    def _last_index(self) -> int | None:
        for index, (kind, by) in reversed(list(enumerate(self._match.kinds()))):
            if by not in ("app", "bot") and not (
                (kind == LOOK.kind or by == "camera") and self._changed_nothing(index)
            ):
                return index
        return None

    def _changed_nothing(self, index: int) -> bool:
        before, after = (self._match.view_after(index + step) for step in (0, 1))
        return before.question == after.question and not any(
            note.details.get("card") or note.kind == "rolled" for note in after.news
        )
