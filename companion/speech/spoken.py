"""A line with who says it, and how one recorded voice becomes a cast."""

from typing import NamedTuple

from hardware.sound import Clip


class Timbre(NamedTuple):
    pitch: float = 1
    """The recording is played so much faster, and so that much higher."""
    radio: bool = False
    whisper: bool = False


class Spoken(str):
    """A line of text that remembers where it came from."""

    speaker = "narrator"
    timbre = Timbre()
    wording = ""
    """The line before its names and numbers were filled in."""

    @classmethod
    def of(cls, text: str, wording: str, speaker: str = speaker, timbre: Timbre = timbre) -> "Spoken":
        line = cls(text)
        line.wording, line.speaker, line.timbre = wording, speaker, timbre
        return line


def fill(wording: str, **blanks: object) -> Spoken:
    return Spoken.of(wording.format(**blanks), wording)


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
