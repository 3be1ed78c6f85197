"""What the assembly page and the rules page share: a banner, and numbered panels."""

import math
from collections.abc import Sequence

from companion.art.palette import NIGHT, SAND, SUN, WHITE
from companion.art.picture import Picture
from companion.printing.figure import Figure, TextBox, pen, rect
from companion.printing.paper import FOOT, Paper

LEFT = 11
BANNER_END = 37
GAP = 3.5


def bannered_page(paper: Paper, picture: Picture, title: str, subject: str) -> Figure:
    page = Figure(paper)
    width = paper.width - 2 * LEFT
    page.draw(rect(LEFT, 10, width, 24, f'rx="7" fill="{NIGHT}"'))
    page.draw(f'<circle cx="{LEFT + 14}" cy="22" r="10" fill="{WHITE}"/>')
    page.put(picture, LEFT + 14, 22, 14)
    page.put(TextBox(title, (width - 36, 11), 9.5, True, "left", WHITE), paper.width / 2 + 11, 18.5)
    page.put(TextBox(subject, (width - 36, 6), 5, True, "left", SUN), paper.width / 2 + 11, 28)
    return page


def bottom(page: Figure) -> float:
    return page.mm[1] - FOOT - 0.5


def panels(page: Figure, count: int, columns: int, top: float, foot: float) -> Sequence[Figure]:
    """Lay empty numbered panels on the page, in reading order, and return them to be filled."""
    rows = math.ceil(count / columns) or 1
    width = (page.mm[0] - 2 * LEFT + GAP) / columns - GAP
    height = (foot - top + GAP) / rows - GAP
    made = []
    for number in range(count):
        row, column = divmod(number, columns)
        indent = (columns - min(columns, count - row * columns)) / 2
        x, y = LEFT + (column + indent) * (width + GAP) + width / 2, top + row * (height + GAP) + height / 2
        frame, panel = Figure((width, height)), Figure((width, height))
        frame.draw(rect(0, 0, width, height, f'rx="5" {pen(0.7, SAND)}'))
        frame.put(panel, width / 2, height / 2)
        frame.draw(f'<circle cx="5.5" cy="5.5" r="3.8" fill="{SUN}"/>')
        frame.put(TextBox(str(number + 1), (7, 7), 4.6, bold=True), 5.5, 5.5)
        page.put(frame, x, y)
        made.append(panel)
    return made
