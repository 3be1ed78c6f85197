"""One game in progress: its events, its states, and undo."""

from collections.abc import Callable, Collection, Iterator
from random import Random
from typing import Any, NamedTuple

from companion.engine.chance import Chance, draw
from companion.engine.errors import BadInput, Refused
from companion.engine.events import JOIN, LOOK, LOT, Event, Player, Question
from companion.engine.rules import Rules, Setup, Undo, View


class Entry(NamedTuple):
    """An event, and where it came from: `tap`, `button`, `camera`, `bot`, or `app` if nobody was involved."""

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
    """Who plays from now on, and how. New seats are for late-comers. An undo does not reverse it."""

    players: tuple[Player, ...]


LogLine = Entry | TakeBack | Redo | ChangeSeats


class _Played(NamedTuple):
    entry: Entry
    players: tuple[Player, ...]
    after: object


class Match:
    """Holds the game's state, and hands out only views of it.

    Each line of the log is passed to `record` before it takes effect. A session sets `record` to the
    journal's `append`, which is how a game is saved.
    """

    def __init__(self, rules: Rules[Any], seed: int, record: Callable[[LogLine], None] | None = None) -> None:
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
        self._drawn: dict[Chance, Event] = {}
        """The result of each roll and draw that the app has made. It stays the same after an undo."""
        self._undone_draws: set[Chance] = set()
        """The app's rolls and draws for a player that were undone, and have not been made again."""
        self._undone_events: list[tuple[int, str]] = []
        """The index, and the deck or the kind, of every other undone event, until play gets that far again.
        """

    @classmethod
    def of(cls, rules: Callable[[Setup], Rules[Any]], setup: Setup, seed: int) -> "Match":
        """Makes a match from a setup. Only a match made this way can change its seats."""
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
        return self._chance() in self._drawn

    def random_for_bot(self, seat: int) -> Random:
        """A bot's own chance. It follows from the seed, so that the same game has the same bots."""
        return Random(f"{self._seed}/bot/{seat}/{len(self)}")

    def view(self, seat: int | None = None) -> View:
        return self._rules.view(self._states[-1], seat)

    def view_after(self, events: int, seat: int | None = None) -> View:
        return self._rules.view(self._states[events], seat)

    def views(self, seat: int | None = None) -> Iterator[View]:
        """The view at the start and after each event. Undone events are left out."""
        return (self._rules.view(state, seat) for state in self._states)

    def kinds(self) -> list[tuple[str, str]]:
        """The kind and the origin (`Entry.by`) of each event. Values are left out, as they can be secret."""
        return [(entry.event.kind, entry.by) for entry in self._entries]

    def who_played(self) -> dict[int, Player]:
        """The players by seat, with those who have left but without late-comers who never joined."""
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
        outcome = self._drawn_event()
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

    def source_at(self, index: int) -> str | None:
        """`die` or a deck's name, if the event at this index was a roll or a draw."""
        chance = self._rules.chance(self._states[index])
        return (
            chance.source if chance and chance.outcomes[0].kind == self._entries[index].event.kind else None
        )

    def gives_foresight(self, events: int, turned: Collection[str], deck: str) -> bool:
        """Whether an undo would let a person choose again, knowing a later roll or card.

        Real cards are the events of the kinds `turned`, and the draws from `deck`. A real die is rolled anew.
        """
        real_cards = {*turned, deck}
        known = bool(self._undone_draws) or any(what in real_cards for _index, what in self._undone_events)
        for index in reversed(range(len(self) - events, len(self))):
            (event, by, drawn), source = self._entries[index], self.source_at(index)
            question = self._rules.question(self._states[index])
            if (source or event.kind) in real_cards or (drawn and self._is_for_a_seat(index)):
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
            if entry.drawn and entry.event != self._drawn_event():
                return  # the app drew it for another player, or from another deck
            try:
                self.take(entry)
            except Refused:
                return

    def take(self, line: LogLine) -> None:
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
        if (drawn or self._undone_draws) and (chance := self._chance()):
            if drawn:
                self._drawn[chance] = event
            if event.kind == chance.outcomes[0].kind:
                self._undone_draws.discard(chance)
        self._undone_events = [(index, kind) for index, kind in self._undone_events if index > len(self)]
        self._states.append(played.after)
        self._entries.append(played.entry)
        self._seated.append(played.players)

    def _take_back(self, line: TakeBack) -> None:
        if self.undo_guard(line.events) is Undo.NEVER:
            raise Refused("no-undo")
        self._record(line)
        first = len(self) - line.events
        for index in range(first, len(self)):
            if not self._entries[index].drawn:
                self._undone_events.append((index, self.source_at(index) or self._entries[index].event.kind))
            elif self._is_for_a_seat(index) and (undone := self._rules.chance(self._states[index])):
                self._undone_draws.add(undone)
        self._undone.append(
            [*map(_Played, self._entries[first:], self._seated[first:], self._states[first + 1 :])]
        )
        del self._states[first + 1 :], self._entries[first:], self._seated[first:]

    def _change_seats(self, line: ChangeSeats) -> None:
        """Replays the game with the new seats. Each event is replayed by the rules that it was played by."""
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
        if chance and event.kind == chance.outcomes[0].kind and self._drawn.get(chance, event) != event:
            raise Refused("same-again")
        return after

    def _is_for_a_seat(self, index: int) -> bool:
        question = self._rules.question(self._states[index])
        return question is not None and question.seat is not None

    def _drawn_event(self) -> Event | None:
        """What the app's own die or deck gives now."""
        chance = self._chance()
        return None if chance is None else self._drawn.get(chance) or draw(self._seed, chance)

    def _chance(self) -> Chance | None:
        return self._rules.chance(self._states[-1])

    def _record(self, line: LogLine) -> None:
        if self.record:
            self.record(line)
