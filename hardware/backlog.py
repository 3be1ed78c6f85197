"""The frames that wait for a reader that has fallen behind."""

from typing import NamedTuple

import numpy as np

from hardware.frames import Frame, Image
from hardware.motion import apart

MOST_WAITING = 3
_LEVELS = 14


class _Waiting(NamedTuple):
    frame: Frame
    small: Image
    motion: int
    """How much of it differs from the frame that the camera took just before."""


class Backlog:
    """When it is full, it drops a frame that repeats another, or else the one with most motion.

    People hold still what they want seen, so a frame in which a hand pauses outlives those on its way.
    """

    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []
        self._last: Image | None = None
        self._taken: Image | None = None

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, frame: Frame, small: Image) -> None:
        motion = 0 if self._last is None else _differing(small, self._last)
        self._waiting.append(_Waiting(frame, small, motion))
        self._last = small
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[max(range(MOST_WAITING), key=self._dispensable)]

    def take(self) -> Frame | None:
        if not self._waiting:
            return None
        frame, self._taken, _motion = self._waiting.pop(0)
        return frame

    def clear(self) -> None:
        self._waiting.clear()

    def _dispensable(self, place: int) -> tuple[bool, int]:
        frame, following = self._waiting[place : place + 2]
        neighbours = [following.small] + ([self._taken] if place == 0 and self._taken is not None else [])
        return any(_differing(frame.small, other) <= 2 for other in neighbours), frame.motion


def _differing(one: Image, other: Image) -> int:
    return int(np.count_nonzero(apart(one, other, _LEVELS)))
