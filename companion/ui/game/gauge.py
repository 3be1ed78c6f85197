"""A mission's clock and its progress, for the whole table to see."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.graphics import Color, Rectangle, RoundedRectangle

from companion.art.icons import icon
from companion.art.palette import BERRY, NIGHT, PAPER, SUN
from companion.art.picture import Picture, drawing
from companion.games.missions import ClockFace, Countdown, Progress, clock_and_progress
from companion.games.presenter import Presenter
from companion.ui.game.slot import Slot
from companion.ui.theme import DUSK, portrait, rgba, u
from companion.ui.widgets.art import Art, Drawn, texture
from companion.ui.widgets.layout import Box, Plate, Tiles, sized, weighted
from companion.ui.widgets.text import Text

_HEIGHT = 42
_DASHES = f'stroke="{PAPER}" stroke-width="2.5" stroke-dasharray="6 4"'
_EMPTY = drawing(40, 40, f'<rect x="3" y="3" width="34" height="34" rx="8" fill="{NIGHT}" {_DASHES}/>')


class Track(Drawn):
    """A bead for each turn. The hand eats them on its way to the end, and the last fifth are red."""

    def __init__(self, face: ClockFace, clock: Countdown) -> None:
        super().__init__()
        self._hand, self.clock = icon(face.hand), clock

    def paint(self) -> None:
        (left, total), side = self.clock, self.height
        step = (self.width - side) / total
        hand_at, bead = self.x + (total - left) * step, min(0.7 * step, u(12))
        with self.canvas:
            Color(*rgba(NIGHT))
            RoundedRectangle(pos=(self.x, self.center_y - u(10)), size=(self.width, u(20)), radius=[u(10)])
            for to_go in range(1, left + 1):
                Color(*rgba("#ff7a70" if Countdown(to_go, total).is_late else SUN))
                corner = (self.right - to_go * step, self.center_y - u(6))
                RoundedRectangle(pos=corner, size=(bead, u(12)), radius=[bead / 2])
            Color(1, 1, 1, 1)
            Rectangle(texture=texture(self._hand, side), pos=(hand_at, self.y), size=(side, side))


class Gauge(Box):
    name = "gauge"

    def __init__(self, face: ClockFace) -> None:
        self._face, self._clock, self._goal = face, Slot(), Slot()
        super().__init__(
            weighted(self._clock, 1 if portrait() else 1.25), self._goal, vertical=portrait(), gap=6
        )
        sized(self, height=2 * _HEIGHT + 6 if portrait() else _HEIGHT)

    def update(self, presenter: Presenter) -> None:
        (clock, progress), pictures = clock_and_progress(presenter.turn.view), tuple(presenter.goal())
        self._clock.fill(clock, partial(self._time, clock))
        self._goal.fill((progress, pictures), partial(_steps, progress, pictures))

    def _time(self, clock: Countdown) -> list[Any]:
        number = Plate(Text(str(clock.left), 26), colour=BERRY if clock.is_late else PAPER, pad=0)
        parts = sized(number, 46), Track(self._face, clock), sized(Art(self._face.end), _HEIGHT - 6)
        return [Plate(*parts, colour=DUSK, gap=4, pad=3)]


def _steps(progress: Progress, pictures: Sequence[Picture]) -> list[Any]:
    done = [*pictures, *[icon("star")] * progress.total][: min(progress)]
    slots = [*done, *[_EMPTY] * (progress.total - len(done))]
    prize = sized(Art("trophy"), _HEIGHT - 10)
    return [Plate(Tiles([Art(picture) for picture in slots], gap=2), prize, colour=DUSK, gap=2, pad=3)]
