"""What a game's `check` finds, in a parent's words, and where on the board or in the deck it is."""

import re
from dataclasses import replace
from typing import NamedTuple

from companion.engine.edition import Edition
from companion.games.spec import Game, Role
from companion.storage.edition_files import find_file
from companion.words import N_, _

_PICTURE = N_("A card's picture is lost. Teach it again.")
_CARD, _CELL = r"cards\.(?P<card>[^ .]+)", r"cells\.(?P<cell>[^ .]+)"
_WORDS = (
    (
        r"cards holds (?P<have>\d+) objects.* need (?P<need>\d+)",
        N_("Objects taught: {have}. It takes {need}."),
    ),
    (r"cards holds no radio card", N_("Teach the radio cards.")),
    (r"cards has no card that recalls", N_("Teach a radio card that sends the roadblocks back.")),
    (r"cards would send a car", N_("Teach more kinds of radio card.")),
    (_CARD + r"\.(effect|value) ", N_("A card has no effect yet.")),
    (_CARD + r"\.copies ", N_("An object has several copies. Is it a police card?")),
    (_CARD + r"(\.picture | has no picture)", _PICTURE),
    (_CELL + r" (cannot be reached|is unreachable)", N_("No path leads to this space.")),
    (_CELL + r" is a trap", N_("No path leads back from this space.")),
    (_CELL + r" is a corner space with no path", N_("No path leaves this corner.")),
    (_CELL + r"\.of makes a second", N_("Another space has the same mark.")),
    (r"cells has room for (?P<have>\d+) .* (?P<need>\d+)", N_("Spaces for cards: {have}. It takes {need}.")),
    (r"cells has no corner space \(role = '(?P<role>\w+)'", N_("To mark: {role}")),
    (r"cells has no (?P<role>\w+) square( for (?P<of>[\w-]+))?", N_("To mark: {role}")),
    (r"cells needs (?P<need>\d+) (?P<role>depot) .* (?P<have>\d+)$", N_("Depots: {have}. It takes {need}.")),
)


class Todo(NamedTuple):
    message: str
    have: str = ""
    need: str = ""
    card: str = ""
    cell: str = ""
    role: Role | None = None
    """The mark that is missing."""
    detail: str = ""
    """The check's own words, for a fault that only editing a file can make."""

    @property
    def text(self) -> str:
        role = _(self.role.phrase.text) if self.role else ""
        return _(self.message).format(have=self.have, need=self.need, role=role, detail=self.detail)


def todos(game: Game, edition: Edition, pictures: bool = True) -> list[Todo]:
    """Without `pictures` no file is opened, which is far quicker."""
    if not pictures:
        cards = {name: card._replace(picture="") for name, card in edition.cards.items()}
        board = edition.board and replace(edition.board, picture="")
        edition = replace(edition, cards=cards, board=board, things={})
    owners = {
        find_file(edition.folder, card.picture): name for name, card in edition.cards.items() if card.picture
    }
    found = []
    for problem in game.check(replace(edition, sources={})):
        if problem.path in owners:
            found.append(Todo(_PICTURE, card=owners[problem.path]))
        elif pictures or not problem.cause.endswith(("has no picture", "picture is missing")):
            found.append(_worded(game, problem.cause, problem.path.name if problem.path else ""))
    # A broken street is mended best while it is fresh in the mind.
    return sorted(found, key=lambda todo: (not todo.cell, not (todo.role or todo.need)))


def _worded(game: Game, cause: str, file: str) -> Todo:
    for pattern, message in _WORDS:
        if match := re.match(pattern, cause):
            parts = match.groupdict("")
            mark = parts.pop("role", None), parts.pop("of", "")
            role = next((role for role in game.roles if (role.id, role.value) == mark), None)
            return Todo(message, role=role, **parts)
    return Todo(N_("A file of this box has a mistake: {detail}"), detail=f"{file}: {cause}")
