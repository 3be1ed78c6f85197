"""A parent at the workshop's screens, with the practice box in front of the practice camera."""

from random import Random

from tests.ui.driver import robot


class Parent:
    def __init__(self, we, game_id):
        self.we = we
        we.tap(f"new-{game_id}", "box", "own-box")
        self.workshop = we.screen.workshop
        self.practice = self.workshop.practice
        self._slip = Random(1).uniform

    @property
    def own(self):
        return self.we.screen.own

    def settle(self):
        """Until the camera has been read and every save is done."""
        we, camera = self.we, self.practice and self.practice.camera

        def quiet():
            filming = camera and hasattr(we.screen, "frame") and we.devices.camera.is_there
            if filming and (we.screen.frame is None or not camera.settled):
                return False
            return we.devices.is_idle and self.workshop.jobs.idle

        we.wait(quiet)

    def tap(self, *names):
        for name in names:
            self.we.tap(name)
            self.settle()

    def choose(self, role, value=""):
        name = f"choose-{role}-{value}"
        for step in ("group",) if "-" in value else ("page-after",) * 2:
            if not self.we.find(name):
                self.tap(step)
        self.tap(name)

    def tap_at(self, point):
        robot.tap(*self.we.find("photo").to_window_point(point))

    def drag(self, *points):
        first, *others = map(self.we.find("photo").to_window_point, points)
        finger = robot.Finger(*first)
        for spot in others:
            finger.slide(*spot)
        finger.lift()

    def place(self, cell, slip=0):
        """Where a cell of the practice board is on the photograph."""
        true, board = self.practice.box.board, self.own.board
        x, y = (part + self._slip(-slip, slip) * true.cell_mm for part in true.cells[cell][:2])
        return x * board.width / true.width, y * board.height / true.height

    def teach_many(self):
        """From the box's page and back. Returns our name for each of the practice box's cards."""
        true = self.practice.box.cards
        self.tap("cards", "many")
        self.we.press("roll")
        self.settle()
        names = dict(zip(true, self.own.edition.cards, strict=True))
        asks_each = self.we.screen.name == "choice"
        if not asks_each:
            self.tap("back")
        for name, card in true.items():
            if card.effect:
                self.tap(*() if asks_each else (names[name], "effect"))
                self.choose(card.effect, card.value)
                self.tap(*() if asks_each else ("back",))
        self.tap(*["back"] * (2 if asks_each else 1))
        return names

    def photograph_board(self):
        """From the box's page to the tracing page."""
        self.tap("board", "take", "done")
        true = self.practice.box.board
        while self.we.screen.view.board.width > true.width + 10:
            self.tap("board-less")
        while abs(gap := true.cell_mm - self.we.screen.view.board.cell_mm) > 1.5:
            self.tap("cell-more" if gap > 0 else "cell-less")
        self.tap("done")

    def trace(self):
        """Rows first and then columns, with a careless finger. Then the marks, as the check asks for them."""
        true = self.practice.box.board
        grid = {tuple(map(int, name.split("-"))): name for name in true.cells}
        for y in sorted({y for x, y in grid if x == 2}):
            row = [self.place(name, slip=0.1) for (_x, down), name in grid.items() if down == y]
            self.tap_at(row[0])
            self.drag(*row)
        for x in sorted({x for x, y in grid if y == 1}):
            column = [name for (across, _y), name in grid.items() if across == x]
            one_way = bool(true.cells[column[0]].to)
            self.tap(*["tool-one-way"] * one_way)
            self.drag(*map(self.place, column))
            self.tap(*["tool-spaces"] * one_way)
        self.settle()
        unmarked = {name: (cell.role, cell.of) for name, cell in true.cells.items() if cell.role}
        while unmarked:
            if self.we.screen.view.tool != "mark" or self.we.screen.view.role[:2] not in unmarked.values():
                self.settle()
                self.tap("tool-mark")
                self.choose(*next(iter(unmarked.values())))
            name = next(name for name, mark in unmarked.items() if mark == self.we.screen.view.role[:2])
            self.tap_at(self.place(name, slip=0.15))
            del unmarked[name]
        self.settle()

    def teach_pieces(self):
        self.tap("pieces", "take")
        for cell in self.practice.layout:
            self.tap_at(self.place(cell, slip=0.1))
            self.settle()
