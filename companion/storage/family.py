"""What the app remembers about the family between games."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.errors import BadInput
from companion.engine.events import Player
from companion.engine.section import Section
from companion.storage import folders
from companion.storage.files import keep_damaged, read_text, write_atomically
from companion.storage.logformat import parse_player

FORMAT = 1


class Lineup(NamedTuple):
    """How a game was last set up."""

    players: tuple[Player, ...] = (Player("red"), Player("blue"))
    options: tuple[str, ...] = ()
    edition: str = ""
    """The folder of the edition. Empty for the app's own."""
    guided: bool = True
    """True until a game has been played to its end."""


@dataclass
class Family:
    names: dict[str, str] = field(default_factory=dict)
    """By token."""
    lineups: dict[str, Lineup] = field(default_factory=dict)
    """By game id."""

    def lineup(self, game_id: str) -> Lineup:
        lineup = self.lineups.get(game_id, Lineup())
        return lineup._replace(players=tuple(self.named(player) for player in lineup.players))

    def named(self, player: Player) -> Player:
        return player._replace(name=self.names.get(player.token, ""))

    def remember(self, game_id: str, lineup: Lineup) -> None:
        self.names.update({player.token: player.name for player in lineup.players})
        self.lineups[game_id] = lineup


def family_file() -> Path:
    return folders.home() / "family.json"


def load_family() -> Family:
    path = family_file()
    if not os.path.lexists(path):
        return Family()
    try:
        data = json.loads(read_text(path))
    except BadInput:
        raise
    except (ValueError, RecursionError) as error:
        raise BadInput("is damaged: it is not JSON", path, getattr(error, "lineno", None)) from error
    top = _section(data, path)
    top.version(FORMAT)
    names, games = top.section("names"), top.section("games")
    return Family(
        {token: names.text(token) for token in names},
        {game_id: _parse_lineup(games.section(game_id), path) for game_id in games},
    )


def save_family(family: Family) -> None:
    """A file with a mistake in it is first copied to `family.damaged-N.json`. Raises `OSError`."""
    try:
        load_family()
    except BadInput:
        keep_damaged(family_file())
    games = {
        game_id: lineup._asdict() | {"players": [player._asdict() for player in lineup.players]}
        for game_id, lineup in family.lineups.items()
    }
    data = {"format": FORMAT, "names": family.names, "games": games}
    write_atomically(family_file(), json.dumps(data, indent=1).encode() + b"\n")


def _section(data: Any, path: Path) -> Section:
    if not isinstance(data, dict):
        raise BadInput("is damaged: a JSON object is missing", path)
    return Section(data, path)


def _parse_lineup(entry: Section, path: Path) -> Lineup:
    seats = entry.raw("players")
    if not isinstance(seats, list):
        raise entry.problem("players", "must be a list of players")
    players = tuple(parse_player(_section(seat, path)) for seat in seats)
    if len({player.token for player in players}) != len(players):
        raise entry.problem("players", "has two players with one token")
    return Lineup(players, entry.words("options"), entry.text("edition", ""), entry.flag("guided", False))
