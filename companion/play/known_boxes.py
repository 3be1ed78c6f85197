"""Whether the family knows how to set a box up, as far as their finished games tell."""

from contextlib import suppress
from itertools import islice

from companion.engine.errors import BadInput
from companion.engine.rules import Setup
from companion.storage import saves
from companion.storage.logformat import read_log

_REMEMBERED = 20
"""How many finished games to look back over. A box that none of them used counts as unfamiliar."""


def is_unfamiliar(setup: Setup) -> bool:
    """True if the family has played this game, but not lately with this box and in this mode.

    The two modes are missions and the rulebook's game.
    """
    games = [setup.edition.game]
    finished = (
        path for path in saves.every(saves.folder()) if saves.is_over(path) and saves.game_of(path, games)
    )
    has_played = False
    for path in islice(finished, _REMEMBERED):
        with suppress(BadInput):
            if _table_of(read_log(path, before=2).header.setup) == _table_of(setup):
                return False
            has_played = True
    return has_played


def _table_of(setup: Setup) -> tuple[str, bool]:
    return setup.edition.folder.name, bool(setup.mission)
