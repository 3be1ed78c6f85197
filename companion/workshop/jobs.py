"""Slow work, one job after another, off the screen's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from companion.engine.errors import BadInput

Result = TypeVar("Result")
Failure = BadInput | OSError


class Jobs:
    """Call `run` on the screen's thread. `done` or `failed` is called there too."""

    def __init__(self, post: Callable[[Callable[[], object]], None]) -> None:
        self._post = post
        self._thread = ThreadPoolExecutor(1, "workshop")
        self._waiting = 0
        self._closed = False

    @property
    def idle(self) -> bool:
        return not self._waiting

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Failure], object],
    ) -> None:
        def attempt() -> None:
            report: Callable[[], object]
            try:
                report = partial(done, work())
            except (BadInput, OSError) as failure:
                report = partial(failed, failure)
            except Exception as bug:  # the executor would swallow it
                report = partial(_throw, bug)
            self._post(partial(self._finish, report))

        if not self._closed:
            self._waiting += 1
            self._thread.submit(attempt)

    def close(self) -> None:
        """What was asked for is still done, because it may be a save. Nothing more is reported."""
        self._closed = True
        self._thread.shutdown()

    def _finish(self, report: Callable[[], object]) -> None:
        self._waiting -= 1
        if not self._closed:
            report()


def _throw(bug: Exception) -> None:
    raise bug
