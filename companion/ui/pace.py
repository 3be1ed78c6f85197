"""The pause between frames. Kivy's own cannot be cut short, and a press would wait for its end."""

import contextlib
import queue
import time
from collections.abc import Callable

from kivy.clock import Clock

FRAME = 1 / 60


def after_drawing(job: Callable[[], object]) -> None:
    """Run a slow job after the next frame, so that its hourglass is on the screen first."""
    Clock.schedule_once(lambda _first: Clock.schedule_once(lambda _second: job() and None))


class Pace:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._due = seconds, 0.0
        self._nudges: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._pausing = Clock.schedule_interval(self._pause, 0)

    def hurry(self) -> None:
        """End the pause. Safe from any thread and from a signal handler, because this queue takes no lock."""
        self._nudges.put(None)

    def close(self) -> None:
        self._pausing.cancel()

    def _pause(self, _elapsed: float) -> None:
        with contextlib.suppress(queue.Empty):
            self._nudges.get(timeout=max(0, self._due - time.monotonic()))
            while True:
                self._nudges.get_nowait()
        self._due = time.monotonic() + self._seconds
