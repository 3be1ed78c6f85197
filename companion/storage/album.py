"""`album/`: the games that were played to their end, and pictures of what each player found."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput, TooNew
from companion.engine.events import Player
from companion.engine.section import Section, fold
from companion.storage import files, folders

FORMAT = 1
MAX_BYTES = 16 << 20


class Part(NamedTuple):
    """One player's part in a game."""

    token: str
    name: str
    won: bool
    found: tuple[str, ...]
    """Pictures in the album's folder."""

    def is_of(self, player: Player) -> bool:
        """By name where both have one, since a child may change animals."""
        return (
            fold(self.name) == fold(player.name) if self.name and player.name else self.token == player.token
        )


class Played(NamedTuple):
    game: str
    parts: tuple[Part, ...]


def folder() -> Path:
    return folders.home() / "album"


def keep_picture(png: bytes) -> str:
    path = folder() / f"{hashlib.blake2b(png, digest_size=10).hexdigest()}.png"
    if not path.exists():
        files.write_atomically(path, png)
    return path.name


def load(place: Path | None = None) -> dict[str, Played]:
    path = (place or folder()) / "album.json"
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


def add(games: Mapping[str, Played], replacing: bool = True) -> None:
    """A damaged album is first copied aside."""
    path = folder() / "album.json"
    with files.locked(folder()):
        try:
            known = load()
        except TooNew:
            raise
        except BadInput:
            files.keep_damaged(path)
            known = {}
        rows = {
            key: {"game": game, "parts": [part._asdict() for part in parts]}
            for key, (game, parts) in ({**known, **games} if replacing else {**games, **known}).items()
        }
        files.write_atomically(path, json.dumps({"format": FORMAT, "games": rows}).encode() + b"\n")


def _part(row: Mapping[str, object]) -> Part:
    names = row["found"] if isinstance(row["found"], list) else []
    found = tuple(name for name in names if re.fullmatch(r"\w+\.png", name))
    return Part(str(row["token"]), str(row["name"]), row["won"] is True, found)
