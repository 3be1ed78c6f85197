"""The card recogniser. docs/developing/card-recogniser.md explains the method."""

from companion.vision.cards.decks.deck import Deck, Lesson, Reading
from companion.vision.cards.decks.for_edition import deck_for
from companion.vision.cards.learning.flaws import FLAWS
from companion.vision.cards.learning.spread import cut_up
from companion.vision.cards.reasons import REASONS
from companion.vision.cards.scanner.reader import CardReader
from companion.vision.cards.scanner.watcher import CardWatcher

__all__ = ["FLAWS", "REASONS", "CardReader", "CardWatcher", "Deck", "Lesson", "Reading", "cut_up", "deck_for"]
