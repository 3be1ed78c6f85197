"""Leaving a game, which the disk may not hold yet."""

from functools import partial

from companion.games.inputs import Signal
from companion.play.running import RunningGame
from companion.ui import routes
from companion.ui.navigator import Navigator
from companion.words import _


def leave_game(navigator: Navigator, running: RunningGame, *then: routes.Route) -> None:
    """Go to the home screen, with `then` above it. Only the parent may leave a game that is not saved."""
    running.send(Signal.SAVE)
    if running.snapshot.saved:
        navigator.home(*then)
    else:
        warning = _("This game could not be saved. Leave it all the same?")
        navigator.open(routes.Confirm("floppy-disk", warning, partial(navigator.home, *then)))
