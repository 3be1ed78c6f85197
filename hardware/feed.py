"""Keeps a camera running, and hands its newest frame to a callback, all off the caller's thread."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from hardware.backlog import Backlog
from hardware.frames import Camera, CameraError, Frame, Image
from hardware.motion import Motion, is_black, thumbnail

_MAX_ABANDONED = 3
_log = logging.getLogger(__name__)


class Patience(NamedTuple):
    """The feed's delays and timeouts, in seconds."""

    retry: float = 2.0
    black: float = 2.0
    reopen_black: float = 10.0
    hung: float = 6.0
    abandon: float = 20.0
    heartbeat: float = 2.0


class Feed:
    """`on_frame` gets up to `fps` frames a second while the picture changes, and `linger` more afterwards.

    A still scene is looked at `still_fps` times a second and handed on every two seconds. While `on_frame`
    is busy, a few frames wait. No method waits for the camera, except `close` for a moment.
    """

    def __init__(
        self,
        camera: Camera,
        on_frame: Callable[[Frame], object],
        fps: float = 10.0,
        still_fps: float = 4.0,
        linger: int = 12,
        patience: Patience = Patience(),  # noqa: B008
    ) -> None:
        self.fps = fps
        self.latest: Image | None = None
        """The newest picture, for a preview. None while the camera is failing."""
        self.detail = ""
        self._camera = camera
        self._on_frame = on_frame
        self._still_fps = still_fps
        self._linger = self._owed = linger
        self._patience = patience
        self._fault: str | None = None
        self._changed = threading.Condition()
        self._waiting = Backlog()
        self._resting = self._closed = self._reading = False
        self._called_at = math.inf
        self._abandoned: list[threading.Thread] = []
        self._capturer = threading.Thread(target=self._capture, name="capture", daemon=True)
        self._worker = threading.Thread(target=self._work, name="vision", daemon=True)

    def start(self) -> None:
        self._capturer.start()
        self._worker.start()

    @property
    def fault(self) -> str | None:
        """A `CameraError` reason, or None when all is well."""
        hung = time.monotonic() - self._called_at > self._patience.hung
        return "stalled" if hung else self._fault

    @property
    def settling(self) -> bool:
        """True while a camera that locks its exposure, white balance and focus has yet to do so."""
        return bool(getattr(self._camera, "settling", False))

    def board_seen(self, shown: float | None) -> None:
        """Tell such a camera what share of the board can be read, or None if there is no board in sight."""
        if tell := getattr(self._camera, "board_seen", None):
            tell(shown)

    def measure_again(self) -> None:
        """Have such a camera settle anew, as after it was moved."""
        if measure := getattr(self._camera, "measure_again", None):
            measure()

    def hold(self, held: bool) -> None:
        """Keep a recording at its present picture, or let it play on. A live camera cannot be held."""
        if hasattr(self._camera, "held"):
            self._camera.held = held

    def rest(self) -> None:
        """Switch the camera off until `wake`."""
        with self._changed:
            self._resting = True
            self._waiting.clear()
            self._changed.notify_all()

    def wake(self) -> None:
        """End a rest, and hand on frames as after a change: for when a question needs a fresh look."""
        with self._changed:
            self._resting, self._owed = False, self._linger
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        for thread in (self._worker, self._capturer):
            if thread.is_alive() and thread is not threading.current_thread():
                thread.join(1.0)

    def _dismissed(self) -> bool:
        return self._closed or self._capturer is not threading.current_thread()

    def _interrupted(self) -> bool:
        return self._resting or self._dismissed()

    def _pause(self, seconds: float | None, until: Callable[[], bool]) -> None:
        with self._changed:
            self._changed.wait_for(until, seconds)

    def _capture(self) -> None:
        while True:
            self._pause(None, lambda: not self._resting or self._dismissed())
            if self._dismissed():
                return
            failure = None
            try:
                self._called_at = time.monotonic() + self._patience.hung  # opening may take twice as long
                self._camera.open()
                self._stream()
            except Exception as error:  # whatever a driver throws, the game goes on
                failure = error
            if self._capturer is not threading.current_thread():
                return  # the camera is another thread's by now
            if failure:
                self._report(failure.reason if isinstance(failure, CameraError) else "stalled", str(failure))
            with contextlib.suppress(Exception):
                self._called_at = time.monotonic()
                self._camera.close()
            if self._capturer is threading.current_thread():
                self._called_at = math.inf
            if failure:
                self._pause(self._patience.retry, self._interrupted)

    def _stream(self) -> None:
        glance = getattr(self._camera, "glance", None)
        in_frames, in_glances = Motion(), Motion()
        lit_at = handed_at = time.monotonic()
        while not self._interrupted():
            began = self._called_at = time.monotonic()
            due = self._owed > 0 or began - handed_at >= self._patience.heartbeat
            still = not due and glance is not None and not in_glances.changed(thumbnail(glance()))
            frame = None if still else self._camera.read()
            if self._dismissed():
                return
            self._called_at = math.inf
            if frame is not None:
                small = thumbnail(frame.pixels)
                if is_black(small):
                    self._bear_darkness(began - lit_at)
                else:
                    lit_at = began
                    self.latest = frame.pixels
                    self._report(None, "")
                    if self._offer(frame, small, in_frames.changed(small), due):
                        handed_at = began
            elif self._fault != "black":
                lit_at = began
            if hasattr(self._camera, "held"):  # a recording can wait, so none of it goes unseen
                self._pause(None, lambda: not (self._waiting or self._reading) or self._interrupted())
            self._pause(began + 1 / self.fps - time.monotonic(), self._interrupted)
            self._pause(
                began + 1 / self._still_fps - time.monotonic(), lambda: self._owed > 0 or self._interrupted()
            )

    def _bear_darkness(self, seconds: float) -> None:
        self._owed = max(self._owed, 1)
        if seconds >= self._patience.reopen_black:
            raise CameraError("black", "the picture is black")
        if seconds >= self._patience.black:
            self._report("black", "the picture is black")

    def _offer(self, frame: Frame, small: Image, changed: bool, due: bool) -> bool:
        with self._changed:
            if changed:
                self._owed = self._linger + 1
            if (changed or (due and not self._waiting)) and not self._resting:
                self._waiting.add(frame, small)
                self._changed.notify_all()
        return changed or due

    def _report(self, fault: str | None, detail: str) -> None:
        if fault != self._fault:
            _log.log(logging.WARNING if fault else logging.INFO, "Camera: %s", detail or "working")
        self._fault, self.detail = fault, detail
        if fault:
            self.latest = None

    def _work(self) -> None:
        failed = False
        while True:
            with self._changed:
                self._reading = False
                self._changed.notify_all()
                self._changed.wait_for(
                    lambda: self._closed or bool(self._waiting),
                    None if self._resting else self._patience.hung,
                )
                if self._closed:
                    return
                frame = self._waiting.take()
                if frame is None:
                    self._replace_hung_capturer()
                    continue
                self._owed, self._reading = max(self._owed - 1, 0), True
            try:
                self._on_frame(frame)
                failed = False
            except Exception:
                if not failed:  # once, or the log would grow by ten entries a second
                    _log.exception("A frame could not be read")
                failed = True

    def _replace_hung_capturer(self) -> None:
        """A thread inside a driver cannot be stopped, only left behind."""
        self._abandoned = [thread for thread in self._abandoned if thread.is_alive()]
        hung = time.monotonic() - self._called_at > self._patience.abandon
        if hung and len(self._abandoned) < _MAX_ABANDONED:
            self._report("stalled", "the camera does not answer")
            self._abandoned.append(self._capturer)
            self._called_at = time.monotonic()
            self._capturer = threading.Thread(target=self._capture, name="capture", daemon=True)
            self._capturer.start()
