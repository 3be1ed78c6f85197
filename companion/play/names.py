"""Players' names: any text, of which the screen draws letters and a few emoji."""

import unicodedata
from collections.abc import Iterable

from companion.play.phrasebook import player_name
from companion.speech.spoken import Name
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


def child_name(child: Child) -> Name:
    return Name(_("Guests")) if child.id == GUEST else player_name(child.player)


def sounds_like(name: str, children: Iterable[Child]) -> str:
    """As the parent has spelt it for the voice, if they have."""
    return next((child.sounds for child in children if child.sounds and child.name.strip() == name), name)
