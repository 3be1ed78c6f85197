"""The picture guide to the rules, on one page."""

from collections.abc import Iterator

from companion.art.palette import PAPER
from companion.art.picture import BoxArt, Picture, emoji
from companion.engine.edition import Edition
from companion.games.spec import Game
from companion.printing.figure import Figure, Words, box, window
from companion.printing.panels import BANNER_END, GAP, LEFT, bannered_page, bottom, panels
from companion.printing.paper import Paper
from companion.words import _

_KEY_MM = 40


def guide_page(game: Game, edition: Edition, art: BoxArt, paper: Paper, language: str) -> Figure:
    page = bannered_page(
        paper, emoji(game.title.picture), _(game.title.text, language), _("How to play", language)
    )
    steps, key = game.phrases.how_to, list(_key(game, edition, art))
    foot = bottom(page) - (_KEY_MM + GAP if key else 0)
    for step, panel in zip(
        steps, panels(page, len(steps), 2 if len(steps) < 9 else 3, BANNER_END, foot), strict=True
    ):
        width, height = panel.mm
        panel.put(emoji(step.picture), width / 2, height * 0.3, height * 0.44)
        panel.put(Words(_(step.text, language), (width - 7, height * 0.42), 4.6), width / 2, height * 0.76)
    if key:
        width = paper.width - 2 * LEFT
        page.draw(box(LEFT, foot + GAP, width, _KEY_MM, f'rx="5" fill="{PAPER}"'))
        for number, (picture, text) in enumerate(key):
            x = LEFT + (number + 0.5) * width / len(key)
            page.put(picture, x, foot + GAP + 14, 21)
            page.put(Words(_(text, language), (width / len(key) - 3, 12), 3.7, True), x, foot + GAP + 32)
    return page


def _key(game: Game, edition: Edition, art: BoxArt) -> Iterator[tuple[Picture | Figure, str]]:
    """The special squares and cards, as this edition draws them."""
    if edition.board and art.board:
        side = edition.board.cell_mm
        for role in {role.id: role for role in reversed(game.roles)}.values().__reversed__():
            cells = (cell for cell in edition.board.cells.values() if cell.role == role.id)
            if role.id and (cell := min(cells, key=lambda cell: abs(cell.angle) % 90, default=None)):
                yield window(art.board, cell.x - side / 2, cell.y - side / 2, (side, side)), role.phrase.text
    for effect in game.effects:
        names = (name for name, card in edition.cards.items() if card.effect == effect.id)
        if effect.id and (name := next(names, None)) in art.things:
            yield art.things[name].picture, effect.phrase.text
