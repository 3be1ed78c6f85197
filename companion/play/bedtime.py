"""The parent's "one last game"."""

import time
from collections.abc import Callable

_NIGHT = 6 * 3600
"""Seconds after which "one last game" is forgotten, on a machine that was left on overnight."""


class Bedtime:
    """Once the parent has called "one last game", the next game to end is the last. Nothing is stored."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._called_at: float | None = None
        self._last_game_ended = False

    @property
    def is_called(self) -> bool:
        return self._called_at is not None and self._clock() - self._called_at < _NIGHT

    @property
    def has_come(self) -> bool:
        return self.is_called and self._last_game_ended

    def one_last_game(self) -> None:
        self._called_at, self._last_game_ended = self._clock(), False

    def call_off(self) -> None:
        self._called_at = None

    def game_ended(self) -> None:
        self._last_game_ended = True
