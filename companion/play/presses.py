"""Telling a press that is meant from one that is not."""

import math
from collections.abc import Callable

from companion.games.inputs import DOUBLE_PRESS


class PressGuard:
    """A child presses twice, and a hand that is on its way does not stop for news."""

    def __init__(self, clock: Callable[[], float], seconds: float = DOUBLE_PRESS) -> None:
        self._clock, self._seconds = clock, seconds
        self._last = ("", -math.inf)
        self._surprised_at = -math.inf
        self.surprises = 0
        """How often something has come up with no touch, such as an offer or a card of the app's."""

    def is_repeat(self, button: str) -> bool:
        return button == self._last[0] and self._clock() - self._last[1] < self._seconds

    @property
    def has_just_surprised(self) -> bool:
        return self._clock() - self._surprised_at < 2 * self._seconds

    def pressed(self, button: str) -> None:
        self._last = (button, self._clock())

    def surprise(self) -> None:
        self._surprised_at = self._clock()
        self.surprises += 1
