"""Slow work behind an hourglass."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from companion.ui.navigator import Navigator
from companion.ui.routes import Busy
from companion.workshop.jobs import Failure, Jobs

Result = TypeVar("Result")


def wait_for(
    navigator: Navigator,
    jobs: Jobs,
    work: Callable[[], Result],
    done: Callable[[Result], object],
    failed: Callable[[Failure], object],
) -> None:
    navigator.open(Busy())
    hourglass = navigator.screen

    def then(tell: Callable[[Any], object], outcome: object) -> None:
        while hourglass in navigator.stack:
            navigator.back()
        tell(outcome)

    jobs.run(work, partial(then, done), partial(then, failed))
