"""What every detector returns. Each adds, in a subclass, what is needed to name its kind of thing."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from calibration.geometry import Array


class Kind(Enum):
    CARD = auto()
    PIECE = auto()
    DIE = auto()
    HAND = auto()
    CHANGE = auto()  # something was put here, or taken away


@dataclass(frozen=True, eq=False)
class Detection:
    kind: Kind
    outline: Array
    """In millimetres on the table, or in pixels under a scanner."""
    time: float
    confidence: float = 1
    label: str | None = None

    @cached_property
    def centre(self) -> Array:
        return np.asarray((self.outline.min(0) + self.outline.max(0)) / 2)

    @cached_property
    def size(self) -> float:
        return float(np.ptp(self.outline, axis=0).max())

    def distance(self, place: Array) -> float:
        return float(np.hypot(*(self.centre - place)))

    def holds(self, place: Array, margin: float = 0) -> bool:
        """Whether a point is in its box."""
        return bool((np.abs(self.centre - place) < np.ptp(self.outline, axis=0) / 2 + margin).all())
