"""The small controls along the edge of the game screen, and the sign that something is wrong."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.engine.rules import Undo
from companion.games.snapshot import Snapshot
from companion.health.remedies import explain
from companion.ui import routes
from companion.ui.game.actions import Actions
from companion.ui.game.slot import Slot
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import sized, space
from companion.words import _

_SIGNS = {"camera": "camera", "buttons": "red-circle", "sound": "muted-speaker", "storage": "floppy-disk"}


class Tools(Slot):
    def __init__(self, actions: Actions, zoom: Callable[[], object] | None) -> None:
        super().__init__(vertical=not portrait())
        self._actions, self._zoom = actions, zoom

    def update(self, snapshot: Snapshot) -> None:
        faulty = snapshot.faults[0][0] if snapshot.faults else None
        state = (
            snapshot.turn.undo is not Undo.NEVER,
            snapshot.turn.can_redo,
            bool(snapshot.turn.correctable),
            faulty,
            snapshot.muted,
        )
        self.recall(state, partial(self._buttons, *state))

    def _buttons(
        self, can_undo: bool, can_redo: bool, can_correct: bool, faulty: str | None, muted: bool
    ) -> list[Any]:
        actions = self._actions
        keep_place = (
            sized(space(), TOUCH, TOUCH) if can_redo else None
        )  # or Redo would slide under the finger
        return [
            square("pause", actions.pause, "pause"),
            square("say-again", actions.say_again, "muted-speaker" if muted else "speaker-high-volume"),
            square("zoom", self._zoom, "world-map") if self._zoom else None,
            square("undo", actions.undo, "undo") if can_undo else keep_place,
            square("redo", actions.redo, "redo") if can_redo else None,
            square("correct", actions.correct, "pencil") if can_correct else None,
            space(),
            faulty and self._sign(faulty),
        ]

    def _sign(self, part: str) -> Button:
        sign = square("fault", self._actions.explain_faults, "warning", DUSK)
        sign.hold(Art(_SIGNS[part]), sized(Art("warning"), 18))
        sign.spacing, sign.padding = 0, 3
        return sign


def explanation(part: str, code: str, detail: str) -> routes.Message:
    if code == "no-board":
        words = (_("The camera cannot see the board."), _("Uncover it, or aim the camera in the settings."))
    else:
        words = (_("The camera cannot read this box."), detail) if detail else explain(part, code)
    return routes.Message(_SIGNS[part], *words)
