"""A game in progress: it shows snapshots, and sends touches, presses and the time."""

import gc
from functools import partial
from typing import Any

from kivy.clock import Clock

from companion.engine.events import ROLL, Event
from companion.games.inputs import DOUBLE_PRESS, GoBack, GoForward, Input, Press, ShowSecret, Signal
from companion.games.snapshot import Snapshot
from companion.ui import routes
from companion.ui.game import routes as game_routes
from companion.ui.game.actions import Actions
from companion.ui.game.correct import take_back
from companion.ui.game.effects import TUMBLE
from companion.ui.game.highlight import HighlightFilm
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
        self.running = running = route.running
        self._pages: dict[Layout, Page] = {}
        self._page: Page | None = None
        self._highlight: HighlightFilm | None = None
        self._glimpse: Any = None
        """The camera's latest frame, small."""
        self._asked = (running.snapshot.turn.revision, running.clock())
        self._picking_for: object = None
        self._visible = False
        self._ticks = Clock.create_trigger(lambda _elapsed: running.send(Signal.TICK), 0, interval=True)
        self._actions = Actions(
            choose=self._choose,
            press=lambda name: self._send(Press(name), DOUBLE_PRESS if name == ROLL else DOUBLE_TAP),
            touch_cell=lambda cell: self._send(running.presenter.touch_cell(cell)),
            touch_player=self._touch_player,
            reveal=self._reveal,
            lift=partial(running.send, Signal.HIDE_SECRET),
            show_card=partial(running.send, Signal.SHOW_CARD),
            toggle_picking=self._toggle_picking,
            pause=partial(self.navigator.open, game_routes.Pause(running)),
            say_again=partial(running.send, Signal.SAY_AGAIN),
            undo=self._undo,
            redo=lambda: self._send(GoForward(self._asked[0])),
            more_help=partial(running.send, Signal.HELP),
            correct=partial(self.navigator.open, game_routes.Correction(running)),
            explain_faults=self._explain_faults,
        )
        running.listen(self._changed)

    @property
    def name(self) -> str:  # type: ignore[override]
        question = self.running.snapshot.turn.question
        return f"{self.running.game.id}-{question.kind if question else 'won'}"

    @property
    def picking(self) -> bool:
        """True while the grid of cards is up."""
        turn = self.running.snapshot.turn
        by_hand = turn.needs_tap or self._picking_for == (turn.events, turn.question)
        return turn.wants_card and (self.running.snapshot.blind or by_hand)

    @property
    def needs_camera(self) -> bool:
        turn = self.running.snapshot.turn
        return turn.question is not None and ROLL not in turn.lit

    @property
    def is_unsaved(self) -> bool:
        return not self.running.snapshot.saved

    def refresh(self) -> None:
        self._forget_pages()
        self.padding = u(GAP)
        self._draw()

    def enter(self) -> None:
        self.running.send(Signal.RESUME)
        self._visible = True
        self.running.preview(self._preview)
        self._changed(self.running.snapshot)
        self._ticks()

    def leave(self) -> None:
        self._visible = False
        self.running.preview(None)
        self._ticks.cancel()
        self.running.send(Signal.PAUSE)
        self._forget_pages()

    def close(self) -> None:
        self.running.close()
        free_memory()

    def lit(self) -> set[str]:
        return set(self.running.snapshot.turn.lit)

    def pressed(self, button: str) -> None:
        self.running.send(Press(button))

    def _too_soon(self, seconds: float) -> bool:
        """The second half of a double tap must not answer the next question."""
        return not self.launch.fast and self.running.clock() - self._asked[1] < seconds

    def _send(self, touch: Input | None, not_within: float = DOUBLE_TAP) -> None:
        if touch is not None and not self._too_soon(not_within):
            self.running.send(touch)

    def _choose(self, answer: Event) -> None:
        presenter = self.running.presenter
        if answer.kind in presenter.for_parents and not self._too_soon(DOUBLE_TAP):
            reason = _(self.running.game.phrases.answers[answer.kind].text)
            self.navigator.as_parent(partial(self.running.send, presenter.choose(answer)), reason)
        else:
            self._send(presenter.choose(answer))

    def _undo(self) -> None:
        if not self._too_soon(DOUBLE_TAP):
            take_back(self.navigator, self.running, GoBack(self._asked[0]))

    def _toggle_picking(self) -> None:
        turn = self.running.snapshot.turn
        self._picking_for = None if self.picking else (turn.events, turn.question)
        self._draw()

    def _touch_player(self, seat: int) -> None:
        presenter = self.running.presenter
        if (note := presenter.second_look(seat)) and (warning := self.running.phrasebook.line(note)):
            reveal = partial(self._reveal, seat, again=True)
            self.navigator.open(
                game_routes.Secret(presenter.badge(seat), warning, presenter.secret_keeper(), reveal)
            )

    def _reveal(self, seat: int, again: bool = False) -> list[Any]:
        view = self.running.send(ShowSecret(seat))
        return secret_widgets(self.running.presenter, view, again) if view else []

    def _explain_faults(self) -> None:
        """Each in turn: the sign has room for the first alone."""
        for fault in reversed(self.running.snapshot.faults):
            self.navigator.open(explanation(*fault))

    def _changed(self, snapshot: Snapshot) -> None:
        if moved_on := snapshot.turn.revision != self._asked[0]:
            self._asked = (snapshot.turn.revision, self.running.clock())
            self.idle.stir()
            if snapshot.turn.events % _COLLECT_EVERY == 0:
                after_drawing(gc.collect)
        if self._visible and snapshot.over:
            self.navigator.open(game_routes.Win(self.running))
        self._draw()
        if self._page and not self.launch.fast:
            presenter = self.running.presenter
            self._page.animate(presenter)
            if snapshot.secret_shown or (moved_on and self._page.is_needed_whole(presenter)):
                self._end_highlight()
            if not snapshot.secret_shown and (highlight := presenter.fresh_highlight()):
                self._end_highlight()
                has_rolled = any(note.kind == "rolled" for note in snapshot.words.fresh)
                place = self if presenter.outcome else self._page.spare
                film = HighlightFilm(highlight, place, hides_choices=presenter.looker() is None)
                self._highlight = film.start(after=TUMBLE * has_rolled)

    def _end_highlight(self) -> None:
        if self._highlight:
            self._highlight.stop()
        self._highlight = None

    def _draw(self) -> None:
        if not self._visible or (self._page and self.running.snapshot.secret_shown):
            return
        presenter = self.running.presenter
        layout: Layout = "picking" if self.picking else "playing" if presenter.looker() is None else "secret"
        if layout not in self._pages:
            self._pages[layout] = Page(
                presenter, self.running.phrasebook, self._actions, layout, self.launch.fast
            )
        if self._page is not self._pages[layout]:
            self._end_highlight()
            self._page = self._pages[layout]
            self.hold(self._page)
        self._page.update(presenter)
        if self._glimpse is not None:
            self._page.preview(self._glimpse)

    def _forget_pages(self) -> None:
        self._end_highlight()
        self._pages, self._page = {}, None
        self.hold()

    def _preview(self, frame: Any) -> None:
        self._glimpse = frame
        if self._page:
            self._page.preview(frame)
