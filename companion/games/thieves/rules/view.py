"""What everyone at the table may see of a thieves game, and the words that it is told in.

Questions, and the events that answer them:

| question | answers |
| --- | --- |
| `first` | `Event("first", seat)`. Chance source `lot`. |
| `target` | `Event("target", card)`: the asked seat draws. Chance source `targets`. |
| `roll` | `Event("roll", face)`. |
| `route` | `Event("route", cells)`: what is left of each legal route. Any beginning of one is legal too. |
| `card` | `Event("card", card)`, for the card on `Question.cell`. See also `MOVED` and `EMPTY`. |
| `pass` | `Event("pass", card)`: the target that the asked seat hands to the left. |
| `swap` | `Event("swap", card)`: the target that the mover puts under the pile. |
| `end` | `END`. `Question.cell` is where the pawn now stands, if that is certain. |

The overhead camera goes by the cards, so it answers `route` with `Event("reach", cell)`, the cell
of the next card, and with `STOP`. `Event("reach", cells)` gives the next few in no known order. Where
several routes fit, all are kept, and later cards settle it.

News, with its details:

| kind | seat | details |
| --- | --- | --- |
| `starts` | who plays first | |
| `drew` | who has a new target | `card` |
| `turn` | whose turn begins | |
| `rolled` | the mover | `die` |
| `turned`, `stole` | the mover | `card`, `cell` (None with no map). `turned` comes first, with `step`. |
| `police-pass`, `police-swap`, `police-asleep`, `police-gone` | the mover | follow a `turned` |
| `passed` | the giver | `card`, `other` (the receiver) |
| `returned` | who put a target under the pile | `card` |
| `shifted` | | `cell`, `to` |
| `empty`, `moved` | the mover | |
| `left`, `won` | that player | |

Hints are the rungs of a ladder: `hint-seen` (`card`), `hint-part` (`card`, and `part`: the cells of a part
of town, with commas) and `hint-cell` (`card`, `cell`). Each has its `rung`, from 1.

Remarks are `off-route`, `too-many`, `skipped`, `face-up`, `not-yours`,
`take-it`, `put-back`, `show-it` and `not-yet`, each with its `cell`, and `keep-going`.

News names a card and its cell once, as it is turned. Showing it again after an undo would give it away.
"""

from typing import NamedTuple

from companion.engine.events import Event, Note, Question
from companion.games.thieves.rules.night import Night

TARGETS = "targets"
"""The chance source of the target pile."""
DOWN = "down"
"""The thing that a card lying face down is."""
MOVED = Event("moved")
"""The cards got moved: the app forgets where they lay. It is the way on after one of `CONFLICTS`."""
CONFLICTS = ("other-card", "two-places", "too-many-police")
"""The refusals of a card that disagrees with what was seen before."""
EMPTY = Event("empty")
"""No card lies here. Offered with no map, and on a board with more cells than cards."""
STOP = Event("stop")
"""No more card lies on the route."""

SHIFT = "shift"
"""`Event(SHIFT, (cell, bare_cell))`, at a `roll` or an `end`: a card was put back on another cell."""
PAWN = "pawn"
"""`Event(PAWN, cell)`, at an `end`: which of its `places` the mover's pawn stands on."""

Cells = tuple[str, ...]


class View(NamedTuple):
    question: Question | None
    mover: int | None
    turns: int
    die: int | None
    playing: tuple[int, ...]
    news: tuple[Note, ...]
    hints: tuple[Note, ...]
    winner: int | None
    targets: tuple[tuple[str | None, ...], ...]
    """Each seat's three targets, stolen ones included. None is a place that awaits a draw."""
    stolen: tuple[tuple[str, ...], ...]
    goal: int
    """How many thefts win."""
    pawns: tuple[str | None, ...]
    """Each seat's cell. None with no map, and for a player who has left."""
    places: tuple[Cells, ...]
    """Every cell on which each pawn can be: more than one where the camera could not tell."""
    emptied: Cells
    origin: str | None
    """The cell that this turn's route begins on, from the roll on."""
    route: Cells
    """The cells chosen so far in this turn, without `origin`."""
    to_turn: Cells
    """The cells of `route` whose cards are still to be turned, in order."""
    ahead: tuple[Cells, ...]
    """Each way in which `route` can go on. An empty one ends where it is."""
    step: int
    """The number of the step on which this turn's latest card was turned. 0 before the first."""
    steps_left: int
    spare: int
    """How many cells never held a card and have not been found yet."""
    night: Night
