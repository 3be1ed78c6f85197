"""Plays a game in the window by touch alone, as a family with no camera does."""

from random import Random
from unittest import mock

from companion.engine.events import END, LOOK, ROLL, Event
from companion.games.inputs import Press
from tests.ui.driver import robot


class Toucher:
    def __init__(self, we, seed=1, level="smart"):
        self.we, referee = we, we.referee
        self.tabletop = referee.game.tabletop(referee.setup, Random(seed), referee.history())
        seats = range(len(referee.setup.players))
        self.bots = [referee.game.bot(level, referee.setup, seat, Random(seed + seat)) for seat in seats]

    def choice(self):
        referee = self.we.referee
        question = referee.question
        if referee.wants_card:
            return self.tabletop.answer(referee.view)
        if question.answers == (END,):
            return END
        if question.seat is None or all(answer.kind == ROLL for answer in question.answers):
            return Event(ROLL)
        return self.bots[question.seat].choose(referee._match.view(question.seat))

    def play_until(self, done, most=3000):
        for _event in range(most):
            if done() or self.we.referee.question is None:
                return
            self.step()
        raise AssertionError("the game does not end")

    def play_until_asked(self, kind):
        self.play_until(lambda: self.we.referee.question and self.we.referee.question.kind == kind)
        assert self.we.referee.question.kind == kind

    def step(self):
        we, referee = self.we, self.we.referee
        played, question = len(referee), referee.question
        if referee.bot_is_due:
            we.wait(lambda: (len(referee), referee.question) != (played, question))
        else:
            self.answer(self.choice())
            assert len(referee) > played, f"{question.kind} was not answered: {referee.refusal}"
        self.observe(played)

    def observe(self, played):
        referee = self.we.referee
        for count in range(played + 1, len(referee) + 1):
            for seat, bot in enumerate(self.bots):
                bot.observe(referee._match.view_after(count, seat))

    def answer(self, event):
        we, referee = self.we, self.we.referee
        if referee.no:
            played = len(referee)
            we.tap("no" if event == referee.no else "yes")
            if len(referee) == played:
                we.tap(f"{event.kind}-{event.value}")
        elif event.kind == ROLL and referee.wants_real_roll:
            we.tap(f"roll-{len(referee) % 6 + 1}")
        elif event.kind in (ROLL, END.kind):
            we.tap(event.kind)
        elif event == LOOK:
            we.tap("secret")
        elif referee.wants_card and event.value:
            we.tap(f"card-{event.value}")
        elif referee.wants_cell and event.kind == referee.question.kind:
            self.touch_cells(event.value if isinstance(event.value, tuple) else (event.value,))
        else:
            we.tap(event.kind if event.value is None else f"{event.kind}-{event.value}")

    def touch_cells(self, cells):
        """The marked cell that lies furthest along, as often as it takes."""
        played = len(self.we.referee)
        for _touch in range(7):
            if len(self.we.referee) == played:
                marked = [mark.cell for mark in robot.find("map").scene.marks]
                self.we.tap_cell(next(cell for cell in (*cells[::-1], *marked) if cell in marked))


def play_on(we, done, level="smart"):
    """With no finger and no drawing, which is many times faster."""
    toucher, referee = Toucher(we, level=level), we.referee
    with mock.patch.object(we.screen, "_draw"):
        for _event in range(3000):
            if done() or referee.question is None:
                break
            played, choice = len(referee), toucher.choice()
            we.session.handle(Press(ROLL)) if choice == Event(ROLL) else we.answer(choice)
            toucher.observe(played)
    we.screen.refresh()
    we.pump()
