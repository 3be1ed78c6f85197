"""Where things stood, for a family that comes back to a game."""

from functools import partial
from typing import Any

from companion.art.palette import LEAF, PAPER
from companion.engine.events import END
from companion.ui import routes
from companion.ui.game.gauge import Gauge
from companion.ui.game.illustration import illustration
from companion.ui.game.leaving import leave_game
from companion.ui.game.panels import PlayersStrip
from companion.ui.screen import Context, Screen
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, along, column, row, sized, weighted
from companion.ui.widgets.text import Text
from companion.words import _


class RecapScreen(Screen):
    name = "recap"

    def __init__(self, context: Context, route: routes.Recap) -> None:
        super().__init__(context, route)
        self._running = route.running
        self._lines = self._running.phrasebook.recap(self._running.snapshot.turn.view)

    def build(self) -> list[Any]:
        running, presenter = self._running, self._running.presenter
        gauge = Gauge(running.phrasebook.clock) if running.setup.mission else None
        strip = PlayersStrip(lambda _seat: None)
        for part in filter(None, (gauge, strip)):
            part.update(presenter)
        where = illustration(presenter, presenter.scene()._replace(focus=()))
        rows = (row(sized(Art(line.picture), 40), Text(line.text, 22, left=True)) for line in self._lines)
        words = Plate(column(*rows, gap=2), colour=PAPER)
        put_back = Button("put-back", self._put_back, "puzzle-piece", _("Put the pieces back"), points=22)
        go = Button("resume", self._play_on, "play", _("Play on"), colour=LEAF, points=24)
        home = square("home", partial(leave_game, self.navigator, running), "house")
        ways = row(home, put_back if running.game.put_back else None, go.centred())
        return [gauge, along(where and weighted(where, 1.2), words), strip, sized(ways, height=60)]

    def enter(self) -> None:
        self.devices.say(*(line.text for line in self._lines))

    def lit(self) -> set[str]:
        return {END.kind}

    def pressed(self, button: str) -> None:
        if button == END.kind:
            self._play_on()

    def _play_on(self) -> None:
        self.navigator.back_to(routes.Play)

    def _put_back(self) -> None:
        walk = partial(self.navigator.swap, routes.PutBack(self._running))
        if self._running.game.to_remember:
            self.navigator.as_parent(walk, _("It shows where the cards that you have seen lie."))
        else:
            walk()
