"""A volume, between its two buttons."""

from collections.abc import Callable
from functools import partial

from companion.play.devices import Devices
from companion.ui.theme import DUSK
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import square
from companion.ui.widgets.layout import Box, Plate, row, sized
from companion.ui.widgets.text import Text

_STEP = 10


def childrens_volume(devices: Devices, changed: Callable[[], object]) -> Box:
    """Within the parent's limits, and until the box is switched off."""

    def turn(step: int) -> None:
        settings = devices.settings
        low, high = min(settings.quietest, settings.volume), max(settings.loudest, settings.volume)
        devices.for_this_run(volume=min(high, max(low, settings.volume + step)))
        devices.voice.effect("card")
        changed()

    return _dial("", devices.settings.volume, "", turn)


def parents_volume(devices: Devices, key: str, words: str, changed: Callable[[], object]) -> Box:
    """`key` is `quietest`, `volume` or `loudest`. The other two give way."""

    def turn(step: int) -> None:
        keys = ("quietest", "volume", "loudest")
        level = min(100, max(0, getattr(devices.settings, key) + step))
        below = {other: min(level, getattr(devices.settings, other)) for other in keys[: keys.index(key)]}
        above = {other: max(level, getattr(devices.settings, other)) for other in keys[keys.index(key) :]}
        devices.change(**(below | above | {key: level}))
        devices.voice.effect("card")
        changed()

    return _dial("" if key == "volume" else f"{key}-", getattr(devices.settings, key), words, turn)


def _dial(prefix: str, level: int, words: str, turn: Callable[[int], object]) -> Box:
    speaker = sized(Art("speaker-high-volume" if level else "muted-speaker"), 36)
    plate = Plate(speaker, Text(words, 18, left=True), sized(Text(str(level), 24), 56), colour=DUSK, pad=6)
    return row(
        square(f"{prefix}quieter", partial(turn, -_STEP), "minus"),
        plate,
        square(f"{prefix}louder", partial(turn, _STEP), "plus"),
    )
