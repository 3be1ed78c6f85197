"""Tells a deliberate press of a button from an accidental one."""

import math
from collections.abc import Callable

from companion.games.inputs import DOUBLE_PRESS


class PressGuard:
    """Catches two accidents: a doubled press, and a press that began before some news interrupted."""

    def __init__(self, clock: Callable[[], float], seconds: float = DOUBLE_PRESS) -> None:
        self._clock, self._seconds = clock, seconds
        self._last = ("", -math.inf)
        self._interrupted_at = -math.inf
        self.interruptions = 0
        """How often something has come up without a touch, such as an offer or a card that the app drew."""

    def is_repeat(self, button: str) -> bool:
        return button == self._last[0] and self._clock() - self._last[1] < self._seconds

    @property
    def was_just_interrupted(self) -> bool:
        return self._clock() - self._interrupted_at < 2 * self._seconds

    def pressed(self, button: str) -> None:
        self._last = (button, self._clock())

    def interrupt(self) -> None:
        self._interrupted_at = self._clock()
        self.interruptions += 1
