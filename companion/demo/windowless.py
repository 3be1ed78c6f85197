"""The demo with no window. Each touch and press goes to the session as the screen would send it."""

from collections.abc import Generator

from companion.demo.judge import Score
from companion.demo.script import Filming, Script, Steps
from companion.engine.events import Event
from companion.engine.rules import Setup
from companion.games.inputs import Input, Press, ShowSecret, Signal
from companion.play.devices import Devices


class Windowless:
    def __init__(self, devices: Devices, setup: Setup, seed: int, filming: Filming = Filming()) -> None:  # noqa: B008
        self.score, self._devices = Score(), devices
        self._script = Script(devices, setup, seed, True, self.score, filming)
        self._session = self._script.session

    def run(self) -> Score:
        for _step in self.steps():
            pass
        return self.score

    def steps(self) -> Steps:
        try:
            self._session.handle(Signal.RESUME)
            for _step in self._script.play(self):
                self._devices.deliver()
                self._session.handle(Signal.TICK)
                yield
        finally:
            self._session.close()

    def look_at(self, seconds: float) -> Steps:
        yield

    def wait_for_camera(self) -> Steps:
        yield

    def press(self, button: str) -> Steps:
        return self._send(Press(button))

    def choose(self, answer: Event) -> Steps:
        return self._send(self._session.presenter.choose(answer))

    def touch_cell(self, cell: str) -> Steps:
        return self._send(self._session.presenter.touch_cell(cell))

    def find_card(self, card: Event) -> Generator[None, None, int]:
        """On the screen, the cards may first have to be called up, and then their pile opened."""
        presenter, turn = self._session.presenter, self._session.snapshot.turn
        assert turn.question
        cards = [str(answer.value) for answer in turn.question.answers if answer.value in presenter.art.cards]
        touches = 1 + (not turn.needs_tap) + (card.value not in presenter.piles(cards)[0].cards)
        yield from self.choose(card)
        return touches

    def hold_secret(self, seat: int) -> Steps:
        yield from self._send(ShowSecret(seat))
        yield from self._send(Signal.HIDE_SECRET)

    def _send(self, given: Input | None) -> Steps:
        if given is not None:
            self._session.handle(given)
        yield
