"""What `companion watch` can be given, as frames and the edition that is in them."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from calibration.geometry import Calibration
from companion.art.picture import EditionArt
from companion.cli.scan import BOARD_PIXELS
from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.games.editions import open_edition
from companion.games.spec import Game
from companion.report.file import Film, is_report, read_film
from companion.storage import archive, recordings
from companion.storage.photos import read_photo
from hardware.frames import Image

LOOKS_AT_A_STILL = 4
"""The watcher trusts only what stays in view, and looks again at a doubt after a few still frames."""


class Frame(NamedTuple):
    image: Image
    looks: int = 1
    """For how many of a camera's frames it stays in view."""
    path: Path | None = None
    table: Mapping[str, str | None] | None = None
    """In a report: the steady readings that the table had."""
    unseen: str | None = None
    """In a report: why the table did not find the board."""


class Footage(NamedTuple):
    edition: Edition
    art: EditionArt
    frames: Iterator[Frame | BadInput]
    """A picture that cannot be read keeps its place."""
    calibration: Calibration | None = None


def open_footage(game: Game, source: Path, chosen: Path | None, cleanup: contextlib.ExitStack) -> Footage:
    if is_report(source):
        return _report(game, read_film(source), chosen, cleanup)
    if not (source.is_file() or source.is_dir()):
        raise BadInput("is not a file or a folder" if source.exists() else "there is no such file", source)
    pictures = recordings.pictures_at(source)
    frames = _pictures(pictures) if pictures else map(Frame, recordings.every_frame(source))
    edition = open_edition(game, chosen)
    return Footage(edition, game.art(edition, "en"), frames)


def _pictures(paths: Sequence[Path]) -> Iterator[Frame | BadInput]:
    for path in paths:
        try:
            yield Frame(read_photo(path, BOARD_PIXELS), LOOKS_AT_A_STILL, path)
        except BadInput as problem:
            yield problem


def _report(game: Game, film: Film, chosen: Path | None, cleanup: contextlib.ExitStack) -> Footage:
    if film.game != game.id:
        raise BadInput(f"is a report of {film.game!r}, not of {game.id!r}", film.path)
    if not film.shots:
        raise BadInput("this report holds no frames: no camera was watching the board", film.path)
    if chosen is None and film.has_edition:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        archive.unpack(film.path, folder)
        try:
            edition = open_edition(game, folder)
        except BadInput as error:
            raise BadInput(str(error).replace(f"{folder}{os.sep}", "its "), film.path) from error
    else:
        edition = open_edition(game, chosen)
    return Footage(edition, game.art(edition, film.language), _replay(film), film.shots[0].calibration)


def _replay(film: Film) -> Iterator[Frame]:
    table: dict[str, str | None] = {}
    for number, (image, shot) in enumerate(film.frames()):
        # A report mostly begins in mid-game, where the table had long been sure of its cells.
        looks = LOOKS_AT_A_STILL if number == 0 and any(shot.cells.values()) else 1
        table = {**table, **shot.cells}
        yield Frame(image, looks, None, table, shot.unseen)
