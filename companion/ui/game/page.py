"""Where everything stands on the game screen."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.art.palette import SUN
from companion.play.phrasebook import COMMON
from companion.ui.game.answers import Answers
from companion.ui.game.panels import PlayersStrip, aside_panel, prompt_panel
from companion.ui.game.slot import Slot
from companion.ui.game.stage import Display, Stage
from companion.ui.game.tools import Tools
from companion.ui.theme import TOUCH, portrait
from companion.ui.widgets.art import Live, Viewfinder
from companion.ui.widgets.layout import Box, Plate, column, row, sized, weighted
from companion.ui.widgets.map import MapView
from companion.ui.widgets.pages import card_grid
from companion.ui.widgets.text import Text
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.game.screen import GameScreen


class Page(Box):
    """One of two layouts: the usual one, or with `picking` the grid of every card."""

    def __init__(self, screen: "GameScreen", picking: bool) -> None:
        super().__init__()
        self._screen, self._table, self._presenter = screen, screen.table, screen.presenter
        self._picking = picking
        self._answers = Answers(self._presenter, picking)
        self._prompt_height = 56 if picking else 88 if portrait() else 112
        self._prompt, self._aside, self._actions = Slot(), Slot(), Slot()
        self._middle = Slot(vertical=portrait() and self._table.setup.edition.board is None)
        self._stages: dict[object, Stage] = {}
        self._live = Live() if screen.session.practice and screen.session.practice.overhead else Viewfinder()
        self._previewed: object = None
        self.stage: Stage | None = None
        self.strip = PlayersStrip(self._presenter)
        self.map = self._make_map()
        self._tools = Tools(screen, self.map)
        self.hold(self._picking_layout() if picking else self._playing_layout())

    def update(self) -> None:
        presenter, announcer, question = self._presenter, self._screen.announcer, self._table.question
        self._prompt.recall(
            (announcer.prompt, question and question.seat),
            lambda: [prompt_panel(presenter, announcer.prompt, self._prompt_height)],
        )
        upright = self._picking and not portrait()
        self._aside.recall(announcer.aside, lambda: [aside_panel(presenter, announcer, upright)])
        self._fill_middle()
        self._actions.recall(self._answers.state(), self._answers.buttons)
        self._tools.update()
        if not self._picking:
            self.strip.update()
        self.show_map()

    def show_map(self) -> None:
        if self.map:
            self.map.show(self._presenter.scene())

    def preview(self, frame: Any) -> None:
        if frame is not self._previewed and self._live.get_root_window():
            self._previewed = frame
            self._live.show(frame)

    def _make_map(self) -> MapView | None:
        screen, board = self._screen, self._table.setup.edition.board
        if board is None or screen.session.art.board is None:
            return None

        def touched(cell: str) -> None:
            screen.guarded(partial(self._presenter.touch_cell, cell))()

        return MapView(board, screen.session.art.board, touched, 0 if screen.launch.fast else 0.35)

    def _playing_layout(self) -> Box:
        practice = self._screen.session.practice
        camera = sized(self._live, 96) if practice and practice.overhead else None
        aside = sized(row(self._aside, camera), height=58)
        label = practice and sized(Text(_("Practice table: Space rolls, Enter ends the turn"), 14), height=18)
        prompt, actions = sized(self._prompt, height=self._prompt_height), sized(self._actions, height=60)
        if portrait():
            middle = sized(self._middle, height=150) if self.map else self._middle
            tools = sized(self._tools, height=TOUCH)
            return column(tools, self.strip, label, self.map, aside, prompt, middle, actions, gap=6)
        if self.map is None:
            body = column(
                label, sized(row(prompt, aside), height=self._prompt_height), self._middle, actions, gap=6
            )
            return column(row(sized(self._tools, TOUCH), body), self.strip, gap=6)
        left, right = column(label, self.map, aside, gap=4), column(prompt, self._middle, actions, gap=6)
        return column(row(sized(self._tools, TOUCH), left, sized(right, 310)), self.strip, gap=6)

    def _picking_layout(self) -> Box:
        screen = self._screen
        cards = {card: thing.picture for card, thing in screen.session.art.cards.items()}
        grid = card_grid(cards, lambda card: screen.guarded(partial(screen.session.pick_card, card))())
        if portrait():
            top = sized(row(self._tools), height=TOUCH)
            board = sized(row(self.map, column(self._middle, sized(self._actions, height=TOUCH))), height=170)
            return column(
                top, sized(self._prompt, height=56), board, sized(self._aside, height=58), grid, gap=6
            )
        top = sized(row(weighted(self._prompt, 1.3), self._actions), height=56)
        side = sized(
            column(self.map, sized(self._middle, height=100 if self.map else None), self._aside, gap=4), 170
        )
        return row(sized(self._tools, TOUCH), column(top, row(grid, side)))

    def _fill_middle(self) -> None:
        table, session = self._table, self._screen.session
        self.stage = None
        if own := self._presenter.own_stage():
            self._middle.fill(own, lambda: [own])
            return
        tiles = self._answers.tiles()
        if tiles and self.map:
            self._middle.fill(tiles, lambda: [self._answers.with_reason(tiles)])
            return
        from_above = table.following or bool(session.practice and session.practice.overhead)
        eyes = session.eyes if table.wants_card and not self._picking and not from_above else None
        display = self._presenter.display()
        if eyes and display.card and self.map:
            display = Display(card=display.card)
        if display.shape not in self._stages:
            self._stages[display.shape] = Stage(display)
        stage = self.stage = self._stages[display.shape]
        stage.show(display)
        unsure = bool(eyes and eyes.unsure)

        def beside_the_stage() -> Any:
            """With no map there is room for the die as well as the answers."""
            return (
                weighted(self._answers.on_stage(tiles), 2.6) if tiles else eyes and self._viewfinder(unsure)
            )

        self._middle.fill((stage, tiles, eyes, unsure), lambda: [beside_the_stage(), stage])
        if self._screen.glimpse is not None:
            self.preview(self._screen.glimpse)

    def _viewfinder(self, unsure: bool) -> Plate:
        words = Text(_(COMMON["show-again"].text) if unsure else _("Hold the card here"), 16)
        return weighted(
            Plate(self._live, sized(words, height=46), colour=SUN, vertical=True, gap=2, pad=4), 1.1
        )
