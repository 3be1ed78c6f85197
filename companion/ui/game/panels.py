"""The parts of the game screen that show words and players."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.art.icons import icon
from companion.art.palette import BERRY, PAPER, SKY, SUN
from companion.art.picture import Picture
from companion.games.presenter import Presenter
from companion.play.phrasebook import player_name
from companion.ui.game.slot import Slot
from companion.ui.theme import DUSK, GAP, portrait, u
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Box, Plate, column, row, sized, space, weighted
from companion.ui.widgets.text import Text
from companion.words import _

TILE = 54
MESSAGE = 66
"""The height of the line beside the question, and so of its speaker's face."""


def prompt_panel(presenter: Presenter, height: float) -> Any:
    """Whose go it is and what to do: an animal, a picture and a line."""
    question, prompt = presenter.turn.question, presenter.snapshot.words.prompt
    seat = question.seat if question else presenter.outcome and presenter.outcome.winner
    who = None if seat is None else Art(presenter.badge(seat))
    sign = prompt.picture if prompt else "chequered-flag" if seat is None else "trophy"
    what = Art(presenter.speaker(prompt) if prompt and prompt.face else sign)
    words = Text(
        prompt.text if prompt else _("The game is over!") if seat is None else _("We have a winner!"), 26
    )
    if height > 80 and not portrait():
        parts = [sized(column(who and weighted(who, 1.5), what, gap=2), 58), words]
    else:
        parts = [who and sized(who, height - 20), words, sized(what, min(height - 20, 56))]
    return Plate(*parts, colour=PAPER, edge=presenter.colour(seat), gap=4)


def message_panel(presenter: Presenter, vertical: bool) -> Any:
    line = presenter.snapshot.words.message
    if line is None:
        return space()
    is_wrong = presenter.snapshot.words.alarm
    speaker = sized(Art(presenter.speaker(line, "alarmed" if is_wrong else "calm")), MESSAGE, MESSAGE)
    about = presenter.line_picture(line)
    picture = None if line.face and about == icon(line.face) else sized(Art(about), 40, 40)
    words, colour = Text(line.text, 20, left=not vertical), BERRY if is_wrong else SKY
    if vertical:
        faces = sized(row(speaker, picture), MESSAGE + (GAP + 40 if picture else 0), MESSAGE)
        return Plate(faces, words, colour=colour, vertical=True, gap=2, pad=5)
    bubble = Plate(words, picture, colour=colour, gap=4)
    bubble.padding = (u(6), u(3))  # room for a fourth line
    return row(speaker, bubble, gap=3)


class PlayersStrip(Box):
    """Everyone's animal and what they hold, with the mover lit."""

    def __init__(self, touch: Callable[[int], object]) -> None:
        super().__init__(vertical=True, gap=6)
        self._touch = touch
        self._slots: dict[int, Slot] = {}
        self._roomy = False

    def update(self, presenter: Presenter) -> None:
        view = presenter.turn.view
        if tuple(self._slots) != view.playing:
            self._seat(view.playing)
        for seat, slot in self._slots.items():
            state = (seat, seat == view.mover, tuple(presenter.belongings(seat)))
            slot.recall(state, partial(self._tile, presenter, *state))

    def find(self, seat: int, picture: Picture) -> Art | None:
        widgets = self._slots[seat].walk(restrict=True) if seat in self._slots else ()
        return next((art for art in widgets if isinstance(art, Art) and art.picture == picture), None)

    def _seat(self, seats: tuple[int, ...]) -> None:
        per_row = len(seats) if not portrait() or len(seats) < 3 else (len(seats) + 1) // 2
        self._roomy = per_row <= 3 and not portrait()
        self._slots = {seat: Slot(kept=2) for seat in seats}
        slots = list(self._slots.values())
        rows = [row(*slots[start : start + per_row], gap=6) for start in range(0, len(slots), per_row)]
        self.hold(*rows)
        sized(self, height=len(rows) * (TILE + 6) - 6)

    def _tile(
        self, presenter: Presenter, seat: int, moving: bool, belongings: tuple[Picture, ...]
    ) -> list[Button]:
        tile = Button(f"player-{seat}", partial(self._touch, seat), colour=SUN if moving else DUSK, pad=4)
        named = self._roomy or not belongings
        name = Text(player_name(presenter.setup.players[seat]), 18, left=True) if named else None
        arts = (sized(Art(picture), 40) if name else Art(picture) for picture in belongings)
        tile.spacing = 3
        tile.hold(sized(Art(presenter.badge(seat)), 42), name, *arts)
        return [tile]
