"""Real dice with pips, of any colour, with no teaching."""

from companion.vision.dice.reader import Die, read_dice

__all__ = ["Die", "read_dice"]
