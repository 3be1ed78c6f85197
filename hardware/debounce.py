"""From the edges on one pin to presses. gpiozero's `bounce_time` can swallow a release, so it stays off."""

import math
from collections import deque

PRESS = 0.008
"""Seconds of unbroken contact that make a press. Anything shorter is bounce or interference."""
RELEASE = 0.03
REPEAT = 0.3
"""A press this soon after the last is the same press, doubled."""
STUCK = 10.0
CALM = 2.0
_SLOT = 0.05
_SLOTS_IN_CHATTER = 28  # slots with an edge in them, within CALM: more than a hand can make


class Debouncer:
    """Keeps no clock and no thread: it is told the time, and says when it next needs to be."""

    def __init__(self, down: bool, now: float, excused: bool = False) -> None:
        """A button that is down from the start is stuck, unless `excused`: a finger is known to be on it."""
        self._level = self._steady = down
        self._since = now
        self._pressed_at = now if down else -math.inf
        self._noisy_slots: deque[int] = deque(maxlen=_SLOTS_IN_CHATTER)
        self._stuck = down and not excused
        self._chattering = False

    @property
    def fault(self) -> str | None:
        return "chattering" if self._chattering else "stuck" if self._stuck else None

    @property
    def deadline(self) -> float:
        """When `advance` could next change something."""
        return min(self._settles_at, self._sticks_at, self._since + CALM if self._chattering else math.inf)

    @property
    def _settles_at(self) -> float:
        return math.inf if self._level == self._steady else self._since + (PRESS if self._level else RELEASE)

    @property
    def _sticks_at(self) -> float:
        return self._pressed_at + STUCK if self._steady and not self._stuck else math.inf

    def edge(self, down: bool, now: float) -> float | None:
        """Note a change of level. Returns what `advance` does, so a late timer loses no press."""
        now = max(now, self._since)
        pressed = self.advance(now)
        if down != self._level:
            self._level, self._since = down, now
            slot, slots = math.floor(now / _SLOT), self._noisy_slots
            if not slots or slot != slots[-1]:
                slots.append(slot)
                self._chattering |= len(slots) == _SLOTS_IN_CHATTER and (slot - slots[0]) * _SLOT <= CALM
        return pressed

    def advance(self, now: float) -> float | None:
        """The moment at which a new press began, if one has become certain."""
        pressed = None
        if now >= self._settles_at:
            self._steady, self._stuck = self._level, False
            if self._steady:
                if not self._chattering and self._since - self._pressed_at >= REPEAT:
                    pressed = self._since
                self._pressed_at = self._since
        self._stuck |= now >= self._sticks_at
        if now >= self._since + CALM:
            self._chattering = False
        return pressed
