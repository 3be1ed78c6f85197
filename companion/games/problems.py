"""What can be wrong with an edition, as values: for `companion check`, and for a parent in the workshop."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.art.files import picture_file
from companion.engine.edition import BOARD_FILE, EDITION_FILE, Edition
from companion.engine.errors import BadInput
from companion.storage.edition_files import find_file
from companion.words import N_

NO_EFFECT = N_("A card has no effect yet.")
UNREACHABLE = N_("No path leads to this space.")
TRAP = N_("No path leads back from this space.")
TO_MARK = N_("To mark: {role}")
_THUMBNAIL_MM = 10.0


class Problem(NamedTuple):
    place: str
    """The keys that lead to it, such as `cards/teapot/effect` or `cells/c04`."""
    cause: str
    """What is wrong, for someone who edits the file. It is printed after `place`."""
    advice: str = ""
    """What is wrong, for a parent in the workshop. It may use the next three fields as blanks."""
    have: int | None = None
    need: int | None = None
    role: tuple[str, str] | None = None
    """The id and the value of a mark that the board lacks."""
    picture: bool = False
    """True where the place names no usable picture."""
    raised: BadInput | None = None
    """An error that already says where it lies, such as on a line of a drawing."""

    def entry(self, table: str) -> str:
        """The card of `cards` or the cell of `cells` that it is about, if any."""
        keys = self.place.split("/")
        return keys[1] if len(keys) > 1 and keys[0] == table else ""

    def error(self, edition: Edition) -> BadInput:
        file = EDITION_FILE if self.place.startswith(("cards", "things")) else BOARD_FILE
        return self.raised or edition.problem(file, self.place, self.cause)


def check_picture(edition: Edition, place: str, name: str) -> Iterator[Problem]:
    if not name:
        yield Problem(place, "is missing", picture=True)
    elif (path := find_file(edition.folder, name)) is None:
        yield Problem(place, f"names {name!r}, which is not a file in the edition's folder", picture=True)
    else:
        try:
            picture_file(path, _THUMBNAIL_MM)
        except BadInput as error:
            yield Problem(place, f"names {name!r}, which cannot be used: {error.cause}", picture=True)


def check_cards(edition: Edition) -> Iterator[Problem]:
    """The least that any game asks: cards, each with its picture."""
    if not edition.cards:
        yield Problem("cards", "holds no card", N_("Teach the cards."))
    for name, card in edition.cards.items():
        yield from check_picture(edition, f"cards/{name}/picture", card.picture)
