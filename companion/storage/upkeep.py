"""Tidying the family's folder and the cache, once the first screen shows."""

import contextlib

from companion.storage import cache, folders, game_pictures


def tidy_up() -> None:
    """Bound the cache, look after saved games' pictures, and sweep away what power cuts have left."""
    cache.bound()
    game_pictures.keep_for_old_games()
    game_pictures.prune()
    with contextlib.suppress(OSError):
        for draft in (
            *folders.home().glob(".*.part"),
            *folders.home().glob("calibration/.*.part"),
            *folders.home().glob("reports/.*.part"),
        ):
            draft.unlink()
