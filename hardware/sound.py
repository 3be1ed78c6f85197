"""The sound cards, in the order in which they are tried, and one stream of sound to the first that works."""

import os
import re
import sys
import time
from collections.abc import Callable, Generator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hardware.kernel import read

PERIOD_MS, PERIODS = 20, 3
"""The card's buffer. A new sound waits behind all of it."""
STALLED_AFTER = 2.0
"""Seconds. miniaudio does not report a card that is unplugged: it only stops asking for samples."""
_KINDS = {"usb-audio": "usb", "hdmi": "hdmi", "bcm2835": "jack"}


class Output(NamedTuple):
    backend: str
    """The name of one of `miniaudio.Backend`."""
    device: str = ""
    """The backend's own name for it, or nothing for its default."""


def outputs(root: Path = Path("/")) -> Sequence[Output]:
    """The likeliest to be heard come first, because an empty jack plays with no error."""
    if sys.platform == "darwin":
        return [Output("COREAUDIO")]
    cards = _cards(root / "proc/asound")
    default = [Output("ALSA", "default")]
    # ALSA's default is whichever card came first, unless a desktop or a file chooses it.
    files = (str(root / "etc/asound.conf"), os.path.expanduser("~/.asoundrc"))  # noqa: PTH111 (never raises)
    chosen = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY") or any(map(os.path.exists, files))
    return [
        Output("PULSEAUDIO"),
        *cards["usb"],
        *(default if chosen else []),
        *cards["added"],
        *cards["jack"],
        *cards["hdmi"],
        *([] if chosen else default),
    ]


def _cards(folder: Path) -> dict[str, list[Output]]:
    """Each card that can play, by kind. An I2S amplifier is `added`."""
    kinds: dict[str, list[Output]] = {"usb": [], "added": [], "jack": [], "hdmi": []}
    for number, names in re.findall(r"^ ?(\d+) \[(.*)", read(folder / "cards").lower(), re.MULTILINE):
        if any(folder.glob(f"card{number}/pcm*p")):
            kind = next((kind for word, kind in _KINDS.items() if word in names), "added")
            kinds[kind].append(Output("ALSA", f"sysdefault:CARD={number}"))
    return kinds


class Speaker:
    """While it is open, the card's thread calls `render` for so many mono samples, as 32-bit floats."""

    def __init__(self, render: Callable[[int], bytes], rate: int) -> None:
        self._render, self._rate = render, rate
        self._device: Any = None
        self._choices: Sequence[Output] = ()
        self._output: Output | None = None
        self._asked_at = 0.0

    @property
    def is_open(self) -> bool:
        return self._device is not None

    def keep_open(self, choices: Sequence[Output]) -> str:
        """Moves to another card if one has come or gone. Says why none of them plays, or nothing."""
        import miniaudio

        stalled = self.is_open and time.monotonic() - self._asked_at > STALLED_AFTER
        if self.is_open and not stalled and choices == self._choices:
            return ""
        self.close()
        self._choices, problem = choices, "the sound card has stopped"
        for output in choices:
            if not (stalled and output == self._output):
                try:
                    self._open(output)
                except miniaudio.MiniaudioError as error:
                    self.close()
                    problem = f"{output.device or output.backend}: {error.args[0]}"
                else:
                    return ""
        return problem

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            device.close()

    def _open(self, output: Output) -> None:
        import miniaudio

        name = miniaudio.ffi.new("ma_device_id *")  # a union of C strings, which the bindings keep opaque
        miniaudio.ffi.memmove(name, output.device.encode(), len(output.device.encode()))
        self._device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32,
            nchannels=1,
            sample_rate=self._rate,
            buffersize_msec=PERIOD_MS,
            callback_periods=PERIODS,
            device_id=name if output.device else None,
            backends=[miniaudio.Backend[output.backend]],
            app_name="Board game companion",
        )
        stream = self._stream()
        next(stream)
        self._asked_at = time.monotonic()
        self._device.start(stream)
        self._output = output

    def _stream(self) -> Generator[bytes, int, None]:
        count = yield b""
        while True:
            self._asked_at = time.monotonic()
            count = yield self._render(count)
