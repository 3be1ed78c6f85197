"""What sets one mission apart from another."""

from typing import NamedTuple

from companion.engine.edition import Edition
from companion.games.thieves.rules.contents import card_cells, objects

LIST = 3
"""The most orders on the chief's list."""
SANDMAN_WAITS, SANDMAN_GIFT, ALARM_COST, TORCH_COST = 4, 3, 2, 1
"""In turns of the clock."""
WATCHMAN_STEPS, DOG_STEPS, LIFTING_REACH = 2, 4, 2
"""In cells."""
_LANE_CELLS, _TOWN_CELLS = 18, 55
_LONGER = 1.3
_TO_SPARE = 2
"""Objects that a small box keeps beyond the sack, so that the chief has some choice to the end."""


class Size(NamedTuple):
    objects: int
    turns: int


class Plan(NamedTuple):
    town: Size
    """On the big board."""
    lane: Size
    """On the first board."""
    sandman: bool = False
    """Every third order turns the clock back, if it is filled quickly."""
    watchman: bool = False
    riddles: bool = False
    heavy: bool = False
    """Every order takes two thieves."""
    blackout: bool = False
    dog: bool = False
    prize: bool = False
    """The last object is the only one on the list, and takes two thieves."""
    two: float = 1
    four: float = 1
    """The night is so many times as long for a gang of two, and of four, to keep their chances even."""

    def size(self, edition: Edition, thieves: int = 3, longer: bool = False) -> Size:
        """The mission's size for an edition. One that is not ours is scaled by its number of cells."""
        share = (len(card_cells(edition)) - _LANE_CELLS) / (_TOWN_CELLS - _LANE_CELLS)
        share = min(max(share, 0), 1)
        count, turns = (
            small + share * (big - small) for small, big in zip(self.lane, self.town, strict=True)
        )
        sack = min(round(count), len(objects(edition)) - _TO_SPARE)
        stretch = {2: self.two, 4: self.four}.get(thieves, 1) * (_LONGER if longer else 1)
        return Size(sack, round(turns * sack / count * stretch))
