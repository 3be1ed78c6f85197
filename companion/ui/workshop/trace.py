"""Tracing the board, while the game's check says what is missing."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.art.palette import INK, LEAF, PAPER, SKY, SUN
from companion.art.picture import Picture, drawing
from companion.engine.board import MAX_CELLS, MAX_LINKS, Board
from companion.games.wording import Role
from companion.ui.screen import Context
from companion.ui.theme import TOUCH, portrait
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Box, row, sized, space
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.parts import beside
from companion.ui.workshop.screen import WorkshopScreen
from companion.ui.workshop.trace_view import TraceView
from companion.ui.workshop.viewer import zoom_buttons
from companion.words import N_, _
from companion.workshop.jobs import Failure
from companion.workshop.roles import picture_of
from companion.workshop.todo import Todo, unusual
from companion.workshop.tracing import Tracing

_PEN = f'stroke="{INK}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
_DOTS = "".join(f'<circle cx="{x}" cy="{y}" r="4" fill="{SKY}"/>' for x, y in ((5, 17), (18, 7), (31, 17)))
_CROSS = "M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3"
_TOOLS: dict[str, tuple[Picture | str, str, str]] = {
    "spaces": (
        drawing(36, 24, f'<g {_PEN}><path d="M5 17 18 7l13 10" fill="none"/>{_DOTS}</g>'),
        N_("Spaces"),
        N_("Touch the first space and let go. Then drag from it along the path."),
    ),
    "one-way": ("right-arrow", N_("One way"), N_("Drag through a one-way street, the way it runs.")),
    "mark": ("star", N_("Marks"), ""),
    "move": (
        drawing(24, 24, f'<path d="{_CROSS}" fill="none" {_PEN}/>'),
        N_("Move"),
        N_("Drag a space to move it."),
    ),
    "erase": ("sponge", N_("Erase"), N_("Touch a space or a link to erase it.")),
}


class TraceScreen(WorkshopScreen):
    name = "trace"
    _opened = False

    def __init__(self, context: Context, route: routes.Trace) -> None:
        super().__init__(context, route)
        own, photo = self.own, route.photo
        assert own.board
        self._photo, self.tracing = photo, Tracing(own.board, self.game.roles)
        marks = {role: picture_of(own, role) for role in self.game.roles if role.id}
        self.view = TraceView(photo, self.tracing, marks, self._changed)
        self.todos: list[Todo] | None = None
        self._saved: Board | None = None
        self._shown = 0
        self._visited: Todo | None = None

    def build(self) -> list[Any]:
        self._undo_button = undo = square("undo", self._undo, "undo")
        top = row(square("back", self.navigator.back, "back"), space(), undo, *zoom_buttons(self.view), gap=6)
        tools = [
            self._tool(f"tool-{tool}", partial(self._use, tool), *_TOOLS[tool][:2])
            for tool in _TOOLS
            if tool != "mark" or self.view.role
        ]
        tools.append(self._tool("measure", self._measure, "straight-ruler", N_("Picture")))
        rows = [row(*tools[:3], gap=6), row(*tools[3:], gap=6)]
        self._advice, self._status = Box(), Box()
        self._fill()
        top, controls = (
            sized(top, height=TOUCH),
            (*(sized(line, height=TOUCH if portrait() else 72) for line in rows), self._advice, self._status),
        )
        return (
            [top, beside(self.view, *controls, height=280)]
            if portrait()
            else [beside(self.view, top, *controls)]
        )

    def enter(self) -> None:
        if not self._opened:  # not on coming back from a word about a full disk, which would never end
            self._opened = True
            self._save()

    def close(self) -> None:
        self._save()  # once more, if the disk had refused

    def _tool(self, name: str, action: Callable[[], object], picture: Picture | str, words: str) -> Button:
        chosen, points = name == f"tool-{self.view.tool}", 17 if portrait() else 14
        return Button(
            name, action, picture, _(words), chosen=chosen, vertical=not portrait(), points=points, pad=5
        )

    def _fill(self) -> None:
        """The parts that change with each touch. The rest stays, under any finger that is down."""
        view, role = self.view, self.view.role
        self._undo_button.opacity = 1 if self.tracing.can_undo else 0.4
        if view.refused:
            limits = _("At most {cells} spaces, with {links} links each.")
            self._advice.hold(Text(limits.format(cells=MAX_CELLS, links=MAX_LINKS), 17))
        elif view.tool == "mark" and role:
            words = _("{role}: touch it on the board.").format(role=_(role.phrase.text))
            self._advice.hold(
                Button("role", self._pick_role, picture_of(self.own, role), words, colour=PAPER, points=17)
            )
        else:
            self._advice.hold(Text(_(_TOOLS[view.tool][2]), 17, bold=False))
        if self.todos:
            place = self._shown % len(self.todos)
            words = self.todos[place].text + (
                f" ({place + 1}/{len(self.todos)})" if len(self.todos) > 1 else ""
            )
            self._status.hold(Button("todo", self._show_todo, "construction", words, colour=SUN, points=17))
        elif self.todos is not None:
            fewer = unusual(self.game, self.own.edition)
            picture, words, colour = (
                ("warning", fewer.text, PAPER) if fewer else ("yes", _("Nothing is missing."), LEAF)
            )
            self._status.hold(Button("done", self.navigator.back, picture, words, colour=colour, points=17))

    def _use(self, tool: str) -> None:
        self.view.tool, self.view.refused = tool, False
        self.view.repaint()
        self.refresh()
        if tool == "mark":
            self._pick_role()

    def _pick_role(self) -> None:
        def choose(role: Role) -> None:
            self.view.role = role
            self._fill()

        self.navigator.open(
            routes.Choice(self.workshop, self.own, _("Which mark?"), self.game.roles, choose, self.view.role)
        )

    def _measure(self) -> None:
        def measure(_todos: object) -> None:
            self.navigator.open(routes.Measure(self.workshop, self.own, self._photo, new=False))

        self.workshop.wait_for(partial(self.own.set_board, self.tracing.board), measure)

    def _undo(self) -> None:
        self.tracing.undo()
        self.view.drop()

    def _show_todo(self) -> None:
        """Go to what is missing. Another tap goes on to the next."""
        assert self.todos
        view = self.view
        if self._visited == self.todos[self._shown % len(self.todos)]:
            self._shown += 1
        self._visited = todo = self.todos[self._shown % len(self.todos)]
        if todo.role:
            view.tool, view.role = "mark", todo.role
        elif todo.cell in self.tracing.board.cells:
            view.tool, view.zoom, self.tracing.last = "spaces", max(view.zoom, 2), todo.cell
            view.look_at(self.tracing.place(todo.cell))
        view.repaint()
        self.refresh()

    def _changed(self) -> None:
        self._fill()
        self._save()

    def _save(self) -> None:
        board = self.tracing.board
        if board is not self._saved:
            self._saved = board
            self.workshop.jobs.run(partial(self._write, board), self._checked, self._unsaved)

    def _write(self, board: Board) -> list[Todo] | None:
        """Save the map, unless a newer one is already waiting to be saved."""
        return self.own.set_board(board) if board is self._saved else None

    def _checked(self, todos: list[Todo] | None) -> None:
        if todos is not None and todos != self.todos:
            self.todos, self._shown = todos, 0
            self.view.faulty = {todo.cell for todo in todos}
            self.view.repaint()
            self._fill()

    def _unsaved(self, failure: Failure) -> None:
        self._saved = None  # the next touch tries again
        self.workshop.complain(failure)
