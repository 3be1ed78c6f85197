"""The small values that pass between the table and the rules."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

Value: TypeAlias = bool | int | str | tuple[str, ...] | None
Detail: TypeAlias = int | str | None


class Event(NamedTuple):
    """One thing that happened: a move, a choice, a roll or a card."""

    kind: str
    value: Value = None


class Question(NamedTuple):
    """What the rules are waiting for, from which seat, and every legal answer. Everyone may see it."""

    kind: str
    seat: int | None
    answers: tuple[Event, ...]
    cell: str | None = None
    """The cell that the question is about, if there is one."""


class Note(NamedTuple):
    """Something to tell the players, before it is put into words.

    It is news (what an event did), a refusal (why an event is illegal), a remark (what is out of place on the
    table) or a hint.
    """

    kind: str
    seat: int | None = None
    details: Mapping[str, Detail] = MappingProxyType({})


class Player(NamedTuple):
    """Who sits in a seat."""

    token: str
    name: str = ""
    help: str = "none"
    bot: str | None = None
    """The level of the bot that plays this seat."""
    late: bool = False
    """True for a player who is not in the game until `Event(JOIN, seat)`."""
    child: str = ""
    """The stable id of the family's child who plays here. Empty for a guest or a bot."""
    rules: tuple[str, ...] = ()
    """The rules that hold for this player alone, from the game's `own_rules`."""


TOKENS = ("red", "blue", "green", "yellow", "pink", "black")

ROLL = "roll"
"""The kind of every die question and of its event, in every game. The Roll button answers it."""
LOT = "lot"
"""The chance source of a pick that the players may make themselves, such as who starts."""
LOOK = Event("look")
"""A player sees a secret. It is in the log before the secret is on the screen."""
END = Event("end")
"""What the End turn button sends. A question of the same kind awaits it."""
LEAVE = "leave"
"""`Event(LEAVE, seat)` takes a player out. It is legal at any question while two others stay."""
JOIN = "join"
"""`Event(JOIN, seat)` brings in a late-comer. It is legal at the end of a turn."""
STAND_IN = "stand-in"
"""The level of a bot that plays for a child who is away. The rules still treat the seat as the child's."""
DIE = tuple(Event(ROLL, face) for face in range(1, 7))
