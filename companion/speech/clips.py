"""Sound as mono samples from -1 to 1: reading it, writing it and measuring how loud it is."""

import io
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RATE = 24_000
LOUDNESS = -18.0
"""Of every spoken line, in LUFS (ITU-R BS.1770)."""
_OPUS_30_KILOBITS = 0.905
_KNEE, _CEILING = 0.6, 0.9


def decode(source: Path | bytes) -> Samples:
    """From a WAV, Ogg or Opus file, or its bytes."""
    channels, rate = soundfile.read(
        io.BytesIO(source) if isinstance(source, bytes) else source, always_2d=True, dtype="float32"
    )
    return resampled(channels.mean(axis=1), RATE / rate)


def resampled(samples: Samples, factor: float) -> Samples:
    """The same sound in `factor` times as many samples."""
    count = round(len(samples) * factor)
    if count in (0, len(samples)):
        return samples
    return np.asarray(np.fft.irfft(np.fft.rfft(samples), count) * factor, np.float32)


def as_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, "PCM_16", format="WAV")
    return file.getvalue()


def as_opus(samples: Samples) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, "OPUS", format="OGG", compression_level=_OPUS_30_KILOBITS)
    return file.getvalue()


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def loudness(samples: Samples) -> float:
    """In LUFS, pauses left out. pyloudnorm, which the tests compare it with, would load SciPy on the Pi."""
    step = RATE // 10
    tenths = np.pad(samples, (0, -len(samples) % step)).reshape(-1, step)
    power = np.abs(np.fft.rfft(tenths)) ** 2 @ _ear(np.fft.rfftfreq(step, 1 / RATE)) * 2 / step**2
    blocks = np.convolve(power, np.ones(4), "valid") / min(4, len(power)) + 1e-12
    return float(10 * np.log10(blocks[blocks >= blocks.mean() / 10].mean()) - 0.691)


def levelled(samples: Samples) -> Samples:
    """At `LOUDNESS`, with the rare peak rounded off so that nothing clips."""
    scaled = samples * 10 ** ((LOUDNESS - loudness(samples)) / 20)
    over, room = np.maximum(np.abs(scaled) - _KNEE, 0), _CEILING - _KNEE
    return np.asarray(scaled - np.sign(scaled) * (over - room * np.tanh(over / room)), np.float32)


def _ear(hertz: NDArray[np.floating]) -> NDArray[np.floating]:
    """The standard's K-weighting, as a gain in power: a shelf of 4 dB above 1.7 kHz, and no deep bass."""
    high, low = (hertz / 1682) ** 4, (hertz / 38) ** 2
    return np.asarray((1 + 2.51 * high) / (1 + high) * (low / (1 + low)) ** 2)
