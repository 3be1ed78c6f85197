"""Renders the sound effects and the themes into the `sounds` folders.

It needs Debian's fluidsynth, fluid-soundfont-gm and fluid-soundfont-gs, and tools/music/requirements.txt:

    python -m tools.music.render [NAME...]

A name is a file's, such as `roll-2` or `police/church`. With none, it renders them all.
"""

import argparse
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from companion.speech.clips import LOUDNESS, RATE, decode, loudness
from tools.music import common, police, themes, thieves
from tools.music.studio import Sound, as_effect, as_loop

PACKAGE = Path(__file__).parents[2] / "companion"
FREQUENT, MUSIC = LOUDNESS - 3, LOUDNESS - 10
"""What comes every turn is a little softer than the voice."""


def recipes() -> Iterator[tuple[str, Callable[[], Sound]]]:
    for prefix, module in (("", common), ("thieves/", thieves), ("police/", police)):
        for name, make in module.RARE.items():
            yield prefix + name, partial(_effect, make, LOUDNESS)
        for name, takes in module.FREQUENT.items():
            for number, make in enumerate(takes, 1):
                yield prefix + name + f"-{number}" * (number > 1), partial(_effect, make, FREQUENT)
    for game, tune in (("thieves", themes.thieves), ("police", themes.police)):
        yield f"{game}/theme", partial(_theme, tune, late=False)
        yield f"{game}/late-theme", partial(_theme, tune, late=True)


def _effect(make: Callable[[], Sound], target: float) -> Sound:
    return as_effect(make(), target)


def _theme(tune: Callable[[bool], tuple[Sound, float]], late: bool) -> Sound:
    return as_loop(*tune(late), MUSIC)


def path_of(name: str) -> Path:
    game, _, stem = name.rpartition("/")
    return (PACKAGE / "games" / game if game else PACKAGE / "speech") / "sounds" / f"{stem}.ogg"


def encoded(sound: Sound) -> bytes:
    file = io.BytesIO()
    soundfile.write(file, sound, RATE, format="OGG", subtype="OPUS", compression_level=0.8)
    return file.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    names, known = parser.parse_args().names, dict(recipes())
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no such sound: {', '.join(unknown)}")
    for name in names or known:
        path, file = path_of(name), encoded(known[name]())
        samples = decode(file)
        # Every Ogg file gets a random serial number, so it is the sound that is compared.
        if changed := not (path.exists() and np.array_equal(decode(path), samples)):
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(file)
        figures = (
            f"{len(samples) / RATE:5.2f} s {loudness(samples):6.1f} LUFS  peak {np.abs(samples).max():.2f}"
        )
        print(f"{name:20} {figures}  {'written' if changed else 'unchanged'}")


if __name__ == "__main__":
    main()
