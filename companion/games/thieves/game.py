"""The thieves game, as the rest of the app meets it."""

from pathlib import Path

from companion.games.spec import CARD, ROUTE, Game
from companion.games.thieves.art.cover import cover
from companion.games.thieves.art.edition import edition_art
from companion.games.thieves.bots import make_bot
from companion.games.thieves.check import check
from companion.games.thieves.missions.campaign import CAMPAIGN
from companion.games.thieves.rules.contents import SEATS, objects
from companion.games.thieves.rules.rulebook import Thieves
from companion.games.thieves.rules.view import TARGETS
from companion.games.thieves.screen.presenter import ThievesPresenter
from companion.games.thieves.screen.story import finds, praise, story
from companion.games.thieves.table.follower import RouteFollower
from companion.games.thieves.table.practice_box import practice_box
from companion.games.thieves.table.put_back import put_back, recap
from companion.games.thieves.table.setup_steps import setup_steps
from companion.games.thieves.table.tabletop import make_tabletop
from companion.games.thieves.words import phrases

GAME = Game(
    id="thieves",
    folder=Path(__file__).parent,
    title=phrases.TITLE,
    seats=SEATS,
    rules=Thieves,
    check=check,
    art=edition_art,
    bot=make_bot,
    tabletop=make_tabletop,
    follower=RouteFollower,
    presenter=ThievesPresenter,
    theme="thieves/theme",
    late_theme="thieves/late-theme",
    answered_by={"card": CARD, "route": ROUTE},
    story=story,
    praise=praise,
    finds=finds,
    collection=objects,
    chores=setup_steps,
    put_back=put_back,
    recap=recap,
    minutes=lambda first, short: ((25, 10), (10, 5))[first][short],
    phrases=phrases.PHRASES,
    options=phrases.OPTIONS,
    helps=phrases.HELP_LEVELS,
    open_deck=TARGETS,
    roles=phrases.ROLES,
    cover=cover,
    teaching=phrases.TEACHING,
    effects=phrases.CARD_EFFECTS,
    to_remember=("cell", "to"),
    practice_box=practice_box,
    seen_silently=("empty",),
    implied=("reach", "stop", "empty"),
    important_news=("stole", "won"),
    retractions={"stole": "theft-undone"},
    format_1_rules=("set-corners",),
    campaign=CAMPAIGN,
)
