"""Tidying the family's folder and the cache, once the first screen shows."""

import contextlib

from companion.storage import cache, folders, game_pictures


def tidy_up() -> None:
    """Trim the cache, update the saved games' copies of pictures, and delete what power cuts left behind."""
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
