"""Where everything stands on the game screen."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.art.palette import SUN
from companion.cures import explain
from companion.engine.rules import Undo
from companion.table.narrator import COMMON
from companion.ui.game.answers import Answers
from companion.ui.game.correct import correctable, correction_screen
from companion.ui.game.panels import aside_panel, players_strip, prompt_panel, strip_height
from companion.ui.game.pause import PauseScreen
from companion.ui.game.slot import Slot
from companion.ui.screens.message import MessageScreen
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art, Live
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, Plate, column, row, sized, space, weighted
from companion.ui.widgets.map import MapView
from companion.ui.widgets.pages import card_grid
from companion.ui.widgets.text import Text
from companion.words import _

if TYPE_CHECKING:
    from companion.ui.game.screen import GameScreen

_SIGNS = {"camera": "camera", "buttons": "red-circle", "sound": "muted-speaker", "storage": "floppy-disk"}


class Page(Box):
    def __init__(self, screen: "GameScreen") -> None:
        super().__init__()
        self._screen, self._table, self._presenter = screen, screen.table, screen.presenter
        self._answers = Answers(self._presenter)
        self._live = Live()
        self._arranged: object = None
        self.map: MapView | None = None

    def clear(self) -> None:
        self.hold()
        self._arranged = None

    def update(self) -> None:
        screen, table, announcer = self._screen, self._table, self._screen.announcer
        picking, view = screen.picking, table.view
        if (picking, len(view.playing)) != self._arranged:
            self._arranged = (picking, len(view.playing))
            self._arrange(picking)
        moment = (len(table), view, table.question, table.refusal, table.following, table.wants_real_roll)
        height = 56 if picking else 100
        self._prompt.fill(
            (announcer.prompt, moment[2]), lambda: [prompt_panel(self._presenter, announcer, height)]
        )
        upright = picking and not portrait()
        self._aside.fill(announcer.aside, lambda: [aside_panel(self._presenter, announcer, upright)])
        unsure = bool(screen.sitting.eyes and screen.sitting.eyes.unsure)
        self._stage.fill((moment, unsure), lambda: [self._stage_content(picking, unsure)])
        self._actions.fill((moment, table.lit()), partial(self._action_buttons, picking))
        tools = (table.undo_guard() is Undo.NEVER, bool(correctable(self._presenter)), screen.troubles[:1])
        self._tools.fill(tools, self._tool_buttons)
        if picking:
            self._grid.fill(True, self._card_grid)
        else:
            self._strip.fill(view, lambda: [players_strip(self._presenter)])
        self.show_map()

    def show_map(self) -> None:
        if self.map:
            self.map.show(self._presenter.scene())

    def preview(self, frame: Any) -> None:
        if self._live.get_root_window():
            self._live.show(frame)

    def _arrange(self, picking: bool) -> None:
        sitting, board = self._screen.sitting, self._table.setup.edition.board
        self._prompt, self._aside, self._stage, self._actions = Slot(), Slot(), Slot(), Slot()
        self._tools, self._strip, self._grid = Slot(vertical=not portrait()), Slot(), Slot()
        if board and sitting.art.board:
            glide = 0 if self._screen.app.launch.fast else 0.35
            touch = self._presenter.touch_cell
            self.map = MapView(
                board, sitting.art.board, lambda cell: self._screen.guarded(partial(touch, cell))(), glide
            )
        self.hold(self._picking_layout() if picking else self._playing_layout())

    def _playing_layout(self) -> Box:
        practice = self._screen.sitting.practice
        strip = sized(self._strip, height=strip_height(len(self._table.view.playing)))
        camera = sized(self._live, 96) if practice and practice.overhead else None
        aside = sized(row(self._aside, camera), height=58)
        label = (
            sized(Text(_("Practice table: Space rolls, Enter ends the turn"), 14), height=18)
            if practice
            else None
        )
        prompt, actions = sized(self._prompt, height=100), sized(self._actions, height=64)
        if portrait():
            stage = sized(self._stage, height=150) if self.map else self._stage
            return column(
                sized(self._tools, height=TOUCH), strip, label, self.map, aside, prompt, stage, actions, gap=6
            )
        left = column(label, self.map or self._stage, aside, gap=4)
        right = column(prompt, self._stage if self.map else space(), actions)
        return column(row(sized(self._tools, TOUCH), left, sized(right, 310)), strip, gap=6)

    def _picking_layout(self) -> Box:
        top = sized(row(weighted(self._prompt, 1.3), self._actions), height=56)
        if portrait():
            board = sized(row(self.map, self._stage), height=170)
            return column(
                sized(self._tools, height=TOUCH), top, board, sized(self._aside, height=58), self._grid
            )
        side = sized(column(self.map, sized(self._stage, height=100), self._aside, gap=4), 170)
        return row(sized(self._tools, TOUCH), column(top, row(self._grid, side)))

    def _stage_content(self, picking: bool, unsure: bool) -> Any:
        table, presenter = self._table, self._presenter
        chosen = presenter.own_stage() or self._answers.on_stage()
        if chosen is not None:
            return chosen
        practice = self._screen.sitting.practice
        scanning = (
            table.wants_card and not picking and not table.following and not (practice and practice.overhead)
        )
        if not scanning:
            return Plate(presenter.centrepiece(), colour=DUSK, pad=6)
        words = _(COMMON["show-again"].text) if unsure else _("Hold the card here")
        self._live.size_hint = (1, 1)
        viewfinder = Plate(
            self._live, sized(Text(words, 16), height=38), colour=SUN, vertical=True, gap=2, pad=4
        )
        return Plate(weighted(viewfinder, 1.2), presenter.centrepiece(), colour=DUSK, pad=6, gap=4)

    def _action_buttons(self, picking: bool) -> list[Any]:
        screen, buttons = self._screen, self._answers.extras()
        if picking:
            can_return = screen.sitting.eyes and not screen.troubles and not self._table.needs_tap
            return [*buttons, square("use-camera", screen.toggle_picking, "camera") if can_return else None]
        if self._table.wants_card:
            if screen.sitting.practice and not buttons:
                buttons.append(
                    Button("show-card", self._show_card, "camera", _("Show the card"), colour=SUN, points=18)
                )
            buttons.append(
                Button(
                    "find-card",
                    screen.toggle_picking,
                    "magnifying-glass-tilted-left",
                    _("Find the card"),
                    points=16,
                )
            )
        buttons += self._answers.big_buttons()
        if len(buttons) > 2:
            for button in buttons:
                button.keep_picture_only()
        return buttons

    def _show_card(self) -> None:
        question, practice = self._table.question, self._screen.sitting.practice
        if question and question.cell:
            self._presenter.touch_cell(question.cell)
        elif practice and (answer := practice.tabletop.answer(self._table.view)):
            practice.show(str(answer.value))

    def _card_grid(self) -> list[Any]:
        cards = {card: thing.picture for card, thing in self._screen.sitting.art.cards.items()}
        return [
            card_grid(
                cards, lambda card: self._screen.guarded(partial(self._screen.sitting.pick_card, card))()
            )
        ]

    def _tool_buttons(self) -> list[Any]:
        screen, app = self._screen, self._screen.app
        can_undo = self._table.undo_guard() is not Undo.NEVER
        tools = [
            square("pause", lambda: app.open(PauseScreen(screen)), "pause"),
            square("say-again", screen.say_again, "speaker-high-volume"),
            square("zoom", self.map.toggle_zoom, "world-map") if self.map else None,
            square("undo", screen.undo, "undo") if can_undo else None,
        ]
        if correctable(self._presenter):
            tools.append(square("correct", lambda: app.open(correction_screen(self._presenter)), "pencil"))
        tools.append(space())
        if screen.troubles:
            sign = square("trouble", self._explain_trouble, "warning", colour=DUSK)
            sign.hold(Art(_SIGNS[screen.troubles[0].part]), sized(Art("warning"), 18))
            sign.spacing, sign.padding = 0, 3
            tools.append(sign)
        return tools

    def _explain_trouble(self) -> None:
        app = self._screen.app
        for part, code, detail in self._screen.troubles[:1]:
            words = (_("The camera cannot read this box."), detail) if detail else explain(part, code)
            app.open(MessageScreen(app, _SIGNS[part], *words))
