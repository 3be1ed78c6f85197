"""Speech and sound effects. Every method but `close` returns at once."""

import re
import threading
import unicodedata
from collections.abc import Callable, Iterable

from companion.speech.effects import EFFECTS, Effect, effect_clip
from companion.speech.spoken import Spoken, Timbre, disguised
from companion.speech.synthesiser import Synthesiser
from hardware.sound import Speaker

MAX_CHARACTERS = 1000


def sentences(lines: str | Iterable[str]) -> list[Spoken]:
    """Cached one by one, since they recur. Emoji go, and brackets, which the engines read as commands."""
    found = []
    for line in [lines] if isinstance(lines, str) else lines:
        kept = (
            " " if sign in "[]<>" or unicodedata.category(sign) in ("Cc", "Cf", "Cs", "So", "Sk") else sign
            for sign in line[:MAX_CHARACTERS].replace("\ufe0f", "")
        )
        parts = re.split(r"(?<=[.!?…]) (?=\w)", " ".join("".join(kept).split()))
        found += [Spoken.of(part, "", timbre=getattr(line, "timbre", Timbre())) for part in parts]
    return [sentence for sentence in found if any(map(str.isalnum, sentence))]


class Voice:
    def __init__(self, volume: int) -> None:
        self._volume = volume
        self.respell: Callable[[str], str] = str
        """Turns a sentence as it is written into how it should be read."""
        self._synthesiser = Synthesiser()
        self._mouth, self._bell = Speaker(), Speaker()
        self._changed = threading.Condition()
        self._next: tuple[list[Spoken], str] | None = None
        self._effect: Effect | None = None
        self._speaking = self._ringing = self._closed = False
        self._no_sound = self._no_voice = False
        self._threads = [
            threading.Thread(target=job, name="voice", daemon=True) for job in (self._speak, self._ring)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def volume(self) -> int:
        """0 to 100."""
        return self._volume

    @volume.setter
    def volume(self, volume: int) -> None:
        self._volume = min(max(volume, 0), 100)
        if not self._volume:
            self.hush()

    @property
    def busy(self) -> bool:
        with self._changed:
            return bool(self._speaking or self._next or self._ringing or self._effect)

    @property
    def fault(self) -> str | None:
        """`no-sound` or `no-voice` if the last try failed. None when all is well, or the volume is 0."""
        fault = "no-sound" if self._no_sound else "no-voice" if self._no_voice else None
        return fault if self._volume else None

    def say(self, lines: str | Iterable[str], language: str = "en") -> None:
        """Cut short what is being said, and say this."""
        speech = self._to_read(lines)
        with self._changed:
            self.hush()
            if speech and self._volume and not self._closed:
                self._next = speech, language
                self._synthesiser.prepare(speech, language, first=True)
                self._changed.notify_all()

    def name(self, language: str) -> str | None:
        """Of the natural voice that speaks this language. None where the plain one does."""
        model = self._synthesiser.model(language)
        return model.stem if model else None

    def stay_ready(self, ready: bool) -> None:
        """Keep Piper loaded, as during a game."""
        self._synthesiser.stays = ready

    def prepare(self, lines: str | Iterable[str], language: str = "en", first: bool = False) -> None:
        """Have Piper record lines that will be needed, in this order."""
        if self._volume:
            self._synthesiser.prepare(self._to_read(lines), language, first)

    def effect(self, effect: Effect) -> None:
        """Speech that is asked for next waits for its end."""
        if isinstance(effect, str) and effect not in EFFECTS:
            raise ValueError(f"there is no sound effect called {effect!r}")
        with self._changed:
            if self._volume and not self._closed:
                self._effect = effect
                self._changed.notify_all()

    def hush(self) -> None:
        with self._changed:
            self._next = None
            self._mouth.stop()
            self._synthesiser.nudge()

    def close(self) -> None:
        with self._changed:
            self._closed, self._effect = True, None
            self.hush()
            self._bell.stop()
            self._changed.notify_all()
        self._synthesiser.close()
        for thread in self._threads:
            thread.join(1.0)

    def _to_read(self, lines: str | Iterable[str]) -> list[Spoken]:
        return [Spoken.of(self.respell(one), "", timbre=one.timbre) for one in sentences(lines)]

    def _speak(self) -> None:
        while True:
            with self._changed:
                self._speaking = False
                self._changed.wait_for(lambda: self._next or self._closed)
                if self._closed or not self._next:
                    return
                speech, self._next, stops, self._speaking = self._next, None, self._mouth.stops, True
            self._utter(*speech, stops)

    def _utter(self, speech: list[Spoken], language: str, stops: int) -> None:
        def unwanted() -> bool:
            return self._mouth.stops != stops

        for sentence in speech:
            clip = self._synthesiser.clip(sentence, language, unwanted)
            clip = clip and disguised(clip, sentence.timbre)
            with self._changed:
                self._changed.wait_for(lambda: not (self._ringing or self._effect), 2.0)
            if unwanted():
                return
            self._no_voice = clip is None
            played = self._mouth.play(clip, self._volume, stops) if clip else None
            if played is not None:
                self._no_sound = not played
            if not played:
                return

    def _ring(self) -> None:
        while True:
            with self._changed:
                self._ringing = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._effect or self._closed)
                if self._closed or not self._effect:
                    return
                effect, self._effect, self._ringing = self._effect, None, True
                stops, alone = self._bell.stops, not self._speaking
            played = self._bell.play(effect_clip(effect), self._volume, stops)
            # Some devices play one sound at a time, so failing over speech is no fault.
            if played or (played is False and alone):
                self._no_sound = not played
