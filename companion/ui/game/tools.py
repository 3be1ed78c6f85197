"""The small controls along the edge of the game screen, and the sign that something is wrong."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.engine.rules import Undo
from companion.health.remedies import explain
from companion.play.devices import Fault
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.correct import correctable
from companion.ui.game.slot import Slot
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import sized, space
from companion.ui.widgets.map import MapView
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.game.screen import GameScreen

_SIGNS = {"camera": "camera", "buttons": "red-circle", "sound": "muted-speaker", "storage": "floppy-disk"}


class Tools(Slot):
    def __init__(self, screen: "GameScreen", board: MapView | None) -> None:
        super().__init__(vertical=not portrait())
        self._screen, self._map = screen, board

    def update(self) -> None:
        screen = self._screen
        can_undo = screen.table.undo_guard() is not Undo.NEVER
        state = (can_undo, bool(correctable(screen.presenter)), next(iter(screen.troubles), None))
        self.recall(state, partial(self._buttons, *state))

    def _buttons(self, can_undo: bool, can_correct: bool, trouble: Fault | None) -> list[Any]:
        screen = self._screen
        return [
            square("pause", lambda: screen.navigator.open(game_routes.Pause(screen)), "pause"),
            square("say-again", screen.say_again, "speaker-high-volume"),
            square("zoom", self._map.toggle_zoom, "world-map") if self._map else None,
            square("undo", screen.guarded(screen.undo), "undo") if can_undo else None,
            square("correct", self._correct, "pencil") if can_correct else None,
            space(),
            trouble and self._sign(trouble),
        ]

    def _correct(self) -> None:
        self._screen.navigator.open(game_routes.Correct(self._screen.presenter))

    def _sign(self, trouble: Fault) -> Button:
        sign = square("trouble", self._explain, "warning", DUSK)
        sign.hold(Art(_SIGNS[trouble.part]), sized(Art("warning"), 18))
        sign.spacing, sign.padding = 0, 3
        return sign

    def _explain(self) -> None:
        """Each fault in turn: the sign has room for the first alone."""
        for part, code, detail in reversed(self._screen.troubles):
            if code == "no-board":
                cure = _("Uncover it, or aim the camera in the settings.")
                words = (_("The camera cannot see the board."), cure)
            else:
                words = (_("The camera cannot read this box."), detail) if detail else explain(part, code)
            self._screen.navigator.open(routes.Message(_SIGNS[part], *words))
