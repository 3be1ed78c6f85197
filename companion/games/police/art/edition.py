"""Everything in an edition of Allo! Police?, drawn."""

from companion.art.files import picture_file
from companion.art.palette import TOKEN_LOOKS
from companion.art.picture import EditionArt, Picture, Thing, drawing
from companion.art.scenery import sparing_scenery
from companion.engine.edition import Card, Edition
from companion.games.police.art import cards
from companion.games.police.art.board import city
from companion.games.police.art.figures import FRED, car, car_side, roadblock
from companion.games.police.art.first_printing import as_first_printed
from companion.games.police.art.lots import SQUARE
from companion.games.police.art.pen import put
from companion.games.police.rules.roadblocks import MOST_IN_PLAY
from companion.games.police.rules.view import COLOURS, KINDS, ROADBLOCK
from companion.storage.edition_files import find_file

_FRED_MM = 32


def edition_art(edition: Edition, language: str) -> EditionArt:
    """Whatever the edition has no picture of is drawn, so that a half-taught one can be shown too."""
    things = {f"car-{token}": Thing(car(token)) for token in TOKEN_LOOKS}
    things[ROADBLOCK] = Thing(roadblock(), MOST_IN_PLAY)
    return EditionArt(
        _board(edition, language),
        tuple(edition.board.cells) if edition.board else (),
        {name: _in_this_edition(edition, name, thing) for name, thing in things.items()},
        {
            name: Thing(_radio_card(edition, card, language), card.copies)
            for name, card in edition.cards.items()
        },
        {name: Thing(picture) for name, picture in _pieces(language).items()},
        standing=("fred",),
        earlier_cards={
            name: _radio_card(edition, earlier, language)
            for name, card in edition.cards.items()
            if not edition.own and (earlier := as_first_printed(card)) != card
        },
        low_ink=_low_ink_board(edition, language),
        sides={
            f"car-{token}": car_side(token) for token in TOKEN_LOOKS if f"car-{token}" not in edition.things
        },
    )


def _board(edition: Edition, language: str) -> Picture | None:
    board = edition.board
    if board is None:
        return None
    picture = _file(edition, board.picture, (board.width, board.height))
    return picture if picture and board.traced else city(board, picture, language)


def _low_ink_board(edition: Edition, language: str) -> Picture | None:
    board = edition.board
    if board is None or board.traced:
        return None
    scenery = sparing_scenery(find_file(edition.folder, board.picture), (board.width, board.height))
    return city(board, scenery, language, low_ink=True)


def _radio_card(edition: Edition, card: Card, language: str) -> Picture:
    picture = _file(edition, card.picture, max(cards.CARD_MM) if edition.own else cards.PICTURE_MM)
    return picture if picture and edition.own else cards.radio_card(card, picture, language)


def _pieces(language: str) -> dict[str, Picture]:
    return {
        "fred": drawing(_FRED_MM, _FRED_MM, put(FRED, _FRED_MM / 2, _FRED_MM / 2, _FRED_MM)),
        "radio-back": cards.radio_back(language),
        **{f"kind-{kind}": cards.kind_clue(kind) for kind in KINDS},
        **{f"colour-{colour}": cards.colour_clue(colour) for colour in COLOURS},
        **{
            f"hideout-{kind}-{colour}": cards.hideout_clue(kind, colour)
            for kind in KINDS
            for colour in COLOURS
        },
    }


def _in_this_edition(edition: Edition, name: str, ours: Thing) -> Thing:
    """The family's photograph of a thing, or else our drawing, in proportion to the squares."""
    scale = edition.board.cell_mm / SQUARE if edition.board else 1
    width, height = (side * scale for side in ours.picture.mm)
    picture = _file(edition, edition.things.get(name, ""), max(width, height))
    if picture is None and scale != 1:
        picture = drawing(width, height, ours.picture.placed(width / 2, height / 2, width))
    return Thing(picture or ours.picture, ours.copies)


def _file(edition: Edition, name: str, mm: tuple[float, float] | float) -> Picture | None:
    path = find_file(edition.folder, name) if name else None
    return picture_file(path, mm) if path else None
