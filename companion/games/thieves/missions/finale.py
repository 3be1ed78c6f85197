"""The film at the end of a mission."""

from collections.abc import Iterator, Sequence
from math import ceil

from companion.art.icons import icon
from companion.art.picture import Picture
from companion.art.scene import Actor

_MOST_IN_A_ROW = 5


def finale(loot: Sequence[Picture], gang: Sequence[Picture], won: bool) -> list[Actor]:
    """The loot leaps out of the sack under the moon, or else the sun comes up over what there is of it."""
    if won:
        sky = [Actor(icon("crescent-moon"), [(0, 10, 30, 4), (1, 10, 12, 17)])]
    else:
        sky = [
            Actor(icon("sun"), [(0, 10, 50, 6), (1.5, 10, 11, 19)]),
            Actor(icon("rooster"), [(0.8, -10, 33, 16), (1.4, 10, 33, 16)]),
        ]
    sack = Actor(icon("money-bag"), [(0, 115, 57, 22), (0.8, 88, 57, 22)])
    return [*sky, *_leaps(loot), sack, *_hops(gang, 9 if won else 3)]


def _leaps(loot: Sequence[Picture]) -> Iterator[Actor]:
    rows = max(1, ceil(len(loot) / _MOST_IN_A_ROW))
    abreast = max(1, ceil(len(loot) / rows))
    pitch = min(78 / abreast, 44 / rows, 26)
    for place, card in enumerate(loot):
        row, column = divmod(place, abreast)
        x, y = 60 + pitch * (column - (abreast - 1) / 2), 23 + pitch * (row - (rows - 1) / 2)
        at = 1 + 0.3 * place
        yield Actor(card, [(at, 88, 52, 0), (at + 0.5, x, y, pitch - 1.5)])


def _hops(gang: Sequence[Picture], poses: int) -> Iterator[Actor]:
    for place, badge in enumerate(gang):
        at, x = 0.4 + 0.2 * place, 11 + 18 * place
        hops = [(at + 1 + 0.25 * pose, x, 59 - 5 * (pose % 2), 17) for pose in range(poses)]
        yield Actor(badge, [(at, x, 59, 0), (at + 0.3, x, 59, 17), *hops])
