"""The first page: what the kit holds, and how to put it together."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.art.palette import PAPER
from companion.art.picture import Picture, emoji
from companion.games.spec import Game
from companion.printing import sketches
from companion.printing.board import Tiling
from companion.printing.figure import GREY, Figure, TextBox, rect
from companion.printing.panels import BANNER_END, GAP, LEFT, bannered_page, bottom, panels
from companion.printing.paper import RULER_MM, Paper, ruler
from companion.printing.parts import Parts
from companion.words import N_, _

_CONTENTS_MM = 27


class Chapter(NamedTuple):
    title: str
    picture: Picture
    pages: range


def assembly_page(
    game: Game, chapters: Sequence[Chapter], tiling: Tiling | None, parts: Parts, paper: Paper, language: str
) -> Figure:
    subject = _("Make your game: you need scissors, a glue stick and a cereal box", language)
    page = bannered_page(paper, emoji(game.title.picture), _(game.title.text, language), subject)
    width = paper.width - 2 * LEFT
    page.put(_contents(chapters, width, language), paper.width / 2, BANNER_END + _CONTENTS_MM / 2)
    steps = list(_steps(tiling, parts, language))
    top, foot = BANNER_END + _CONTENTS_MM + GAP, bottom(page) - 8.5
    for (sketch, text), panel in zip(steps, panels(page, len(steps), 2, top, foot), strict=True):
        across, down = panel.mm
        panel.fit(sketch, across / 2 + 1.5, (down - 15) / 2, (across - 15, down - 21))
        panel.put(TextBox(_(text, language), (across - 7, 15), 3.6), across / 2, down - 9.5)
    credit = _(
        "Pictures from Noto Emoji (Apache License 2.0). Set in Andika (SIL Open Font License).", language
    )
    page.put(TextBox(credit, (60, 6), 2.4, align="left", colour=GREY), LEFT + 32, foot + 5.3)
    page.put(ruler(), paper.width - LEFT - 3 - RULER_MM / 2, foot + 5.5)
    return page


def _contents(chapters: Sequence[Chapter], width: float, language: str) -> Figure:
    contents = Figure((width, _CONTENTS_MM))
    contents.draw(rect(0, 0, *contents.mm, f'rx="5" fill="{PAPER}"'))
    step = width / len(chapters)
    for number, (title, picture, pages) in enumerate(chapters):
        where = _("pages {first} to {last}", language) if len(pages) > 1 else _("page {first}", language)
        x = (number + 0.5) * step
        contents.fit(picture, x, 9, (20, 14))
        contents.put(TextBox(_(title, language), (step - 2, 4.4), 3.5, bold=True), x, 19.3)
        contents.put(TextBox(where.format(first=pages[0], last=pages[-1]), (step - 2, 4), 3.1), x, 23.5)
    return contents


def _steps(tiling: Tiling | None, parts: Parts, language: str) -> Iterator[tuple[Figure, str]]:
    yield (
        sketches.printing(language),
        N_("Print in colour, on one side, at actual size. The ruler at the bottom must measure 10 cm."),
    )
    if tiling:
        yield (
            sketches.trimming(tiling),
            N_("Cut out the board’s sheets along the edges that have scissors. Keep the grey flaps."),
        )
    if tiling and len(tiling.sheets) > 1:
        yield (
            sketches.joining(tiling),
            N_(
                "From A1 on, glue each sheet on its neighbours’ flaps, so that the round marks join up. "
                "No shiny tape on top: it dazzles the camera."
            ),
        )
    if parts.laid.faces and parts.laid.back:
        yield (
            sketches.folding(parts.laid.faces, parts.laid.back),
            N_(
                "Cut out a whole row of cards, fold it on the dashes and glue it shut, with cereal-box card "
                "inside if your paper is thin. Then cut the cards apart."
            ),
        )
    if parts.boxes:
        yield (
            sketches.boxing(*parts.boxes[0], language),
            N_("Cut out each car, fold it and glue its sides on the grey tabs. A small toy will do too."),
        )
    if parts.flat:
        yield (
            sketches.mounting(parts.flat),
            N_("Glue the flat pieces on cardboard, so that they are easy to pick up. Then cut them out."),
        )
    if parts.standing:
        yield (
            sketches.standing(parts.standing[0], language),
            N_("Fold each figure on its three dashed lines, and glue one end over the other to stand it up."),
        )
    if parts.pile.faces and parts.pile.back:
        yield (
            sketches.piling(parts.pile.faces, parts.pile.back),
            N_("Fold the cards to draw in the same way. To save paper, skip them: the app can deal them."),
        )
    elif parts.pile.faces and parts.cover:
        yield (
            sketches.piling(parts.pile.faces, parts.cover),
            N_(
                "Cut out the cards and pile them face down, under the cover card. "
                "To save paper, skip them: the app can draw them."
            ),
        )
