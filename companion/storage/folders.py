"""Where the family's data lives."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import platformdirs

_APP = "board-game-companion"
_stand_ins: list[Path] = []


def home() -> Path:
    """Saved games, settings and editions. `COMPANION_HOME` overrides it."""
    if _stand_ins:
        return _stand_ins[-1]
    chosen = os.environ.get("COMPANION_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path(_APP)


@contextlib.contextmanager
def throwaway_home() -> Iterator[Path]:
    """Within this block, the family's folder is an empty temporary one."""
    with tempfile.TemporaryDirectory(prefix="companion-", ignore_cleanup_errors=True) as name:
        _stand_ins.append(Path(name))
        try:
            yield _stand_ins[-1]
        finally:
            _stand_ins.pop()


def cache() -> Path:
    """What can be made again: drawn pictures and spoken lines."""
    return platformdirs.user_cache_path(_APP)
