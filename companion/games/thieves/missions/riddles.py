"""The chief's riddles. Each has a picture that is a clue, for those who cannot hear or read it."""

from typing import NamedTuple

from companion.engine.edition import Edition
from companion.words import N_

KEYHOLE = "keyhole"
"""The riddle for any other object: a glimpse of its picture."""


class Riddle(NamedTuple):
    picture: str
    text: str
    answers: str
    """Every object of our boxes that a child could fairly answer with."""


RIDDLES = {
    "music": Riddle("musical-notes", N_("I want something that makes music!"), "guitar drum trumpet bell"),
    "sky": Riddle("cloud", N_("I want something that goes up in the sky!"), "plane rocket kite"),
    "wheels": Riddle("wheel", N_("I want something that drives on wheels!"), "bicycle car train tractor"),
    "feet": Riddle("foot", N_("I want something to put on my feet!"), "socks shoe"),
    "head": Riddle("man-bald", N_("I want something to put on top of my head!"), "hat crown"),
    "mouse": Riddle("mouse", N_("Bring me what a mouse loves to nibble!"), "cheese"),
    "rabbit": Riddle("rabbit", N_("Bring me what a rabbit loves to crunch!"), "carrot"),
    "monkey": Riddle("monkey", N_("Bring me what a monkey loves to peel!"), "banana"),
    "bee": Riddle("honeybee", N_("Bring me what the bees love to visit!"), "flower"),
    "rain": Riddle("cloud-with-rain", N_("It is raining! I want something to keep me dry."), "umbrella"),
    "lock": Riddle("locked", N_("I am locked out! I want something to open the door."), "key"),
    "water": Riddle("water-wave", N_("I want something to cross the sea in!"), "boat"),
    "teeth": Riddle("tooth", N_("I want something to make my teeth shine!"), "toothbrush"),
    "witch": Riddle("woman-mage", N_("Bring me what a witch rides on!"), "broom"),
    "goal": Riddle("goal-net", N_("I want something to score a goal with!"), "ball"),
    "cold": Riddle("snowflake", N_("I want a treat that is very, very cold!"), "ice-cream"),
}
_OF_CARD = {card: name for name, riddle in RIDDLES.items() for card in riddle.answers.split()}


def riddle_for(card: str, edition: Edition) -> tuple[str, tuple[str, ...]]:
    """With all its answers. The app cannot tell what a family's own cards show, so they get the keyhole."""
    if edition.own or card not in _OF_CARD:
        return KEYHOLE, (card,)
    answers = RIDDLES[_OF_CARD[card]].answers.split()
    return _OF_CARD[card], tuple(answer for answer in answers if answer in edition.cards)
