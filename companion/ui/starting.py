"""From a line-up into a game."""

from pathlib import Path

from companion.engine.edition import Edition
from companion.engine.errors import BadInput
from companion.engine.rules import Setup
from companion.games import game_for
from companion.games.editions import open_edition
from companion.games.missions import LONGER
from companion.play.known_boxes import is_unfamiliar
from companion.play.seating import Seating
from companion.ui import routes
from companion.ui.screen import Context
from companion.words import _


def chosen_edition(context: Context, seating: Seating) -> Edition | None:
    """None once a message says what is wrong with it."""
    folder = seating.lineup.edition
    try:
        return open_edition(seating.game, Path(folder) if folder else None)
    except BadInput as problem:
        context.navigator.open(routes.Message("package", _("This box cannot be played yet."), str(problem)))
        return None


def start_lineup(context: Context, seating: Seating, set_table: bool = False) -> None:
    navigator, game, lineup = context.navigator, seating.game, seating.lineup
    edition = chosen_edition(context, seating)
    if edition is None:
        return
    if seating.mission and (lack := game.mission(seating.mission).lacks(edition)):
        navigator.open(routes.Message("world-map", _(lack)))
        return
    if edition.board is None and any(player.bot for player in lineup.players):
        navigator.open(
            routes.Message("robot", _("The robots need a map. Take them out, or trace the board."))
        )
        return
    context.devices.family.remember(game.id, lineup._replace(mission=seating.mission))
    context.devices.remember_family()
    setup = Setup(edition, lineup.players, {}, seating.mission)
    rules = (*lineup.options, *[LONGER] * seating.more_time)
    setup = setup._replace(options={rule: True for rule in rules if rule in game_for(setup).options})
    navigator.home(routes.Start(setup, set_table=set_table or is_unfamiliar(setup)))
