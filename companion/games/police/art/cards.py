"""Radio cards and clues. Under its picture, each radio card tells its effect as a rebus."""

from companion.art.palette import INK, NIGHT, PAPER, SUN, WHITE
from companion.art.picture import Picture, drawing
from companion.engine.edition import Card
from companion.games.police.art.buildings import DEPOT, LANDMARKS, hideout, landmark
from companion.games.police.art.figures import FRED, WEASEL_FACE
from companion.games.police.art.pen import Symbols, disc, edge, line, noto, oval, pale, put, rect, shape
from companion.games.police.art.signs import (
    BLUE,
    PAINTS,
    RADIO,
    arrow,
    barrier,
    emblem,
    fingerprint,
    number_sign,
    painted_panel,
)
from companion.games.police.art.text import text, text_box
from companion.games.police.rules.view import HIDEOUTS
from companion.words import _

CARD_MM = (60.0, 82.0)
PICTURE_MM = 31.0
CLUE_MM = 40.0
_FRAMES = {
    "moved": "#d6453d",
    "clue": "#8a48cf",
    "go": BLUE,
    "question": "#a9713f",
    "tip": "#a9713f",
    "again": "#23a566",
    "recall": "#f07f16",
    "backup": NIGHT,
}
_EYE = (
    shape("M4 50Q50 4 96 50Q50 96 4 50z", WHITE, edge(INK, 5))
    + disc(50, 50, 19, BLUE)
    + disc(50, 50, 10, INK)
    + disc(57, 43, 4.5, WHITE)
)


def radio_card(card: Card, picture: Picture | None, language: str) -> Picture:
    width, height = CARD_MM
    frame = _FRAMES.get(card.effect, NIGHT)
    symbols = Symbols()
    rebus = [symbols.use(sign) for sign in _rebus(card)]
    step = min(16.2, 48.6 / max(len(rebus), 1))
    subject = picture.placed(30, 21.5, *picture.mm) if picture else put(RADIO, 31, 21.5, 28)
    return drawing(
        width,
        height,
        symbols.defs()
        + rect(0, 0, width, height, frame, 3)
        + rect(2.5, 2.5, width - 5, height - 5, WHITE, 2.5)
        + oval(30, 21.5, 24, 17, pale(frame, 0.88))
        + subject
        + rect(4.5, 39.5, 51, 19, pale(frame, 0.8), 4)
        + "".join(put(sign, 30 + (n - (len(rebus) - 1) / 2) * step, 49, step) for n, sign in enumerate(rebus))
        + text_box(card.words(language), 30, 69, (52, 19.5), 4.4),
    )


def _rebus(card: Card) -> list[str]:
    to = put(arrow(INK), 50, 50, 62)
    car, die = f'<g transform="matrix(-1 0 0 1 100 0)">{noto("police-car")}</g>', noto("game-die")
    match card.effect, card.value:
        case "moved", deck:
            return [FRED, to, _clue_card(deck, put(_question_mark(), 78, 24, 44))]
        case "clue", deck:
            return [put(_EYE, 50, 50, 90), to, _clue_card(deck)]
        case "go", number if number in LANDMARKS:
            return [car, to, put(landmark(number), 42, 48, 96) + put(number_sign(number), 78, 74, 52)]
        case "go", "radio":
            return [car, to, put(RADIO, 50, 50, 90)]
        case "go", "depot":
            return [car, to, DEPOT]
        case "go", "start":
            return [car, to, noto("chequered-flag")]
        case "go", place if place in HIDEOUTS:
            return [car, to, hideout(*place.split("-"))]
        case "nothing", _:
            return [car, noto("thumbs-up")]
        case "wait", _:
            return [car, noto("hourglass-not-done")]
        case "question", _:
            return [car, to, WEASEL_FACE]
        case "tip", _:
            return [WEASEL_FACE, _clue_card("kind"), _clue_card("colour")]
        case "again", _:
            return [_again(), die]
        case "recall", _:
            return [put(barrier(), 50, 50, 90), to, DEPOT]
        case "backup", rolls if rolls in ("1", "2", "3"):
            return [car, text("+", 50, 50, 110), *[die] * int(rolls)]
        case "backup", rolls:
            return [car, text_box(f"+{rolls}", 50, 50, (96, 96), 70), die]
    return [put(RADIO, 50, 50, 90)]


def _question_mark() -> str:
    return disc(50, 50, 46, SUN, edge(INK, 5)) + text("?", 50, 50, 80)


def _again() -> str:
    return line("M78 66A32 32 0 1 1 70 27", INK, 11) + shape("M88 10V46H52z", INK, edge(INK, 3))


def _clue_card(deck: str, over: str = "") -> str:
    house = (
        shape("M20 92V48H80V92z", "#9aa5b8")
        + shape("M6 50L50 10L94 50z", NIGHT, edge(NIGHT, 5))
        + rect(40, 62, 20, 30, NIGHT, 3)
    )
    sign = house if deck == "kind" else fingerprint("#77829a")
    return rect(12, 3, 76, 94, WHITE, 9, edge(INK, 4)) + put(sign, 50, 52, 66) + over


def radio_back(language: str) -> Picture:
    width, height = CARD_MM
    return drawing(
        width,
        height,
        rect(0, 0, width, height, NIGHT, 3)
        + rect(2.5, 2.5, width - 5, height - 5, pale(BLUE, 0.7), 2.5)
        + disc(30, 34, 24, pale(BLUE, 0.85))
        + disc(30, 34, 19, WHITE)
        + put(RADIO, 31, 34, 29)
        + text_box(_("Radio call", language), 30, 68, (50, 14), 7, NIGHT),
    )


def kind_clue(kind: str) -> Picture:
    return _clue(rect(4, 4, 92, 92, PAPER, 14, edge(NIGHT, 7)) + put(hideout(kind), 50, 49, 78))


def colour_clue(colour: str) -> Picture:
    paint = PAINTS[colour].colour
    return _clue(
        painted_panel(paint)
        + put(fingerprint(paint), 41, 43, 68)
        + disc(68, 68, 23, WHITE, edge(paint, 2))
        + put(emblem(colour), 68, 68, 35)
    )


def hideout_clue(kind: str, colour: str) -> Picture:
    return _clue(painted_panel(PAINTS[colour].colour) + put(hideout(kind, colour), 50, 49, 78))


def _clue(sketch: str) -> Picture:
    return drawing(CLUE_MM, CLUE_MM, put(sketch, CLUE_MM / 2, CLUE_MM / 2, CLUE_MM))
