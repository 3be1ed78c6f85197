"""What the table sees of a mission, beyond all that `thieves/view.py` lists.

The app draws the answers to `first`, and to `order`: `Event("order", card)`. In a blackout, `TORCH` is one
more answer to `roll` and `route`.

| news | seat | details |
| --- | --- | --- |
| `ordered` | | `order` (its number), and `card` or `riddle` |
| `stole` | the mover | also `other`, who helped to lift it |
| `too-heavy` | the mover | `card`, `cell` |
| `sandman`, `torch`, `one-to-go`, `won`, `police-noise`, `creak` | the mover | |
| `spotted`, `watchman-near` | that thief | |
| `watchman-walks`, `watchman-stops`, `sandman-gone`, `dawn` | | |
| `dog-scent`, `dog-runs`, `dog-near`, `dog-barks` | the thief that it is after | |
| `missed` | | `card`, `cell`: at dawn, the nearest object of the list |
"""

from companion.engine.events import Event
from companion.engine.outcome import Outcome
from companion.games.missions import Countdown, Progress
from companion.games.thieves.rules.view import View

ORDER = "order"
TORCH = Event("torch")


class NightView(View):
    __slots__ = ()

    @property
    def outcome(self) -> Outcome | None:
        return self.night.outcome

    @property
    def clock(self) -> Countdown:
        """The turn that is being played is one of those left."""
        return Countdown(self.night.length - self.night.spent, self.night.length)

    @property
    def progress(self) -> Progress:
        """Only the winning theft takes the last place in the sack, which a prize may be waiting for."""
        won = self.outcome is not None and self.outcome.won
        return Progress(self.goal if won else min(len(self.night.sack), self.goal - 1), self.goal)
