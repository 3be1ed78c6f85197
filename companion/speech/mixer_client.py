"""The app's end of the mixer, whose process starts with the first sound."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from typing import TYPE_CHECKING

from hardware import sound

if TYPE_CHECKING:
    from companion.speech.clips import Samples

PATIENCE, FIRST_PATIENCE = 10.0, 60.0
"""Seconds for an answer. The first has to wait for Python and NumPy to load, perhaps on a busy Pi."""


class MixerClient:
    """Any thread but the screen's may call it. Each call waits until the mixer has obeyed."""

    def __init__(self, volume: int) -> None:
        self.volume = volume
        """It travels with each command."""
        self.problem = ""
        """Why the last sound could not be played."""
        self.theme: str | None = None
        """The name of the music that the mixer has."""
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()
        self._closed = False

    def speak(self, samples: "Samples") -> None:
        self._send("speak", samples)

    def play_effect(self, samples: "Samples") -> None:
        self._send("play_effect", samples)

    def play_music(self, theme: str, samples: "Samples") -> None:
        with self._lock:
            self._send("play_music", samples)
            self.theme = theme if self._process else None

    def stop_voice(self) -> None:
        self._send_if_running("stop_voice")

    def stop_effects(self) -> None:
        self._send_if_running("stop_effects")

    def stop_music(self) -> None:
        self.theme = None
        self._send_if_running("stop_music")

    def send_volume(self) -> None:
        self._send_if_running("set_volume", self.volume)

    def close(self) -> None:
        """Any thread may call this, and it does not wait for a card that hangs."""
        self._closed = True
        if process := self._process:
            process.kill()
        with self._lock:
            self._stop()

    def _send_if_running(self, command: str, *arguments: object) -> None:
        with self._lock:
            if self._process:
                self._send(command, *arguments)

    def _send(self, command: str, *arguments: object) -> None:
        with self._lock:
            if self._process and self._process.poll() is not None:
                self._stop()
            if self._closed:
                return
            try:
                problem = self._ask((sound.outputs(), self.volume, command, *arguments))
            except (OSError, EOFError):
                self._stop()
                problem = "the mixer has stopped"
            if problem is not None:
                self.problem = problem

    def _ask(self, request: tuple[object, ...]) -> str | None:
        patience = PATIENCE if self._process else FIRST_PATIENCE
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(patience, process.kill)  # which ends the write or the read below
        watchdog.start()
        try:
            process.stdin.write(pickle.dumps(request))
            process.stdin.flush()
            problem: str | None = pickle.load(process.stdout)
        finally:
            watchdog.cancel()
        return problem

    def _stop(self) -> None:
        process, self._process, self.theme = self._process, None, None
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()
            process.wait()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I" if sys.flags.isolated else "-P", "-m", "companion.speech.mixer_server"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        process_group=0,  # Ctrl+C is for the app
    )
