"""Turns a line into sound."""

from typing import NamedTuple

from companion.speech.clips import Samples, decode, levelled
from companion.speech.speakers import plain_speech


class Reading(NamedTuple):
    samples: Samples
    recorded: bool
    """True if nothing in it was synthesised on this machine."""


class Reader:
    def read(self, line: str, language: str) -> Reading | None:
        """None where there is no voice at all for it."""
        clip = plain_speech(line, language)
        return Reading(levelled(decode(clip.wav())), False) if clip else None
