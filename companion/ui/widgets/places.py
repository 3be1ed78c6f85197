"""USB sticks and the home folder, to write a file to or to take one from."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.engine.errors import BadInput
from companion.storage import drives
from companion.storage.drives import Place
from companion.ui.widgets.buttons import Button
from companion.words import _


def place_picture(place: Place) -> str:
    return "floppy-disk" if place.is_drive else "house"


def place_words(place: Place) -> str:
    return _("USB stick {name}").format(name=place.folder.name) if place.is_drive else _("Home folder")


def place_tiles(choose: Callable[[Place], object]) -> list[Callable[[], Any]]:
    return [
        partial(
            Button,
            f"place-{index}",
            partial(choose, place),
            place_picture(place),
            place_words(place),
            vertical=True,
        )
        for index, place in enumerate(drives.places())
    ]


def cause_of(failure: BadInput | OSError) -> str:
    if isinstance(failure, BadInput):
        return f"{failure.path.name}: {failure.cause}" if failure.path else failure.cause
    return failure.strerror or str(failure)
