"""The game's picture on the home screen."""

from companion.art.covers import landscape
from companion.art.palette import SKY
from companion.art.picture import Picture

_LINE = '<path d="M0 88Q80 79 160 88" fill="none" stroke="#fff" stroke-width="1.2" stroke-dasharray="7 6"/>'


def cover() -> Picture:
    weather = ("sun", 18, 16, 22), ("cloud", 72, 13, 20)
    town = ("church", 44, 38, 32), ("deciduous-tree", 12, 48, 22), ("factory", 80, 41, 28)
    cast = ("city-fred", 36, 70, 42), ("police-car", 116, 60, 64)
    return landscape(SKY, "#a8d878", "#6b7289", _LINE, *weather, *town, *cast)
