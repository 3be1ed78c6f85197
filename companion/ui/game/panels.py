"""The parts of the game screen that show words and players."""

from functools import partial
from typing import Any

from companion.art.palette import BERRY, PAPER, SKY, SUN
from companion.table.announcer import Announcer
from companion.table.narrator import player_name
from companion.ui.game.presenter import Presenter
from companion.ui.theme import DUSK, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.layout import Box, Plate, column, row, sized, space
from companion.ui.widgets.text import Text

TILE = 54


def prompt_panel(presenter: Presenter, announcer: Announcer, height: float) -> Any:
    """Whose go it is and what to do: an animal, a picture and a line."""
    prompt, question = announcer.prompt, presenter.table.question
    seat = question.seat if question else presenter.table.view.winner
    who = None if seat is None else sized(Art(presenter.badge(seat)), min(height - 20, 72))
    what = sized(Art(prompt.picture if prompt else "trophy"), min(height - 24, 48))
    words = Text(prompt.text if prompt else "", 24)
    return Plate(who, words, what, colour=PAPER, edge=presenter.colour(seat), gap=4)


def aside_panel(presenter: Presenter, announcer: Announcer, vertical: bool = False) -> Any:
    line = announcer.aside
    if line is None:
        return space()
    picture = Art(presenter.card(line.card) if line.card and line.kind != "turned" else line.picture)
    return Plate(
        sized(picture, 44, 44),
        Text(line.text, 20, left=not vertical),
        colour=BERRY if announcer.alarm else SKY,
        vertical=vertical,
        gap=6,
        pad=5,
    )


def players_strip(presenter: Presenter) -> Box:
    table = presenter.table
    seats = table.view.playing
    per_row = len(seats) if not portrait() or len(seats) < 3 else (len(seats) + 1) // 2
    tiles = [_player_tile(presenter, seat, roomy=per_row <= (1 if portrait() else 3)) for seat in seats]
    rows = [row(*tiles[start : start + per_row], gap=6) for start in range(0, len(tiles), per_row)]
    return column(*rows, gap=6)


def strip_height(players: int) -> float:
    return TILE * 2 + 6 if portrait() and players > 2 else TILE


def _player_tile(presenter: Presenter, seat: int, roomy: bool) -> Button:
    table, belongings = presenter.table, presenter.belongings(seat)
    colour = SUN if seat == table.view.mover else DUSK
    tile = Button(f"player-{seat}", partial(presenter.touch_player, seat), colour=colour, pad=4)
    name = Text(player_name(table.setup.players[seat]), 18, left=True) if roomy or not belongings else None
    tile.spacing = 3
    tile.hold(
        sized(Art(presenter.badge(seat)), 42), name, *(sized(art, 42) if name else art for art in belongings)
    )
    return tile
