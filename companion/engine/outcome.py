"""How a game ended."""

from enum import StrEnum
from typing import NamedTuple

from companion.engine.rules import View


class Ending(StrEnum):
    WON_ALONE = "won-alone"
    WON_TOGETHER = "won-together"
    LOST = "lost"
    """The whole table lost to the app."""
    GIVEN_UP = "given-up"
    """It was stopped before the rules ended it."""


class Outcome(NamedTuple):
    ending: Ending
    winners: tuple[int, ...] = ()
    """Their seats."""
    close: bool = False
    """True for a mission that was won in the last fifth of its clock, or lost one step from winning."""

    @property
    def won(self) -> bool:
        return self.ending in (Ending.WON_ALONE, Ending.WON_TOGETHER)

    @property
    def winner(self) -> int | None:
        """The seat that won alone."""
        return self.winners[0] if self.ending is Ending.WON_ALONE else None


def outcome_of(view: View) -> Outcome | None:
    """None while the game goes on. A view has either an `outcome`, or the seat of a lone `winner`."""
    outcome: Outcome | None = getattr(view, "outcome", None)
    winner: int | None = getattr(view, "winner", None)
    return outcome or (None if winner is None else Outcome(Ending.WON_ALONE, (winner,)))
