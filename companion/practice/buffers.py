"""Room for pictures that is used again. Fresh pages from the system cost more than drawing on them."""

import weakref
from math import prod

import numpy as np

from hardware.frames import Image

_MOST_SPARE = 2


class Buffers:
    def __init__(self) -> None:
        self._spare: list[bytearray] = []

    def take(self, shape: tuple[int, ...]) -> Image:
        """Not cleared. Its room comes back only when neither it nor any view of it is held any more."""
        room = self._spare.pop() if self._spare else bytearray()
        if len(room) < prod(shape):
            room = bytearray(prod(shape))
        owner = np.frombuffer(room, np.uint8, prod(shape))
        weakref.finalize(owner, self._give_back, room)
        return owner.reshape(shape)

    def _give_back(self, room: bytearray) -> None:
        if len(self._spare) < _MOST_SPARE:
            self._spare.append(room)
