"""Allo! Police?, as the rest of the app sees it."""

from pathlib import Path

from companion.art.picture import EditionArt
from companion.engine.edition import Edition
from companion.engine.events import END
from companion.games.police.art.cover import cover
from companion.games.police.bots import make_bot
from companion.games.police.check import check
from companion.games.police.missions.campaign import CAMPAIGN
from companion.games.police.rules.arrest import DRIVE
from companion.games.police.rules.deck import RADIO
from companion.games.police.rules.rulebook import PoliceRules
from companion.games.police.rules.state import SEATS
from companion.games.police.rules.view import COLOURS, HIDEOUTS, KINDS
from companion.games.police.screen.presenter import PolicePresenter
from companion.games.police.screen.story import finds, praise, story
from companion.games.police.table.follower import PoliceFollower
from companion.games.police.table.practice_box import practice_box
from companion.games.police.table.put_back import put_back, recap
from companion.games.police.table.setup_steps import setup_steps
from companion.games.police.table.tabletop import PoliceTabletop
from companion.games.police.words import cast, lessons, phrases, vocabulary
from companion.games.spec import CELL, Game
from companion.games.wording import Phrases
from companion.words import N_


def _art(edition: Edition, language: str) -> EditionArt:
    # Replaying and simulating need no drawing code.
    from companion.games.police.art.edition import edition_art

    return edition_art(edition, language)


GAME = Game(
    id="police",
    folder=Path(__file__).parent,
    title=vocabulary.TITLE,
    seats=SEATS,
    rules=PoliceRules,
    check=check,
    art=_art,
    bot=make_bot,
    tabletop=PoliceTabletop,
    follower=PoliceFollower,
    presenter=PolicePresenter,
    theme="police/theme",
    late_theme="police/late-theme",
    answered_by={"move": CELL, "send": CELL, "place": CELL},
    story=story,
    praise=praise,
    finds=finds,
    collection=lambda _edition: [f"hideout-{name}" for name in HIDEOUTS],
    chores=setup_steps,
    put_back=put_back,
    recap=recap,
    minutes=lambda first, short: ((35, 15), (10, 5))[first][short],
    offers={"depot": END, "arrest": END, "backup": DRIVE},
    only_end_is_left=cast.is_at_a_wrong_door,
    phrases=Phrases(
        questions=phrases.QUESTIONS,
        answers=phrases.ANSWERS,
        notes=phrases.NEWS | phrases.REFUSALS | phrases.REMARKS | phrases.HINTS | phrases.STORY,
        lessons=lessons.LESSONS,
        how_to=lessons.HOW_TO,
        names=vocabulary.NAMES,
        setting_up=lessons.SETTING_UP,
        conditions=cast.conditions,
        variant=cast.variant,
        blanks={
            "clue": (*KINDS, *COLOURS),
            "hideout": HIDEOUTS,
            "place": [name for name in vocabulary.NAMES if name not in (*KINDS, *COLOURS)],
        },
        counts={"squares": ("die", N_("one square"), N_("{count} squares"))},
    ),
    options=vocabulary.OPTIONS,
    helps=vocabulary.HELPS,
    open_deck=RADIO,
    roles=vocabulary.ROLE_CHOICES,
    cover=cover,
    teaching=vocabulary.TEACHING,
    effects=vocabulary.EFFECT_CHOICES,
    practice_box=practice_box,
    implied=("block", "drive"),
    important_news=("clue", "fred-moved", "fred-found", "arrested"),
    format_1_rules=("second-clue",),
    format_2_rules=("fresh-calls",),
    own_rules=vocabulary.OWN_RULES,
    campaign=CAMPAIGN,
)
