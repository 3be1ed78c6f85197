"""Players' names: any text, of which the screen draws letters and a few emoji."""

import re
import unicodedata
from collections.abc import Iterable

from companion.play.phrasebook import player_name
from companion.storage.family import GUEST, Child
from companion.words import _

MAX_NAME = 40
NAME_EMOJI = {
    "❤": "red-heart",
    "⭐": "star",
    "🌈": "rainbow",
    "🦄": "unicorn",
    "🐱": "cat-face",
    "🐶": "dog-face",
    "🦖": "t-rex",
    "🚀": "rocket",
    "⚽": "soccer-ball",
    "👑": "crown",
}


def is_drawable(character: str) -> bool:
    """False for control codes, joiners and other emoji, which the font would draw as boxes."""
    if character in NAME_EMOJI or character in "\n°":
        return True
    kind = unicodedata.category(character)
    return kind[0] != "C" and kind not in ("So", "Sk") and not "\ufe00" <= character <= "\ufe0f"


def child_name(child: Child) -> str:
    return _("Guests") if child.id == GUEST else player_name(child.player)


def respelt(line: str, children: Iterable[Child]) -> str:
    """With each name spelt as the parent has said that it sounds."""
    sounds = {child.name.strip(): child.sounds for child in children if child.sounds and child.name.strip()}
    names = "|".join(map(re.escape, sorted(sounds, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({names})(?!\w)", lambda found: sounds[found[1]], line) if sounds else line
