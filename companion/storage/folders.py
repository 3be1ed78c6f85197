"""Where the family's data lives."""

import os
from pathlib import Path

import platformdirs

_APP = "board-game-companion"


def home() -> Path:
    """Saved games, settings and editions. `COMPANION_HOME` overrides it."""
    chosen = os.environ.get("COMPANION_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path(_APP)


def cache() -> Path:
    """What can be made again: drawn pictures and spoken lines."""
    return platformdirs.user_cache_path(_APP)
