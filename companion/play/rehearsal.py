"""The sentences that a game may come to say, so that the voice can record them ahead.

They are the same whatever is hidden.
"""

import re
from collections.abc import Iterator
from itertools import product, zip_longest

from companion.engine.events import TOKENS, Detail, Note, Player
from companion.engine.rules import Setup
from companion.games import working_games
from companion.games.editions import open_edition
from companion.games.spec import Game
from companion.games.wording import Phrase
from companion.play.devices import Devices
from companion.play.phrasebook import COMMON, Phrasebook
from companion.words import _

_OFTEN = ("roll", "rolled", "turned", "drew", "starts", "opening", "first")
_RARE = ("story", "undid", "praise")
_MOST_OF_A_SENTENCE = 120


def rehearse(phrasebook: Phrasebook, setup: Setup, named: bool = True) -> list[str]:
    """The commonest first. Without `named`, only those that hold no player's name."""
    phrases, seats = phrasebook.phrases, range(len(setup.players) * named)
    tables = (phrases.questions, phrases.notes, phrases.lessons, COMMON, _staging(phrasebook))
    values: dict[str, list[Detail]] = {
        **{blank: [*range(1, 7)] for blank in ("die", "step", "number")},
        **{blank: [*seats] for blank in ("player", "other")},
        "card": [*setup.edition.cards],
        "count": [],
        **{blank: [*names] for blank, names in phrases.blanks.items()},
    }
    details = {"a_card": "card", **{blank: counted[0] for blank, counted in phrases.counts.items()}}
    rows = [
        (kind.startswith(_RARE), _wait(kind, nth, table is phrases.questions), wording)
        for table in tables
        for kind, phrase in table.items()
        for nth, wording in enumerate(_(phrase.text).split(" | ")[: phrase.times])
    ]

    def every(sentence: str) -> Iterator[str]:
        blanks = sorted({details.get(blank, blank) for blank in re.findall(r"\{(\w+)\}", sentence)})
        fills = list(product(*(values.get(blank, [*phrases.names]) for blank in blanks)))
        for fill in fills if len(fills) <= _MOST_OF_A_SENTENCE else ():
            yield phrasebook.filled(sentence, Note("", None, dict(zip(blanks, fill, strict=True))))

    sentences = (part for *_rank, wording in sorted(rows) for part in re.split(r"(?<=[.!?…]) ", wording))
    return list(dict.fromkeys(line for sentence in dict.fromkeys(sentences) for line in every(sentence)))


def _staging(phrasebook: Phrasebook) -> dict[str, Phrase]:
    mission, clock = phrasebook.mission, phrasebook.clock
    if mission is None:
        return {}
    return {"halfway": clock.halfway, "last": clock.last, "won": mission.won, "lost": mission.lost}


def _wait(kind: str, nth: int, is_question: bool) -> float:
    """About how many rounds pass before this wording is needed."""
    return nth / 3 if kind.partition("/")[0] in _OFTEN else 2 * nth + 1 if is_question else 3 * nth + 4


def rehearse_ahead(devices: Devices) -> None:
    """Have the natural voice record, ahead of any game, the lines that hold no name."""
    language = devices.settings.language
    if devices.settings.volume and devices.voice.name(language):
        devices.voice.prepare(rehearse_unnamed(), language)


def rehearse_unnamed() -> list[str]:
    """Of every game, in the app's language."""
    scripts = zip_longest(*map(_unnamed, working_games().values()))
    return [line for lines in scripts for line in lines if line]


def _unnamed(game: Game) -> list[str]:
    setup = Setup(open_edition(game), tuple(map(Player, TOKENS[:2])), {})
    phrasebook = Phrasebook(game, setup)
    # An opening scene is the first thing that a mission says, so it cannot wait for the game to begin.
    pages = [phrasebook.worded(page, Note("opening")).text for one in game.missions for page in one.opening]
    return [*rehearse(phrasebook, setup, named=False), *pages]
