"""A secret shows only under its owner's finger."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from companion.art.palette import SUN
from companion.art.picture import Picture
from companion.ui.screen import Screen
from companion.ui.theme import DUSK
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Touchable
from companion.ui.widgets.layout import Plate, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.words import _

if TYPE_CHECKING:
    from companion.play.phrasebook import Line
    from companion.ui.app import App


class SecretPad(Touchable):
    """`reveal` logs the look and gives the widgets to show, which are thrown away as the finger lifts."""

    def __init__(self, reveal: Callable[[], list[Any]], lifted: Callable[[], None] = lambda: None) -> None:
        super().__init__("secret", colour=DUSK, pad=6)
        self._reveal, self._lifted = reveal, lifted
        self.revealed = False
        self.fbind("parent", lambda *_moved: self.hide())
        self.hide()

    def finger_down(self) -> None:
        self.revealed = True
        secrets = self._reveal()
        self.revealed = bool(secrets)
        if secrets:
            self._lay_out(column(*secrets, gap=4))

    def finger_up(self, inside: bool) -> None:
        self.hide()
        self._lifted()

    def hide(self) -> None:
        self.revealed = False
        self._lay_out(Art("see-no-evil-monkey"))

    def _lay_out(self, window: Any) -> None:
        """The secret is small and beside the finger, so that the other hand can shield it."""
        finger = Plate(Art("backhand-index-pointing-up"), Text(_("Hold here")), colour=SUN, vertical=True)
        self.hold(sized(window, 96), finger)


class SecretScreen(Screen):
    """For a player who wants to look again."""

    name = "look-again"

    def __init__(self, app: "App", owner: Picture, warning: "Line", reveal: Callable[[], list[Any]]) -> None:
        super().__init__(app)
        self._owner, self._warning, self._reveal = owner, warning, reveal

    def build(self) -> list[Any]:
        owner, others = sized(Art(self._owner), 90), sized(Art(self._warning.picture), 70)
        words = sized(Plate(owner, Text(self._warning.text, 28), others), height=110)
        pad = sized(row(space(), sized(SecretPad(self._reveal), 320), space()), height=240)
        return [self.heading("shushing-face", _("A secret")), words, space(), pad, space()]

    def enter(self) -> None:
        self.app.devices.say(self._warning.text)

    def leave(self) -> None:
        self.refresh()
