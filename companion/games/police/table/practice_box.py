"""A small box of telegrams and toy cars, on which to practise teaching."""

from companion.art.palette import TOKEN_LOOKS
from companion.art.picture import EditionArt, Picture, Thing, drawing, emoji
from companion.engine.edition import Card
from companion.games.police.words.vocabulary import EFFECT_CHOICES, ROLE_CHOICES
from companion.games.practice_art import BRASS, IVORY, NAVY, WINE, lettering, old_map, planned_board, rect
from companion.games.spec import PracticeBox

_ORDERS = (
    ("clue", "kind"), ("clue", "colour"), ("again", ""), ("recall", ""), ("tip", ""), ("go", "3"),
)  # fmt: skip
_PLAN = (
    "SDDRDNDDSDN",
    "D  .   D  D",
    "N  .   S  R",
    "DSDIDP.DDND",
    "R  N   D  D",
    "D  D   I  S",
    "SNDDPDRDDDR",
)
_LETTERS = {"S": "start", "D": "door", "N": "number", "R": "radio", "P": "depot"}
_DOORS = {"red": "#ee8f86", "orange": "#f5b36b", "yellow": "#f3e37c", "violet": "#c0a0e0", "green": "#9bd39a"}


def practice_box() -> PracticeBox:
    key = {letter: [role for role in ROLE_CHOICES if role.id == mark] for letter, mark in _LETTERS.items()}
    key["I"] = [role for role in ROLE_CHOICES if role[:2] == ("informant", "")]
    board = planned_board(_PLAN, key, 30, (38, 38), one_way=3)
    cards = {
        f"{role.id}-{role.value}".rstrip("-"): Card(role.phrase.picture, effect=role.id, value=role.value)
        for role in EFFECT_CHOICES
        if role[:2] in _ORDERS
    }
    faces = {name: Thing(_telegram(cards[name].picture, number)) for number, name in enumerate(cards, 1)}
    things = {f"car-{role.value}": Thing(_car(role.value)) for role in key["S"]}
    things["roadblock"] = Thing(_barrier())
    town = old_map(board, ROLE_CHOICES, lambda cell: _DOORS.get(cell.of.partition("-")[2], IVORY))
    return PracticeBox(board, cards, EditionArt(town, tuple(board.cells), things, faces))


def _telegram(picture: str, number: int) -> Picture:
    stripes = "".join(
        f'<path d="M{x} {y}h5l-3 4h-5z" fill="{(WINE, BRASS)[x // 8 % 2]}"/>'
        for x in range(8, 80, 8)
        for y in (4, 48)
    )
    words = lettering(63, 35, 18, f"{number:02}")
    paper = rect(0, 0, 84, 56, NAVY) + rect(2, 2, 80, 52, IVORY)
    return drawing(84, 56, paper + stripes + emoji(picture).placed(26, 28, 34) + words)


def _car(token: str) -> Picture:
    paint = f'fill="{TOKEN_LOOKS[token].colour}" stroke="#111" stroke-width="1.6"'
    body = f'<path d="M1 2q0-1 1-1h16q7 1 7 6.5t-7 6.5H2q-1 0-1-1z" {paint}/>'
    return drawing(26, 15, body + rect(15, 3.5, 3.5, 8, "#1b2530") + rect(6, 4.5, 5, 6, "#fff", "#111", 0.6))


def _barrier() -> Picture:
    bars = "".join(rect(1 + 4.4 * bar, 1, 4.4, 12, ("#111", "#ff8a1e")[bar % 2]) for bar in range(5))
    return drawing(24, 14, bars + rect(1, 1, 22, 12, "none", "#111", 1.6))
