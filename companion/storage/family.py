"""What the app remembers about the family between games."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.events import Player
from companion.engine.section import Section
from companion.storage import folders
from companion.storage.files import keep_damaged, read_text, write_atomically
from companion.storage.logformat import parse_players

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
    ages: dict[str, int] = field(default_factory=dict)
    """By token, as given at the first start."""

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


def load_family(path: Path | None = None) -> Family:
    path = path or family_file()
    if not os.path.lexists(path):
        return Family()
    text = read_text(path)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput("is damaged: it is not JSON", path, getattr(error, "lineno", None)) from error
    if not isinstance(data, dict):
        raise BadInput("is damaged: a JSON object is missing", path)
    top = Section(data, path)
    top.version(FORMAT)
    names, games, ages = top.section("names"), top.section("games"), top.section("ages")
    return Family(
        {token: names.text(token) for token in names},
        {game_id: _parse_lineup(games.section(game_id)) for game_id in games},
        {token: ages.integer(token, 0, 150) for token in ages},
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
    data = {"format": FORMAT, "names": family.names, "ages": family.ages, "games": games}
    write_atomically(family_file(), json.dumps(data, indent=1).encode() + b"\n")


def _parse_lineup(entry: Section) -> Lineup:
    players = parse_players(entry)
    return Lineup(players, entry.words("options"), entry.text("edition", ""), entry.flag("guided", False))
