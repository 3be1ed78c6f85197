"""Which of several things, each laid over the same patch, it shows."""

from functools import cache
from typing import NamedTuple

from companion.vision.board import limits
from companion.vision.board.align import Placed
from companion.vision.board.likeness import compare, evenly_lit, prefers
from hardware.frames import Image


class Trial(NamedTuple):
    thing: str
    placed: Placed
    fitted: Image
    wrong: float
    """The share of the thing that does not look as it should."""


def _beats(best: Trial, rival: Trial, noise: float) -> bool:
    # Light that varies can wipe out a mark that is not there, but that shows as a part that is wrong.
    if best.wrong > rival.wrong + limits.WRONG_BEHIND:
        return False
    same_shape = best.placed.score < rival.placed.score + limits.SAME_SHAPE
    if same_shape and best.placed.tint > limits.TINT_BEHIND * rival.placed.tint:
        return False
    seen, drawn, zone = best.placed.seen, best.placed.drawn, best.placed.zone
    other = rival.placed.as_seen_by(best.placed)
    fitted = compare(seen, other, zone, noise).fitted
    if prefers(seen, best.fitted, fitted, zone, limits.CLEARLY):
        return True
    # Enough glare would make a red car pink, but it would light the street round the car too.
    evenly = prefers(seen, evenly_lit(seen, drawn), evenly_lit(seen, other), zone, limits.CLEARLY)
    wiped = rival.wrong > best.wrong + limits.WRONG_BEHIND
    return evenly and (wiped or prefers(seen, best.fitted, fitted, zone, limits.BARELY))


def winner_of(trials: list[Trial], noise: float) -> Trial | None:
    """The one that beats each of the others, and is beaten by none."""
    wins = cache(lambda one, other: _beats(trials[one], trials[other], noise))

    def ahead(one: int, other: int) -> bool:
        if wins(one, other) != wins(other, one):
            return wins(one, other)
        # Among touching tiles no edge shows, and a square is a diamond turned. Only one would have room.
        first, second = trials[one].placed, trials[other].placed
        return wins(one, other) and first.skew < limits.SQUARE_ON and second.skew > limits.ASKEW

    places = range(len(trials))
    return next(
        (trials[one] for one in places if all(ahead(one, other) for other in places if other != one)), None
    )
