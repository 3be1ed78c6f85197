"""Makes a raw take ready to be joined to others."""

import numpy as np

from companion.speech.clips import RATE, Samples, levelled
from companion.speech.spoken import Timbre

_STEP = RATE // 100
_QUIET = 10 ** (-42 / 20)
"""Of the loudest moment. Kokoro puts half a second that is quieter than this at each end."""
_RADIO_HERTZ = (380, 4200)


def finished(take: Samples, timbre: Timbre) -> Samples:
    levels = np.pad(take, (0, -len(take) % _STEP)).reshape(-1, _STEP).std(axis=1)
    first, last = np.flatnonzero(levels >= levels.max() * _QUIET)[[0, -1]]
    take = take[max(first - 1, 0) * _STEP : (last + 3) * _STEP]
    take = _over_the_radio(take) if timbre.radio else take
    edges = np.minimum(np.arange(len(take)), np.arange(len(take))[::-1])
    return levelled(take * np.minimum(edges / _STEP, 1).astype(np.float32))


def _over_the_radio(take: Samples) -> Samples:
    """Thin and a little overdriven. The band is wider than a real radio's, so that an s stays an s."""
    hertz, (low, high) = np.fft.rfftfreq(len(take), 1 / RATE), _RADIO_HERTZ
    band = (hertz / low) ** 3 / np.sqrt((1 + (hertz / low) ** 6) * (1 + (hertz / high) ** 6))
    thin = np.fft.irfft(np.fft.rfft(take) * band, len(take))
    return np.asarray(np.tanh(1.8 * thin / (np.abs(thin).max() + 1e-9)), np.float32)
