"""The protocols that a game's rules and views implement. Rules are pure and states are immutable."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple, Protocol, TypeVar

from companion.engine.chance import Chance
from companion.engine.edition import Edition
from companion.engine.events import Event, Note, Player, Question

State = TypeVar("State")


class Setup(NamedTuple):
    """All that is settled, and public, before the first event."""

    edition: Edition
    players: tuple[Player, ...]
    options: Mapping[str, bool]
    """House rules by id. One that is missing is off."""
    mission: int = 0
    """The number of the mission that the table plays together, or 0 for the rulebook's game."""


class Undo(Enum):
    FREE = "free"
    ASK = "ask"
    """The parent must allow it, because somebody has seen a secret or what comes next."""
    NEVER = "never"
    """Taking it back would let a player choose after seeing the app's roll."""


class View(Protocol):
    """What a viewer may see. Each game adds its own fields, built up from what is public.

    It also says how the game ended, in one of the two ways that `outcome_of` reads.
    """

    @property
    def question(self) -> Question | None:
        """None once the game is over."""

    @property
    def mover(self) -> int | None:
        """Whose turn it is. None before the first turn."""

    @property
    def turns(self) -> int:
        """How many turns have begun."""

    @property
    def die(self) -> int | None:
        """The latest roll of this turn."""

    @property
    def playing(self) -> tuple[int, ...]:
        """The seats that have not left."""

    @property
    def news(self) -> tuple[Note, ...]:
        """What the latest event did."""

    @property
    def hints(self) -> tuple[Note, ...]:
        """The help that the asked player has switched on."""


class Rules(Protocol[State]):
    def start(self) -> State: ...

    def question(self, state: State) -> Question | None: ...

    def chance(self, state: State) -> Chance | None:
        """What the app would draw from, if the question is a roll or a draw."""

    def apply(self, state: State, event: Event) -> State:
        """The state after the event. Raises `Refused`, and nothing else, for any illegal event."""

    def view(self, state: State, seat: int | None = None) -> View:
        """The view of a seat, or of the whole table for None."""

    def undo_guard(self, before: State, event: Event, by_app: bool) -> Undo:
        """Whether `event`, played in the state `before`, can be taken back."""
