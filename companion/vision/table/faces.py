"""Faces from frame to frame, back to where each first showed."""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calibration.geometry import Array
from companion.vision.table.namer import HOPELESS, MOST_COST
from companion.vision.table.plan import Plan
from companion.vision.table.spotter import Hunch, Shown, Spotter

GAP = 0.45
"""Seconds for which a face may be lost, and still be the same showing."""
FASTEST, SWEEP = 1200, 3000
"""Millimetres a second: for a mere likeness, and for a lone arm's face or a plain outline."""
FAINT_OUTLINE, PLAIN_OUTLINE = 0.3, 0.7
REMEMBERED = 4.0
MOST_TRIES = 2


@dataclass(eq=False)
class Showing:
    label: str
    began: float
    start: Array
    """The point of the table above which it first showed."""
    seen: float
    place: Array
    """Where it last seemed to lie."""
    named: float
    size: float
    settled: bool = False
    """True once it is known which cell it belongs to."""
    paused: bool = False
    """True once it has been held still for a moment."""


class _Glimpse(NamedTuple):
    place: Array
    labels: list[str]
    fastest: float


class Faces:
    def __init__(self, card_mm: float) -> None:
        self.showings: list[Showing] = []
        self._card_mm = card_mm
        self._past: deque[tuple[float, list[_Glimpse]]] = deque(maxlen=20)

    def see(self, time: float, plan: Plan, spotter: Spotter, hunches: list[Hunch]) -> None:
        self.showings = [showing for showing in self.showings if time - showing.seen < REMEMBERED]
        faces, tries = [hunch for hunch in hunches if hunch.likely[0].cost < HOPELESS], 0
        for hunch in faces:
            if known := self._going_on(hunch.labels[:2], hunch.place, time):
                self._carry_on(known, hunch.place, time)
            elif tries < MOST_TRIES:
                tries += 1
                if shown := spotter.named(plan, hunch):
                    self._add(shown, time, plan, [other.place for other in hunches if other is not hunch])
        glimpses = [
            _Glimpse(hunch.place, hunch.labels, SWEEP if hunch.likelihood > PLAIN_OUTLINE else FASTEST)
            for hunch in faces
            if hunch.likelihood > FAINT_OUTLINE or hunch.likely[0].cost < MOST_COST
        ]
        self._past.append((time, glimpses))

    def _carry_on(self, showing: Showing, place: Array, time: float) -> None:
        showing.paused |= bool(np.linalg.norm(showing.place - place) < self._card_mm / 2)
        showing.seen, showing.place = time, place

    def _going_on(
        self, labels: list[str], place: Array, time: float, fastest: float = FASTEST
    ) -> Showing | None:
        near = [
            showing
            for showing in self.showings
            if showing.label in labels
            and 0 < time - showing.seen < GAP
            and np.linalg.norm(showing.place - place) < fastest * min(time - showing.seen, 0.2)
        ]
        return min(near, key=lambda showing: float(np.linalg.norm(showing.place - place)), default=None)

    def _add(self, shown: Shown, time: float, plan: Plan, others: list[Array]) -> None:
        if known := self._going_on(
            [shown.label], shown.place, time, SWEEP if plan.arm_count < 2 else FASTEST
        ):
            self._carry_on(known, shown.place, time)
            return
        twice = (other for other in self.showings if other.seen == time and other.label == shown.label)
        if any(np.linalg.norm(other.place - shown.place) < self._card_mm for other in twice):
            return
        began, first = time, shown.place
        for earlier, glimpses in reversed(self._past):  # too blurred to name, but of its colours
            if began - earlier > GAP:
                break
            near = [
                (far, place)
                for place, labels, fastest in glimpses
                if shown.label in labels[:3]
                and (far := float(np.linalg.norm(place - first))) < fastest * min(began - earlier, 0.2)
                and not self._is_still_there(place, shown.place, others)
            ]
            if near:
                began, first = earlier, min(near, key=lambda each: each[0])[1]
        start = plan.foot + (first - plan.foot) / max(shown.size, 1)
        self.showings.append(Showing(shown.label, began, start, time, shown.place, time, shown.size))

    def _is_still_there(self, glimpse: Array, face: Array, others: list[Array]) -> bool:
        """Then it was another thing, such as a stripe on a sleeve, and not this face on its way."""
        stayed = any(np.linalg.norm(glimpse - other) < self._card_mm / 2 for other in others)
        return stayed and bool(np.linalg.norm(glimpse - face) > self._card_mm)
