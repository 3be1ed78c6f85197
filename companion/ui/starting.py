"""From a line-up into a game."""

from pathlib import Path

from companion.engine.errors import BadInput
from companion.engine.rules import Setup
from companion.games.editions import open_edition
from companion.play.seating import Seating
from companion.ui import routes
from companion.ui.screen import Context
from companion.words import _


def start_lineup(context: Context, seating: Seating) -> None:
    navigator, game, lineup = context.navigator, seating.game, seating.lineup
    try:
        edition = open_edition(game, Path(lineup.edition) if lineup.edition else None)
    except BadInput as problem:
        navigator.open(routes.Message("package", _("This box cannot be played yet."), str(problem)))
        return
    if edition.board is None and any(player.bot for player in lineup.players):
        navigator.open(
            routes.Message("robot", _("The robots need a map. Take them out, or trace the board."))
        )
        return
    context.devices.family.remember(game.id, lineup)
    context.devices.remember_family()
    navigator.home(routes.Start(Setup(edition, lineup.players, dict.fromkeys(lineup.options, True))))
