"""Who is behind a seat."""

from companion.engine.events import STAND_IN, Player
from companion.storage.family import Family


def is_child(player: Player) -> bool:
    return player.bot in (None, STAND_IN)


def from_the_start(player: Player) -> Player:
    """The player for a rematch: no longer a late-comer, and no longer replaced by a stand-in bot."""
    return player._replace(late=False, bot=None if is_child(player) else player.bot)


def with_todays_names(players: tuple[Player, ...], family: Family) -> tuple[Player, ...]:
    """The players of a game under way, after the parent has renamed or merged a child.

    An earlier release's game knows its children only by name, so it gets their ids with any new name.
    """
    children = [player for player in players if is_child(player)]
    today = {}
    for player, child in zip(children, family.children_of(children), strict=True):
        now = family.resolve(child)
        name = family.child(now).name if now and family.knows(now) else player.name
        today[player] = player._replace(name=name, child=child)
    if all(player.name == renamed.name for player, renamed in today.items()):
        return players
    return tuple(today.get(player, player) for player in players)
