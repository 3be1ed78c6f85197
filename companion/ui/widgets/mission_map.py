"""A game's missions along a winding path. Those that are still to come are sealed envelopes."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise
from math import ceil, dist
from typing import Any

from kivy.graphics import Color, Ellipse
from kivy.uix.layout import Layout

from companion.art.album import FAINT, envelope, opened
from companion.art.palette import BERRY, PAPER, SAND, SUN
from companion.games.missions import Mission
from companion.ui.theme import portrait, rgba, u
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import sized
from companion.ui.widgets.text import Text
from companion.words import _


class MissionMap(Layout):
    def __init__(
        self, missions: Sequence[Mission], won: Collection[int], last_open: int, pick: Callable[[int], object]
    ) -> None:
        super().__init__()
        self._travelled = last_open - 1
        next_up = min(max(won, default=0) + 1, last_open)
        for number, title, *_rest in missions:
            if number > last_open:
                stop = Button(
                    f"mission-{number}", partial(pick, number), envelope(number), colour=PAPER, pad=6
                )
            else:
                colour = SUN if number == next_up and number not in won else SAND
                stop = Button(f"mission-{number}", partial(pick, number), colour=colour, vertical=True, pad=5)
                stop.hold(
                    Art(opened(title.picture, number, number in won)),
                    sized(Text(_(title.text), 16), height=40),
                )
            self.add_widget(stop)
        self.fbind("pos", self._trigger_layout)
        self.fbind("size", self._trigger_layout)

    def do_layout(self, *_elapsed: Any) -> None:
        stops, columns = self.children[::-1], 2 if portrait() else 4
        across, down = self.width / columns, self.height / ceil(len(stops) / columns)
        size = int(max(1, across - u(44))), int(max(1, down - u(28)))
        for index, stop in enumerate(stops):
            line, place = divmod(index, columns)
            place = columns - 1 - place if line % 2 else place
            x, y = self.x + (place + 0.5) * across, self.top - (line + 0.5) * down + u(10 * (place % 2) - 5)
            stop.size, stop.pos = size, (round(x - size[0] / 2), round(y - size[1] / 2))
        self.canvas.before.clear()
        with self.canvas.before:
            for leg, (start, end) in enumerate(pairwise(stop.center for stop in stops)):
                Color(*rgba(BERRY if leg < self._travelled else FAINT))
                dots = ceil(dist(start, end) / u(13))
                for dot in range(dots):
                    x, y = (a + (b - a) * dot / dots - u(4) for a, b in zip(start, end, strict=True))
                    Ellipse(pos=(x, y), size=(u(8), u(8)))
