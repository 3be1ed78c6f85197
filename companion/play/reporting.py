"""A report of the game in progress, and where it is put."""

import contextlib
import platform
import re
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from companion.play.referee import Referee
from companion.play.session import Session
from companion.report.file import SUFFIX, Report, write_report
from companion.storage import drives, folders
from companion.storage.files import replacing

_NUMBERED = re.compile(rf"companion-(\d{{1,9}})-[a-z]+{re.escape(SUFFIX)}", re.IGNORECASE)


class Saved(NamedTuple):
    path: Path
    on_stick: bool
    refusal: OSError | None
    """Why a stick that was plugged in did not take it."""


def gather(session: Session) -> Report:
    """Collect a report, quickly, on the screen's thread. Players' names and the machine's paths stay out."""
    settings, watcher = session.devices.settings, session.camera.watcher
    edition, players, options, mission = session.setup
    named_camera = re.fullmatch(r"auto|pi|practice|none|usb:\d+", settings.camera)
    setup = {
        "mission": mission,
        "players": [{"token": player.token, "help": player.help, "bot": player.bot} for player in players],
        "options": dict(options),
        "camera": settings.camera if named_camera else "recording",
        "setup": settings.setup,
        "real_die": settings.real_die,
        "real_deck": settings.real_deck,
        "faults": [f"{part}/{code}" for part, code, _detail in session.snapshot.faults],
        "versions": _versions(),
    }
    return Report(
        edition.game,
        watcher.language if watcher else settings.language,
        None if edition.folder == session.game.bundled else edition,
        setup,
        public_log(session.referee),
        watcher.recorder.shots() if watcher else (),
    )


def public_log(referee: Referee) -> list[dict[str, Any]]:
    """The start and each event that stands, less what the players are meant to remember by themselves.

    It is made from the public views alone, because an event's value can be secret, and so can an undone one.
    """
    withheld = referee.game.to_remember
    return [
        {
            "n": number,
            "event": kind,
            "by": by,
            "news": [
                {"kind": note.kind, "seat": note.seat}
                | {name: value for name, value in note.details.items() if name not in withheld}
                for note in view.news
            ],
            "asks": view.question and {"kind": view.question.kind, "seat": view.question.seat},
        }
        for number, ((kind, by), view) in enumerate(
            zip([(None, None), *referee.kinds()], referee.history(), strict=True)
        )
    ]


def save(report: Report) -> Saved:
    """Save on the first USB stick that takes it, or else in the family's folder. Slow. Raises `OSError`."""
    refusal = None
    for stick in (place for place in drives.places() if place.is_drive):
        try:
            path = drives.write_to(stick, partial(_write, report))
        except OSError as error:
            refusal = error
        else:
            return Saved(path, True, None)
    return Saved(_write(report, folders.home() / "reports"), False, refusal)


def _write(report: Report, folder: Path) -> Path:
    """Files are numbered, because a Pi's clock cannot be trusted."""
    numbers = [int(found[1]) for path in folder.glob("*") if (found := _NUMBERED.fullmatch(path.name))]
    path = folder / f"companion-{max(numbers, default=0) + 1:03}-{report.game}{SUFFIX}"
    with replacing(path) as file:
        write_report(report, file)
    return path


def _versions() -> dict[str, str]:
    versions = {
        "python": platform.python_version(),
        "opencv": cv2.__version__,
        "numpy": np.__version__,
        "machine": platform.machine(),
    }
    with contextlib.suppress(metadata.PackageNotFoundError):
        versions["app"] = metadata.version("board-game-companion")
    return versions
