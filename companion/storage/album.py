"""`album/`: the wins that earlier releases copied out of their games. Only a restore still writes to it."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.section import Section
from companion.storage import files, folders

FORMAT = 1
MAX_BYTES = 16 << 20
FILE = "album.json"


class Part(NamedTuple):
    """One player's part in a game."""

    token: str
    name: str
    won: bool
    found: tuple[str, ...]
    """Pictures in the album's folder."""


class Played(NamedTuple):
    game: str
    parts: tuple[Part, ...]


def folder() -> Path:
    return folders.home() / "album"


def load(place: Path | None = None) -> dict[str, Played]:
    """By `GAME-SEED`."""
    path = (place or folder()) / FILE
    if not os.path.lexists(path):
        return {}
    try:
        data = json.loads(files.read_bytes(path, MAX_BYTES))
        Section(data, path).version(FORMAT)
        return {
            key: Played(str(game["game"]), tuple(map(_part, game["parts"])))
            for key, game in data["games"].items()
        }
    except BadInput:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BadInput("is damaged", path) from error


def encode(games: Mapping[str, Played]) -> bytes:
    rows = {
        key: {"game": game, "parts": [part._asdict() for part in parts]}
        for key, (game, parts) in sorted(games.items())
    }
    return json.dumps({"format": FORMAT, "games": rows}).encode() + b"\n"


def _part(row: Mapping[str, object]) -> Part:
    names = row["found"] if isinstance(row["found"], list) else []
    found = tuple(name for name in names if re.fullmatch(r"\w+\.png", name))
    return Part(str(row["token"]), str(row["name"]), row["won"] is True, found)
