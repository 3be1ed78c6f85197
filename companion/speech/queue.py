"""Which line is spoken next, and which gives way. It is told the time, and plays nothing itself."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from companion.speech.spoken import Rank, Spoken

BREATH = 0.15
"""Seconds between two lines."""
MAX_WAIT = 30.0
"""Seconds. Only a game that plays itself with no pauses leaves the voice so far behind."""


@dataclass(eq=False)
class Queued:
    line: Spoken
    language: str
    added_at: float
    not_before: float
    ends_at: float = math.inf
    """Known once the line has begun."""


class LineQueue:
    """Whoever plays `current` stops as soon as it is no longer `current`."""

    def __init__(self) -> None:
        self.current: Queued | None = None
        self._waiting: list[Queued] = []
        self._held_until = self._last_added_at = -math.inf

    def add(self, lines: Iterable[Spoken], language: str, now: float) -> None:
        """The table has moved on, so these replace all that is not important.

        Chatter replaces nothing, and does not wait behind earlier lines.
        """
        lines = list(lines)
        if lines and all(line.rank is Rank.CHATTER for line in lines) and self.unfinished(now):
            return
        self._remove(lambda line: line.rank < Rank.IMPORTANT)
        if ahead := self.unfinished(now):
            lines = [line for line in lines if _is_worth_the_wait(line, ahead)]
        self._waiting += [Queued(line, language, now, self._held_until) for line in lines]
        self._last_added_at = now

    def withdraw(self, lines: Iterable[str]) -> None:
        """These very lines, and not others with the same words, are no longer true."""
        unwanted = set(map(id, lines))
        self._remove(lambda line: id(line) in unwanted)

    def clear(self) -> None:
        self._remove(lambda _line: True)
        self._held_until = -math.inf

    def hold(self, until: float) -> None:
        """Lines that are added next do not begin before then. Those that wait can only come sooner."""
        self._held_until = until
        for queued in self._waiting:
            queued.not_before = min(queued.not_before, until)

    def take(self, now: float) -> Queued | None:
        """The line to begin now, if there is one. The player then says how long it is, by `begin`."""
        if now < self.next_at:
            return None
        oldest = min(now - MAX_WAIT, self._last_added_at)
        self._waiting = [queued for queued in self._waiting if queued.added_at >= oldest]
        self.current = self._waiting.pop(0) if self._waiting else None
        return self.current

    def begin(self, queued: Queued, seconds: float, now: float) -> None:
        queued.ends_at = now + seconds + BREATH if seconds else now

    @property
    def next_at(self) -> float:
        """When `take` next has work to do, unless more is added."""
        if self._waiting:
            return max(self._waiting[0].not_before, self.current.ends_at if self.current else -math.inf)
        return self.current.ends_at if self.current else math.inf

    def is_busy(self, now: float) -> bool:
        return bool(self.unfinished(now)) or now < self._held_until

    def unfinished(self, now: float) -> list[Spoken]:
        sounding = [self.current] if self.current and now < self.current.ends_at else []
        return [queued.line for queued in (*sounding, *self._waiting)]

    def _remove(self, is_unwanted: Callable[[Spoken], bool]) -> None:
        self._waiting = [queued for queued in self._waiting if not is_unwanted(queued.line)]
        if self.current and is_unwanted(self.current.line):
            self.current = None


def _is_worth_the_wait(line: Spoken, ahead: list[Spoken]) -> bool:
    """A line that is asked for again while it is still to come is said once."""
    return line.rank is Rank.IMPORTANT or (line.rank is Rank.ORDINARY and line not in ahead)
