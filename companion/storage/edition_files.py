"""Reads an edition from its folder."""

from pathlib import Path

from companion.engine.edition import BOARD_FILE, EDITION_FILE, Edition, parse_edition
from companion.engine.errors import BadInput
from companion.engine.section import fold
from companion.storage.tomlfile import read_toml


def find_file(folder: Path, name: str) -> Path | None:
    """A file of an edition, whatever its letter case. None if it is missing or lies outside."""
    path = folder
    try:
        for part in name.replace("\\", "/").split("/"):
            if not (path / part).exists():
                part = next(entry.name for entry in path.iterdir() if fold(entry.name) == fold(part))
            path /= part
        inside = path.resolve().is_relative_to(folder.resolve())
        return path if inside and path.is_file() else None
    except (OSError, ValueError, StopIteration, RuntimeError):  # the last is a link to itself
        return None


def picture_names(edition: Edition) -> list[str]:
    board = [edition.board.picture] if edition.board else []
    return sorted(
        {*board, *edition.things.values(), *(card.picture for card in edition.cards.values())} - {""}
    )


def read_edition(path: Path) -> Edition:
    """Read an edition's folder. This checks the form; each game's `check` judges the content."""
    folder = path.parent if fold(path.name) in (EDITION_FILE, BOARD_FILE) else path
    main = find_file(folder, EDITION_FILE)
    if main is None:
        raise BadInput(f"holds no {EDITION_FILE}" if folder.is_dir() else "is not a folder", path)
    board = find_file(folder, BOARD_FILE)
    return parse_edition(folder, read_toml(main), read_toml(board) if board else None)
