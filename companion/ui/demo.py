"""Bots play a whole game as a family would: on the practice table, with the buttons' pins and a finger."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from kivy.clock import Clock

from companion.engine.events import END, LOOK, ROLL, Event, Question
from companion.engine.outcome import outcome_of
from companion.engine.rules import Setup
from companion.games import find_game, game_for
from companion.games.inputs import Put, Signal
from companion.games.spec import CARD, ROUTE
from companion.play.opening import begin
from companion.play.session import Session
from companion.practice.camera import FRAMES
from companion.practice.players import Players
from companion.ui import robot, routes
from companion.ui.screen import Context

Steps: TypeAlias = Iterator[None]
"""Each step waits for the next frame."""

_BUMP_AT = 5
"""The turn in which somebody knocks the table."""
_PATIENCE = 120
"""Seconds with no event, after which the game is stuck."""


class Stuck(RuntimeError):
    pass


@dataclass
class Score:
    winner: int | None = None
    won: bool | None = None
    """None for a game that did not reach its end."""
    turns: int = 0
    sightings: int = 0
    """Events that came from the camera."""
    misread: int = 0
    """Cards and cells that the camera named, and that were something else."""
    presses: int = 0
    taps: int = 0
    """Touches that the camera should have spared."""


def _button_of(answer: Event) -> str:
    return answer.kind if answer.value is None else f"{answer.kind}-{answer.value}"


class Demo:
    def __init__(
        self, context: Context, setup: Setup, seed: int, screenshots: Path | None = None, every: int = 1
    ) -> None:
        """With `every` at 2, the camera gets only every second frame."""
        self._every = every
        self._players: Players | None = None
        self.score = Score()
        self._context, self._setup, self._seed, self._folder = context, setup, seed, screenshots
        self._random = Random(seed)
        self._game = game_for(setup)
        seats = range(len(setup.players))
        self._bots = [self._game.bot("smart", setup, seat, Random(f"{seed}/{seat}")) for seat in seats]
        self._shots: set[str] = set()
        self._observed = 0
        self._bumped = False
        self._shown_again: set[str] = set()
        self._doubted = Counter[tuple[str, str]]()
        """For how many frames each reading has been waiting to come true."""
        self._route: tuple[int, list[str], Event] | None = None
        self._progress = (0, time.monotonic())

    def start(self) -> None:
        steps = self.steps()

        def step(_elapsed: float) -> None:
            if next(steps, "over") == "over":
                self._context.navigator.quit()

        Clock.schedule_interval(step, 0)

    def steps(self) -> Steps:
        yield from self._sit_down()
        while self._referee.question:
            yield from self._settle()
            if self._referee.view.turns == _BUMP_AT and not self._bumped:
                self._bumped = True
                self._practice.bump()
            elif question := self._referee.question:
                yield from self._act(question)
        yield from self._until(lambda: self._context.navigator.screen.name == "win")
        if outcome := outcome_of(self._referee.view):
            self.score.winner, self.score.won = outcome.winner, outcome.won
        self.score.turns = self._referee.view.turns
        self.score.sightings = self._referee.count("camera")
        yield from self._look_at(3)
        if self._game.story:
            yield from self._touch("story")
            while self._context.navigator.screen.name == "story":
                yield from self._look_at(2)
                yield from self._touch("page-after")

    def _sit_down(self) -> Steps:
        context = self._context
        yield from self._until(lambda: context.devices.panel is not None)
        yield from self._look_at(1)
        seating = context.seating(find_game(self._game.id))
        seating.change(players=self._setup.players)
        context.navigator.open(routes.Players(seating))
        yield from self._look_at(1.5)
        # Cards that do not lie on the board are laid under the camera.
        context.devices.for_this_run(real_deck=CARD not in self._game.answered_by.values())
        from_above = context.devices.settings.setup != "scanner" and self._setup.edition.board is not None
        context.devices.for_this_run(real_die=from_above and self._seed % 2 == 1)
        opened = begin(self._setup, self._seed)
        self._session = session = Session(context.devices, opened, fast=context.launch.fast)
        self._referee, self._match = session.referee, opened.match  # the demo plays every seat
        session.camera.practice_fps = 1000 if context.launch.fast else 14
        session.camera.watch(start=False)
        assert session.camera.practice
        self._practice = session.camera.practice
        self._practice.every = self._every
        if from_above:
            self._players = Players(self._practice, self._setup, session.camera.art, self._seed)
        context.navigator.home(routes.Play(session))
        session.camera.on_reading = self._judge

    def _judge(self, cells: Mapping[str, str | None]) -> None:
        """On the vision thread, after each frame. A reading may be two frames late, but never invented.

        It may be three frames early, since a card in the fingers looks laid when it is just above its cell.
        """
        scenes, face = self._practice.filmed, self._practice.tabletop.face
        read = {(cell, thing) for cell, thing in cells.items() if thing and thing != face(cell)}
        waiting = {reading for reading, frames in self._doubted.items() if frames < FRAMES}
        self._doubted = Counter(
            {
                (cell, thing): self._doubted[cell, thing] + 1
                for cell, thing in read | waiting
                if all(layout.get(cell, "empty") != thing for layout in scenes)
            }
        )
        self.score.misread += sum(frames == FRAMES for frames in self._doubted.values())

    def _act(self, question: Question) -> Steps:
        referee = self._referee
        yield from self._look_at(0.7)
        if (
            self._route
            and self._route[0] == referee.view.turns
            and (referee.cell_to_turn or referee.wants_cell)
        ):
            yield from self._walk()
        elif referee.wants_card:
            yield from self._show_card()
        elif referee.no:
            yield from self._answer_offer(question, referee.no)
        elif (choice := self._choose(question)).kind == ROLL and referee.wants_real_roll:
            yield from self._throw(question.seat or 0)
        elif choice.kind in (ROLL, END.kind):
            yield from self._press(choice.kind)
        elif referee.answered_by == ROUTE and isinstance(choice.value, tuple):
            cards = [cell for cell in choice.value if cell in self._practice.layout]
            self._route = (referee.view.turns, cards, choice)
            pawns = list(self._practice.tabletop.pawns(referee.view))
            if self._players and question.seat is not None and question.seat < len(pawns):
                self._players.set_pawn(question.seat, pawns[question.seat], choice.value[-1])
        elif referee.wants_cell and choice.kind == question.kind:
            yield from self._move_piece(str(choice.value))
        elif choice == LOOK:
            yield from self._hold_secret()
        else:
            yield from self._touch(_button_of(choice))

    def _answer_offer(self, question: Question, no: Event) -> Steps:
        asked, choice = len(self._referee), self._choose(question)
        yield from self._until(lambda: not self._referee.has_just_surprised)
        yield from self._press(ROLL if choice == no else END.kind)
        yield from self._settle()
        if len(self._referee) == asked and self._referee.no is None:
            yield from self._touch(_button_of(choice))

    def _choose(self, question: Question) -> Event:
        if question.answers == (END,):
            return END
        if question.seat is None or all(answer.kind == ROLL for answer in question.answers):
            return Event(ROLL)
        return self._bots[question.seat].choose(self._match.view(question.seat))

    def _throw(self, seat: int) -> Steps:
        assert self._players
        asked, value = len(self._referee), self._players.throw(seat)
        yield from self._settle()
        if len(self._referee) == asked:
            self.score.taps += 1
            yield from self._touch(f"{ROLL}-{value}")
        else:
            news = self._match.view_after(asked + 1).news
            self.score.misread += all(note.details.get("die") != value for note in news)

    def _turn_cards(self, cells: list[str]) -> Steps:
        referee, face = self._referee, self._practice.tabletop.face
        assert self._players and referee.question
        asked = len(referee)
        self._players.turn_cards(
            referee.view.mover or 0, cells, lambda cell: cell not in self._practice.layout
        )
        yield from self._settle()
        for events in range(asked, len(referee)):
            read = (
                note.details for note in self._match.view_after(events + 1).news if note.details.get("card")
            )
            self.score.misread += any(
                each["card"] != face(str(each["cell"])) for each in read if each.get("cell")
            )

    def _walk(self) -> Steps:
        assert self._route
        _turn, cards, route = self._route
        referee, practice = self._referee, self._practice
        cards[:] = [cell for cell in cards if cell in practice.layout]  # one may have been stolen meanwhile
        if referee.wants_cell and (referee.needs_tap or not practice.overhead):
            yield from self._tap_route(route)
        elif referee.wants_card and (referee.needs_tap or not practice.overhead or not cards):
            yield from self._show_card()
        elif cards:
            yield from self._turn_cards(cards)
            unseen = {str(note.details["cell"]) for note in referee.remarks if note.kind == "show-it"}
            cards[:0] = sorted((unseen & set(practice.layout)) - self._shown_again)
            self._shown_again = unseen
        else:
            asked = len(referee)
            yield from self._press(END.kind)
            if len(referee) == asked and not referee.needs_tap:  # a card went unseen: turn them again
                assert isinstance(route.value, tuple)
                read = {told.note.details.get("cell") for told in referee.told}
                cards += [cell for cell in route.value if cell in practice.layout and cell not in read]

    def _tap_route(self, route: Event) -> Steps:
        question = self._referee.question
        assert question and isinstance(route.value, tuple)
        tails = [answer.value for answer in question.answers if isinstance(answer.value, tuple)]
        wanted = next((tail for tail in tails if route.value[-len(tail) :] == tail), tails[0])
        while self._referee.question == question:
            marked = [mark.cell for mark in robot.find("map").scene.marks]
            yield from self._tap_cell(next(cell for cell in (*wanted[::-1], *marked) if cell in marked))

    def _show_card(self) -> Steps:
        """A few times under the camera, and then by hand."""
        referee, practice = self._referee, self._practice
        asked, answer = len(referee), practice.next_card(referee.view)
        assert answer
        if answer.value is None:
            yield from self._touch(answer.kind)
            return
        for _try in range(4):
            if referee.cell_to_turn and self._players:
                yield from self._turn_cards([referee.cell_to_turn])
            elif referee.cell_to_turn:
                practice.turn_over(referee.cell_to_turn)
            else:
                practice.show(str(answer.value))
            yield from self._settle(0.9)
            practice.tidy()
            if len(referee) > asked:
                news = self._match.view_after(asked + 1).news
                self.score.misread += all(note.details.get("card") != answer.value for note in news)
                return
            yield from self._settle()
        if robot.find("find-card"):
            self.score.taps += 1
            yield from self._touch("find-card")
        for name in robot.way_to_card(str(answer.value)):
            self.score.taps += 1
            yield from self._touch(name)
        self.score.taps += 1
        yield from self._touch(f"card-{answer.value}")

    def _move_piece(self, cell: str) -> Steps:
        asked = len(self._referee)
        put = self._session.presenter.touch_cell(cell)
        if self._players and isinstance(put, Put):
            self._players.move(self._referee.view.mover or 0, *put)
            yield from self._settle(0.5)
            for _press in range(2):
                if len(self._referee) == asked and not self._referee.needs_tap:
                    yield from self._press(END.kind)
                    yield from self._settle()
        while len(self._referee) == asked:
            yield from self._tap_cell(cell)

    def _hold_secret(self) -> Steps:
        finger = robot.Finger(*robot.find("secret").center)
        yield from self._look_at(1.2, "secret")
        finger.lift()

    def _tap_cell(self, cell: str) -> Steps:
        yield from self._look_at(0.5)
        self.score.taps += 1
        robot.tap(*robot.find("map").point_of(cell))
        yield from self._settle()

    def _touch(self, name: str) -> Steps:
        yield from self._until(lambda: robot.find(name) is not None)
        yield from self._look_at(0.4)
        robot.tap(*robot.find(name).center)
        yield

    def _press(self, button: str) -> Steps:
        panel = self._context.devices.panel
        assert panel
        if button == END.kind:
            yield from self._until(lambda: not self._referee.has_just_surprised)
        self.score.presses += 1
        panel.hold(button, True)
        panel.hold(button, False)
        yield

    def _settle(self, seconds: float = 0) -> Steps:
        """Wait until the camera has seen the table as it is, and the game has heard of it."""
        self._session.handle(Signal.TICK)
        camera, devices = self._practice.camera, self._context.devices
        # Once the game is won, the camera rests.
        yield from self._until(lambda: (camera.settled or not self._referee.question) and devices.is_idle)
        while self._observed <= len(self._referee):
            for seat, bot in enumerate(self._bots):
                bot.observe(self._match.view_after(self._observed, seat))
            self._observed += 1
        if seconds:
            yield from self._look_at(seconds)

    def _until(self, done: Callable[[], Any]) -> Steps:
        while not done():
            self._check_progress()
            yield

    def _look_at(self, seconds: float, name: str = "") -> Steps:
        end = time.monotonic() + (0 if self._context.launch.fast else seconds)
        self._check_progress()
        yield
        yield from self._until(lambda: time.monotonic() >= end)
        name = name or self._context.navigator.screen.name
        if self._folder and name not in self._shots:
            self._shots.add(name)
            yield
            robot.screenshot(self._folder / f"{len(self._shots):02}-{name}.png")

    def _check_progress(self) -> None:
        if self._observed != self._progress[0]:
            self._progress = (self._observed, time.monotonic())
        elif time.monotonic() - self._progress[1] > _PATIENCE:
            raise Stuck(f"the demo is stuck at {self._context.navigator.screen.name}")
