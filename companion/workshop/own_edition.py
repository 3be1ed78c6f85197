"""A family's edition while it is being taught. Each change is on disk before it counts."""

import contextlib
import itertools
import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from companion.art.picture import EditionArt
from companion.engine.board import Board, parse_board
from companion.engine.edition import DECK_FILE, Card, Edition
from companion.engine.errors import BadInput
from companion.games.spec import Game
from companion.storage import edition_store, saves
from companion.storage.edition_files import find_file, read_edition
from companion.storage.edition_store import DRAFT_FILE
from companion.storage.logformat import read_log
from companion.storage.tomlfile import read_toml
from companion.vision.cards import Deck
from companion.vision.cards.face import cutout
from companion.workshop.pictures import as_card, read_picture, turned, write_picture
from companion.workshop.todo import Todo, todos
from hardware.frames import Image

MAX_COPIES = 99


class Review(NamedTuple):
    cards: list[Todo]
    """What keeps it from being played at all."""
    board: list[Todo]
    """What keeps its map from being used."""
    mapped: bool


class OwnEdition:
    """Methods raise `BadInput` or `OSError`. Those that touch `deck` are slow, and for one thread."""

    def __init__(self, game: Game, edition: Edition) -> None:
        self.game, self.edition, self.folder = game, edition, edition.folder
        self.board = edition.board
        """The map, finished or not."""
        self._saving = threading.RLock()
        if draft := find_file(edition.folder, DRAFT_FILE):
            with contextlib.suppress(BadInput):
                self.board = parse_board(read_toml(draft))

    @classmethod
    def create(cls, game: Game, name: str) -> "OwnEdition":
        return cls(
            game,
            edition_store.save_edition(
                Edition(game.id, name, edition_store.new_folder(game.id), {}, own=True)
            ),
        )

    @classmethod
    def open(cls, game: Game, folder: Path) -> "OwnEdition":
        return cls(game, read_edition(folder))

    @property
    def has_objects(self) -> bool:
        """True where a card is an object until it is marked."""
        return any(not effect.id for effect in self.game.effects)

    @property
    def lacks_marks(self) -> bool:
        """No card has been marked. Such an edition plays, but not as meant."""
        cards = self.edition.cards.values()
        return self.has_objects and bool(cards) and not any(card.effect for card in cards)

    @cached_property
    def deck(self) -> Deck:
        """In step with the cards, even after a power cut between two files or with a damaged deck."""
        try:
            deck = Deck.load(self.folder / DECK_FILE)
        except (BadInput, OSError):
            deck = Deck()
        taught = deck.labels
        for stray in set(taught) - set(self.edition.cards):
            deck.remove(stray)
        for card in self.edition.cards:
            if card not in taught:
                self._learn_from_picture(deck, card)
        if deck.labels != taught:
            deck.save(self.folder / DECK_FILE)
        return deck

    @cached_property
    def stock(self) -> EditionArt:
        """Our own drawings of this game's things."""
        return self.game.art(replace(self.edition, cards={}, things={}, board=None), "en")

    def picture(self, name: str) -> Image | None:
        return read_picture(find_file(self.edition.folder, name)) if name else None

    def face(self, card: str) -> Image | None:
        return self.picture(self.edition.cards[card].picture)

    def photo(self) -> Image | None:
        """The bare board, straightened."""
        photo = self.picture(self.board.picture) if self.board and self.board.traced else None
        return None if photo is None else photo[..., :3].copy()

    def rename(self, name: str) -> None:
        self._save(name=name or self.edition.name)

    def add_card(self, face: Image) -> str:
        names = (f"card-{number:02}" for number in itertools.count(1))
        # A removed card's picture can live on for a saved game.
        used = {*self.edition.cards, *(path.stem for path in self.folder.glob("pictures/*"))}
        card = next(name for name in names if name not in used)
        self.teach_again(card, face)
        return card

    def teach_again(self, card: str, face: Image) -> None:
        deck = self.deck
        try:
            if card in deck.labels:
                deck.remove(card)
            deck.learn(card, face)
            picture = write_picture(self.folder, card, as_card(face))
            deck.save(self.folder / DECK_FILE)
            self.describe(card, picture=picture)
        except (BadInput, OSError):
            del self.deck  # it is read again from what the disk did take
            raise

    def add_look(self, card: str, face: Image) -> None:
        """Another card that means the same, such as an object's target."""
        self.deck.learn(card, face)
        self.deck.save(self.folder / DECK_FILE)

    def forget_looks(self, card: str) -> None:
        """Back to the card's own picture."""
        self.deck.remove(card)
        self._learn_from_picture(self.deck, card)
        self.deck.save(self.folder / DECK_FILE)

    def describe(self, card: str, **details: Any) -> None:
        with self._saving:
            cards = self.edition.cards
            self._save(cards={**cards, card: cards.get(card, Card())._replace(**details)})

    def turn_card(self, card: str) -> None:
        if (face := self.face(card)) is not None:
            self.describe(card, picture=write_picture(self.folder, card, turned(face)))

    def remove_card(self, card: str) -> None:
        deck = self.deck
        with self._saving:
            self._save(cards={name: other for name, other in self.edition.cards.items() if name != card})
        if card in deck.labels:
            deck.remove(card)
        if deck.labels:
            deck.save(self.folder / DECK_FILE)
        else:
            (self.folder / DECK_FILE).unlink(missing_ok=True)
        self._sweep()

    def set_thing(self, thing: str, picture: Image) -> None:
        name = write_picture(self.folder, thing, picture)
        with self._saving:
            self._save(things={**self.edition.things, thing: name})

    def set_photo(self, photo: Image, board: Board) -> None:
        self.set_board(replace(board, picture=write_picture(self.folder, "board", photo), traced=True))

    def set_board(self, board: Board) -> list[Todo]:
        """Returns what the map still lacks. With nothing, it is played on from now on."""
        bare = todos(self.game, replace(self.edition, board=None), pictures=False)
        mapped = todos(self.game, replace(self.edition, board=board), pictures=False)
        lacking = [todo for todo in mapped if todo not in bare]
        if lacking:
            edition_store.save_draft(self.folder, board)
            self._save(board=None)
        else:
            self._save(board=board)
            (self.folder / DRAFT_FILE).unlink(missing_ok=True)
        self.board = board
        return lacking

    def remove_board(self) -> None:
        self._save(board=None, things={})
        (self.folder / DRAFT_FILE).unlink(missing_ok=True)
        self.board = None
        self._sweep()

    def review(self) -> Review:
        """A change of cards can finish a map or spoil it, so it is judged again."""
        lacking = []
        if self.board and self.edition.own:
            with contextlib.suppress(OSError):  # a full disk must not keep it from being played
                lacking = self.set_board(self.board)
        return Review(todos(self.game, self.edition), lacking, self.edition.board is not None)

    def is_in_play(self) -> bool:
        """Whether an unfinished game needs this edition's pictures."""
        for path in saves.unfinished():
            with contextlib.suppress(BadInput, OSError):
                if read_log(path).header.setup.edition.folder.resolve() == self.folder.resolve():
                    return True
        return False

    def _learn_from_picture(self, deck: Deck, card: str) -> None:
        if (face := self.face(card)) is not None:
            with contextlib.suppress(BadInput):
                deck.learn(card, cutout(face[..., :3].copy(), "round" if face.shape[2] == 4 else "box"))

    def _save(self, **changes: Any) -> None:
        with self._saving:
            changed = replace(self.edition, **changes)
            if changed != self.edition:
                self.edition = edition_store.save_edition(changed)

    def _sweep(self) -> None:
        """A picture taken by mistake must not travel on in an export."""
        if self.is_in_play():
            return
        edition = self.edition
        names = [*(card.picture for card in edition.cards.values()), *edition.things.values()]
        kept = {
            find_file(edition.folder, name)
            for name in (*names, self.board.picture if self.board else "")
            if name
        }
        for pattern in ("card-*", "board.jpg", *(f"{thing}.*" for thing in self.stock.things)):
            for path in set(self.folder.glob(f"pictures/{pattern}")) - kept:
                path.unlink()
