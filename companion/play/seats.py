"""Changing who plays a game that is under way."""

from collections.abc import Sequence
from pathlib import Path

from companion.engine.errors import BadInput
from companion.engine.events import STAND_IN, Player
from companion.games.saved import migrated, restore
from companion.storage.journal import Journal


def is_child(player: Player) -> bool:
    return player.bot in (None, STAND_IN)


def from_the_start(player: Player) -> Player:
    """For a rematch, in which a late-comer is early and a child who was away plays again."""
    return player._replace(late=False, bot=None if is_child(player) else player.bot)


def reseat(path: Path, players: Sequence[Player]) -> None:
    """Rewrite a saved game's players, in one step. Raises `BadInput`, and changes nothing, if it cannot."""
    journal, log = Journal.resume(path)
    try:
        log = migrated(log, path)
        log = log._replace(
            header=log.header._replace(setup=log.header.setup._replace(players=tuple(players)))
        )
        restore(log, path)
        journal.rewrite(log)
    finally:
        journal.close()
    if journal.fault:
        raise BadInput(f"cannot be written: {journal.fault.strerror}", path)
