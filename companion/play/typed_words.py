"""The names and the cards that a game may say. A family typed some of them, so they may need making."""

import re
from collections.abc import Iterator

from companion.engine.events import Note
from companion.engine.rules import Setup
from companion.games.wording import Phrase
from companion.play.phrasebook import Phrasebook


def names_and_cards(phrasebook: Phrasebook, setup: Setup) -> Iterator[str]:
    """Each as a line of its own, from each speaker who says it. The names come first."""
    phrases = (*phrasebook.phrases.questions.values(), *phrasebook.phrases.notes.values())
    blanks = dict.fromkeys((one.by, blank) for one in phrases for blank in re.findall(r"\{\w+\}", one.text))
    seats = [Note("", seat, {"other": seat}) for seat in range(len(setup.players))]
    cards = [Note("", None, {"card": card}) for card in setup.edition.cards]
    for notes, fitting in ((seats, ("{player}", "{other}")), (cards, ("{a_card}", "{card}"))):
        for by, blank in blanks:
            if blank in fitting:
                yield from (phrasebook.worded(Phrase("", blank, by), note).text for note in notes)
