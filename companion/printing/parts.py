"""Which of an edition's pictures are printed, and what each is made into."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from companion.art.picture import EditionArt, Picture, Thing

_DOWN = "down"
_BACK = "-back"


class CardSet(NamedTuple):
    faces: list[Picture]
    back: Picture | None


class Parts(NamedTuple):
    standing: list[Picture]
    flat: list[Picture]
    """Pieces that the camera sees from above."""
    laid: CardSet
    """Cards that lie face down on the board."""
    pile: CardSet
    """Cards that are drawn, which the app can do in their place. Those with no back have a cover."""
    cover: Picture | None
    boxes: list[tuple[Picture, Picture]]
    """Pieces to fold up: each one's top and side."""


def parts_of(art: EditionArt) -> Parts:
    """Pieces that neither stand nor belong to a pile, such as the clues, are for the screen alone."""
    laid = {name: card for name, card in art.cards.items() if name in art.things}
    flat = {name: thing for name, thing in art.things.items() if name not in (*laid, _DOWN, *art.sides)}
    back_name = next((name for name in art.pieces if name.endswith(_BACK)), "")
    back = art.pieces[back_name].picture if back_name else None
    family = back_name.removesuffix(_BACK) + "-"
    backed = _copies(
        art.pieces, (name for name in art.pieces if name.startswith(family) and name != back_name)
    )
    loose = _copies(art.cards, (name for name in art.cards if name not in laid))
    return Parts(
        _copies(art.pieces, art.standing),
        _copies(flat, flat),
        CardSet(_copies(laid, laid), art.things[_DOWN].picture if _DOWN in art.things else None),
        CardSet(backed, back) if backed else CardSet(loose, None),
        back if loose else None,
        [(art.things[name].picture, side) for name, side in art.sides.items()],
    )


def printed_pieces(art: EditionArt) -> dict[str, Thing]:
    """The pieces that `parts_of` makes something of."""
    families = tuple(name.removesuffix(_BACK) + "-" for name in art.pieces if name.endswith(_BACK))
    return {
        name: art.pieces[name] for name in art.pieces if name in art.standing or name.startswith(families)
    }


def _copies(things: Mapping[str, Thing], names: Iterable[str]) -> list[Picture]:
    return [things[name].picture for name in names for _ in range(things[name].copies)]
