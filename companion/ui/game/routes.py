"""The screens that open over a game."""

from collections.abc import Callable
from typing import Any

from companion.art.picture import Picture
from companion.games.snapshot import Line, NewsItem
from companion.ui.routes import Play, Route


class Pause(Play, screen="game.pause:PauseScreen", children=True): ...


class Leave(Play, screen="game.pause:LeaveScreen"): ...


class Seats(Play, screen="game.seats:SeatsScreen"): ...


class Win(Play, screen="game.win:WinScreen", children=True): ...


class SaveReport(Play, screen="game.report:SavingScreen"): ...


class Correction(Play, screen="game.correct:CorrectionScreen"):
    item: NewsItem | None = None


class Secret(Route, screen="game.secret:SecretScreen", children=True):
    owner: Picture
    warning: Line
    keeper: Picture
    reveal: Callable[[], list[Any]]
