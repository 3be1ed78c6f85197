"""The shape of a mission's data, and how it is fitted to a town."""

from math import ceil
from typing import NamedTuple

from companion.engine.edition import Edition
from companion.games.missions import Mission, needs_a_map
from companion.games.police.missions.town import Town
from companion.games.police.missions.view import Trick
from companion.games.wording import Character, Phrase
from companion.words import N_

_FEWEST_DOORS = 4
_SPREADS = (5.53, 12.07)
"""`Town.spread` for our village and our city, for which the missions' clocks were tuned."""


class Page(NamedTuple):
    """A page of the opening scene."""

    by: Character
    rebus: str
    """Its picture: names of emoji and of the art's pieces, in a row."""
    text: str


class Case(NamedTuple):
    title: Phrase
    tricks: tuple[Trick, ...]
    """One for each sack."""
    turns: tuple[int, int]
    """The clock in our village, and in our city."""
    opening: tuple[Page, ...]
    won: str
    lost: str

    def sacks(self, town: Town) -> tuple[Trick, ...]:
        """Fred's trick for each sack in this town.

        Where drives are short, he runs sooner. In a village he plays each trick but the last twice.
        """
        haste = 2 if town.is_compact else 1
        *first, last = (trick._replace(runs_every=ceil(trick.runs_every / haste)) for trick in self.tricks)
        return (*(trick for trick in first for _again in range(2 if town.is_village else 1)), last)

    def clock(self, town: Town) -> int:
        """A family's own town is timed like our village or our city, in proportion to its drives."""
        like = 0 if town.is_village else 1
        return round(self.turns[like] * town.spread / _SPREADS[like])

    def mission(self, number: int) -> Mission:
        pages = [Phrase(page.by.picture, page.text, page.by) for page in self.opening]
        won, lost = Phrase("trophy", self.won), Phrase("locomotive", self.lost)
        return Mission(number, self.title, pages, won, lost, lacks)


def lacks(edition: Edition) -> str:
    if edition.board and len(edition.board.with_role("door")) < _FEWEST_DOORS:
        return N_("Fred needs four hideouts at least. Mark their doors on the map.")
    return needs_a_map(edition)
