"""The camera's markers as SVG, drawn without OpenCV so that printing and the screens start quickly."""

from collections.abc import Mapping

from companion.art.palette import PAPER, SAND
from companion.art.picture import Picture
from companion.engine.board import Marker

# The 4 x 4 bits of each marker of DICT_4X4_50, row by row from the top left. A set bit is white.
_CODES = (
    0xB532, 0x0F9A, 0x332D, 0x9946, 0x549E, 0x79CD, 0x9E2E, 0xC4F2, 0xFEDA, 0xCF56,
    0xF991, 0x11A7, 0x0EB7, 0x2A0F, 0x24B1, 0x263E, 0x4665, 0x6600, 0x6C5E, 0x76AF,
    0x868B, 0xB02B, 0xCCD5, 0xDD82, 0xFE47, 0x9471, 0xACE4, 0xA554, 0x2123, 0x346F,
    0x4415, 0x57B2, 0x9ECF, 0xF0CB, 0x08AE, 0x0929, 0x1875, 0x04FF, 0x0DF6, 0x1C5A,
    0x1718, 0x2A28, 0x328C, 0x38B2, 0x24E8, 0x2EEB, 0x2D3F, 0x4B64, 0x502E, 0x5013,
)  # fmt: skip
_MODULES = 6


def quiet_mm(marker: Marker) -> float:
    """The side of the white square that `marker_svg` covers."""
    return marker.mm * (_MODULES + 2) / _MODULES


def marker_svg(number: int, marker: Marker, dark: str = "#000", light: str = "#fff") -> str:
    """An SVG element, in board millimetres: the marker on its white quiet zone."""
    white = "".join(
        f"M{1 + bit % 4} {1 + bit // 4}h1v1h-1z" for bit in range(16) if _CODES[number] >> (15 - bit) & 1
    )
    module = marker.mm / _MODULES
    side = quiet_mm(marker) / module
    edge = (_MODULES - side) / 2
    left, top = marker.x - marker.mm / 2, marker.y - marker.mm / 2
    return (
        f'<g transform="translate({left:g} {top:g}) scale({module:g})">'
        f'<rect x="{edge:g}" y="{edge:g}" width="{side:g}" height="{side:g}" rx=".5" fill="{light}"/>'
        # Holes in the black square would leave hairlines between white neighbours in a PDF.
        f'<rect width="6" height="6" fill="{dark}"/><path d="{white}" fill="{light}"/></g>'
    )


def faded(board: Picture, markers: Mapping[int, Marker]) -> Picture:
    """A board for the screen, where markers would shout over the game and could mislead the camera."""
    svg = board.svg
    for number, marker in markers.items():
        svg = svg.replace(marker_svg(number, marker), marker_svg(number, marker, PAPER, SAND))
    return board._replace(svg=svg)
