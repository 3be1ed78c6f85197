"""The colours of the picture book, and the animal that goes with each player's colour."""

from typing import NamedTuple

from companion.words import N_

INK = "#2b2140"
NIGHT = "#27305f"
PAPER = "#fff6e0"
SAND = "#f3dfb4"
WHITE = "#ffffff"
SUN = "#ffc93c"
LEAF = "#1f7a45"
BERRY = "#c22f3d"
SKY = "#bfe3f7"


class Token(NamedTuple):
    colour: str
    emoji: str
    name: str


TOKEN_LOOKS = {
    "red": Token("#e23b3b", "lady-beetle", N_("Ladybird")),
    "blue": Token("#2470d8", "spouting-whale", N_("Whale")),
    "green": Token("#2fa84f", "frog", N_("Frog")),
    "yellow": Token("#ffd21f", "front-facing-baby-chick", N_("Chick")),
    "pink": Token("#f78fc8", "pig-face", N_("Piglet")),
    "black": Token("#33303b", "panda", N_("Panda")),
}
