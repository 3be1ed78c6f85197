"""A game in progress: it shows the session's snapshots, and sends it touches, presses and the time."""

import gc
from functools import partial
from typing import Any

from kivy.clock import Clock

from companion.engine.events import ROLL, Event
from companion.games.inputs import GoBack, Input, Look, Press, Signal
from companion.games.snapshot import Snapshot
from companion.play.referee import DOUBLE_PRESS
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.actions import Actions
from companion.ui.game.correct import take_back
from companion.ui.game.page import Layout, Page
from companion.ui.game.secret import secret_widgets
from companion.ui.game.tools import explanation
from companion.ui.pace import after_drawing
from companion.ui.screen import Context, Screen, free_memory
from companion.ui.theme import DOUBLE_TAP, GAP, u
from companion.words import _

_COLLECT_EVERY = 20
"""Events. Old widgets hold their textures until the collector runs, which it seldom does by itself."""


class GameScreen(Screen):
    def __init__(self, context: Context, route: routes.Play) -> None:
        super().__init__(context, route)
        self.session = session = route.session
        self._pages: dict[Layout, Page] = {}
        self._page: Page | None = None
        self._glimpse: Any = None
        """The camera's latest frame, small."""
        self._asked = (session.snapshot.turn.moment, session.clock())
        self._picking_for: object = None
        self._visible = False
        self._ticks = Clock.create_trigger(lambda _elapsed: session.handle(Signal.TICK), 0, interval=True)
        self._actions = Actions(
            choose=self._choose,
            press=lambda name: self._send(Press(name), DOUBLE_PRESS if name == ROLL else DOUBLE_TAP),
            touch_cell=lambda cell: self._send(session.presenter.touch_cell(cell)),
            touch_player=self._touch_player,
            reveal=self._reveal,
            lift=partial(session.handle, Signal.LIFT),
            show_card=partial(session.handle, Signal.SHOW_CARD),
            toggle_picking=self._toggle_picking,
            pause=partial(self.navigator.open, game_routes.Pause(session)),
            say_again=partial(session.handle, Signal.SAY_AGAIN),
            undo=self._undo,
            correct=partial(self.navigator.open, game_routes.Correction(session)),
            explain_faults=self._explain_faults,
        )
        session.listeners.append(self._changed)

    @property
    def name(self) -> str:  # type: ignore[override]
        question = self.session.snapshot.turn.question
        return f"{self.session.game.id}-{question.kind if question else 'won'}"

    @property
    def picking(self) -> bool:
        """True while the grid of cards is up."""
        turn = self.session.snapshot.turn
        by_hand = turn.needs_tap or self._picking_for == (turn.events, turn.question)
        return turn.wants_card and (self.session.snapshot.blind or by_hand)

    @property
    def needs_camera(self) -> bool:
        turn = self.session.snapshot.turn
        return turn.question is not None and ROLL not in turn.lit

    @property
    def is_unsaved(self) -> bool:
        return self.session.journal.fault is not None

    def refresh(self) -> None:
        self._forget_pages()
        self.padding = u(GAP)
        self._draw()

    def enter(self) -> None:
        self.session.handle(Signal.RESUME)
        self._visible, self.session.camera.on_frame = True, self._preview
        self._changed(self.session.snapshot)
        self._ticks()

    def leave(self) -> None:
        self._visible, self.session.camera.on_frame = False, None
        self._ticks.cancel()
        self.session.handle(Signal.PAUSE)
        self._forget_pages()

    def close(self) -> None:
        self.session.close()
        free_memory()

    def lit(self) -> set[str]:
        return set(self.session.snapshot.turn.lit)

    def pressed(self, button: str) -> None:
        self.session.handle(Press(button))

    def _too_soon(self, seconds: float) -> bool:
        """The second half of a double tap must not answer the next question."""
        return not self.launch.fast and self.session.clock() - self._asked[1] < seconds

    def _send(self, touch: Input | None, not_within: float = DOUBLE_TAP) -> None:
        if touch is not None and not self._too_soon(not_within):
            self.session.handle(touch)

    def _choose(self, answer: Event) -> None:
        presenter = self.session.presenter
        if answer.kind in presenter.for_parents and not self._too_soon(DOUBLE_TAP):
            reason = _(self.session.game.phrases.answers[answer.kind].text)
            self.navigator.as_parent(partial(self.session.handle, presenter.choose(answer)), reason)
        else:
            self._send(presenter.choose(answer))

    def _undo(self) -> None:
        if not self._too_soon(DOUBLE_TAP):
            take_back(self.navigator, self.session, GoBack(self._asked[0]))

    def _toggle_picking(self) -> None:
        turn = self.session.snapshot.turn
        self._picking_for = None if self.picking else (turn.events, turn.question)
        self._draw()

    def _touch_player(self, seat: int) -> None:
        presenter = self.session.presenter
        if (note := presenter.second_look(seat)) and (warning := self.session.phrasebook.line(note)):
            reveal = partial(self._reveal, seat, again=True)
            self.navigator.open(game_routes.Secret(presenter.badge(seat), warning, reveal))

    def _reveal(self, seat: int, again: bool = False) -> list[Any]:
        view = self.session.handle(Look(seat))
        return secret_widgets(self.session.presenter, view, again) if view else []

    def _explain_faults(self) -> None:
        """Each in turn: the sign has room for the first alone."""
        for fault in reversed(self.session.snapshot.faults):
            self.navigator.open(explanation(*fault))

    def _changed(self, snapshot: Snapshot) -> None:
        if snapshot.turn.moment != self._asked[0]:
            self._asked = (snapshot.turn.moment, self.session.clock())
            self.idle.stir()
            if snapshot.turn.events % _COLLECT_EVERY == 0:
                after_drawing(gc.collect)
        if self._visible and snapshot.over:
            self.navigator.open(game_routes.Win(self.session))
        self._draw()
        if self._page and not self.launch.fast:
            self._page.animate(self.session.presenter)

    def _draw(self) -> None:
        if not self._visible or (self._page and self.session.snapshot.looking):
            return
        presenter = self.session.presenter
        layout: Layout = "picking" if self.picking else "playing" if presenter.looker() is None else "secret"
        if layout not in self._pages:
            phrases = self.session.phrasebook.phrases.answers
            self._pages[layout] = Page(presenter, phrases, self._actions, layout, self.launch.fast)
        if self._page is not self._pages[layout]:
            self._page = self._pages[layout]
            self.hold(self._page)
        self._page.update(presenter)
        if self._glimpse is not None:
            self._page.preview(self._glimpse)

    def _forget_pages(self) -> None:
        self._pages, self._page = {}, None
        self.hold()

    def _preview(self, frame: Any) -> None:
        self._glimpse = frame
        if self._page:
            self._page.preview(frame)
