"""Bots play a whole game as a family would: on the practice table, with the buttons' pins and a finger."""

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from kivy.clock import Clock

from companion.engine.events import END, LOOK, ROLL, Event, Question
from companion.engine.rules import Setup
from companion.games import find_game
from companion.play.session import Session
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
    turns: int = 0
    sightings: int = 0
    """Events that came from the camera."""
    misread: int = 0
    """Cards and cells that the camera named, and that were something else."""
    presses: int = 0
    taps: int = 0
    """Touches that the camera should have spared."""


class Demo:
    def __init__(self, context: Context, setup: Setup, seed: int, screenshots: Path | None = None) -> None:
        self.score = Score()
        self._context, self._setup, self._seed, self._folder = context, setup, seed, screenshots
        self._random = Random(seed)
        self._game = find_game(setup.edition.game)
        seats = range(len(setup.players))
        self._bots = [self._game.bot("smart", setup, seat, Random(f"{seed}/{seat}")) for seat in seats]
        self._shots: set[str] = set()
        self._observed = 0
        self._bumped = False
        self._wrong: set[tuple[str, str]] = set()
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
        while self._table.question:
            yield from self._settle()
            if self._table.view.turns == _BUMP_AT and not self._bumped:
                self._bumped = True
                self._practice.bump()
            elif question := self._table.question:
                yield from self._act(question)
        yield from self._until(lambda: self._context.navigator.screen.name == "win")
        self.score.winner, self.score.turns = self._table.view.winner, self._table.view.turns
        self.score.sightings = self._table.count("camera")
        yield from self._look_at(3)
        yield from self._touch("story")
        yield from self._look_at(2)

    def _sit_down(self) -> Steps:
        context = self._context
        yield from self._until(lambda: context.devices.panel is not None)
        yield from self._look_at(1)
        seating = context.seating(self._game)
        seating.change(players=self._setup.players)
        context.navigator.open(routes.Players(seating))
        yield from self._look_at(1.5)
        session = Session.begin(context.devices, self._setup, self._seed)
        session.practice_fps = 1000 if context.launch.fast else 30
        # Cards that do not lie on the board are laid under the camera.
        context.devices.for_this_run(real_deck=not session.art.cards.keys() & session.art.things.keys())
        context.navigator.home(routes.Play(session))
        self._screen, self._table = context.navigator.screen, session.table
        assert session.practice
        self._practice = session.practice
        session.on_reading = self._judge

    def _judge(self, cells: Mapping[str, str | None]) -> None:
        """On the vision thread, after each frame. A reading may be two frames late, but never invented."""
        scenes = self._practice.filmed
        wrong = {
            (cell, thing)
            for cell, thing in cells.items()
            if thing and all(layout.get(cell, "empty") != thing for layout in scenes)
        }
        self.score.misread += len(wrong - self._wrong)
        self._wrong = wrong

    def _act(self, question: Question) -> Steps:
        table = self._table
        yield from self._look_at(0.7)
        if self._route and self._route[0] == table.view.turns and (table.cell_to_turn or table.wants_cell):
            yield from self._walk()
        elif table.wants_card:
            yield from self._show_card()
        elif (choice := self._choose(question)).kind in (ROLL, END.kind):
            yield from self._press(choice.kind)
        elif isinstance(choice.value, tuple):
            cards = [cell for cell in choice.value if cell in self._practice.layout]
            self._route = (table.view.turns, cards, choice)
        elif table.wants_cell and choice.kind == question.kind:
            yield from self._move_piece(str(choice.value))
        elif choice == LOOK:
            yield from self._hold_secret()
        else:
            yield from self._touch(choice.kind if choice.value is None else f"{choice.kind}-{choice.value}")

    def _choose(self, question: Question) -> Event:
        table = self._table
        if question.answers == (END,):
            return END
        if question.seat is None or all(answer.kind == ROLL for answer in question.answers):
            return Event(ROLL)
        return self._bots[question.seat].choose(table.secret_view(question.seat))

    def _walk(self) -> Steps:
        """Turn the route's cards, now and then two or three at once, as children do."""
        assert self._route
        _turn, cards, route = self._route
        table, practice = self._table, self._practice
        if table.wants_cell and (table.needs_tap or not practice.overhead):
            yield from self._tap_route(route)
        elif table.wants_card and (table.needs_tap or not practice.overhead or not cards):
            yield from self._show_card()
        elif cards:
            turned = cards[: self._random.choice((1, 1, 2, 3))]
            del cards[: len(turned)]
            practice.reach(turned[0])
            yield from self._settle(0.3)
            practice.turn_over(*turned)
            yield from self._settle(0.9)
            self._screen.tidy_practice()
        else:
            asked = len(table)
            yield from self._press(END.kind)
            if len(table) == asked and not table.needs_tap:  # a card went unseen: turn them again
                assert isinstance(route.value, tuple)
                read = {told.note.details.get("cell") for told in table.told}
                cards += [cell for cell in route.value if cell in practice.layout and cell not in read]

    def _tap_route(self, route: Event) -> Steps:
        question = self._table.question
        assert question and isinstance(route.value, tuple)
        tails = [answer.value for answer in question.answers if isinstance(answer.value, tuple)]
        wanted = next((tail for tail in tails if route.value[-len(tail) :] == tail), tails[0])
        while self._table.question == question:
            marked = [mark.cell for mark in robot.find("map").scene.marks]
            yield from self._tap_cell(next(cell for cell in (*wanted[::-1], *marked) if cell in marked))

    def _show_card(self) -> Steps:
        """A few times under the camera, and then by hand."""
        table, practice = self._table, self._practice
        asked, answer = len(table), practice.next_card(table.view)
        assert answer
        if answer.value is None:
            yield from self._touch(answer.kind)
            return
        for _try in range(4):
            if table.cell_to_turn:
                practice.turn_over(table.cell_to_turn)
            else:
                practice.show(str(answer.value))
            yield from self._settle(0.9)
            self._screen.tidy_practice()
            if len(table) > asked:
                news = table.view_after(asked + 1, 0).news
                self.score.misread += all(note.details.get("card") != answer.value for note in news)
                return
            yield from self._settle()
        for name in ("find-card", *["page-after"] * 40):
            if robot.find(f"card-{answer.value}") is None and robot.find(name):
                self.score.taps += 1
                yield from self._touch(name)
        self.score.taps += 1
        yield from self._touch(f"card-{answer.value}")

    def _move_piece(self, cell: str) -> Steps:
        asked = len(self._table)
        if self._screen.presenter.handling:
            self._practice.reach(cell)
            yield from self._settle(0.3)
            self._screen.presenter.touch_cell(cell)
            self._practice.aim()
            yield from self._settle(0.5)
            if len(self._table) == asked:
                yield from self._press(END.kind)
        while len(self._table) == asked:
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
            yield from self._until(lambda: not self._table.has_just_surprised)
        self.score.presses += 1
        panel.hold(button, True)
        panel.hold(button, False)
        yield

    def _settle(self, seconds: float = 0) -> Steps:
        """Wait until the camera has seen the table as it is, and the game has heard of it."""
        self._screen.show_map()
        camera, devices = self._practice.camera, self._context.devices
        # Once the game is won, the camera rests.
        yield from self._until(lambda: (camera.settled or not self._table.question) and devices.is_idle)
        while self._observed <= len(self._table):
            for seat, bot in enumerate(self._bots):
                bot.observe(self._table.view_after(self._observed, seat))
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
