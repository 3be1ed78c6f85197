"""Who is behind a seat."""

from companion.engine.events import STAND_IN, Player


def is_child(player: Player) -> bool:
    return player.bot in (None, STAND_IN)


def from_the_start(player: Player) -> Player:
    """For a rematch, in which a late-comer is early and a child who was away plays again."""
    return player._replace(late=False, bot=None if is_child(player) else player.bot)
