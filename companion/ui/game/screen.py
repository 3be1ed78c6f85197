"""A game in progress: it shows the table's view, and passes on touches and presses."""

import gc
from collections.abc import Callable
from typing import Any

from kivy.clock import Clock

from companion.engine.events import Note
from companion.engine.rules import Undo
from companion.play.announcer import Announcer
from companion.play.devices import Fault
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.effects import fly, tumble
from companion.ui.game.page import Page
from companion.ui.game.presenter import presenter_for
from companion.ui.pace import after_drawing
from companion.ui.screen import Context, Screen, free_memory
from companion.ui.theme import DOUBLE_TAP, GAP, u
from companion.words import _

REMARK_AFTER = 1.5
"""Seconds. A card that is being lifted, or a car that is being counted along, is not yet a mistake."""
ORDER_GRACE = 6.0
"""Seconds to move a piece that the game itself has moved."""
NOT_NOW_SHOWS = 3.0
BOT_PAUSE = 1.3
WIN_PAUSE = 1.8
_COLLECT_EVERY = 20
"""Events. Old widgets hold their textures until the collector runs, which it seldom does by itself."""
_SOUNDS = {"rolled": "roll", "turn": "turn"}


class GameScreen(Screen):
    def __init__(self, context: Context, route: routes.Play) -> None:
        super().__init__(context, route)
        session, guided = route.session, route.guided
        self.session, self.table = session, session.table
        self.announcer = Announcer(self.table, guided)
        self.presenter = presenter_for(self)
        self.remarks: tuple[Note, ...] = ()
        self.troubles: list[Fault] = []
        self.glimpse: Any = None
        """The camera's latest frame, small."""
        self._pending_remarks: tuple[Note, ...] = ()
        self._pages: dict[bool, Page] = {}
        self._page: Page | None = None
        self._asked: tuple[object, float] = (None, 0.0)
        self._picking_for: object = None
        self._visible = False
        pace = 0 if self.launch.fast else 1
        self._remark_timer = Clock.create_trigger(self._remarks_stood, REMARK_AFTER)
        self._bot_timer = Clock.create_trigger(self._bots_go, BOT_PAUSE * pace)
        self._win_timer = Clock.create_trigger(self._show_win, WIN_PAUSE * pace)
        self._health_timer = Clock.create_trigger(self._check_health, 1, interval=True)
        self._refusal_timer = Clock.create_trigger(self._forget_refusal, NOT_NOW_SHOWS)
        self._timers = (
            self._remark_timer,
            self._refusal_timer,
            self._bot_timer,
            self._win_timer,
            self._health_timer,
        )
        self.table.double_press *= pace
        self.table.on_change = self.changed
        self.table.start()

    @property
    def name(self) -> str:  # type: ignore[override]
        question = self.table.question
        return f"{self.session.game.id}-{question.kind if question else 'won'}"

    @property
    def is_blind(self) -> bool:
        return self.session.eyes is None or any(trouble.part == "camera" for trouble in self.troubles)

    @property
    def picking(self) -> bool:
        """True while the grid of cards is up."""
        by_hand = self.table.needs_tap or self._picking_for == (len(self.table), self.table.question)
        return self.table.wants_card and (self.is_blind or by_hand)

    def refresh(self) -> None:
        self._forget_pages()
        self.padding = u(GAP)
        self._draw()

    def enter(self) -> None:
        self._visible, self.table.paused = True, False
        self.session.watch()
        self.session.on_frame = self._preview
        self.table.start()
        self._health_timer()
        self.devices.voice.prepare(self.announcer.phrasebook.common_lines(), self.devices.settings.language)

    def leave(self) -> None:
        self._visible, self.table.paused = False, True
        self.announcer.prompt = None  # so that it is said again on the way back
        self._pending_remarks = ()
        self.session.on_frame = None
        for timer in self._timers:
            timer.cancel()
        self._forget_pages()

    def close(self) -> None:
        self.session.close()
        free_memory()

    def lit(self) -> set[str]:
        return self.table.lit()

    def pressed(self, button: str) -> None:
        self.table.press(button)

    def guarded(self, action: Callable[[], object], seconds: float = DOUBLE_TAP) -> Callable[[], None]:
        """The second half of a double tap must not answer the next question."""

        def unless_too_soon() -> None:
            if self.launch.fast or self.table.clock() - self._asked[1] >= seconds:
                action()

        return unless_too_soon

    def say_again(self) -> None:
        self.devices.say(*self.announcer.everything)

    def undo(self) -> None:
        self.go_back(self.table.undo_guard(), self.table.undo)

    def go_back(self, guard: Undo, rewrite: Callable[[], None]) -> None:
        if guard is Undo.ASK:
            warning = _("Someone has seen a secret since then. Go back all the same?")
            self.navigator.open(routes.Confirm("see-no-evil-monkey", warning, rewrite))
        else:
            rewrite()

    def toggle_picking(self) -> None:
        self._picking_for = None if self.picking else (len(self.table), self.table.question)
        self._draw()

    def tidy_practice(self, *cells: str) -> None:
        if self.session.practice:
            self.session.practice.tidy(*cells)
            self.show_map()

    def show_map(self) -> None:
        if self._page:
            self._page.show_map()

    def changed(self) -> None:
        table, devices = self.table, self.devices
        moved_on = table.moment != self._asked[0]
        if moved_on:
            self._asked = (table.moment, table.clock())
            self.session.moved_on()
            after_drawing(devices.wake_camera)  # a fresh look, which must not hold up the die
            self.idle.stir()
            if len(table) % _COLLECT_EVERY == 0:
                after_drawing(gc.collect)
        if not self._visible:
            return
        self.navigator.show_lights()
        if self.presenter.shows_a_secret:  # "look away" stands until the finger lifts
            return
        self._time_remarks(moved_on)
        self.announcer.update(self.remarks)
        self._draw()
        self._mark_the_moment()
        if self.announcer.speech:
            devices.say(*self.announcer.speech)
        if table.bot_is_due:
            self._bot_timer()
        if table.view.winner is not None:
            self._win_timer()

    def _time_remarks(self, moved_on: bool) -> None:
        table = self.table
        self.remarks = tuple(remark for remark in self.remarks if remark in table.remarks)
        if table.remarks != self._pending_remarks:
            self._pending_remarks = table.remarks
            self._remark_timer.cancel()
            self._remark_timer.timeout = ORDER_GRACE if moved_on else REMARK_AFTER
            self._remark_timer()
        self._refusal_timer.cancel()
        if table.refusal and table.refusal.kind == "not-now":
            self._refusal_timer()

    def _forget_refusal(self, _elapsed: float) -> None:
        self.table.drop_refusal()
        self.changed()

    def _draw(self) -> None:
        if not self._visible or (self._page and self.presenter.shows_a_secret):
            return
        picking = self.picking
        if picking not in self._pages:
            self._pages[picking] = Page(self, picking)
        if self._page is not self._pages[picking]:
            self._page = self._pages[picking]
            self.hold(self._page)
        self._page.update()

    def _forget_pages(self) -> None:
        self._pages, self._page = {}, None
        self.hold()

    def _mark_the_moment(self) -> None:
        fresh, voice = self.announcer.fresh, self.devices.voice
        kinds = [note.kind for note in fresh]
        sounds = [sound for kind, sound in {**self.presenter.sounds, **_SOUNDS}.items() if kind in kinds]
        if self.announcer.alarm and self.announcer.speech:
            sounds.insert(0, "oops")
        if sounds:
            voice.effect(sounds[0])
        page = self._page
        if self.launch.fast or page is None or page.stage is None:
            return
        if "rolled" in kinds and page.stage.die:
            tumble(page.stage.die)
        for seat, picture in self.presenter.trophies(fresh):
            if goal := page.strip.find(seat, picture):
                fly(picture, page.stage.card or page.stage, goal)

    def _remarks_stood(self, _elapsed: float) -> None:
        if self.devices.voice.busy:  # a remark does not cut the news short
            self._remark_timer.timeout = 0.5
            self._remark_timer()
        elif self.remarks != self.table.remarks:
            self.remarks = self.table.remarks
            self.changed()

    def _bots_go(self, _elapsed: float) -> None:
        if self.devices.voice.busy and not self.launch.fast:
            self._bot_timer()
        else:
            self.table.let_bot_play()

    def _show_win(self, _elapsed: float) -> None:
        if self.table.view.winner is not None:
            self.navigator.open(game_routes.Win(self))

    def _check_health(self, _elapsed: float) -> None:
        self.troubles = self.session.troubles()
        self._draw()

    def _preview(self, frame: Any) -> None:
        self.glimpse = frame
        if self._page:
            self._page.preview(frame)
