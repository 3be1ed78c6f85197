"""Jobs that wait for their time, on a clock that a test can move."""

from collections.abc import Callable

Job = Callable[[], object]


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._due: dict[Job, float] = {}

    def after(self, seconds: float, job: Job) -> None:
        """Run a job after so many seconds. If it is already waiting, it keeps its earlier time."""
        self._due.setdefault(job, self._clock() + seconds)

    def restart(self, seconds: float, job: Job) -> None:
        self._due[job] = self._clock() + seconds

    def cancel(self, job: Job) -> None:
        self._due.pop(job, None)

    def clear(self) -> None:
        self._due.clear()

    def run(self) -> bool:
        """Run the jobs that are due. Returns False if there were none."""
        now = self._clock()
        jobs = [job for job, due in self._due.items() if due <= now]
        for job in jobs:
            del self._due[job]
            job()
        return bool(jobs)
