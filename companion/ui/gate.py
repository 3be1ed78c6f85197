"""The parent's gate: their own code or, until they choose one, a number in words to be typed in figures.

Each number has a zero that its words do not say, which children who can read still get wrong. A guess is
right once in 10,000 tries, the number changes with each, and wrong tries make the next one wait.
"""

import time
from collections.abc import Callable
from random import Random

from companion.words import N_, _

FREE_TRIES = 3
FIRST_WAIT, LONGEST_WAIT = 5.0, 60.0
FORGIVEN_AFTER = 600.0
"""Seconds without a wrong try, after which the earlier ones no longer count."""
LEFT_AFTER = 60.0
"""After this many seconds without a touch, the parent may have left, and the gate asks again."""

# Only numbers whose words follow one pattern, in France, Belgium and Switzerland alike.
_UNITS = dict(
    enumerate(
        (N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"), N_("nine")), 2
    )
)
_TENS = dict(enumerate((N_("twenty"), N_("thirty"), N_("forty"), N_("fifty"), N_("sixty")), 2))
NUMBERS = tuple(
    1000 * thousands + middle + units
    for thousands in _UNITS
    for middle in (*(10 * tens for tens in _TENS), *(100 * hundreds for hundreds in _UNITS))
    for units in _UNITS
)


def in_words(number: int) -> str:
    thousands, hundreds, tens, units = map(int, str(number))
    if hundreds:
        pattern, middle = _("{thousands} thousand {middle} hundred and {units}"), _UNITS[hundreds]
    else:
        pattern, middle = _("{thousands} thousand and {middle}-{units}"), _TENS[tens]
    return pattern.format(thousands=_(_UNITS[thousands]), middle=_(middle), units=_(_UNITS[units]))


def is_easy_to_guess(code: str) -> bool:
    """What a child tries first: one key, a run of figures, or the keypad's middle column."""
    return len(set(code)) == 1 or any(code in run or code in run[::-1] for run in ("01234567890", "2580"))


class Gate:
    def __init__(self, clock: Callable[[], float] = time.monotonic, random: Random | None = None) -> None:
        self.clock, self.random = clock, random or Random()
        self.number = self.random.choice(NUMBERS)
        self.key_name = self._new_key_name()
        """A folder of this name, on a stick, stands in for a forgotten code. It works once."""
        self._touched_at: float | None = None
        self._misses, self._missed_at = 0, clock()

    @property
    def is_open(self) -> bool:
        return self._touched_at is not None and self.clock() - self._touched_at < LEFT_AFTER

    @property
    def wait(self) -> float:
        """Seconds until the next try counts."""
        if self._misses < FREE_TRIES:
            return 0
        pause: float = min(FIRST_WAIT * 2 ** min(self._misses - FREE_TRIES, 16), LONGEST_WAIT)
        return max(0, self._missed_at + pause - self.clock())

    def answer(self, typed: str, code: str = "") -> bool:
        if self.wait:
            return False
        now, right = self.clock(), typed == (code or str(self.number))
        self.number = self.random.choice(NUMBERS)
        if right:
            self._touched_at, self._misses = now, 0
        else:
            self._misses = self._misses + 1 if now - self._missed_at < FORGIVEN_AFTER else 1
            self._missed_at = now
        return right

    def use_key(self) -> None:
        self._touched_at, self._misses, self.key_name = self.clock(), 0, self._new_key_name()

    def keep_open(self) -> None:
        if self.is_open:
            self._touched_at = self.clock()

    def close(self) -> None:
        self._touched_at = None

    def _new_key_name(self) -> str:
        return f"parent-{self.random.randrange(1000, 10000)}"
