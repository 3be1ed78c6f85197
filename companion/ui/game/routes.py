"""The screens that open over a game."""

from collections.abc import Callable
from typing import Any

from companion.art.picture import Picture
from companion.play.phrasebook import Line
from companion.ui.routes import Route


class Pause(Route, screen="game.pause:PauseScreen"):
    game: Any


class Leave(Route, screen="game.pause:LeaveScreen"):
    game: Any


class Win(Route, screen="game.win:WinScreen"):
    game: Any


class Correct(Route, screen="game.correct:correction_screen"):
    presenter: Any
    told: Any = None


class Secret(Route, screen="game.secret:SecretScreen"):
    owner: Picture
    warning: Line
    reveal: Callable[[], list[Any]]


class SaveReport(Route, screen="game.report:SavingScreen"):
    report: Any
