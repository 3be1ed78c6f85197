"""What can be heard of a hunt. Each kind of building has a sound that a child can tell from the others."""

from collections.abc import Mapping

from companion.speech.effects import Effect, Tone


def _struck(start: float, hertz: float, seconds: float, *partials: float) -> list[Tone]:
    """Metal and china ring with overtones that are no harmonics, and that die first."""
    return [Tone(start, seconds / max(share, 1) ** 0.5, hertz * share, decay=4) for share in (1, *partials)]


_KNOCK = tuple(Tone(start, 0.07, hertz, 0.6, 6) for start in (0, 0.17, 0.34) for hertz in (210, 330))
_COINS = tuple(Tone(0.5 + 0.07 * n, 0.25, hertz) for n, hertz in enumerate((1319, 1568, 2093, 1760, 2637)))
_DASH = tuple(Tone(0.08 * n, 0.06, 500 + 70 * n + 90 * (n % 2), 0.8) for n in range(8))
_SLIP = (Tone(0.5, 0.2, 1100, 1.5, 0.5), Tone(0.7, 0.45, 1650, 0.25, 1))

BUILDINGS: Mapping[str, Effect] = {
    "church": (*_struck(0, 523, 0.9, 0.5, 1.2, 2.5), *_struck(0.45, 392, 0.9, 0.5, 1.2, 2.5)),
    "cafe": tuple(
        tone
        for start, hertz in ((0, 2500), (0.13, 2900), (0.26, 2500), (0.55, 3300), (0.66, 2700), (0.9, 3100))
        for tone in _struck(start, hertz, 0.16, 1.47)
    ),
    "site": tuple(
        Tone(burst + 0.055 * n, 0.05, hertz, 0.5, 5)
        for burst in (0, 0.65)
        for n in range(8)
        for hertz in (240, 910)
    ),
    "boat": tuple(
        Tone(start, seconds, hertz, decay=0.3)
        for start, seconds in ((0, 0.3), (0.4, 0.85))
        for hertz in (147, 185, 294, 441)
    ),
    "factory": tuple(
        tone
        for start in (0, 0.42, 0.84)
        for tone in (Tone(start, 0.2, 260, 2.4, 0.5), Tone(start + 0.23, 0.14, 700, 0.3, 4))
    ),
}

NEWS: Mapping[str, Effect] = {
    "arrested": (*_KNOCK, *_COINS),
    "sack": (*_KNOCK, *_COINS),
    "key": (*_KNOCK, Tone(0.55, 0.3, 1568), Tone(0.7, 0.4, 2093)),
    "back-door": (*_KNOCK, *_SLIP),
    "parrot": (
        *_KNOCK,
        *(Tone(start, 0.2, hertz, 0.7, 1) for start in (0.55, 0.8) for hertz in (1500, 1590)),
    ),
    "locked": _KNOCK,
    "nobody": _KNOCK,
    "just-missed": _DASH,
    "ran": _DASH,
    "bumped": (*_DASH[:5], Tone(0.42, 0.5, 320, 0.45, 3), *_struck(0.42, 880, 0.4, 1.41)),
    "warm": tuple(Tone(0.09 * n, 0.12, 660 * 1.26**n, decay=2) for n in range(4)),
    "cold": (Tone(0, 0.6, 620, 0.6, 2),),
    "green-light": "siren",
    "short-cut": "siren",
    "placed": "card",
    "got-away": tuple(
        Tone(start, seconds, hertz, 0.97, 0.6)
        for start, seconds in ((0, 0.3), (0.4, 0.8))
        for hertz in (880, 1047, 1245)
    ),
}
