"""Before Dawn, as the rest of the app meets it."""

from dataclasses import replace

from companion.engine.rules import Setup
from companion.games.spec import Campaign, Game
from companion.games.thieves.missions import phrases
from companion.games.thieves.missions.bots import make_partner
from companion.games.thieves.missions.catalogue import MISSIONS, PLANS
from companion.games.thieves.missions.presenter import NightPresenter
from companion.games.thieves.missions.rules import BeforeDawn
from companion.games.thieves.missions.story import finds, praise, story


def _rules(setup: Setup) -> BeforeDawn:
    return BeforeDawn(setup, PLANS[setup.mission])


def _parts(game: Game) -> Game:
    """The table, the follower and the set-up are the rulebook's."""
    return replace(
        game,
        rules=_rules,
        bot=make_partner,
        presenter=NightPresenter,
        phrases=phrases.PHRASES,
        options=phrases.OPTIONS,
        important_news=(*game.important_news, "ordered", "dawn"),
        story=story,
        praise=praise,
        finds=finds,
        minutes=lambda first, _short: 10 if first else 15,
    )


CAMPAIGN = Campaign(phrases.TITLE, MISSIONS, _parts, phrases.CLOCK)
