"""A whole print-and-play kit: how to make it, how to play, the board, the pieces and the cards."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from companion.art.picture import EditionArt, Picture, emoji
from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.games.spec import Game
from companion.printing import cutouts
from companion.printing.assembly import Chapter, assembly_page
from companion.printing.board import Tiling
from companion.printing.figure import Figure
from companion.printing.guide import guide_page
from companion.printing.paper import Paper, headed_page
from companion.printing.parts import Parts, parts_of
from companion.printing.pdf import to_pdf
from companion.words import N_, _

_RULES_PAGE = 2


class _Run(NamedTuple):
    """Pages of one kind, each with what its heading adds to the title."""

    title: str
    picture: Picture
    bodies: list[tuple[str, Figure]]


def printed_art(game: Game, edition: Edition, language: str, low_ink: bool) -> EditionArt:
    art = game.art(edition, language)
    if low_ink and art.board and not art.low_ink:
        raise BadInput("has no low-ink board, since its board is a photograph", edition.folder)
    return replace(art, board=art.low_ink) if low_ink else art


def kit_pdf(game: Game, edition: Edition, paper: Paper, language: str, low_ink: bool = False) -> bytes:
    art = printed_art(game, edition, language, low_ink)
    parts = parts_of(art)
    tiling = Tiling(edition.board, art.board) if edition.board and art.board else None
    runs = list(_runs(tiling, parts, paper, language))
    title = _(game.title.text, language)
    footing = _("{game} · page {page} of {pages}", language)
    total = _RULES_PAGE + sum(len(run.bodies) for run in runs)
    chapters = [Chapter(N_("How to play"), emoji("open-book"), range(_RULES_PAGE, _RULES_PAGE + 1))]
    pages = []
    for run in runs:
        first = chapters[-1].pages.stop
        chapters.append(Chapter(run.title, run.picture, range(first, first + len(run.bodies))))
        for number, (name, body) in enumerate(run.bodies, first):
            place = footing.format(game=title, page=number, pages=total)
            pages.append(headed_page(paper, place, f"{_(run.title, language)} {name}", body))
    opening = [
        assembly_page(game, chapters, tiling, parts, paper, language),
        guide_page(game, edition, art, paper, language),
    ]
    return to_pdf(opening + pages, title, language)


def _runs(tiling: Tiling | None, parts: Parts, paper: Paper, language: str) -> Iterator[_Run]:
    """The cards to draw come last and on pages of their own, so that a family can skip them."""
    if tiling:
        sheets = [(sheet.name, tiling.printed(sheet, language)) for sheet in tiling.sheets]
        yield _Run(N_("Board"), tiling.picture, sheets)
    upright = [cutouts.standing_piece(picture, language) for picture in parts.standing]
    upright += [cutouts.flat_piece(parts.cover)] if parts.cover else []
    flat = [cutouts.flat_piece(picture) for picture in parts.flat]
    alike = [list(group) for _mm, group in groupby(flat, key=lambda piece: piece.mm)]
    small = [row for group in alike for row in cutouts.piece_rows(group, paper.room)]
    boxes = [cutouts.box_piece(top, side, language) for top, side in parts.boxes]
    rows = cutouts.piece_rows(boxes, paper.room) + small + cutouts.piece_rows(upright, paper.room)
    rows += [cutouts.caption(_("Spares", language)), *small] if small else []
    rows += cutouts.card_rows(parts.laid, paper.room, language)
    rows += cutouts.piece_rows([cutouts.tray(language)], paper.room) if rows else []
    if rows:
        title = N_("Pieces and cards") if parts.laid.faces else N_("Pieces")
        picture = [*parts.laid.faces, *(top for top, _side in parts.boxes), *parts.flat, *parts.standing][0]
        yield _Run(title, picture, [("", body) for body in cutouts.packed(rows, paper.room)])
    if rows := cutouts.card_rows(parts.pile, paper.room, language):
        bodies = [("", body) for body in cutouts.packed(rows, paper.room)]
        yield _Run(N_("Cards to draw"), parts.pile.back or parts.pile.faces[0], bodies)
