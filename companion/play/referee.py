"""Where taps, presses and sightings become events."""

import math
from collections.abc import Callable, Mapping
from random import Random

from companion.engine.errors import Refused
from companion.engine.events import END, JOIN, LOOK, LOT, ROLL, STAND_IN, Event, Note, Question
from companion.engine.match import Match
from companion.engine.rules import Setup, Undo, View
from companion.games.inputs import BoardSeen, CardHandled, CardSeen
from companion.games.parts import Bot, Follower, Reaction
from companion.games.snapshot import Told, Turn
from companion.games.spec import CARD, CELL, ROUTE, Game
from companion.play.deeds import Deeds

DOUBLE_PRESS = 0.7
"""Seconds within which the same button, pressed again, is the same wish."""


class Referee:
    """Anyone may ask it, and only its session tells it anything. `Turn` explains its attributes."""

    def __init__(self, game: Game, setup: Setup, match: Match, clock: Callable[[], float]) -> None:
        self.game, self.setup, self._clock = game, setup, clock
        self.real_die = self.real_deck = self.needs_tap = False
        self.paused = False
        """True while another screen covers the game. The camera then plays nothing."""
        self.double_press = DOUBLE_PRESS
        self.view: View = match.view()
        self.moment = 0
        self.told: list[Told] = []
        self.refusal: Note | None = None
        self.refused: Event | None = None
        self.narrowed: tuple[Event, ...] = ()
        self.remarks: tuple[Note, ...] = ()
        self.board = BoardSeen({}, clock())
        self.undone: Note | None = None
        self._match, self._deeds = match, Deeds(game, match)
        self._follower = game.follower(setup) if game.follower else Follower()
        self._board_before_undo: Mapping[str, str | None] = {}
        self._last_press = ("", 0.0)
        self._surprised_at = -math.inf
        """When an offer or a card of the app's last came up with no touch."""
        self._bot_is_done = self._ended_early = self._said_yes = False
        self._bots = self._seat_bots()

    def __len__(self) -> int:
        return len(self._match)

    @property
    def question(self) -> Question | None:
        question = self.view.question
        if question and (self._bot_is_done or self.game.is_moot(self.view)):
            return question._replace(kind=END.kind, answers=(END,))
        return question

    @property
    def answered_by(self) -> str | None:
        return self.game.answered_by.get(self.question.kind) if self.question else None

    @property
    def wants_card(self) -> bool:
        return self.answered_by == CARD or self._from_open_deck

    @property
    def cell_to_turn(self) -> str | None:
        return self.question.cell if self.question and self.answered_by == CARD else None

    @property
    def wants_cell(self) -> bool:
        return self.answered_by in (CELL, ROUTE)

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
    def no(self) -> Event | None:
        """The answer that means no, while the question is one of yes or no."""
        question = self.question
        return (
            self.game.offers.get(question.kind)
            if question and not (self._said_yes or self.bot_is_due)
            else None
        )

    @property
    def has_just_surprised(self) -> bool:
        return self._clock() - self._surprised_at < 2 * self.double_press

    @property
    def following(self) -> bool:
        return bool(self.board.cells and self.game.follower)

    @property
    def _from_open_deck(self) -> bool:
        source = self._match.chance_source
        return source is not None and source == self.game.open_deck

    def lit(self) -> set[str]:
        question = self.question
        if question is None or self.bot_is_due:
            return set()
        if self.no or self._said_yes:
            return {ROLL, END.kind} if self.no else set()
        if self._match.chance_source in ("die", LOT):
            return set() if self.wants_real_roll else {"roll"}
        moving = self.following and not self.needs_tap and self.wants_cell
        return {"end"} if END in question.answers or moving else set()

    def turn(self) -> Turn:
        """A card or a roll can be corrected where the camera or a person, and not the app, gave it."""
        kinds, readings = self.kinds(), ("rolled", *self.game.presenter.readings)
        read = (told for told in self.told if told.note.kind in readings)
        return Turn(
            view=self.view,
            question=self.question,
            moment=self.moment,
            events=len(self),
            told=tuple(self.told),
            correctable=tuple(told for told in read if kinds[told.event][1] in ("camera", "tap")),
            refusal=self.refusal,
            refused=self.refused,
            narrowed=self.narrowed,
            wants_card=self.wants_card,
            wants_cell=self.wants_cell,
            wants_real_roll=self.wants_real_roll,
            bot_is_due=self.bot_is_due,
            following=self.following,
            needs_tap=self.needs_tap,
            lit=frozenset(self.lit()),
            undo=self.undo_guard(),
            no=self.game.offers.get(self.question.kind) if self.question and not self.bot_is_due else None,
            said_yes=self._said_yes,
            undone=self.undone,
            hints=self.view.hints,
        )

    def history(self) -> list[View]:
        return list(self._match.views())

    def kinds(self) -> list[tuple[str, str]]:
        """The kind and the origin of each event that stands."""
        return self._match.kinds()

    def count(self, origin: str) -> int:
        return sum(by == origin for _kind, by in self._match.kinds())

    def press(self, button: str) -> None:
        now = self._clock()
        if button == self._last_press[0] and now - self._last_press[1] < self.double_press:
            return
        if button not in self.lit():
            if self.question and not self.bot_is_due and self.refused is None:
                self.refusal = Note("not-now")
            return
        if button == END.kind and self.has_just_surprised:
            return  # the hand was already on its way when the offer or the call came
        self._last_press = (button, now)
        self.drop_refusal()
        if self.no:
            self._answer_offer(self.no, is_yes=button == END.kind)
        elif button == ROLL:
            self._attempt(None, "button")
        else:
            self._end_turn()
        self.advance()

    def drop_refusal(self) -> None:
        """It has been heard. Only a refused card stays, since it has to be answered."""
        if not (self.wants_card and self.refused):
            self.refusal = None

    def tap(self, event: Event) -> bool:
        """False where the rules refuse it."""
        self.narrowed = ()
        taken = self._attempt(event, "tap")
        self.advance()
        return taken

    def look(self, seat: int) -> View | None:
        """The one way to a seat's own view: the rules have taken the look, so it is in the log."""
        question = self.question
        asked = question and question.kind == LOOK.kind and question.seat == seat
        return self._match.view(seat) if self.tap(LOOK if asked else Event(LOOK.kind, seat)) else None

    def card_seen(self, seen: CardSeen) -> None:
        if self.wants_card and not self.paused and not (seen.from_outside and self.answered_by == CARD):
            self.refused = None  # a card that is shown again is refused again, aloud
            self._react(self._follower.shown(seen, self.view)._replace(remarks=self.remarks))
            self.advance()

    def card_handled(self, handled: CardHandled) -> None:
        if not self.paused:
            self._follower.notice(handled, self.view)
            if handled.kind == "turned":
                self._board_before_undo, self.refused = {}, None
            self.advance()

    def die_seen(self, value: int) -> None:
        if self.wants_real_roll and not self.paused:
            self._attempt(Event(ROLL, value), "camera")
            self.advance()

    def pieces(self) -> tuple[Mapping[str, str], str | None]:
        return self._follower.pieces(self.view)

    def board_seen(self, board: BoardSeen) -> None:
        self.board = board
        if not board.cells:
            self.remarks, self.needs_tap = (), False
        self.advance()

    def let_bot_play(self) -> None:
        question = self.question
        if question is None or question.seat is None or not self.bot_is_due:
            return
        choice = None
        if any(answer.kind != ROLL for answer in question.answers):
            choice = self._bots[question.seat].choose(self._match.view(question.seat))
        if choice == END:
            self._bot_is_done = True  # a child has yet to move its piece
            self.moment += 1
        else:
            self._attempt(None if choice is None or choice.kind == ROLL else choice, "bot")
        self.advance()

    def undo_guard(self, index: int | None = None) -> Undo:
        """For the next undo, or for a correction of the event at `index`."""
        return self._deeds.guard() if index is None else self._match.undo_guard(len(self) - index)

    def undo(self) -> None:
        """Take back the last thing that a person did, and all that followed from it."""
        deed = self._deeds.describe()
        self._rewrite(lambda: self._match.undo(self._deeds.last()))
        if self.refusal is None:
            self.told, self.undone = [], deed
        self.advance()

    def correct(self, index: int, value: str | int) -> None:
        """The card or the die of the event at `index` was misread. Later events stand while legal."""
        self._rewrite(lambda: self._match.amend(index, Event(self._match.kinds()[index][0], value)))
        if self.refusal is None:
            self.told = [told for told in self.told if told.event < index]
            for place, view in enumerate(self.history()[index + 1 :], index):
                self.told += [Told(place, note) for note in view.news]
        self.advance()

    def _answer_offer(self, no: Event, is_yes: bool) -> None:
        yeses = [answer for answer in self.question.answers if answer != no] if self.question else []
        if is_yes and len(yeses) > 1:
            self._said_yes = True
            self.moment += 1
        else:
            self._attempt(yeses[0] if is_yes else no, "button")

    def _end_turn(self) -> None:
        if self.question and END not in self.question.answers:
            played, insisted, self._surprised_at = len(self), self._ended_early, -math.inf
            self._react(self._follower.finish(self.view))
            self.advance()
            if len(self) == played:  # a second press says that all is done, whatever the camera saw
                self._ended_early = True
                self.needs_tap |= insisted
            if (
                not self.question
                or END not in self.question.answers
                or self._surprised_at > -math.inf
                or self.no
            ):
                return
        self._attempt(END, "button")

    def _attempt(self, event: Event | None, by: str) -> bool:
        """Play the event, or the app's own roll or draw for None."""
        turn, from_the_deck = self.view.turns, self._from_open_deck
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
        news = (note for note in self.view.news if by != "camera" or note.kind not in self.game.seen_silently)
        self.told += [Told(len(self) - 1, note) for note in news]
        answers = self.question.answers if self.question else ()
        offer = bool(self.no) or (END in answers and len(answers) > 1 and by == "camera")
        stops = any(note.kind in self.game.stops_the_press for note in self.view.news)
        if offer or stops or (from_the_deck and by == "app"):
            self._surprised_at = self._clock()
        for seat, bot in self._bots.items():
            bot.observe(self._match.view(seat))
        return True

    def _moved_on(self) -> None:
        self.view = self._match.view()
        self.moment += 1
        self.refusal = self.refused = self.undone = None
        self.remarks, self.narrowed, self._board_before_undo = (), (), {}
        self.needs_tap = self._bot_is_done = self._ended_early = self._said_yes = False

    def _rewrite(self, change: Callable[[], None]) -> None:
        try:
            change()
        except Refused as refusal:
            self.refusal, self.refused = refusal.note, None
            return
        self._moved_on()
        self._bots = self._seat_bots()
        self._follower.reset()
        self._board_before_undo = self.board.cells

    def advance(self) -> None:
        """Draw what is the app's to draw, and play what the camera has seen."""
        while self.view.question:
            moved = self._attempt(None, "app") if self._app_draws() else self._admit() or self._follow()
            if not moved:
                return

    @property
    def gone(self) -> set[int]:
        """The seats of those who have left."""
        return set(range(len(self.setup.players))) - {*self.view.playing, *self._waiting()}

    def _waiting(self) -> list[int]:
        late = [seat for seat, player in enumerate(self.setup.players) if player.late]
        return late and late[sum(kind == JOIN for kind, _by in self.kinds()) :]

    def _admit(self) -> bool:
        """Late-comers join in the order in which they came, as soon as the rules let them."""
        waiting = self._waiting()
        return bool(
            waiting
            and self._match.allows(Event(JOIN, waiting[0]))
            and self._attempt(Event(JOIN, waiting[0]), "app")
        )

    def _app_draws(self) -> bool:
        if self._from_open_deck:
            return not self.real_deck or self._match.already_drawn
        return self._match.chance_source not in (None, "die", LOT)

    def _follow(self) -> bool:
        if self.paused or not self.following:
            return False
        # After an undo, until a piece is touched, following the board would only make the same move again.
        before, cells = self._board_before_undo, self.board.cells
        if before and not any(
            thing and before.get(cell) not in (thing, None) for cell, thing in cells.items()
        ):
            return False
        self._board_before_undo = {}
        return self._react(self._follower.see(self.board, self.view))

    def _react(self, reaction: Reaction) -> bool:
        if reaction.remarks != self.remarks:
            self.drop_refusal()
        self.remarks = reaction.remarks
        self.needs_tap |= reaction.ask
        self.narrowed = self.narrowed if self.needs_tap else reaction.likely or self.narrowed
        if reaction.event is None or reaction.event == self.refused:
            return False
        if self.bot_is_due and self.game.answered_by.get(reaction.event.kind) != CARD:
            return False
        return self._attempt(reaction.event, "camera")

    def _seat_bots(self) -> dict[int, Bot]:
        bots = {}
        for seat, player in enumerate(self.setup.players):
            if player.bot and self.setup.edition.board:  # with no map a bot cannot choose its way
                bots[seat] = self.game.bot(
                    "medium" if player.bot == STAND_IN else player.bot, self.setup, seat, Random()
                )
                for view in self._match.views(seat):
                    bots[seat].observe(view)
        return bots
