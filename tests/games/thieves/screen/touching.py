"""A game by touch with no window: what its screen would show, and what its voice would say."""

from companion.engine.events import Event
from companion.engine.match import Entry
from companion.games.inputs import Answer, GoBack, Signal
from companion.play.devices import Devices
from companion.play.opening import begin
from companion.play.session import Session


class Screen:
    def __init__(self, setup, seed=1, chances=None):
        """With `chances`, the app draws those events in turn, whatever the seed."""
        self.now, self.spoken, self.sounds = 100.0, [], []
        self.devices = Devices(camera="none", volume=0)
        self.devices.voice.say = lambda lines, _language: self.spoken.extend(lines)
        self.devices.voice.effect = self.sounds.append
        opened = begin(setup, seed)
        if chances:
            opened.match.draw = lambda by="app": opened.match.take(Entry(next(chances), by, drawn=True))
        self.match, self.session = opened.match, Session(self.devices, opened, lambda: self.now)
        self.session.handle(Signal.RESUME)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.session.close()
        self.devices.close()

    @property
    def turn(self):
        return self.session.snapshot.turn

    @property
    def presenter(self):
        return self.session.presenter

    @property
    def rings(self):
        return {mark.cell for mark in self.presenter.scene().marks}

    def play(self, kind, *values):
        for value in values or [None]:
            self.session.handle(Answer(Event(kind, value), self.turn.revision))
            assert self.turn.refusal is None

    def touch(self, cell):
        self.session.handle(self.presenter.touch_cell(cell))

    def undo(self):
        self.session.handle(GoBack(self.turn.revision))

    def wait(self, seconds):
        for _second in range(seconds):
            self.now += 1
            self.session.handle(Signal.TICK)
