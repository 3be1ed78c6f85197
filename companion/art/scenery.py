"""A board's scenery for the low-ink print."""

from pathlib import Path

from companion.art.files import svg_bytes
from companion.art.picture import Picture, data_uri, drawing

_GROUND, _WASH = b'class="ground"', b'class="wash"'


def sparing_scenery(path: Path | None, mm: tuple[float, float]) -> Picture | None:
    """The scenery without its `ground` parts, and with its `wash` parts faint. None if it marks no ground."""
    svg = svg_bytes(path) if path and path.suffix.lower() == ".svg" else b""
    if _GROUND not in svg:
        return None
    svg = svg.replace(_GROUND, b'style="display:none"').replace(_WASH, b'style="opacity:.25"')
    source = data_uri(svg, "image/svg+xml")
    return drawing(*mm, f'<image width="{mm[0]:g}" height="{mm[1]:g}" href="{source}"/>')
