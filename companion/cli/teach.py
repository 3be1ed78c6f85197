"""`companion teach`: learn a deck from a folder of photographs for each card."""

import argparse
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from companion.cli.common import progress
from companion.engine.edition import MAX_CARDS
from companion.engine.errors import BadInput
from companion.storage.photos import photos_in, read_photo, visible
from companion.vision.cards import Deck
from companion.vision.cards.decks.deck import check_picture
from companion.vision.cards.decks.deckfile import MAX_FACES, check_label, check_replaceable
from hardware.frames import Image

ENOUGH_PIXELS = 960


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="holds LABEL/*.jpg, 1 to 3 photos a card")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DECK", help="the file to write")


def run(arguments: argparse.Namespace) -> int:
    labels, photos = _photos(arguments.folder)
    check_replaceable(arguments.output)
    deck = Deck()
    deck.learn_all(_readable(photos))
    if not deck.labels:
        raise BadInput("holds no picture that can be read", arguments.folder)
    deck.save(arguments.output)
    missed = sorted(labels - set(deck.labels))
    for label in missed:
        _warn(f"{label!r} was not learnt: none of its pictures can be used")
    for first, second in deck.lookalikes():
        _warn(f"{first!r} and {second!r} look the same, so neither may be named")
    count = len(deck.labels)
    print(f"Learnt {count} card{'s' * (count != 1)}: {_printable(str(arguments.output))}")
    return 2 if missed else 0


def _photos(folder: Path) -> tuple[set[str], list[tuple[str, Path]]]:
    """Every card's label, and each picture with its own."""
    if not folder.is_dir():
        raise BadInput("is not a folder" if folder.exists() else "there is no such folder", folder)
    cards = [path for path in visible(folder) if path.is_dir()]
    if len(cards) > MAX_CARDS:
        raise BadInput(f"holds {len(cards)} cards, more than the limit of {MAX_CARDS}", folder)
    photos = []
    for card in cards:
        try:
            paths = photos_in(card)
        except OSError as error:
            _warn(f"{card}: {error.strerror}")
            continue
        if not paths:
            _warn(f"{card}: holds no picture")
        photos += [(_label(card), path) for path in paths]
    if not photos:
        raise BadInput("holds no card: it needs a folder for each, such as teapot/1.jpg", folder)
    for stray in photos_in(folder):
        _warn(f"{stray}: is in no card's folder")
    return set(map(_label, cards)), photos


def _label(folder: Path) -> str:
    return unicodedata.normalize("NFC", _printable(folder.name))


def _readable(photos: list[tuple[str, Path]]) -> Iterator[tuple[str, Image]]:
    used: Counter[str] = Counter()
    for label, path in progress(photos, "photo"):
        if used[label] >= MAX_FACES:
            if used[label] == MAX_FACES:
                _warn(f"{path.parent}: only its first {MAX_FACES} pictures are used")
            used[label] += 1
            continue
        try:
            check_label(label)
            image = read_photo(path, ENOUGH_PIXELS)
            check_picture(image)
        except BadInput as error:
            _warn(f"{path}: {error.cause}")
        else:
            used[label] += 1
            yield label, image


def _printable(name: str) -> str:
    """A file name whose bytes may not be UTF-8."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def _warn(text: str) -> None:
    print(f"companion: {text}", file=sys.stderr)
