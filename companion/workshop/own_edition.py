"""A family's edition while it is being taught. Each change is on disk before it counts."""

import contextlib
import itertools
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from companion.art.picture import EditionArt
from companion.engine.board import Board, parse_board
from companion.engine.edition import BOARD_FILE, DECK_FILE, EDITION_FILE, Card, Edition
from companion.engine.errors import BadInput
from companion.games.spec import Game
from companion.storage import edition_store, files
from companion.storage.edition_files import find_file, read_edition
from companion.storage.edition_store import DRAFT_FILE
from companion.storage.tomlfile import read_toml
from companion.vision.cards import Deck
from companion.vision.cards.decks.salvage import load_or_salvage
from companion.vision.cards.finding.face import cutout
from companion.workshop.pictures import as_card, read_picture, turned, write_picture
from companion.workshop.todo import Todo, missing_effect, todos
from hardware.frames import Image

MAX_COPIES = 99
_KEPT = "{0.name}.kept-{1}"


class Review(NamedTuple):
    cards: list[Todo]
    """What keeps it from being played at all."""
    board: list[Todo]
    """What keeps its map from being used."""
    mapped: bool
    doubt: Todo | None = None
    """What is probably missing from the cards, although they can be played."""


class OwnEdition:
    """Methods raise `BadInput` or `OSError`. Those that touch `deck` are slow, and for one thread."""

    def __init__(self, game: Game, edition: Edition) -> None:
        self.game, self.edition, self.folder = game, edition, edition.folder
        self.board = edition.board
        """The map, finished or not."""
        self._saving = threading.RLock()
        self._cards_changed = False
        self._known = self._texts()
        """The files whose whole content this object holds. Any other is copied aside before a change."""
        self._known.pop(DRAFT_FILE, None)
        if edition.board is None and (draft := find_file(edition.folder, DRAFT_FILE)):
            with contextlib.suppress(BadInput):
                self.board = parse_board(read_toml(draft))
                self._known = self._texts()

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

    @cached_property
    def deck(self) -> Deck:
        """The recogniser's deck. It is rebuilt from the cards if it is damaged or out of step with them."""
        path = self.folder / DECK_FILE
        deck, whole = load_or_salvage(path, self.edition.cards)
        taught = deck.labels if whole else None
        strays = set(deck.labels) - set(self.edition.cards)
        if strays:
            files.keep_damaged(path, _KEPT)
        for stray in strays:
            deck.remove(stray)
        for card in self.edition.cards:
            if card not in deck.labels:
                self._learn_from_picture(deck, card)
        if deck.labels and deck.labels != taught:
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
        used = {*self.edition.cards, *(path.stem for path in self.folder.glob("pictures/*"))}
        card = next(name for name in names if name not in used)
        self.teach_again(card, face)
        return card

    def teach_again(self, card: str, face: Image) -> None:
        deck = self.deck
        try:
            if card in deck.labels:
                deck.replace_first(card, face)
            else:
                deck.learn(card, face)
            picture = write_picture(self.folder, card, as_card(face))
            deck.save(self.folder / DECK_FILE)
            self.describe(card, picture=picture)
        except (BadInput, OSError):
            del self.deck  # it is read again from what the disk did take
            raise

    def add_picture(self, card: str, face: Image) -> None:
        """Teach another picture for a card, such as the target card that shows the same object."""
        self.deck.learn(card, face)
        self.deck.save(self.folder / DECK_FILE)

    def forget_picture(self, card: str, face: Image) -> None:
        """Forget a picture that was paired with the wrong card. The card keeps its other pictures."""
        self.deck.forget_like(card, face)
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
        """Save the map, and return what it still lacks. Once it lacks nothing, games are played on it."""
        lacking = self._lacking(board)
        with self._changing():
            if lacking:
                edition_store.save_draft(self.folder, board)
                self._known |= {DRAFT_FILE: self._texts()[DRAFT_FILE]}
                self._save(board=None)
            else:
                self._save(board=board)
                (self.folder / DRAFT_FILE).unlink(missing_ok=True)
        self.board = board
        return lacking

    def remove_board(self) -> None:
        with self._changing():
            self._save(board=None, things={})
            (self.folder / DRAFT_FILE).unlink(missing_ok=True)
        self.board = None
        self._sweep()

    def review(self) -> Review:
        """It writes nothing, unless a change of cards has finished the map or spoilt it."""
        if self._cards_changed:
            self.settle()
        doubt = missing_effect(self.game, self.edition)
        if not (self.board and self.edition.own):
            return Review(todos(self.game, self.edition), [], self.edition.board is not None, doubt)
        lacking = self._lacking(self.board)
        playable = replace(self.edition, board=None if lacking else self.board)
        return Review(todos(self.game, playable), lacking, not lacking, doubt)

    def settle(self) -> None:
        """Put a finished map into play, or set one aside that cannot be played on."""
        if self.board and self.edition.own and bool(self._lacking(self.board)) == bool(self.edition.board):
            with contextlib.suppress(OSError):  # a full disk must not keep it from being played
                self.set_board(self.board)
        self._cards_changed = False

    def _lacking(self, board: Board) -> list[Todo]:
        bare = todos(self.game, replace(self.edition, board=None), pictures=False)
        mapped = todos(self.game, replace(self.edition, board=board), pictures=False)
        return [todo for todo in mapped if todo not in bare]

    def _texts(self) -> dict[str, bytes]:
        paths = {name: find_file(self.folder, name) for name in (EDITION_FILE, BOARD_FILE, DRAFT_FILE)}
        return {name: path.read_bytes() for name, path in paths.items() if path}

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps a change. If someone has edited the files by hand meanwhile, they are copied aside first."""
        with self._saving:
            for name, text in self._texts().items():
                if self._known.get(name) != text and (path := find_file(self.folder, name)):
                    files.keep_damaged(path, _KEPT)
            self._known = self._texts()
            try:
                yield
            finally:
                self._known = self._texts()

    def _learn_from_picture(self, deck: Deck, card: str) -> None:
        if (face := self.face(card)) is not None:
            with contextlib.suppress(BadInput):
                deck.learn(card, cutout(face[..., :3].copy(), "round" if face.shape[2] == 4 else "box"))

    def _save(self, **changes: Any) -> None:
        with self._saving:
            changed = replace(self.edition, **changes)
            if changed != self.edition:
                self._cards_changed |= changed.cards != self.edition.cards
                with self._changing():
                    self.edition = edition_store.save_edition(changed, self.edition)

    def _sweep(self) -> None:
        """Delete unused pictures, so that one taken by mistake does not end up in an export."""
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
