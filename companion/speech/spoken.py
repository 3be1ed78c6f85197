"""A line that remembers who says it, how much it matters, and which of its words filled a blank."""

from collections.abc import Iterable
from enum import IntEnum
from string import Formatter
from typing import NamedTuple, Self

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
    """How much higher the plain voice says their lines, in a game that has no recordings."""
    radio: bool = False
    en: Blend = Blend("af_heart", "af_heart")
    fr: Blend = Blend("ff_siwis", "ff_siwis")

    def blend(self, language: str) -> Blend:
        return self.fr if language == "fr" else self.en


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
