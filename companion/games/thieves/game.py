"""The thieves game, as the rest of the app meets it."""

from pathlib import Path
from typing import Any, cast

from companion.games.spec import Game
from companion.games.thieves import phrases
from companion.games.thieves.art import box_art
from companion.games.thieves.bots import make_bot
from companion.games.thieves.box import SEATS
from companion.games.thieves.check import check
from companion.games.thieves.follower import RouteFollower
from companion.games.thieves.rules import Thieves
from companion.games.thieves.story import story
from companion.games.thieves.tabletop import make_tabletop
from companion.games.thieves.view import TARGETS

# The casts are for the parts that take this game's own view, which is all that they are ever given.
GAME = Game(
    id="thieves",
    title=phrases.TITLE,
    seats=SEATS,
    bundled=Path(__file__).with_name("edition"),
    rules=Thieves,
    check=check,
    art=box_art,
    bot=cast(Any, make_bot),
    tabletop=cast(Any, make_tabletop),
    follower=cast(Any, RouteFollower),
    story=cast(Any, story),
    phrases=phrases.PHRASES,
    options=phrases.OPTIONS,
    helps=phrases.HELP_LEVELS,
    open_deck=TARGETS,
    roles=phrases.ROLES,
    effects=phrases.CARD_EFFECTS,
    to_remember=("cell",),
)
