"""The one place where taps, presses and sightings become events."""

import math
import time
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from companion.engine.errors import Refused
from companion.engine.events import END, LOOK, LOT, ROLL, Event, Note, Question
from companion.engine.match import Match
from companion.engine.rules import Setup, Undo, View
from companion.games.spec import Bot, Game, Reaction

DOUBLE_PRESS = 0.7
"""Seconds within which the same button, pressed again, is the same wish."""
CARD = "card"
"""The kind of a question about a card that lies on the board."""


class Told(NamedTuple):
    """News, and the place in the log of the event that made it."""

    event: int
    note: Note


class Referee:
    """A game in progress. Every method runs on one thread, and `on_change` follows each change."""

    def __init__(self, game: Game, setup: Setup, match: Match) -> None:
        self.game, self.setup = game, setup
        self.real_die = self.real_deck = False
        self.paused = False
        """True while another screen covers the game. The camera then plays nothing."""
        self.double_press = DOUBLE_PRESS
        self.clock: Callable[[], float] = time.monotonic
        self.on_change: Callable[[], None] = lambda: None
        self.view: View = match.view()
        self.told: list[Told] = []
        """This turn's news. An undo or a restart empties it, or it would show hidden cards again."""
        self.refusal: Note | None = None
        self.refused: Event | None = None
        self.remarks: tuple[Note, ...] = ()
        self.needs_tap = False
        """True where the overhead camera cannot settle the question."""
        self.cells: Mapping[str, str | None] | None = None
        """What the overhead camera sees, while it sees the board."""
        self._match = match
        self._changes = 0
        self._follower = game.follower(setup) if game.follower and setup.edition.board else None
        self._board_before_undo: Mapping[str, str | None] | None = None
        self._last_press = ("", 0.0)
        self._surprised_at = -math.inf
        """When an offer, such as an arrest, or a card of the app's last came up with no touch."""
        self._bot_is_done = self._ended_early = False
        self._bots = self._seat_bots()

    def __len__(self) -> int:
        return len(self._match)

    @property
    def question(self) -> Question | None:
        """What the people at the table are asked."""
        question = self.view.question
        return (
            question._replace(kind=END.kind, answers=(END,)) if question and self._bot_is_done else question
        )

    @property
    def moment(self) -> object:
        """Differs after each event, undo and correction, and whenever the question does."""
        return self._changes, self.question

    @property
    def wants_card(self) -> bool:
        """True while the answer is the face of a real card."""
        question = self.question
        return bool(question and (question.kind == CARD or self._match.chance_source == self.game.open_deck))

    @property
    def cell_to_turn(self) -> str | None:
        question = self.question
        return question.cell if question and question.kind == CARD else None

    @property
    def wants_cell(self) -> bool:
        """True while the answer is a cell of the map, or a route."""
        board, question = self.setup.edition.board, self.question
        if board is None or question is None or self.wants_card:
            return False
        value = question.answers[0].value
        return isinstance(value, tuple) or value in board.cells

    @property
    def wants_real_roll(self) -> bool:
        rolling = self._match.chance_source == "die" and not self._match.already_drawn
        return self.real_die and rolling and not self.bot_is_due

    @property
    def bot_is_due(self) -> bool:
        question = self.question
        if not question or question.seat not in self._bots or self._match.chance_source == LOT:
            return False
        return not self.wants_card and question.answers != (END,)

    @property
    def has_just_surprised(self) -> bool:
        return self.clock() - self._surprised_at < 2 * self.double_press

    @property
    def following(self) -> bool:
        return self.cells is not None and self._follower is not None

    def lit(self) -> set[str]:
        """The buttons that would do something now."""
        question = self.question
        if question is None or self.bot_is_due:
            return set()
        if self._match.chance_source in ("die", LOT):
            return set() if self.wants_real_roll else {"roll"}
        moving = self.following and not self.needs_tap and self.wants_cell
        return {"end"} if END in question.answers or moving else set()

    def secret_view(self, seat: int) -> View:
        """For a screen that has logged the look, while that player's finger is down."""
        return self._match.view(seat)

    def view_after(self, events: int, seat: int) -> View:
        return self._match.view_after(events, seat)

    def history(self) -> list[View]:
        return list(self._match.views())

    def kinds(self) -> list[tuple[str, str]]:
        """The kind and the origin of each event that stands."""
        return self._match.kinds()

    def count(self, origin: str) -> int:
        return sum(by == origin for _kind, by in self._match.kinds())

    def start(self) -> None:
        self._settle()

    def press(self, button: str) -> None:
        now = self.clock()
        if button == self._last_press[0] and now - self._last_press[1] < self.double_press:
            return
        if button not in self.lit():
            if self.question and not self.bot_is_due and self.refused is None:
                self.refusal = Note("not-now")
                self.on_change()
            return
        if button == END.kind and self.has_just_surprised:
            return  # the hand was already on its way when the offer or the call came
        self._last_press = (button, now)
        self.drop_refusal()
        if button == ROLL:
            self._attempt(None, "button")
        else:
            self._end_turn()
        self._settle()

    def drop_refusal(self) -> None:
        """It has been heard. Only a refused card stays, since it has to be answered."""
        if not (self.wants_card and self.refused):
            self.refusal = None

    def tap(self, event: Event) -> None:
        self._attempt(event, "tap")
        self._settle()

    def card_seen(self, card: str) -> None:
        if self.question and self.wants_card and not self.paused:
            self._attempt(Event(self.question.kind, card), "camera")
            self._settle()

    def board_seen(self, cells: Mapping[str, str | None] | None) -> None:
        """The steady readings have changed. None means that the board is out of sight."""
        before = (len(self), self.remarks, self.needs_tap, self.following)
        self.cells = cells
        if cells is None:
            self.remarks, self.needs_tap = (), False
        self._advance()
        if before != (len(self), self.remarks, self.needs_tap, self.following):
            self.on_change()

    def let_bot_play(self) -> None:
        question = self.question
        if question is None or question.seat is None or not self.bot_is_due:
            return
        choice = None
        if any(answer.kind != ROLL for answer in question.answers):
            choice = self._bots[question.seat].choose(self._match.view(question.seat))
        if choice == END:
            self._bot_is_done = True  # a child has yet to move its piece
        else:
            self._attempt(None if choice is None or choice.kind == ROLL else choice, "bot")
        self._settle()

    def undo_guard(self, index: int | None = None) -> Undo:
        """For the next undo, or for a correction of the event at `index`."""
        return self._match.undo_guard(self._last_deed() if index is None else len(self) - index)

    def undo(self) -> None:
        """Take back the last thing that a person did, and all that followed from it."""
        self._rewrite(lambda: self._match.undo(self._last_deed()))
        if self.refusal is None:
            self.told = []
        self._settle()

    def correct(self, index: int, card: str) -> None:
        """The card of the event at `index` was misread. Later events stand while they stay legal."""
        self._rewrite(lambda: self._match.amend(index, Event(self._match.kinds()[index][0], card)))
        if self.refusal is None:
            self.told = [told for told in self.told if told.event < index]
            for place, view in enumerate(self.history()[index + 1 :], index):
                self.told += [Told(place, note) for note in view.news]
        self._settle()

    def was_read(self, index: int) -> bool:
        """True where the camera or a person, and not the app's deck, gave the event at `index`."""
        return self._match.kinds()[index][1] in ("camera", "tap")

    def _end_turn(self) -> None:
        if self._follower and self.question and END not in self.question.answers:
            played, insisted, self._surprised_at = len(self), self._ended_early, -math.inf
            self._react(self._follower.finish(self.view))
            self._advance()
            if len(self) == played:  # a second press says that all is done, whatever the camera saw
                self._ended_early = True
                self.needs_tap |= insisted
            if not self.question or END not in self.question.answers or self._surprised_at > -math.inf:
                return
        self._attempt(END, "button")

    def _attempt(self, event: Event | None, by: str) -> bool:
        """Play the event, or the app's own roll or draw for None."""
        turn, from_the_deck = self.view.turns, self._match.chance_source == self.game.open_deck
        try:
            if event is None:
                self._match.draw(by)
            else:
                self._match.play(event, by)
        except Refused as refusal:
            self.refusal, self.refused = refusal.note, event
            return False
        self._moved_on()
        if self.view.turns != turn and by != "app":
            self.told = []
        self.told += [Told(len(self) - 1, note) for note in self.view.news]
        answers = self.view.question.answers if self.view.question else ()
        offer = END in answers and len(answers) > 1 and by == "camera"
        if offer or (from_the_deck and by == "app"):
            self._surprised_at = self.clock()
        for seat, bot in self._bots.items():
            bot.observe(self._match.view(seat))
        return True

    def _moved_on(self) -> None:
        self.view = self._match.view()
        self._changes += 1
        self.refusal = self.refused = self._board_before_undo = None
        self.remarks = ()
        self.needs_tap = self._bot_is_done = self._ended_early = False

    def _rewrite(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Refused as refusal:
            self.refusal, self.refused = refusal.note, None
            return
        self._moved_on()
        self._bots = self._seat_bots()
        if self._follower:
            self._follower.reset()
        self._board_before_undo = self.cells

    def _settle(self) -> None:
        self._advance()
        self.on_change()

    def _advance(self) -> None:
        """Draw what is the app's to draw, and play what the camera has seen."""
        while self.view.question:
            moved = self._attempt(None, "app") if self._app_draws() else self._follow()
            if not moved:
                return

    def _app_draws(self) -> bool:
        source = self._match.chance_source
        if source == self.game.open_deck:
            return not self.real_deck or self._match.already_drawn
        return source not in (None, "die", LOT)

    def _follow(self) -> bool:
        if self.paused:
            return False
        if self._follower is None or self.cells is None or self._board_is_as_before_undo(self.cells):
            return False
        return self._react(self._follower.see(self.cells, self.view))

    def _board_is_as_before_undo(self, cells: Mapping[str, str | None]) -> bool:
        """Until a piece is touched, following the board would only make the same move again."""
        before = self._board_before_undo
        if before and any(thing and before.get(cell) not in (thing, None) for cell, thing in cells.items()):
            self._board_before_undo = None
        return self._board_before_undo is not None

    def _react(self, reaction: Reaction) -> bool:
        if reaction.remarks != self.remarks:
            self.drop_refusal()
        self.remarks = reaction.remarks
        self.needs_tap |= reaction.ask
        if reaction.event is None or reaction.event == self.refused:
            return False
        if self.bot_is_due and reaction.event.kind != CARD:
            return False
        return self._attempt(reaction.event, "camera")

    def _last_deed(self) -> int:
        """How many events ago a person last did something. 0 if nobody has."""
        for back, (kind, by) in enumerate(reversed(self._match.kinds()), 1):
            if by not in ("app", "bot") and not (kind == LOOK.kind and self._changed_nothing(back)):
                return back
        return 0

    def _changed_nothing(self, back: int) -> bool:
        before, after = (self._match.view_after(len(self) - back + step) for step in (0, 1))
        return before.question == after.question

    def _seat_bots(self) -> dict[int, Bot]:
        bots = {}
        for seat, player in enumerate(self.setup.players):
            if player.bot and self.setup.edition.board:  # with no map a bot cannot choose its way
                bots[seat] = self.game.bot(player.bot, self.setup, seat, Random())
                for view in self._match.views(seat):
                    bots[seat].observe(view)
        return bots
