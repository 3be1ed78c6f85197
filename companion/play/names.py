"""Players' names: any text, of which the screen draws letters and a few emoji."""

import unicodedata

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
