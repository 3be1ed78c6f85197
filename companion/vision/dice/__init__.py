"""Real dice with pips, of any colour, with no teaching."""

from companion.vision.dice.reader import IS_A_DIE, MAY_BE_A_DIE, Die, read_dice

__all__ = ["IS_A_DIE", "MAY_BE_A_DIE", "Die", "read_dice"]
