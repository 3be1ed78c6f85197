"""A panel on gpiozero's mock pins, with switches that bounce and a clock that the test moves."""

import random

from hardware.panel import Panel
from hardware.pins import mock_factory
from hardware.wiring import BUTTONS, Wiring


def stroke(rng, name, start, seconds):
    """The (time, button, down) edges of one press, with up to 20 ms of bounce at each end."""
    edges = []
    for moment, down in ((start, True), (start + seconds, False)):
        for step in range(2 * rng.randrange(6) + 1):
            edges.append((moment, name, down != step % 2))
            moment += rng.uniform(0.00005, 0.002)
    return edges


class Switches:
    def __init__(self, wiring=None):
        self.now = -1e9
        self.presses = []
        self.factory = mock_factory()
        self.panel = Panel(wiring or Wiring(), self.presses.append, lambda: self.factory, lambda: self.now)

    def switch(self, name, down):
        pin, to = self.panel.wiring.buttons[name]
        self.factory.pin(pin).join(to if down else None)

    def wait(self, seconds):
        with self.panel._changed:
            self.now += seconds
            self.panel._changed.notify()

    def play(self, edges):
        start = self.now
        for moment, name, down in sorted(edges):
            self.now = start + moment
            self.switch(name, down)
        self.now += 0.4

    def tap(self, name, seconds=0.1):
        self.play([(0, name, True), (seconds, name, False)])

    def abuse(self, count, seed):
        """Make `count` presses of every kind. Returns how many there were, and those that should count."""
        rng, expected, made = random.Random(seed), [], 0
        while made < count:
            name, other = rng.sample(BUTTONS, 2)
            self.panel.light(name, True)
            self.panel.light(other, False)
            kind = rng.choice(["tap", "hold", "double", "both", "wrong first", "spike"])
            edges = stroke(rng, name, 0.1, rng.uniform(1, 8) if kind == "hold" else rng.uniform(0.04, 0.15))
            if kind == "double":
                edges += stroke(rng, name, 0.33, 0.05)
            elif kind == "both":
                edges += stroke(rng, other, rng.uniform(0.125, 0.3), 0.1)
            elif kind == "wrong first":
                edges += stroke(rng, other, rng.uniform(0, 0.075), 0.1)
                expected.append(other)
            elif kind == "spike":
                edges += [(0, other, True), (rng.uniform(0.00001, 0.005), other, False)]
            self.play(edges)
            expected.append(name)
            made += 2 if kind in ("double", "both", "wrong first") else 1
        return made, expected
