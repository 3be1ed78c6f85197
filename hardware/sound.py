"""Short clips of sound, and playing them through the system's own player."""

import contextlib
import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import wave
from array import array
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hardware.kernel import read

FILE = "{file}"
"""In a player that cannot read standard input, this stands for the file's path."""
_GRACE = 3.0
_KINDS = {"usb-audio": "usb", "hdmi": "hdmi", "bcm2835": "jack"}


def system_players(root: Path = Path("/")) -> Sequence[Sequence[str]]:
    """Commands that play a WAV, the likeliest to be heard first: an empty jack plays with no error."""
    if sys.platform == "darwin":
        return [("afplay", FILE)]
    cards = _cards(root / "proc/asound")
    default = [("aplay", "-q", "-")]
    # ALSA's default is whichever card came first, unless a desktop or a file chooses it.
    files = (str(root / "etc/asound.conf"), os.path.expanduser("~/.asoundrc"))  # noqa: PTH111 (never raises)
    chosen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or any(map(os.path.exists, files))
    return [
        ("paplay",),
        *cards["usb"],
        *(default if chosen else []),
        *cards["added"],
        *cards["jack"],
        *cards["hdmi"],
        *([] if chosen else default),
        ("play", "-q", "-t", "wav", "-"),
    ]


def _cards(folder: Path) -> dict[str, list[tuple[str, ...]]]:
    """A player for each card that has an output, by kind. An I2S amplifier is `added`."""
    kinds: dict[str, list[tuple[str, ...]]] = {"usb": [], "added": [], "jack": [], "hdmi": []}
    for number, names in re.findall(r"^ ?(\d+) \[(.*)", read(folder / "cards").lower(), re.MULTILINE):
        if any(folder.glob(f"card{number}/pcm*p")):
            kind = next((kind for word, kind in _KINDS.items() if word in names), "added")
            kinds[kind].append(("aplay", "-q", "-D", f"sysdefault:CARD={number}", "-"))
    return kinds


@contextlib.contextmanager
def _command(player: Sequence[str], data: bytes) -> Iterator[Sequence[str]]:
    if FILE not in player:
        yield player
        return
    with tempfile.NamedTemporaryFile(prefix="companion-", suffix=".wav") as file:
        file.write(data)
        file.flush()
        yield [file.name if word == FILE else word for word in player]


class Clip(NamedTuple):
    """Mono, 16 bits."""

    samples: bytes
    rate: int

    @classmethod
    def from_wav(cls, data: bytes) -> "Clip | None":
        try:
            with wave.open(io.BytesIO(data)) as file:
                usable = file.getnchannels() == 1 and file.getsampwidth() == 2 and file.getframerate() > 0
                clip = cls(file.readframes(len(data) // 2), file.getframerate())
        except (wave.Error, EOFError, RuntimeError):
            return None
        return clip if usable and clip.samples and len(clip.samples) % 2 == 0 else None

    @property
    def seconds(self) -> float:
        return len(self.samples) / 2 / self.rate

    def wav(self, volume: float = 100) -> bytes:
        samples = self.samples
        if volume < 100:
            gain = (max(volume, 0) / 100) ** 2  # the ear hears the square as even steps
            samples = array("h", [int(sample * gain) for sample in array("h", samples)]).tobytes()
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as file:
            file.setparams((1, 2, self.rate, 0, "NONE", ""))
            file.writeframes(samples)
        return buffer.getvalue()


class Speaker:
    """Plays one clip at a time. Every clip tries afresh, so a device that comes back is used."""

    def __init__(self) -> None:
        self.detail = ""
        """Why the last clip could not be played."""
        self.stops = 0
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def play(self, clip: Clip, volume: float, stops: int | None = None) -> bool | None:
        """Wait for the end. True if it played, False if it could not, None if it was stopped.

        `stops` is an earlier reading of `self.stops`: if there has been a stop since, nothing is played.
        """
        stops = self.stops if stops is None else stops
        data = clip.wav(volume)
        self.detail = "no sound player is installed"
        for player in system_players():
            if not shutil.which(player[0]):
                continue
            try:
                with _command(player, data) as command:
                    played = self._run(command, data, clip.seconds + _GRACE, stops)
            except OSError as error:
                played, self.detail = False, f"{player[0]}: {error.strerror}"
            if stops != self.stops:
                return None
            if played:
                self.detail = ""
                return True
        return False

    def stop(self) -> None:
        with self._lock:
            self.stops += 1
            process = self._process
        if process is not None:
            with contextlib.suppress(OSError):
                process.kill()

    def _run(self, player: Sequence[str], data: bytes, seconds: float, stops: int) -> bool:
        with subprocess.Popen(
            player, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as process:
            with self._lock:
                self._process = process
                if stops != self.stops:
                    process.kill()
            try:
                complaint = process.communicate(data, seconds)[1].decode(errors="replace").strip()
            except subprocess.TimeoutExpired:
                process.kill()
                complaint = ""
        self.detail = complaint.rpartition("\n")[2] or f"{player[0]} did not play the sound"
        return process.returncode == 0
