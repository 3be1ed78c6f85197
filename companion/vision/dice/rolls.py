"""From a die that comes to rest to a roll."""

from collections import deque
from dataclasses import dataclass
from itertools import compress

import numpy as np

from calibration.geometry import SQUARE, Array
from companion.vision.dice.reader import read_dice
from companion.vision.table.plan import Plan
from hardware.frames import Image
from hardware.motion import Motion, thumbnail

DIE_MM, SMALLEST_MM, LARGEST_MM = 16, 9, 28
STILL_MM = 1.2
SLIDE_MM, PUSH_MM = 45, 110
"""How far a die can slide between two frames, and how far a hand that hides it may have pushed it."""
LOST_AFTER, FLIGHT = 0.35, 1.2
"""Seconds."""


@dataclass(eq=False)
class _Lying:
    value: int | None
    rested: Array
    place: Array
    seen: float
    taken: bool = False
    """Whether it has been nowhere to be seen, with no hand there to hide it."""


class Rolls:
    """Under the overhead camera. What lies there in the first frame was not rolled."""

    def __init__(self) -> None:
        self._dice: list[_Lying] = []
        self._plan: Plan | None = None
        self._landing: list[tuple[int | None, Array]] = []
        self._flights: deque[tuple[float, Array]] = deque(maxlen=30)

    @property
    def places(self) -> list[Array]:
        return [die.rested for die in self._dice]

    def see(self, frame: Image, time: float, plan: Plan) -> int | None:
        if plan is not self._plan:
            self._plan, middle = plan, np.divide(plan.calibration.board_mm, 2)
            self._dice = [
                _Lying(value, at, at, time) for value, at in dice_near(frame, plan, middle, 3 * middle.max())
            ]
            return None
        self._flights.extend((time, blob.centre) for blob in plan.flying)
        for die in self._dice:
            self._follow(die, frame, time, plan)
            die.taken = die.taken or (die.seen < time and _is_nowhere(die, frame, plan))
        rolled = None
        for value, place in self._at_rest(frame, plan):
            if any(_far(die.rested, place) < DIE_MM / 2 and die.value in (value, None) for die in self._dice):
                continue
            moved = [die for die in self._dice if not self._still_lies(die, frame, plan)]
            if value and not any(self._was_pushed(die, value, place, time) for die in moved):
                rolled = value
            self._dice = [*(die for die in self._dice if die not in moved), _Lying(value, place, place, time)]
        return rolled

    def _at_rest(self, frame: Image, plan: Plan) -> list[tuple[int | None, Array]]:
        """A die may teeter for a moment, so two frames in a row must agree on it."""
        before, blobs = self._landing, [blob for blob in plan.rested if blob.size > SMALLEST_MM]
        now = [die for blob in blobs for die in dice_near(frame, plan, blob.centre, 0.7 * blob.size + DIE_MM)]
        for _value, place in before:
            if all(_far(place, other) > DIE_MM for _other, other in now):
                now += dice_near(frame, plan, place, 1.5 * DIE_MM)
        steady = [
            any(value == was and _far(place, there) < STILL_MM for was, there in before)
            for value, place in now
        ]
        self._landing = [die for die, is_steady in zip(now, steady, strict=True) if not is_steady]
        return list(compress(now, steady))

    def _follow(self, die: _Lying, frame: Image, time: float, plan: Plan) -> None:
        if time - die.seen > LOST_AFTER and not np.array_equal(die.place, die.rested):
            return
        if (
            plan.shares(plan.busy, die.place[None], DIE_MM)[0] < 0.1
            and time - die.seen <= LOST_AFTER
            and not plan.rested
        ):
            die.seen = time
        elif time - die.seen <= FLIGHT:
            for value, place in dice_near(frame, plan, die.place, SLIDE_MM):
                if value in (die.value, None) and (
                    time - die.seen <= LOST_AFTER or _far(place, die.place) < 3
                ):
                    die.place, die.seen = place, time
                    die.taken &= _far(place, die.rested) > STILL_MM

    def _still_lies(self, die: _Lying, frame: Image, plan: Plan) -> bool:
        there = dice_near(frame, plan, die.rested, 1.5 * DIE_MM)
        return any(value == die.value and _far(place, die.rested) < DIE_MM / 2 for value, place in there)

    def _was_pushed(self, die: _Lying, value: int, place: Array, time: float) -> bool:
        """The same number is a new roll only if the die was gone, or hidden and then flew or went far."""
        if value != die.value or die.taken:
            return False
        flew = any(
            time - when < FLIGHT
            and 0.6 * DIE_MM < _far(where, place) < 2 * PUSH_MM
            and _far(where, die.rested) > DIE_MM
            for when, where in self._flights
        )
        followed = time - die.seen <= LOST_AFTER and _far(die.place, place) < DIE_MM
        return followed or (not flew and _far(die.rested, place) < PUSH_MM)


class ShownRolls:
    """Under a scanner camera. A number counts when two frames agree, and again once the die has gone."""

    def __init__(self) -> None:
        self._motion, self._started = Motion(), False
        self._last: int | None = None
        self._counted: int | None = None
        self._same = 0

    def see(self, frame: Image) -> int | None:
        if not self._motion.changed(thumbnail(frame)) and self._same > 2:
            return None
        step = -(-max(frame.shape) // 800)
        dice = read_dice(thumbnail(frame, (frame.shape[1] // step, frame.shape[0] // step), step))
        value = dice[0].value if len(dice) == 1 else None
        self._same, self._last = self._same + 1 if value == self._last else 1, value
        if not self._started:
            self._started, self._counted = True, value
        if self._same < 2 or value == self._counted or (value is None and dice):
            return None
        self._counted = value
        return value


def dice_near(frame: Image, plan: Plan, centre: Array, reach: float) -> list[tuple[int | None, Array]]:
    """Each die's value, and where it seems to lie on the table."""
    calibration = plan.calibration
    *square, middle, beside, foot = calibration.project(
        np.r_[centre + SQUARE * reach, [centre, centre + (1, 0), plan.foot]]
    )
    corner, (right, bottom) = (
        np.maximum(edge, 0).astype(int) for edge in (np.min(square, 0), np.max(square, 0))
    )
    per_mm, (x, y) = _far(middle, beside), foot - corner
    return [
        (die.value, calibration.unproject(corner + (die.x, die.y)))
        for die in read_dice(frame[corner[1] : bottom, corner[0] : right], DIE_MM * per_mm, (x, y))
        if SMALLEST_MM < die.side / per_mm < LARGEST_MM
    ]


def _is_nowhere(die: _Lying, frame: Image, plan: Plan) -> bool:
    """Shadows count as a hand, since a hand of the table's colour looks like one."""
    pixels = plan.changed[np.linalg.norm(plan.points - die.place, axis=-1) < PUSH_MM].sum()
    no_hand = pixels < (2.5 * DIE_MM * plan.per_mm) ** 2
    return bool(no_hand) and not dice_near(frame, plan, die.place, PUSH_MM)


def _far(one: Array, other: Array) -> float:
    return float(np.linalg.norm(one - other))
