"""Going back: an undo, and putting right a card that was misread in this turn."""

from functools import partial
from typing import Any

from companion.art.icons import die_face
from companion.art.palette import PAPER
from companion.engine.rules import Undo
from companion.games.inputs import Correct, GoBack
from companion.play.running import RunningGame
from companion.ui import routes
from companion.ui.game.routes import Correction
from companion.ui.navigator import Navigator
from companion.ui.screen import Context, Screen
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Tiles
from companion.ui.widgets.pages import CardPicker
from companion.words import _


def take_back(navigator: Navigator, running: RunningGame, change: GoBack | Correct) -> None:
    guard = (
        running.correction_guard(change.event_index)
        if isinstance(change, Correct)
        else running.snapshot.turn.undo
    )
    if guard is Undo.ASK:
        warning = _("Someone has seen a secret, a card or a roll since then. Go back all the same?")
        navigator.open(routes.Confirm("see-no-evil-monkey", warning, partial(running.send, change)))
    else:
        running.send(change)


class CorrectionScreen(Screen):
    """Asks which card was wrong, unless that is known, and then which it was."""

    def __init__(self, context: Context, route: Correction) -> None:
        super().__init__(context, route)
        self._running, cards = route.running, route.running.snapshot.turn.correctable
        self._item = route.item or (cards[0] if len(cards) == 1 else None)
        self._is_roll = bool(self._item and self._item.note.kind == "rolled")
        self.name = "right-card" if self._item else "wrong-card"
        self._title = _("Which card was it really?") if self._item else _("What did I get wrong?")
        if self._is_roll:
            self.name, self._title = "right-roll", _("What does the die really show?")

    def build(self) -> list[Any]:
        presenter, heading = self._running.presenter, self.heading("pencil", self._title)
        if self._item and self._is_roll:
            correct = partial(partial, self._correct, self._item.event_index)
            faces = [
                Button(f"roll-{face}", correct(face), die_face(face), colour=PAPER) for face in range(1, 7)
            ]
            return [heading, Tiles(faces, largest=180)]
        if self._item:
            piles = presenter.piles(list(presenter.art.cards))
            return [
                heading,
                CardPicker(piles, presenter.card, partial(self._correct, self._item.event_index)),
            ]
        buttons = [
            Button(
                f"read-{place}",
                partial(self.navigator.swap, Correction(self._running, item)),
                presenter.die(presenter.turn.view.die)
                if item.note.kind == "rolled"
                else presenter.reading_picture(item),
                colour=PAPER,
            )
            for place, item in enumerate(presenter.turn.correctable)
        ]
        return [heading, Tiles(buttons, largest=180)]

    def enter(self) -> None:
        self.devices.say(self._title)

    def _correct(self, place: int, value: str | int) -> None:
        self.navigator.back()
        take_back(self.navigator, self._running, Correct(place, value))
