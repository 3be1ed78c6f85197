"""A mission's opening scene, in which a character tells the table what is new."""

from functools import partial
from typing import Any

from companion.art.icons import ring
from companion.art.palette import LEAF, PAPER, SUN
from companion.engine.events import END, Note
from companion.ui import routes
from companion.ui.game.illustration import illustration
from companion.ui.screen import Context, Screen
from companion.ui.theme import DUSK
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Plate, column, row, sized, weighted
from companion.ui.widgets.text import Text
from companion.words import _

_LETTERS_A_SECOND = 14
"""The pace of a parent who reads aloud, for a box with no voice."""
_BREATH = 1.0


class OpeningScreen(Screen):
    """Its pages turn by themselves, and the game begins after the last, so it needs no touch."""

    name = "opening"
    poll_every = 0.2

    def __init__(self, context: Context, route: routes.Opening) -> None:
        super().__init__(context, route)
        self._running, phrasebook = route.running, route.running.phrasebook
        self._mission = self._running.game.mission(self._running.setup.mission)
        self._lines = [phrasebook.worded(phrase, Note("opening")) for phrase in self._mission.opening]
        self.page, self._turns_at = 0, 0.0

    def build(self) -> list[Any]:
        line, presenter, title = self._lines[self.page], self._running.presenter, self._mission.title
        number = Plate(Text(str(self._mission.number), 30), colour=SUN, pad=0)
        heading = row(sized(number, 48), Text(_(title.text), 30, left=True), sized(Art(title.picture), 48))
        picture = illustration(presenter, presenter.opening(self.page)) or Art(line.picture)
        speaker = sized(Art(presenter.speaker(line)), 140)
        speech = row(speaker, Plate(Text(line.text, 28), colour=PAPER, edge=SUN, pad=12))
        before = Button("page-before", partial(self._show, max(self.page - 1, 0)), "back", pad=14)
        after = Button("page-after", self._next, "next", pad=14)
        pages = (Art(ring(SUN if page == self.page else DUSK)) for page in range(len(self._lines)))
        go = Button("go", self.navigator.back, "play", _("Let us go!"), colour=LEAF, points=24).centred()
        turning = row(sized(before, 64), row(*(sized(dot, 22) for dot in pages), gap=2), sized(after, 64))
        sized(turning, width=144 + 24 * len(self._lines))
        return [
            sized(heading, height=48),
            column(weighted(Plate(picture, colour=PAPER, pad=10), 1.6), speech),
            sized(row(turning, go), height=60),
        ]

    def enter(self) -> None:
        text = self._lines[self.page].text
        self._turns_at = self._running.clock() + len(text) / _LETTERS_A_SECOND + _BREATH
        self.devices.say(text)

    def poll(self) -> None:
        now = self._running.clock()
        if self.devices.voice.busy:
            self._turns_at = max(self._turns_at, now + _BREATH)
        elif now >= self._turns_at and not self.launch.fast:
            self._next()

    def lit(self) -> set[str]:
        return {END.kind}

    def pressed(self, button: str) -> None:
        if button == END.kind:
            self._next()

    def _next(self) -> None:
        if self.page + 1 < len(self._lines):
            self._show(self.page + 1)
        else:
            self.navigator.back()

    def _show(self, page: int) -> None:
        self.page = page
        self.refresh()
        self.enter()
