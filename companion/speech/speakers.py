"""From text to a clip. Each voice is a separate program, and gets the text on standard input."""

import contextlib
import hashlib
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from companion.storage.cache import load, store
from companion.storage.files import trim
from hardware.sound import Clip

CACHE_BYTES = 200 << 20
_PIPER_SECONDS = 90.0
_PACE = "1.08"  # a little slower, for small children
_MAC_VOICES = ("Samantha", "Daniel", "Thomas")  # the list begins with joke voices


def voices_folder() -> Path:
    """Where `install/voices.sh` puts Piper and its voices."""
    chosen = os.environ.get("COMPANION_VOICES")
    data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(chosen or f"{data}/board-game-companion-voices").expanduser()


def plain_speech(text: str, language: str) -> Clip | None:
    """In the voice that is always at hand, and quick: the system's own on macOS, or else espeak-ng."""
    return (_say(text, language) if sys.platform == "darwin" else None) or espeak(text, language)


def espeak(text: str, language: str) -> Clip | None:
    command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-s", "150", "-v", f"{language}+f3"]
    return Clip.from_wav(_output(command, text))


def _say(text: str, language: str) -> Clip | None:
    if voice := _mac_voice(language):
        with contextlib.suppress(OSError), tempfile.TemporaryDirectory(prefix="companion-voice-") as folder:
            file = Path(folder, "line.wav")
            _output(["say", "-v", voice, "-o", str(file), "--data-format=LEI16@22050", "-f", "-"], text)
            return Clip.from_wav(file.read_bytes())
    return None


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


class Piper:
    """One process, kept between lines because loading a voice takes seconds."""

    def __init__(self, voices: Path) -> None:
        self._voices = voices
        self._models: dict[str, Path | None] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded: Path | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._program = shutil.which("piper", path=voices / "piper/bin")

    def model(self, language: str) -> Path | None:
        """None if Piper or its voice for this language is not installed."""
        if not self._models.get(language):  # a download may have been tried again since
            self._program = self._program or shutil.which("piper", path=self._voices / "piper/bin")
            files = sorted(self._voices.glob(f"{language}_*.onnx")) if self._program else []
            self._models[language] = next((f for f in files if f.with_suffix(".onnx.json").exists()), None)
        return self._models[language]

    def speak(self, line: str, model: Path) -> Clip | None:
        try:
            if self._loaded != model:
                self._start(model)
            return self._ask(line)
        except (OSError, ValueError):
            self.stop()
            return None

    def interrupt(self) -> None:
        """From any thread: make `speak` return."""
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        process, self._process, self._loaded = self._process, None, None
        if process is not None:
            with contextlib.suppress(OSError), process:
                process.kill()
        if self._scratch is not None:
            self._scratch.cleanup()
            self._scratch = None

    def _start(self, model: Path) -> None:
        self.stop()
        self._scratch = tempfile.TemporaryDirectory(prefix="companion-voice-", ignore_cleanup_errors=True)
        options = ["--model", str(model), "--output-dir", self._scratch.name, "--length-scale", _PACE]
        self._process = subprocess.Popen(
            ["nice", "-n", "15", str(self._program), *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            bufsize=0,
            # Piper runs on onnxruntime, which reports to its maker unless it is told not to.
            env={**os.environ, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", "ORT_DISABLE_TELEMETRY": "1"},
        )
        self._loaded = model

    def _ask(self, line: str) -> Clip | None:
        process = self._process
        assert process and process.stdin and process.stderr and self._scratch
        process.stdin.write(line.encode() + b"\n")
        said, end = b"", time.monotonic() + _PIPER_SECONDS
        while b"Wrote " not in said:  # Piper's log line for a finished file
            ready = select.select([process.stderr], [], [], max(0, end - time.monotonic()))[0]
            more = process.stderr.read(4096) if ready else b""
            if not more:
                raise OSError("Piper stopped")
            said = said[-16:] + more
        (file,) = Path(self._scratch.name).iterdir()
        clip = Clip.from_wav(file.read_bytes())
        file.unlink()
        return clip


class ClipStore:
    """Spoken lines on disk. Past the limit, those heard longest ago go. A failing disk does no harm."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._size: int | None = None

    def has(self, line: str, model: Path) -> bool:
        return os.path.exists(self._path(line, model))  # noqa: PTH110 (this one never raises)

    def get(self, line: str, model: Path) -> Clip | None:
        data = load(self._path(line, model))
        return Clip.from_wav(data) if data else None

    def put(self, line: str, model: Path, clip: Clip) -> bool:
        data = clip.wav()
        try:
            if self._size is None or self._size + len(data) > CACHE_BYTES:
                self._size = trim(self._folder, 0.9 * CACHE_BYTES - len(data))
        except OSError:
            return False
        self._size += len(data)
        return store(self._path(line, model), data)

    def _path(self, line: str, model: Path) -> Path:
        return (
            self._folder / f"{hashlib.sha256(f'{model.name} {_PACE} {line}'.encode()).hexdigest()[:32]}.wav"
        )
