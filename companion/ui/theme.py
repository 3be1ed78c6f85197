"""Sizes and colours. One unit is a pixel of an 800×480 panel."""

from kivy.core.window import Window

from companion.art.palette import INK, WHITE

TOUCH = 52
"""The side of the smallest control: over 9 mm on both official 7-inch panels."""
GAP = 8
DOUBLE_TAP = 0.35
"""Seconds for which what has just come up ignores touches."""
DUSK = "#3b4684"
"""A panel that lies quietly on the night."""


def u(units: float) -> float:
    short, long = sorted(Window.size)
    return float(round(units * min(short / 480, long / 800)))


def portrait() -> bool:
    return bool(Window.height > Window.width)


def rgba(colour: str, alpha: float = 1) -> tuple[float, float, float, float]:
    red, green, blue = (int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5))
    return red, green, blue, alpha


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def ink_on(background: str) -> str:
    return max((INK, WHITE), key=lambda ink: contrast(ink, background))


def _luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgba(colour)[:3])
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
