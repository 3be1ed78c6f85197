"""A line that remembers who says it, how much it matters, and which of its words filled a blank."""

from collections.abc import Iterable
from enum import IntEnum
from string import Formatter
from typing import NamedTuple, Self

from hardware.sound import Clip

NARRATOR = "narrator"


class Rank(IntEnum):
    """What gives way when there is more to say than time to say it."""

    CHATTER = 0
    ORDINARY = 1
    IMPORTANT = 2


class Blend(NamedTuple):
    """One of the cast in one language, made of Kokoro's voices, such as `"am_onyx*3 ff_siwis"`."""

    sound: str
    """The voices whose throats are mixed."""
    manner: str
    """The voices whose melody and rhythm are mixed."""
    pace: float = 0.95


class Timbre(NamedTuple):
    """How a character sounds."""

    pitch: float = 1
    """How much higher than the narrator the plain voice says a line that has no recording."""
    radio: bool = False
    whisper: bool = False
    en: Blend = Blend("af_heart", "af_heart")
    fr: Blend = Blend("ff_siwis", "ff_siwis")


class Filler(str):
    """The words that fill a blank."""

    stand_in = ""
    """Recorded words to say instead, where a family typed these and they have no recording."""

    def or_else(self, stand_in: str) -> Self:
        self.stand_in = stand_in
        return self


class Name(Filler):
    """A player's name."""


class Spoken(str):
    """A line of text. To the voice, a plain `str` is a line of the narrator's with no blanks."""

    speaker = NARRATOR
    timbre = Timbre()
    rank = Rank.ORDINARY
    wording = ""
    """The line before its names and numbers were filled in."""
    parts: tuple[str, ...] = ()
    """The line's fixed words and its `Filler`s, in order."""

    @classmethod
    def of(cls, parts: Iterable[str], wording: str, speaker: str = speaker, timbre: Timbre = timbre) -> Self:
        parts = (parts,) if isinstance(parts, str) else tuple(filter(None, parts))
        line = cls("".join(parts))
        line.parts, line.wording, line.speaker, line.timbre = parts, wording, speaker, timbre
        return line

    def ranked(self, rank: Rank) -> Self:
        line = self.of(self.parts, self.wording, self.speaker, self.timbre)
        line.rank = rank
        return line


def as_spoken(line: str) -> Spoken:
    return line if isinstance(line, Spoken) else Spoken.of(line, str(line))


def fill(wording: str, **blanks: object) -> Spoken:
    """As `str.format`, for a line that is to be spoken."""
    parts: list[str] = []
    for words, blank, _format, _conversion in Formatter().parse(wording):
        value = blanks[blank] if blank else ""
        parts += [words, value if isinstance(value, Filler) else Filler(value)]
    return Spoken.of(parts, wording)


def disguised(clip: Clip, timbre: Timbre) -> Clip:
    if timbre == Timbre():
        return clip
    import numpy as np

    wave = np.frombuffer(clip.samples, np.int16).astype(np.float64)
    loudest = np.abs(wave).max() + 1
    wave = np.interp(np.arange(0, len(wave), timbre.pitch), np.arange(len(wave)), wave)
    if timbre.radio:
        hertz = np.fft.rfftfreq(len(wave), 1 / clip.rate)
        wave = np.fft.irfft(np.fft.rfft(wave) * ((hertz > 350) & (hertz < 3200)), len(wave))
        wave = np.tanh(2.5 * wave / (np.abs(wave).max() + 1))
    if timbre.whisper:  # each short piece keeps its vowel and loses its note
        size = clip.rate // 200 * 2
        window, hushed = np.hanning(size), np.zeros(len(wave) + size)
        random = np.random.default_rng(0)
        for start in range(0, len(wave) - size, size // 4):
            spectrum = np.abs(np.fft.rfft(wave[start : start + size] * window))
            noise = np.fft.irfft(spectrum * np.exp(2j * np.pi * random.random(len(spectrum))), size)
            hushed[start : start + size] += noise * window
        wave = 0.45 * wave + hushed[: len(wave)]
    wave *= loudest * (0.75 if timbre.radio or timbre.whisper else 1) / (np.abs(wave).max() + 1e-6)
    return Clip(wave.clip(-32767, 32767).astype(np.int16).tobytes(), clip.rate)
