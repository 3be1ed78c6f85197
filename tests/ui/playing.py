"""Plays a game in the window by touch alone, as a family with no camera does."""

from random import Random

from companion.engine.events import END, LOOK, ROLL, Event
from tests.ui.driver import robot


class Toucher:
    def __init__(self, we, seed=1):
        self.we, table = we, we.table
        self.tabletop = table.game.tabletop(table.setup, Random(seed), table.history())
        seats = range(len(table.setup.players))
        self.bots = [table.game.bot("smart", table.setup, seat, Random(seed + seat)) for seat in seats]

    def choice(self):
        table = self.we.table
        question = table.question
        if table.wants_card:
            return self.tabletop.answer(table.view)
        if question.answers == (END,):
            return END
        if question.seat is None or all(answer.kind == ROLL for answer in question.answers):
            return Event(ROLL)
        return self.bots[question.seat].choose(table.secret_view(question.seat))

    def play_until(self, done, most=3000):
        for _event in range(most):
            if done() or self.we.table.question is None:
                return
            self.step()
        raise AssertionError("the game does not end")

    def play_until_asked(self, kind):
        self.play_until(lambda: self.we.table.question and self.we.table.question.kind == kind)
        assert self.we.table.question.kind == kind

    def step(self):
        we, table = self.we, self.we.table
        played, question = len(table), table.question
        if table.bot_is_due:
            we.wait(lambda: (len(table), table.question) != (played, question))
        else:
            self.answer(self.choice())
            assert len(table) > played, f"{question.kind} was not answered: {table.refusal}"
        for count in range(played + 1, len(table) + 1):
            for seat, bot in enumerate(self.bots):
                bot.observe(table.view_after(count, seat))

    def answer(self, event):
        we, table = self.we, self.we.table
        if event.kind == ROLL and table.wants_real_roll:
            we.tap(f"roll-{len(table) % 6 + 1}")
        elif event.kind in (ROLL, END.kind):
            we.tap(event.kind)
        elif event == LOOK:
            we.tap("secret")
        elif table.wants_card and event.value:
            while we.find(f"card-{event.value}") is None:
                we.tap("page-after")
            we.tap(f"card-{event.value}")
        elif table.wants_cell and event.kind == table.question.kind:
            self.touch_cells(event.value if isinstance(event.value, tuple) else (event.value,))
        else:
            we.tap(event.kind if event.value is None else f"{event.kind}-{event.value}")

    def touch_cells(self, cells):
        """The marked cell that lies furthest along, as often as it takes."""
        played = len(self.we.table)
        for _touch in range(7):
            if len(self.we.table) == played:
                marked = [mark.cell for mark in robot.find("map").scene.marks]
                self.we.tap_cell(next(cell for cell in (*cells[::-1], *marked) if cell in marked))
