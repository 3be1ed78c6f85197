"""The volume, between its two buttons."""

from collections.abc import Callable
from functools import partial

from companion.play.devices import Devices
from companion.ui.theme import DUSK
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Box, Plate, row
from companion.ui.widgets.text import Text

_VOLUME_STEP = 10


def volume_row(devices: Devices, changed: Callable[[], object]) -> Box:
    def turn(step: int) -> None:
        devices.change(volume=min(100, max(0, devices.settings.volume + step)))
        devices.voice.effect("card")
        changed()

    volume = devices.settings.volume
    level = Plate(
        Art("speaker-high-volume" if volume else "muted-speaker"),
        Text(str(volume), 24, left=True),
        colour=DUSK,
    )
    return row(
        square("quieter", partial(turn, -_VOLUME_STEP), "minus"),
        level,
        square("louder", partial(turn, _VOLUME_STEP), "plus"),
    )
