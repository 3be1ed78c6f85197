"""Setting the table up, one spoken picture at a time. The camera ticks each step off."""

from typing import Any

from companion.art.icons import badge, tick
from companion.art.palette import LEAF, PAPER
from companion.engine.events import Note
from companion.games.inputs import Signal
from companion.games.parts import SetupStep
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, Tiles, along, row, sized, weighted
from companion.ui.widgets.map import MapView
from companion.ui.widgets.text import Text
from companion.words import _

_LEAST_SECONDS = 2.0
"""How long to show a step that the camera finds already done."""


class SetTableScreen(Screen):
    name = "set-table"
    poll_every = 0.2

    def __init__(self, context: Context, route: routes.SetTable) -> None:
        super().__init__(context, route)
        self.running, is_under_way = route.running, isinstance(route, routes.PutBack)
        self._steps = self.running.put_back() if is_under_way else self.running.setup_steps()
        self._title = _("Put the pieces back") if is_under_way else _("Let us set the table")
        self.step, self._since = 0, route.running.clock()

    @property
    def needs_camera(self) -> bool:
        return True

    def build(self) -> list[Any]:
        step, board, picture = (
            self._steps[self.step],
            self.running.setup.edition.board,
            self.running.snapshot.art.board,
        )
        where = MapView(board, picture) if board and picture else None
        if where:
            where.show(step.scene)
        things = Tiles([Art(thing) for thing in step.pictures], largest=110)
        what = Plate(things, Text(self._words(step), 26), colour=PAPER, vertical=True)
        steps = row(*(self._sign(place, each) for place, each in enumerate(self._steps)), gap=4)
        skip = Button("skip", self._play, "play", _("We know how"), colour=DUSK, points=18)
        done = Button("done", self._next, "yes", _("Done"), colour=LEAF, points=26).centred()
        return [
            self.heading("puzzle-piece", self._title),
            along(where and weighted(where, 1.1 if portrait() else 1.6), what),
            sized(steps, height=44),
            sized(row(skip, weighted(done, 1.3)), height=60),
        ]

    def enter(self) -> None:
        self.running.send(Signal.WATCH)
        self._say()

    def poll(self) -> None:
        hurried = self.launch.fast or self.running.clock() - self._since > _LEAST_SECONDS
        if hurried and not self.devices.voice.busy and self._steps[self.step].is_done(self.running.board):
            self.devices.voice.effect("card")
            self._next()

    def lit(self) -> set[str]:
        return {"end"}

    def pressed(self, button: str) -> None:
        if button == "end":
            self._next()

    def _sign(self, place: int, step: SetupStep) -> Plate:
        seat, players = step.seat, self.running.setup.players
        picture = step.phrase.picture if seat is None else badge(players[seat].token)
        return Plate(
            Art(tick() if place < self.step else picture), colour=PAPER if place == self.step else DUSK, pad=5
        )

    def _words(self, step: SetupStep) -> str:
        return self.running.phrasebook.worded(step.phrase, Note("setup-step", step.seat)).text

    def _say(self) -> None:
        self._since = self.running.clock()
        self.devices.say(self._words(self._steps[self.step]))

    def _next(self) -> None:
        self.idle.stir()
        if self.step + 1 == len(self._steps):
            self._play()
        else:
            self.step += 1
            self.refresh()
            self._say()

    def _play(self) -> None:
        self.navigator.back_to(routes.Play)
