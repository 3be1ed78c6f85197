"""Fred on the Run, as the rest of the app sees it."""

from dataclasses import replace

from companion.games.missions import LONGER, ClockFace
from companion.games.police.missions import phrases
from companion.games.police.missions.bots import make_bot
from companion.games.police.missions.catalogue import CASES
from companion.games.police.missions.presenter import MissionPresenter
from companion.games.police.missions.rules import MissionRules
from companion.games.police.missions.story import finds, praise, story
from companion.games.police.missions.table import MissionFollower, setup_steps
from companion.games.police.rules.view import COLOURS, HIDEOUTS, KINDS
from companion.games.police.table.put_back import put_back_streets
from companion.games.spec import CELL, Campaign, Game
from companion.games.wording import Phrase
from companion.words import N_

_SET_UP = Phrase("police-car", N_("Put each car on its start square, and clear the streets."))
_TURNING_POINTS = ("sack", "key", "ran", "just-missed", "arrested", "got-away")


def _parts(game: Game) -> Game:
    notes = phrases.CLUES | phrases.DOORS | phrases.NEWS | phrases.REFUSALS | phrases.HINTS | phrases.STORY
    return replace(
        game,
        rules=MissionRules,
        bot=make_bot,
        follower=MissionFollower,
        presenter=MissionPresenter,
        answered_by={"move": CELL, "place": CELL},
        story=story,
        praise=praise,
        finds=finds,
        chores=setup_steps,
        put_back=put_back_streets,
        minutes=lambda first, _short: 8 if first else 15,
        offers={},
        only_end_is_left=lambda _view: False,
        phrases=game.phrases._replace(
            questions=phrases.QUESTIONS,
            answers=phrases.ANSWERS,
            notes=notes,
            lessons=phrases.LESSONS | {"set-up": _SET_UP},
            set_up_lesson="set-up",
            how_to=phrases.HOW_TO,
            variant=phrases.variant,
            blanks={"kind": KINDS, "colour": COLOURS, "hideout": HIDEOUTS},
        ),
        options={LONGER: Phrase("hourglass-not-done", N_("The train is late: more turns"))},
        own_rules={},
        implied=("block",),
        important_news=(*{kind.partition("/")[0] for kind in phrases.CLUES}, *_TURNING_POINTS),
        must_be_heard=tuple(
            {kind.partition("/")[0] for kind in (*phrases.CLUES, *phrases.DOORS, "on-guard")}
        ),
    )


CAMPAIGN = Campaign(
    Phrase("city-fred", N_("Fred on the Run")),
    [case.mission(number) for number, case in CASES.items()],
    _parts,
    ClockFace(
        "locomotive",
        "station",
        halfway=Phrase("locomotive", N_("Fred’s train is halfway here!")),
        late=Phrase("locomotive", N_("The train is coming! Hurry up!")),
        last=Phrase("locomotive", N_("The train is in the station! This is the last turn!")),
        gain=None,
        longer=Phrase("locomotive", N_("Fred is a hard one to catch. Shall I hold his train back?")),
    ),
)
