"""A family at a session with no window: a clock that they move, the buttons' pins, and the practice table."""

import json
import sys
from random import Random

from companion.engine.events import END, LOOK, ROLL, Event, Player
from companion.engine.rules import Setup
from companion.games import find_game
from companion.games.editions import open_edition
from companion.games.inputs import Answer, Press, ShowSecret, Signal
from companion.play.devices import Devices
from companion.play.opening import begin
from companion.play.session import Session
from tests.hardware.waiting import eventually

TWO = (Player("red"), Player("blue"))


class Family:
    def __init__(self, devices, game_id, players=TWO, options=(), seed=1, mission=0):
        self.now, self.spoken, self.sounds, self.snapshots, self.devices = 100.0, [], [], [], devices
        devices.voice.say = lambda lines, _language: self.spoken.extend(lines)
        devices.voice.effect = self.sounds.append
        devices.connect_buttons(mock=True)
        game = find_game(game_id)
        self.opened = begin(Setup(open_edition(game), players, dict.fromkeys(options, True), mission), seed)
        self.session = Session(devices, self.opened, lambda: self.now)
        self.session.camera.practice_fps = 1000
        self.session.listeners.append(self.snapshots.append)
        self.handle = self.session.handle
        devices.on_press = lambda button: self.handle(Press(button))
        self.handle(Signal.RESUME)
        self._mind, self._observed = game.bot("smart", self.opened.setup, 0, Random(seed)), 0

    @property
    def turn(self):
        return self.session.snapshot.turn

    @property
    def lit(self):
        return {name for name, on in self.devices.panel.lit.items() if on}

    def answer(self, event):
        self.handle(Answer(event, self.turn.revision))

    def wait(self, seconds):
        """The camera sees what there is to see, and then the time passes."""
        practice = self.session.camera.practice

        def seen():
            self.devices.deliver()
            resting = practice is None or practice.camera.settled or self.session.snapshot.over
            return resting and self.devices.is_idle

        eventually(seen, 120)
        self.now += seconds
        self.handle(Signal.TICK)
        eventually(seen, 120)

    def press(self, button):
        assert button in self.lit
        self.devices.panel.hold(button, True)
        self.devices.panel.hold(button, False)
        eventually(lambda: not self.devices.is_idle)
        self.devices.deliver()

    def step(self):
        """The child in the first seat plays as a smart bot would, and moves the others' pieces."""
        self.wait(2)
        turn, question = self.turn, self.turn.question
        if question is None or turn.bot_is_due:
            return
        if turn.wants_card:
            self.handle(Signal.SHOW_CARD)
            return
        choice = self._choice(question)
        if choice.kind in (ROLL, END.kind):
            self.press(choice.kind)
        elif choice == LOOK:
            self.handle(ShowSecret(question.seat))
            self.handle(Signal.HIDE_SECRET)
        elif self.session.presenter.handling and turn.wants_cell and choice.kind == question.kind:
            self._handle_the_board(choice.value)
        else:
            self.answer(choice)

    def _choice(self, question):
        for events in range(self._observed, self.turn.events + 1):
            self._mind.observe(self.opened.match.view_after(events, 0))
        self._observed = self.turn.events + 1
        if question.answers == (END,):
            return END
        if question.seat is None or all(answer.kind == ROLL for answer in question.answers):
            return Event(ROLL)
        return self._mind.choose(self.opened.match.view(0))

    def _handle_the_board(self, way):
        """Push the piece to its cell, or turn a route's next card. End turn settles what that does not."""
        moment, lying = self.turn.revision, self.session.snapshot.camera.lying
        if cell := way if isinstance(way, str) else next((cell for cell in way if cell in lying), None):
            self.handle(self.session.presenter.touch_cell(cell))
        self.wait(2)
        if self.turn.revision == moment and "end" in self.lit:
            self.press("end")


def play_to_a_win(game_id, seed):
    sys.modules["kivy"] = None  # importing it now fails
    devices = Devices(camera="practice", volume=0, real_deck=game_id == "police")
    we, lights = Family(devices, game_id, (TWO[0], Player("blue", bot="hard")), ["short"], seed), set()
    for _step in range(2000):
        if we.session.snapshot.over:
            break
        we.step()
        assert we.lit == we.turn.lit
        lights |= we.lit
    we.session.close()
    devices.close()
    return {
        "winner": we.turn.view.winner,
        "origins": [by for _kind, by in we.opened.match.kinds()],
        "spoken": we.spoken,
        "sounds": list(map(str, we.sounds)),
        "lights": sorted(lights),
        "windowing": [name for name, module in sys.modules.items() if module and "kivy" in name],
    }


if __name__ == "__main__":
    print(json.dumps(play_to_a_win(sys.argv[1], int(sys.argv[2]))))
