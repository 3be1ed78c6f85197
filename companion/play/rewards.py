"""What playing earns: a sticker for every game, won or lost, and badges that need no skill and no streak."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.games import working_games
from companion.play.album import Page, Play
from companion.words import N_

STICKERS = (
    *("unicorn", "t-rex", "rainbow", "rocket", "kangaroo", "ice-cream", "owl", "sailboat"),
    *("butterfly", "balloon", "fox", "strawberry", "octopus", "kite", "teddy-bear", "dolphin"),
    *("lion", "sunflower", "helicopter", "turtle", "cupcake", "penguin", "castle", "honeybee"),
    *("elephant", "ringed-planet", "raccoon", "watermelon", "giraffe", "locomotive", "snail", "dragon"),
    *("hedgehog", "snowman", "parrot", "lollipop", "koala", "tractor", "crab", "volcano"),
    *("flamingo", "circus-tent", "sloth", "flying-saucer", "peacock", "mushroom", "otter", "gem-stone"),
)


def sticker(page: Page, play: int) -> str:
    """The sticker for a child's nth game, from 0. Each child starts at a different place in the list."""
    return STICKERS[(sum(page.child.id.encode()) + play) % len(STICKERS)]


class Badge(NamedTuple):
    picture: str
    title: str
    how: str
    is_earned: Callable[[Sequence[Play]], bool]


def _has_found(plays: Sequence[Play], count: int) -> bool:
    return len({find for play in plays for find in play.found}) >= count


def _tried_again(plays: Sequence[Play]) -> bool:
    return any(not play.won for play in plays[:-1])


def _won_every_mission(plays: Sequence[Play]) -> bool:
    won = {(play.result.game, play.result.mission) for play in plays if play.won}
    return any(
        game.missions and all((game.id, mission.number) in won for mission in game.missions)
        for game in working_games().values()
    )


BADGES = (
    Badge("hatching-chick", N_("First game"), N_("Play a game to its end."), bool),
    Badge(
        "game-die",
        N_("Lucky six"),
        N_("Roll a six."),
        lambda plays: any(one.part.rolled_six for one in plays),
    ),
    Badge(
        "magnifying-glass-tilted-left",
        N_("First find"),
        N_("Find something that you are looking for."),
        lambda plays: any(play.found for play in plays),
    ),
    Badge(
        "people-hugging",
        N_("Team-mate"),
        N_("Play a mission with the others."),
        lambda plays: any(play.result.mission for play in plays),
    ),
    Badge("red-heart", N_("Brave heart"), N_("Play again after losing."), _tried_again),
    Badge(
        "party-popper",
        N_("Mission done"),
        N_("Win a mission together."),
        lambda plays: any(play.result.mission and play.won for play in plays),
    ),
    Badge(
        "stopwatch",
        N_("That was close!"),
        N_("Play a mission that is close to the very end."),
        lambda plays: any(play.result.close for play in plays),
    ),
    Badge(
        "world-map",
        N_("Explorer"),
        N_("Play two different games."),
        lambda plays: len({play.result.game for play in plays}) >= 2,
    ),
    Badge(
        "robot",
        N_("Robot's friend"),
        N_("Play with a robot."),
        lambda plays: any(play.result.bots for play in plays),
    ),
    Badge(
        "disguised-face",
        N_("Fancy dress"),
        N_("Play as three different animals."),
        lambda plays: len({play.token for play in plays}) >= 3,
    ),
    Badge(
        "busts-in-silhouette",
        N_("Big table"),
        N_("Play a game with four players."),
        lambda plays: any(play.result.seats >= 4 for play in plays),
    ),
    Badge("raised-hand", N_("High five"), N_("Play five games."), lambda plays: len(plays) >= 5),
    Badge("backpack", N_("Collector"), N_("Find ten different things."), lambda plays: _has_found(plays, 10)),
    Badge("graduation-cap", N_("Old hand"), N_("Play twenty games."), lambda plays: len(plays) >= 20),
    Badge(
        "money-bag", N_("Treasure"), N_("Find thirty different things."), lambda plays: _has_found(plays, 30)
    ),
    Badge("crown", N_("Legend"), N_("Win all the missions of a game."), _won_every_mission),
)


def badges(plays: Sequence[Play]) -> list[Badge]:
    return [badge for badge in BADGES if badge.is_earned(plays)]


def earned_by(page: Page, game: str, token: str) -> tuple[str, list[Badge]] | None:
    """The sticker and the new badges that the game of this id gave a child, if they were that animal."""
    for place in reversed(range(page.played)):
        if page.plays[place].result.id == game and page.plays[place].token == token:
            before = badges(page.plays[:place])
            return sticker(page, place), [one for one in badges(page.plays[: place + 1]) if one not in before]
    return None
