"""The workshop's routes. They stand apart from the others because they load OpenCV."""

from collections.abc import Callable, Sequence

from companion.games.wording import Role
from companion.ui.routes import Route
from companion.ui.workshop.workshop import Workshop
from companion.workshop.own_edition import OwnEdition
from hardware.frames import Image


class Import(Route, screen="workshop.transfer:ImportScreen"):
    workshop: Workshop


class Edition(Route, screen="workshop.edition:EditionScreen"):
    workshop: Workshop
    own: OwnEdition


class Export(Edition, screen="workshop.transfer:ExportScreen"): ...


class Deck(Edition, screen="workshop.deck:DeckScreen"): ...


class Spread(Edition, screen="workshop.teach:SpreadScreen"): ...


class Pairs(Edition, screen="workshop.pairs:PairsScreen"): ...


class BoardPhoto(Edition, screen="workshop.photograph:BoardPhotoScreen"): ...


class PiecesPhoto(Edition, screen="workshop.pieces:PiecesPhotoScreen"): ...


class Card(Edition, screen="workshop.deck:CardScreen"):
    card: str


class Name(Card, screen="workshop.deck:NameScreen"): ...


class Teach(Edition, screen="workshop.teach:TeachScreen"):
    again: str = ""
    """A card whose picture is to be replaced."""


class Choice(Edition, screen="workshop.choices:ChoiceScreen"):
    title: str
    roles: Sequence[Role]
    choose: Callable[[Role], object]
    """Runs once the page has gone."""
    chosen: Role | None = None
    card: str = ""
    """Shown beside the choices."""


class WhichCard(Edition, screen="workshop.pairs:WhichCardScreen"):
    face: Image
    cards: Sequence[str]
    choose: Callable[[str], object]


class Corners(Edition, screen="workshop.photograph:CornersScreen"):
    frame: Image


class Measure(Edition, screen="workshop.photograph:MeasureScreen"):
    photo: Image
    new: bool = True
    """False for the photograph that the edition has."""


class Trace(Edition, screen="workshop.trace:TraceScreen"):
    photo: Image


class Pieces(Edition, screen="workshop.pieces:PiecesScreen"):
    seen: Image
