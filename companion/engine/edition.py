"""An edition as data: one folder with `edition.toml`, pictures and, if it has a map, `board.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.board import Board, parse_board, without_defaults
from companion.engine.errors import BadInput
from companion.engine.section import Section

FORMAT = 1
EDITION_FILE = "edition.toml"
BOARD_FILE = "board.toml"
DECK_FILE = "cards.deck"
MAX_CARDS = 600
MAX_TEXT = 200


class Card(NamedTuple):
    """A card face. What `effect` and `value` can be is each game's vocabulary."""

    picture: str = ""
    en: str = ""
    fr: str = ""
    effect: str = ""
    value: str = ""
    copies: int = 1

    def words(self, language: str) -> str:
        return (self.fr or self.en) if language == "fr" else (self.en or self.fr)


@dataclass(frozen=True)
class Edition:
    game: str
    name: str
    folder: Path
    cards: Mapping[str, Card]
    board: Board | None = None
    own: bool = False
    """True for a family's own edition: each picture is then a photograph of a whole face."""
    things: Mapping[str, str] = field(default_factory=dict)
    """Photographs of an own edition's other things (the card back, the pieces), by thing id."""
    sources: Mapping[str, Section] = field(default_factory=dict, compare=False, repr=False)
    """The files as they were read, for messages that give a line."""

    def problem(self, file: str, trail: str, cause: str) -> BadInput:
        """An error at a place such as `cells/c04`, for `companion check`."""
        *tables, key = trail.split("/")
        section = self.sources.get(file) or Section({}, self.folder / file)
        for table in tables:
            section = section.section(table)
        return section.problem(key, cause)

    def to_data(self) -> dict[str, Any]:
        """What `edition.toml` holds."""
        return {
            "format": FORMAT,
            "game": self.game,
            "name": self.name,
            "own": self.own,
            "things": dict(self.things),
            "cards": {name: without_defaults(card) for name, card in self.cards.items()},
        }


def parse_edition(folder: Path, top: Section, board: Section | None) -> Edition:
    top.version(FORMAT)
    top.only("format", "game", "name", "own", "things", "cards")
    cards, things = top.section("cards"), top.section("things")
    cards.limit(MAX_CARDS)
    return Edition(
        top.word("game"),
        top.text("name", folder.absolute().name),
        folder,
        {name: _parse_card(cards.section(name)) for name in cards},
        None if board is None else parse_board(board),
        top.flag("own", False),
        {name: things.text(name) for name in things},
        {EDITION_FILE: top} if board is None else {EDITION_FILE: top, BOARD_FILE: board},
    )


def _parse_card(entry: Section) -> Card:
    entry.only(*Card._fields)
    for language in ("en", "fr"):
        if len(entry.text(language, "")) > MAX_TEXT:
            raise entry.problem(language, f"is longer than the limit of {MAX_TEXT} characters")
    return Card(
        entry.text("picture", ""),
        entry.text("en", ""),
        entry.text("fr", ""),
        entry.word("effect", ""),
        entry.word("value", ""),
        entry.integer("copies", 1, 99, 1),
    )
