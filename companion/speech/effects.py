"""Finds and reads the sound effects and the music. `tools/music/` makes ours."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.speech.clips import Samples

SOUND_FOLDERS = {"": Path(__file__).parent / "sounds"}
"""The app's own sounds, and each game's under its id."""
_GAP = 0.08
"""Seconds between two effects in a row."""

Effect = str | tuple[str, ...]
"""A name, or several to play in a row. `roll` is the app's, and `GAME/church` is that game's own."""


def names_in(effect: Effect) -> tuple[str, ...]:
    return (effect,) if isinstance(effect, str) else effect


def in_a_row(effects: Sequence[Effect]) -> Effect:
    """One after another, as one effect."""
    names = tuple(name for effect in effects for name in names_in(effect))
    return names[0] if len(names) == 1 else names


def files_of(name: str) -> list[Path]:
    """Its takes: `roll.ogg`, then `roll-2.ogg` and so on."""
    game, _, stem = name.rpartition("/")
    if game not in SOUND_FOLDERS:
        raise ValueError(f"there is no sound called {name!r}, as no game has the id {game!r}")
    first = SOUND_FOLDERS[game] / f"{stem}.ogg"
    if not first.is_file():
        raise ValueError(f"there is no sound called {name!r}, as {first} is missing")
    return [first, *takewhile(Path.is_file, (first.with_stem(f"{stem}-{number}") for number in count(2)))]


def effect_samples(effect: Effect, take: int = 0) -> "Samples":
    """`take` counts how often it has been played, so that a frequent sound varies."""
    import numpy as np  # not at start-up

    from companion.speech.clips import silence

    takes = [_remembered(files[take % len(files)]) for files in map(files_of, names_in(effect))]
    return np.concatenate([part for samples in takes for part in (silence(_GAP), samples)][1:])


def music_samples(name: str) -> "Samples":
    """A theme, whose last sample leads into its first."""
    return _read(files_of(name)[0])


def _read(file: Path) -> "Samples":
    from companion.speech.clips import decode

    return decode(file)


_remembered = lru_cache(32)(_read)
