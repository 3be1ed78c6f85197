"""Paper sizes, a home printer's margins, and the heading of a page."""

from typing import NamedTuple

from companion.art.palette import INK
from companion.printing.figure import GREY, Figure, TextBox, path, pen

MARGIN = 6.5
"""Nothing is printed nearer to an edge."""
FOOT = 12.7
"""Some inkjets stop this far from the bottom edge, so only flaps and marks go lower."""
TOP = 14.5
"""Where the heading ends."""
RULER_MM = 100
_HEADING_MM = 178


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def room(self) -> tuple[float, float]:
        """What is left for things to cut out."""
        return self.width - 2 * MARGIN, self.height - TOP - FOOT


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


def headed_page(paper: Paper, title: str, subject: str, body: Figure) -> Figure:
    page = Figure(paper)
    left = (paper.width - _HEADING_MM) / 2
    page.put(TextBox(subject, (62, 3.6), 3.2, bold=True, align="left"), left + 31, MARGIN + 1.9)
    page.put(TextBox(title, (62, 3), 2.6, align="left", colour=GREY), left + 31, MARGIN + 5.4)
    page.put(ruler(), left + _HEADING_MM - RULER_MM / 2, MARGIN + 3.4)
    page.put(body, paper.width / 2, TOP + body.mm[1] / 2)
    return page


def ruler() -> Figure:
    figure = Figure((RULER_MM, 6))
    ticks = (f"M{mm} 0v{1.2 + (mm % 5 == 0) * 0.7 + (mm % 10 == 0) * 0.9:g}" for mm in range(RULER_MM + 1))
    figure.draw(path(f"M0 0H{RULER_MM}" + "".join(ticks), pen(0.15, INK)))
    for mm in range(0, RULER_MM, 10):
        figure.put(TextBox(str(mm // 10), (6, 3), 2.4), mm, 4.4)
    figure.put(TextBox("10 cm", (9, 3), 2.4, bold=True), RULER_MM - 2, 4.4)
    return figure
