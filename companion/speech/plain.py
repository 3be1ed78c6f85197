"""The plain voice, for a line that has no recording: the system's own on macOS, or else espeak-ng."""

import contextlib
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

_MAC_VOICES = ("Samantha", "Daniel", "Thomas")  # the list begins with joke voices


def plain_speech(text: str, language: str, pitch: float = 1) -> bytes:
    """As a WAV file, which is empty where neither voice is installed."""
    return (sys.platform == "darwin" and _say(text, language)) or _espeak(text, language, pitch)


def _espeak(text: str, language: str, pitch: float) -> bytes:
    height = min(max(round(50 + 150 * (pitch - 1)), 0), 99)
    options = ["-b", "1", "-s", "150", "-p", str(height), "-v", f"{language}+f3"]
    return _output(["espeak-ng", "--stdin", "--stdout", *options], text)


def _say(text: str, language: str) -> bytes:
    if voice := _mac_voice(language):
        with contextlib.suppress(OSError), tempfile.TemporaryDirectory(prefix="companion-voice-") as folder:
            file = Path(folder, "line.wav")
            _output(["say", "-v", voice, "-o", str(file), "--data-format=LEI16@24000", "-f", "-"], text)
            return file.read_bytes()
    return b""


@cache
def _mac_voice(language: str) -> str | None:
    listing = _output(["say", "-v", "?"]).decode(errors="replace")
    voices: list[str] = re.findall(rf"^(.+?) +{language}[_-]\w+ +#", listing, re.MULTILINE)
    return min(voices, key=lambda name: not name.startswith(_MAC_VOICES), default=None)


def _output(command: list[str], text: str = "") -> bytes:
    try:
        return subprocess.run(command, input=text.encode(), capture_output=True, timeout=10).stdout
    except (OSError, subprocess.TimeoutExpired):
        return b""
