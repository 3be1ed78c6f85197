"""What a mission adds to a state and to a view. The rulebook's game leaves it empty."""

from typing import NamedTuple

from companion.engine.outcome import Outcome


class Order(NamedTuple):
    """An object that the chief has asked for: one line of the chief's list."""

    number: int
    cards: tuple[str, ...]
    """Any one of them fills it. A view has none for an order that the blackout hides."""
    turn: int
    """The turn at whose start it was called."""
    seen: bool = True
    """False where nobody had turned its card when it was called."""
    riddle: str = ""
    sandman: int = 0
    """For how many more turns the sandman waits for it, this one included."""
    heavy: bool = False
    prize: bool = False
    tried: bool = False
    """True once a thief has found it too heavy."""
    cell: str | None = None
    """Only in a view: where it lies, once it was tried or the sun is up."""


class Night(NamedTuple):
    """The state of a mission. Each mission is one night, and is lost at dawn."""

    length: int = 0
    """In turns."""
    spent: int = 0
    orders: tuple[Order, ...] = ()
    called: int = 0
    """How many orders there have been."""
    calls: int = 0
    """How many more the chief may call before the roll."""
    last_route: tuple[str, ...] = ()
    sack: tuple[str, ...] = ()
    torch: int = 0
    """The turn in which the torch was last lit."""
    watchman: str | None = None
    noise: str | None = None
    """The cell that the watchman is walking to."""
    spotted: bool = False
    """True once he has seen the mover in this turn."""
    dog: str | None = None
    hunted: int | None = None
    """The seat that the dog is after."""
    outcome: Outcome | None = None
