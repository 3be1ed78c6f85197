"""The deck that goes with an edition."""

import contextlib

from companion.art.picture import EditionArt, Picture
from companion.art.raster import pixels
from companion.engine.edition import DECK_FILE, Edition
from companion.engine.errors import BadInput
from companion.storage import cache
from companion.storage.edition_files import find_file
from companion.vision.cards.decks.cached import kept_file
from companion.vision.cards.decks.deck import Deck
from companion.vision.cards.decks.salvage import load_or_salvage
from companion.vision.cards.finding.face import LONGEST_SIDE, cutout
from companion.vision.cards.scene import opaque
from hardware.frames import Image


def deck_for(edition: Edition, art: EditionArt, *other_languages: EditionArt) -> Deck:
    """An own box's taught deck, or else one made from the art, which is kept for the next start.

    Give the art in the other languages too, and cards printed in any of them are read.
    """
    if edition.own and (taught := find_file(edition.folder, DECK_FILE)):
        deck, whole = load_or_salvage(taught, edition.cards)
        lost = () if whole else [label for label in art.cards if label not in deck.labels]
        deck.learn_all((label, _drawn(art.cards[label].picture)) for label in lost)
        return deck
    faces: dict[Picture, str] = {}
    for version in (art, *other_languages):
        for label, thing in version.cards.items():
            faces.setdefault(thing.picture, label)
        for label, picture in version.earlier_cards.items():
            faces.setdefault(picture, label)
    ordered = sorted(faces.items(), key=lambda face: (face[1], face[0].svg))
    kept = kept_file(f"{label}\0{picture.mm}\0{picture.svg}\0".encode() for picture, label in ordered)
    with contextlib.suppress(BadInput, OSError):
        cache.mark_used(kept)
        return Deck.load(kept)
    deck = Deck()
    deck.learn_all((label, _drawn(picture)) for picture, label in ordered)
    with contextlib.suppress(OSError):  # a full disk only makes the next start slower
        kept.unlink(missing_ok=True)
        deck.save(kept)
        cache.bound()
    return deck


def _drawn(picture: Picture) -> Image:
    image = pixels(picture, LONGEST_SIDE / max(picture.mm))
    disc = image.shape[2:] == (4,) and image[..., 3].mean() < 0.83 * 255
    return cutout(opaque(image), "round" if disc else "box")
