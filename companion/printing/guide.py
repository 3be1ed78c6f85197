"""The picture guide to the rules, on one page."""

from companion.art.palette import PAPER
from companion.art.picture import EditionArt, emoji
from companion.engine.edition import Edition
from companion.games.spec import Game
from companion.games.wording import Step
from companion.printing.figure import Figure, TextBox, rect
from companion.printing.panels import BANNER_END, GAP, LEFT, bannered_page, bottom, panels
from companion.printing.paper import Paper
from companion.printing.rebus import draw_rebus
from companion.words import N_, _

_STRIP_MM = 23
_A_TURN = Step(
    "game-die",
    N_("On your turn, press Roll, play on the board, then press End turn."),
    ":game-die > :backhand-index-pointing-up > :right-arrow",
)


def guide_page(game: Game, edition: Edition, art: EditionArt, paper: Paper, language: str) -> Figure:
    title, subject = _(game.title.text, language), _("How to play", language)
    page = bannered_page(paper, emoji(game.title.picture), title, subject)
    steps = game.phrases.under(edition, ()).how_to

    def strip(step: Step, top: float) -> None:
        width, middle = paper.width - 2 * LEFT, top + _STRIP_MM / 2
        page.draw(rect(LEFT, top, width, _STRIP_MM, f'rx="5" fill="{PAPER}"'))
        page.fit(
            draw_rebus(step.rebus, edition, art) or emoji(step.picture), LEFT + width / 4, middle, (78, 15)
        )
        words = TextBox(_(step.text, language), (width / 2 - 8, _STRIP_MM - 4), 4.2)
        page.put(words, LEFT + width * 0.75, middle)

    top, foot = float(BANNER_END), bottom(page) - _STRIP_MM
    if game.phrases.setting_up:
        strip(game.phrases.setting_up, top)
        top += _STRIP_MM + GAP
    strip(_A_TURN, foot)
    for step, panel in zip(steps, panels(page, len(steps), 2, top, foot - GAP), strict=True):
        width, height = panel.mm
        picture = draw_rebus(step.rebus, edition, art) or emoji(step.picture)
        panel.fit(picture, width / 2 + 1, height * 0.37, (width - 16, min(20, height * 0.42)))
        panel.put(TextBox(_(step.text, language), (width - 7, height * 0.36), 4.5), width / 2, height * 0.79)
    return page
