"""The card recogniser. docs/developing/card-recogniser.md explains the method."""

from companion.vision.cards.bundled import deck_for
from companion.vision.cards.deck import Deck, Lesson, Reading
from companion.vision.cards.flaws import FLAWS
from companion.vision.cards.reader import CardReader
from companion.vision.cards.reasons import REASONS
from companion.vision.cards.spread import cut_up
from companion.vision.cards.watcher import CardWatcher

__all__ = ["FLAWS", "REASONS", "CardReader", "CardWatcher", "Deck", "Lesson", "Reading", "cut_up", "deck_for"]
