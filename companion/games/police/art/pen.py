"""Small SVG shapes. A sketch is a string of them in a box of 100 by 100, to be placed with `put`."""

from companion.art.palette import INK
from companion.art.picture import emoji


def rect(
    x: float, y: float, width: float, height: float, fill: str, radius: float = 0, more: str = ""
) -> str:
    return (
        f'<rect x="{x:.5g}" y="{y:.5g}" width="{width:.5g}" height="{height:.5g}" rx="{radius:.3g}" '
        f'fill="{fill}"{more}/>'
    )


def disc(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{x:.5g}" cy="{y:.5g}" r="{radius:.4g}" fill="{fill}"{more}/>'


def oval(x: float, y: float, across: float, down: float, fill: str, more: str = "") -> str:
    return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{across:g}" ry="{down:g}" fill="{fill}"{more}/>'


def shape(path: str, fill: str, more: str = "") -> str:
    return f'<path d="{path}" fill="{fill}"{more}/>'


def edge(colour: str, width: float) -> str:
    """The SVG attributes that outline a shape, to pass as a shape's `more`."""
    return f' stroke="{colour}" stroke-width="{width:g}" stroke-linejoin="round" stroke-linecap="round"'


def line(path: str, colour: str = INK, width: float = 2) -> str:
    return shape(path, "none", edge(colour, width))


def soft(path: str, fill: str, rounding: float = 3) -> str:
    """A shape with its corners rounded."""
    return shape(path, fill, edge(fill, rounding))


def moved(body: str, x: float, y: float, angle: float = 0) -> str:
    return f'<g transform="translate({x:.5g} {y:.5g}) rotate({angle:.4g})">{body}</g>'


def put(sketch: str, x: float, y: float, size: float, angle: float = 0) -> str:
    """A sketch centred on a point, `size` wide."""
    return (
        f'<g transform="translate({x:.5g} {y:.5g}) rotate({angle:.4g}) scale({size / 100:.4g}) '
        f'translate(-50 -50)">{sketch}</g>'
    )


def noto(name: str) -> str:
    """An emoji as a sketch. Embedded as an image, each would cost the renderer a whole canvas."""
    shapes = emoji(name).svg.partition(">")[2].rpartition("</svg>")[0].replace("xlink:href", "href")
    return f'<g transform="scale({100 / 128})">{shapes}</g>'


def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` stirred in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def pale(colour: str, share: float = 0.75) -> str:
    return mix(colour, "#ffffff", share)


def deep(colour: str, share: float = 0.3) -> str:
    return mix(colour, "#3a1420", share)


class Symbols:
    """Keeps one copy of each part that a picture repeats."""

    def __init__(self) -> None:
        self._ids: dict[str, str] = {}

    def use(self, part: str) -> str:
        return f'<use href="#{self._ids.setdefault(part, f"part{len(self._ids)}")}"/>'

    def defs(self) -> str:
        return (
            "<defs>" + "".join(f'<g id="{name}">{part}</g>' for part, name in self._ids.items()) + "</defs>"
        )
