"""From a menu into a game."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from companion.engine.errors import BadInput
from companion.engine.rules import Setup
from companion.games.editions import open_edition
from companion.games.spec import BOT_LEVELS, Game
from companion.storage.family import Lineup
from companion.storage.journal import InUse
from companion.ui.screens.message import BusyScreen, MessageScreen
from companion.words import _

if TYPE_CHECKING:
    from companion.play.session import Session
    from companion.ui.app import App


def lineup_for(app: "App", game: Game) -> Lineup:
    """The remembered line-up, less anything that this game does not have."""
    lineup = app.devices.family.lineup(game.id)
    players = tuple(
        player._replace(
            help=player.help if player.help in game.helps else "none",
            bot=player.bot if player.bot in BOT_LEVELS else None,
        )
        for player in lineup.players[: game.seats[-1]]
    )
    chosen = app.launch.edition if app.launch.game == game.id else None
    return lineup._replace(
        players=players if len(players) in game.seats else Lineup().players,
        options=tuple(option for option in lineup.options if option in game.options),
        edition=str(chosen.absolute()) if chosen else lineup.edition,
    )


def start_lineup(app: "App", game: Game, lineup: Lineup) -> None:
    try:
        edition = open_edition(game, Path(lineup.edition) if lineup.edition else None)
    except BadInput as problem:
        app.open(MessageScreen(app, "package", _("This box cannot be played yet."), str(problem)))
        return
    if edition.board is None and any(player.bot for player in lineup.players):
        app.open(MessageScreen(app, "robot", _("The robots need a map. Take them out, or trace the board.")))
        return
    app.devices.family.remember(game.id, lineup)
    app.devices.remember_family()
    start_game(app, Setup(edition, lineup.players, dict.fromkeys(lineup.options, True)))


def start_game(app: "App", setup: Setup) -> None:
    from companion.play.session import Session

    _sit_down(
        app, lambda: Session.begin(app.devices, setup, app.launch.seed), _("This box cannot be played yet.")
    )


def resume_game(app: "App", path: Path) -> None:
    from companion.play.session import Session

    failure = _("This saved game is damaged. It has been left as it is.")
    _sit_down(app, lambda: Session.resume(app.devices, path), failure)


def _sit_down(app: "App", sit: Callable[[], "Session"], failure: str) -> None:
    def work() -> None:
        from companion.ui.game.screen import GameScreen

        try:
            session = sit()
        except InUse:
            app.swap(MessageScreen(app, "locked", _("This game is open in another copy of the app.")))
        except BadInput as problem:
            app.swap(MessageScreen(app, "floppy-disk", failure, str(problem)))
        else:
            app.swap(GameScreen(app, session, app.devices.family.lineup(session.game.id).guided))

    app.home(BusyScreen(app, work))
