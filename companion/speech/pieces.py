"""Cuts a line into the pieces that are recorded: its sentences, and what fills a blank at a pause."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from companion.speech.spoken import Filler, Name, as_spoken
from companion.words import N_, _

MAX_CHARACTERS = 1000
MANY = N_("Lots!")
"""For a number that is larger than any that was recorded."""
_PAUSES = {",": 0.1, ";": 0.2, ":": 0.2, ".": 0.3, "!": 0.26, "?": 0.3, "…": 0.36}
"""Seconds, after each mark."""
_MARKS = "".join(_PAUSES)
_UNSPOKEN = ("Cc", "Cf", "Cs", "So", "Sk")


class Piece(NamedTuple):
    text: str
    pause: float = 0
    is_name: bool = False
    stand_in: str = ""

    @property
    def key(self) -> str:
        """What its recording is filed under. Zoé, zoe and ZOÉ are one name."""
        if not self.is_name:
            return self.text.casefold()
        letters = unicodedata.normalize("NFD", self.text.casefold())
        return "@" + "".join(filter(str.isalnum, letters))


def plain_text(text: str) -> str:
    """Without emoji, and without the brackets that a voice would take for commands."""
    kept = (
        " " if sign in '[]<>«»“”"\ufe0f' or unicodedata.category(sign) in _UNSPOKEN else sign
        for sign in unicodedata.normalize("NFC", text[:MAX_CHARACTERS]).replace("’", "'")
    )
    return re.sub(rf" (?=[{_MARKS}])", "", " ".join("".join(kept).split()))


def pieces(line: str, language: str) -> list[Piece]:
    found: list[Piece] = []
    for run in _runs(as_spoken(line).parts):
        text = plain_text(run)
        if found and text[:1] in _PAUSES and not isinstance(run, Filler):
            found[-1] = found[-1]._replace(pause=_PAUSES[text[0]])
        text = text.lstrip(_MARKS + " ")
        if not any(map(str.isalnum, text)):
            continue
        if not isinstance(run, Filler):
            found += sentences(text)
        else:
            stand_in = run.stand_in or (_(MANY, language) if text.isdigit() else "")
            text += "" if text[-1] in _MARKS else "!"
            found.append(Piece(text, _PAUSES[","], isinstance(run, Name), stand_in))
    return found


def sentences(text: str) -> list[Piece]:
    """A title or a label gets a full stop, so that the voice falls at its end."""
    ended = (part if part[-1] in _MARKS else part + "." for part in re.split(r"(?<=[.!?…]) (?=\w)", text))
    return [Piece(part, _PAUSES[part[-1]]) for part in ended]


def _runs(parts: tuple[str, ...]) -> Iterator[str]:
    """A filler inside a sentence, such as a die's number, becomes part of that sentence."""
    words = ""
    for place, part in enumerate(parts):
        if isinstance(part, Name) or (isinstance(part, Filler) and _stands_at_a_pause(parts, place)):
            yield from (words, part)
            words = ""
        else:
            words += part
    yield words


def _stands_at_a_pause(parts: tuple[str, ...], place: int) -> bool:
    before, after = (plain_text("".join(side)) for side in (parts[:place], parts[place + 1 :]))
    return before[-1:] in _MARKS and (after[:1] in _MARKS or plain_text(parts[place])[-1:] in _MARKS)
