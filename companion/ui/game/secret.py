"""A secret shows only under its owner's finger."""

from collections.abc import Callable
from typing import Any

from companion.art.palette import SUN
from companion.art.picture import Picture
from companion.art.scene import Scene
from companion.engine.rules import View
from companion.games.presenter import Presenter
from companion.ui.game import routes as game_routes
from companion.ui.screen import Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Touchable
from companion.ui.widgets.layout import Plate, along, sized, weighted
from companion.ui.widgets.map import MapView
from companion.ui.widgets.text import Text
from companion.words import _


def secret_widgets(presenter: Presenter, view: View, again: bool) -> list[Any]:
    board, picture, widgets = presenter.setup.edition.board, presenter.art.board, list[Any]()
    for part in presenter.secret(view, again):
        if not isinstance(part, Scene):
            widgets.append(Art(part))
        elif board and picture:
            widgets.append(weighted(MapView(board, picture), 2.2))
            widgets[-1].show(part)
    return widgets


class SecretPad(Touchable):
    """`reveal` logs the look and gives the widgets to show, which are thrown away as the finger lifts."""

    def __init__(
        self, keeper: Picture, reveal: Callable[[], list[Any]], lifted: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__("secret", colour=DUSK, pad=6)
        self._keeper, self._reveal, self._lifted = keeper, reveal, lifted
        self.fbind("parent", lambda *_moved: self.hide())
        self.hide()

    def finger_down(self) -> None:
        if secrets := self._reveal():
            self._lay_out(along(*secrets, gap=4))

    def finger_up(self, inside: bool) -> None:
        self.hide()
        self._lifted()

    def hide(self) -> None:
        self._lay_out(Art(self._keeper))

    def _lay_out(self, window: Any) -> None:
        finger = Plate(Art("backhand-index-pointing-up"), Text(_("Hold here")), colour=SUN, vertical=True)
        self.orientation = "vertical" if portrait() else "horizontal"
        self.hold(window, sized(finger, height=110) if portrait() else sized(finger, 120))


class SecretScreen(Screen):
    """For a player who wants to look again."""

    name = "look-again"
    route: game_routes.Secret

    def build(self) -> list[Any]:
        owner, others = sized(Art(self.route.owner), 90), sized(Art(self.route.warning.picture), 70)
        words = sized(Plate(owner, Text(self.route.warning.text, 28), others), height=96)
        pad = SecretPad(self.route.keeper, self.route.reveal)
        return [self.heading("shushing-face", _("A secret")), words, pad]

    def enter(self) -> None:
        self.devices.say(self.route.warning.text)

    def leave(self) -> None:
        self.refresh()
