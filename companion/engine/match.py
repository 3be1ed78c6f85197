"""One game in progress: its events, its states, and undo."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from companion.engine.chance import Chance, draw
from companion.engine.errors import BadInput, Refused
from companion.engine.events import JOIN, LOOK, LOT, Event, Player, Question
from companion.engine.rules import Rules, Setup, Undo, View


class Entry(NamedTuple):
    """An event and where it came from: `tap`, `button`, `camera`, `bot`, or `app` for one it made alone."""

    event: Event
    by: str = "tap"
    drawn: bool = False
    """True where the app's own die or deck gave the value."""


class TakeBack(NamedTuple):
    """Undo the last `events` events."""

    events: int


class Redo(NamedTuple):
    """Play again the `events` events that the last undo took back."""

    events: int


class ChangeSeats(NamedTuple):
    """Who plays from now on, and how. Any new seat is a late-comer's. An undo leaves it standing."""

    players: tuple[Player, ...]


Line = Entry | TakeBack | Redo | ChangeSeats


class _Played(NamedTuple):
    entry: Entry
    players: tuple[Player, ...]
    after: object


class Match:
    """Holds the state, and hands out only views of it.

    `record` gets each line before the line takes effect.
    """

    def __init__(self, rules: Rules[Any], seed: int, record: Callable[[Line], None] | None = None) -> None:
        self.record = record
        self._rules = rules
        self._seed = seed
        self._states = [rules.start()]
        self._entries: list[Entry] = []
        self.players: tuple[Player, ...] = ()
        self._seated: list[tuple[Player, ...]] = []
        """The players at the time of each entry."""
        self._rules_for: Callable[[tuple[Player, ...]], Rules[Any]] = lambda _players: rules
        self._undone: list[list[_Played]] = []
        """What each undo took back, the latest last, until anything else happens."""
        self._shown: dict[Chance, Event] = {}
        self._ahead: set[Chance] = set()
        """What the app has drawn for a player, and has yet to draw again since an undo."""
        self._unturned: list[tuple[int, str]] = []
        """The place, and the deck or the kind, of each other event that was undone, until play passes it."""

    @classmethod
    def of(cls, rules: Callable[[Setup], Rules[Any]], setup: Setup, seed: int) -> "Match":
        """A match that knows its players, and so can change them."""
        match = cls(rules(setup), seed)
        match.players = setup.players
        match._rules_for = lambda players: rules(setup._replace(players=players))
        return match

    def __len__(self) -> int:
        return len(self._entries)

    def __bool__(self) -> bool:
        return True

    @property
    def question(self) -> Question | None:
        return self._rules.question(self._states[-1])

    @property
    def chance_source(self) -> str | None:
        """`die` or a deck's name while the question is one of chance."""
        chance = self._chance()
        return chance.source if chance else None

    @property
    def already_drawn(self) -> bool:
        """True where an undo came back to a roll or a draw that the app has shown."""
        return self._chance() in self._shown

    def view(self, seat: int | None = None) -> View:
        return self._rules.view(self._states[-1], seat)

    def view_after(self, events: int, seat: int | None = None) -> View:
        return self._rules.view(self._states[events], seat)

    def views(self, seat: int | None = None) -> Iterator[View]:
        """The view at the start and after each event that stands."""
        return (self._rules.view(state, seat) for state in self._states)

    def kinds(self) -> list[tuple[str, str]]:
        """The kind and the origin of each event that stands. Values can be secret."""
        return [(entry.event.kind, entry.by) for entry in self._entries]

    def who_played(self) -> dict[int, Player]:
        """By seat. A late-comer who has not joined is left out, and one who has left is not."""
        joined = {entry.event.value for entry in self._entries if entry.event.kind == JOIN}
        return {seat: player for seat, player in enumerate(self.players) if not player.late or seat in joined}

    def play(self, event: Event, by: str = "tap") -> None:
        """Raises `Refused`, and changes nothing, if the event is illegal."""
        self.take(Entry(event, by))

    def allows(self, event: Event) -> bool:
        try:
            self._after(self._states[-1], event)
        except Refused:
            return False
        return True

    def draw(self, by: str = "app") -> None:
        """Answer the question with the app's own die or deck."""
        outcome = self._outcome()
        if outcome is None:
            raise Refused("not-now")
        self.take(Entry(outcome, by, drawn=True))

    def undo_guard(self, events: int) -> Undo:
        if not 0 < events <= len(self):
            return Undo.NEVER
        guards = {
            self._rules.undo_guard(before, entry.event, entry.drawn)
            for before, entry in zip(self._states[-events - 1 : -1], self._entries[-events:], strict=True)
        }
        return next((guard for guard in (Undo.NEVER, Undo.ASK) if guard in guards), Undo.FREE)

    def source_at(self, place: int) -> str | None:
        """`die` or a deck's name, where chance gave the event at this place."""
        chance = self._rules.chance(self._states[place])
        return (
            chance.source if chance and chance.outcomes[0].kind == self._entries[place].event.kind else None
        )

    def gives_foresight(self, events: int, turned: Collection[str], deck: str) -> bool:
        """Whether an undo would let a person choose again, knowing a later roll or card.

        Real cards are the events of the kinds `turned`, and the draws from `deck`. A real die is rolled anew.
        """
        real_cards = {*turned, deck}
        known = bool(self._ahead) or any(what in real_cards for _place, what in self._unturned)
        for place in reversed(range(len(self) - events, len(self))):
            (event, by, drawn), source = self._entries[place], self.source_at(place)
            question = self._rules.question(self._states[place])
            if (source or event.kind) in real_cards or (drawn and self._is_for_a_seat(place)):
                known = True
            chosen = source in (None, LOT) and by not in ("app", "bot") and not drawn
            shows = (source or event.kind) in real_cards or event.kind == LOOK.kind
            if known and chosen and not shows and question and len(question.answers) > 1:
                return True
        return False

    def undo(self, events: int = 1) -> None:
        self.take(TakeBack(events))

    @property
    def redoable(self) -> int:
        """How many events a redo would bring back. Any new event makes it 0."""
        return len(self._undone[-1]) if self._undone else 0

    def redo(self) -> None:
        self.take(Redo(self.redoable))

    def amend(self, index: int, event: Event) -> None:
        """Replace the event at `index`, and keep those after it for as long as they stay legal."""
        if self.undo_guard(len(self) - index) is Undo.NEVER:
            raise Refused("no-undo")
        self._after(self._states[index], event)
        later = self._entries[index + 1 :]
        self.undo(len(self) - index)
        self.play(event)
        for entry in later:
            if entry.drawn and entry.event != self._outcome():
                return  # the app drew it for another player, or from another deck
            try:
                self.take(entry)
            except Refused:
                return

    def take(self, line: Line) -> None:
        """Apply one line of the log."""
        match line:
            case ChangeSeats():
                self._change_seats(line)
            case TakeBack():
                self._take_back(line)
            case Redo(events):
                if not 0 < events == self.redoable:
                    raise Refused("no-redo")
                self._record(line)
                for played in self._undone.pop():
                    self._append(played)
            case Entry(event):
                after = self._after(self._states[-1], event)
                self._record(line)
                self._undone.clear()
                self._append(_Played(line, self.players, after))

    def _append(self, played: _Played) -> None:
        event, _by, drawn = played.entry
        if (drawn or self._ahead) and (chance := self._chance()):
            if drawn:
                self._shown[chance] = event
            if event.kind == chance.outcomes[0].kind:
                self._ahead.discard(chance)
        self._unturned = [(place, kind) for place, kind in self._unturned if place > len(self)]
        self._states.append(played.after)
        self._entries.append(played.entry)
        self._seated.append(played.players)

    def _take_back(self, line: TakeBack) -> None:
        if self.undo_guard(line.events) is Undo.NEVER:
            raise Refused("no-undo")
        self._record(line)
        first = len(self) - line.events
        for place in range(first, len(self)):
            if not self._entries[place].drawn:
                self._unturned.append((place, self.source_at(place) or self._entries[place].event.kind))
            elif self._is_for_a_seat(place) and (undone := self._rules.chance(self._states[place])):
                self._ahead.add(undone)
        self._undone.append(
            [*map(_Played, self._entries[first:], self._seated[first:], self._states[first + 1 :])]
        )
        del self._states[first + 1 :], self._entries[first:], self._seated[first:]

    def _change_seats(self, line: ChangeSeats) -> None:
        """The states are made anew, with room for late-comers. Each event keeps the rules of its time."""
        players, count = line.players, len(self.players)
        kept = [(one.token, one.late) for one in players[:count]] == [
            (one.token, one.late) for one in self.players
        ]
        distinct = len({one.token for one in players}) == len(players)
        if not (count and kept and distinct and all(one.late for one in players[count:])):
            raise Refused("no-such-seats")
        try:
            rules = {then: self._rules_for(then + players[len(then) :]) for then in {*self._seated, players}}
        except BadInput as error:
            raise Refused("no-such-seats") from error
        states = [rules[players].start()]
        for entry, then in zip(self._entries, self._seated, strict=True):
            states.append(rules[then].apply(states[-1], entry.event))
        self._record(line)
        self.players, self._rules, self._states = players, rules[players], states
        self._undone.clear()

    def _after(self, state: object, event: Event) -> object:
        after = self._rules.apply(state, event)
        chance = self._rules.chance(state)
        if chance and event.kind == chance.outcomes[0].kind and self._shown.get(chance, event) != event:
            raise Refused("same-again")
        return after

    def _is_for_a_seat(self, place: int) -> bool:
        question = self._rules.question(self._states[place])
        return question is not None and question.seat is not None

    def _outcome(self) -> Event | None:
        """What the app's own die or deck gives now."""
        chance = self._chance()
        return None if chance is None else self._shown.get(chance) or draw(self._seed, chance)

    def _chance(self) -> Chance | None:
        return self._rules.chance(self._states[-1])

    def _record(self, line: Line) -> None:
        if self.record:
            self.record(line)
