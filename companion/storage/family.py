"""`family.json`: the children, the parent's edits to the album, and how each game was last set up."""

import hashlib
import json
import os
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from types import UnionType
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.events import STAND_IN, TOKENS, Player
from companion.engine.section import Section, fold
from companion.storage import folders, saves
from companion.storage.edits import Edit, Edits, Value
from companion.storage.files import decode, keep_damaged, locked, read_bytes, write_atomically
from companion.storage.logformat import parse_players

FORMAT = 2
MAX_BYTES = 16 << 20
CHILD, GAME = "child", "game"
GUEST = "guest"
"""The `child` of a player who is none of the family's. All guests share one page of the album."""
_EDITIONS = "editions/"


class Child(NamedTuple):
    id: str
    name: str = ""
    token: str = TOKENS[0]
    """The animal on their page, which they get in a new line-up if it is free."""
    age: int | None = None
    sounds: str = ""
    """The name spelt as the voice should read it. Empty where the name will do."""

    @property
    def player(self) -> Player:
        return Player(self.token, self.name, child=self.id)


class Lineup(NamedTuple):
    """How a game was last set up."""

    players: tuple[Player, ...] = (Player("red", child=GUEST), Player("blue", child=GUEST))
    options: tuple[str, ...] = ()
    edition: str = ""
    """The folder of the edition. Empty for the app's own."""
    guided: bool = True
    """True until a game has been played to its end."""
    mission: int = 0
    revision: int = 0
    """Of two line-ups for one game, a restore keeps the one with the higher revision."""


@dataclass
class Family:
    edits: Edits = field(default_factory=Edits)
    lineups: dict[str, Lineup] = field(default_factory=dict)
    """By game id."""

    @property
    def children(self) -> list[Child]:
        """In the order in which they came, without those who were removed or merged into another."""
        return [self.child(one) for one in self.edits.about(CHILD) if self.resolve(one) == one]

    def knows(self, child: str) -> bool:
        return child in self.edits.about(CHILD)

    def child(self, child: str) -> Child:
        """The child with this id, even if they have been removed or merged into another."""
        said = self.edits.about(CHILD).get(child, {})
        token, age = said.get("token"), said.get("age")
        return Child(
            child,
            str(said.get("name") or ""),
            str(token) if token in TOKENS else TOKENS[0],
            age if type(age) is int else None,
            str(said.get("sounds") or ""),
        )

    def resolve(self, child: str) -> str | None:
        """The child that this one has been merged into, or else itself. None if that child was removed."""
        said, trail = self.edits.about(CHILD), [child]
        while into := said.get(trail[-1], {}).get("merged"):
            if into in trail:  # two boxes merged the same children in opposite ways
                trail.append(min(trail[trail.index(str(into)) :]))
                break
            trail.append(str(into))
        return None if said.get(trail[-1], {}).get("removed") else trail[-1]

    def add_child(self, name: str, token: str, age: int | None = None) -> Child:
        child = Child(uuid.uuid4().hex[:12], name, token, age)
        self.edits.add(CHILD, child.id, {"name": name, "token": token, "age": age})
        return child

    def meet(self, children: Iterable[Child]) -> None:
        """Add children who are known only from saved games. Any edit by the parent takes priority."""
        if new := [child for child in children if not self.knows(child.id)]:
            self.edits.extend(
                Edit(0, CHILD, child.id, key, getattr(child, key))
                for child in new
                for key in ("name", "token", "age")
                if getattr(child, key) is not None
            )

    def change_child(self, child: Child, **values: Value) -> None:
        """Record edits of `name`, `sounds`, `age`, `token`, `removed`, or `merged` (another child's id)."""
        self.meet([child])
        self.edits.add(CHILD, child.id, values)

    def set_help(self, player: Player, game_id: str) -> None:
        """Keep a child's help and own rules for their next games. A guest's stay with the line-up."""
        if self.knows(player.child):
            values = {f"help/{game_id}": player.help, f"rules/{game_id}": " ".join(player.rules)}
            self.edits.add(CHILD, player.child, values)

    def with_help(self, player: Player, game_id: str) -> Player:
        """The player, with the help and the personal rules that the parent has set for this child."""
        said = self.edits.about(CHILD).get(player.child, {})
        level, rules = said.get(f"help/{game_id}"), said.get(f"rules/{game_id}")
        return player._replace(
            help=str(level or player.help), rules=player.rules if rules is None else tuple(str(rules).split())
        )

    def up_to_date(self, players: Iterable[Player], game_id: str) -> tuple[Player, ...]:
        """The players with their current names and help.

        A child who is gone, or seated twice, becomes a guest.
        """
        seated: list[Player] = []
        for player in players:
            if self.knows(player.child):
                child = self.resolve(player.child)
                if child is None or child in (other.child for other in seated):
                    player = player._replace(name="", child=GUEST)
                else:
                    player = self.with_help(
                        player._replace(name=self.child(child).name, child=child), game_id
                    )
            seated.append(player)
        return tuple(seated)

    def remove_game(self, game: str) -> None:
        self.edits.add(GAME, game, {"removed": True})

    def move_game(self, game: str, token: str, child: str) -> None:
        """Give the part that was played with this animal to another child."""
        self.edits.add(GAME, game, {f"seat/{token}": child})

    def discard(self, path: Path) -> None:
        """Hide an unfinished game.

        The file stays, so that this can be undone and a restore cannot revive it.
        """
        self.edits.add(GAME, saves.id_of(path), {f"discarded/{saves.digest_of(path)}": True})

    def unfinished(self, games: Collection[str] | None = None) -> Iterator[Path]:
        """The unfinished games that were not discarded, newest first. Restored games come last."""
        for restored in (False, True):
            for path in saves.unfinished(games):
                if saves.was_restored(path) == restored and not self._is_discarded(path):
                    yield path

    def _is_discarded(self, path: Path) -> bool:
        games = self.edits.about(GAME)
        said = games and games.get(saves.id_of(path))
        return bool(said and said.get(f"discarded/{saves.digest_of(path)}"))

    def changes(self) -> list[tuple[Edit, Value]]:
        """The renames, merges, moves and removals that apply, newest first, each with what it replaced."""
        return [
            (edit, before)
            for edit, before in self.edits.latest()
            if (before if edit.key == "name" else edit.value)
            and (edit.kind == GAME or edit.key in ("name", "merged", "removed"))
        ]

    def take_back(self, edit: Edit, before: Value) -> None:
        self.edits.add(edit.kind, edit.id, {edit.key: before})

    def lineup(self, game_id: str) -> Lineup:
        lineup = self.lineups.get(game_id, Lineup())
        return lineup._replace(players=self.up_to_date(lineup.players, game_id))

    def has_played(self, game_id: str) -> bool:
        """Whether the family has played this game. Only choosing an edition for it does not count."""
        return game_id in self.lineups and bool(self.lineups[game_id].players)

    def remember(self, game_id: str, lineup: Lineup) -> None:
        revision = max((one.revision for one in self.lineups.values()), default=0) + 1
        self.lineups[game_id] = lineup._replace(revision=revision)

    def union(self, other: "Family") -> "Family":
        """Both families' data together. The result is the same whichever of the two is `other`."""
        both = sorted(
            (*self.lineups.items(), *other.lineups.items()),
            key=lambda item: (item[0], item[1].revision, json.dumps(_lineup_data(item[1]))),
        )
        return Family(Edits((*self.edits, *other.edits)), dict(both))

    def children_of(self, players: Sequence[Player]) -> list[str]:
        """The id of the child in each seat.

        Old games have no ids, so there it goes by name, or else by animal.
        """
        names = [fold(player.name) for player in players]

        def child_of(player: Player, name: str) -> str:
            if not name:
                return f"animal-{player.token}"
            child = f"name-{hashlib.blake2b(name.encode(), digest_size=5).hexdigest()}"
            namesakes = [one.token for one, its in zip(players, names, strict=True) if its == name]
            second = f"{child}-{player.token}"
            return second if player.token != max(namesakes) or self.knows(second) else child

        return [player.child or child_of(player, name) for player, name in zip(players, names, strict=True)]


def family_file() -> Path:
    return folders.home() / "family.json"


def load_family(path: Path | None = None, written_in: Path | None = None) -> Family:
    """Read the family file. Format 1 holds absolute paths, so `written_in` says where its folder then was."""
    path = path or family_file()
    if not os.path.lexists(path):
        return Family()
    text = decode(read_bytes(path, MAX_BYTES), path)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput("is damaged: it is not JSON", path, getattr(error, "lineno", None)) from error
    if not isinstance(data, dict):
        raise BadInput("is damaged: a JSON object is missing", path)
    top = Section(data, path)
    version, games = top.version(FORMAT), top.section("games")
    lineups = {game_id: _parse_lineup(games.section(game_id), written_in) for game_id in games}
    return Family(Edits(_parse_edits(top)), lineups) if version > 1 else _from_format_1(top, lineups)


def save_family(family: Family) -> None:
    """It adds to what the file has, which a restore may have changed meanwhile. Raises `OSError`.

    A file with a mistake in it is first copied to `family.damaged-N.json`.
    """
    with locked(folders.home()):
        try:
            family = family.union(load_family())
        except BadInput:
            keep_damaged(family_file())
        write_atomically(family_file(), encode_family(family))


def encode_family(family: Family) -> bytes:
    games = {game_id: _lineup_data(lineup) for game_id, lineup in sorted(family.lineups.items())}
    edits = ",\n".join(f"  {json.dumps(edit)}" for edit in family.edits)
    return f'{{"format": {FORMAT},\n "games": {json.dumps(games)},\n "edits": [\n{edits}\n ]}}\n'.encode()


def _lineup_data(lineup: Lineup) -> dict[str, object]:
    """The family's own boxes are named from its folder, so that the folder can move."""
    players = [player._asdict() for player in lineup.players]
    return lineup._asdict() | {"players": players, "edition": _relative(lineup.edition, folders.home())}


def _relative(edition: str, home: Path) -> str:
    return _EDITIONS + Path(edition).name if Path(edition).parent == home.absolute() / _EDITIONS else edition


def _parse_lineup(entry: Section, written_in: Path | None) -> Lineup:
    edition = _relative(entry.text("edition", ""), written_in or folders.home())
    return Lineup(
        parse_players(entry),
        entry.words("options"),
        str(folders.home().absolute() / edition) if edition.startswith(_EDITIONS) else edition,
        entry.flag("guided", False),
        entry.integer("mission", 0, 999, 0),
        entry.integer("revision", 0, 10**12, 0),
    )


def _parse_edits(top: Section) -> list[Edit]:
    rows = top.raw("edits")
    kinds: tuple[type | UnionType, ...] = (int, str, str, str, Value)
    if not isinstance(rows, list) or not all(
        isinstance(row, list) and len(row) == len(kinds) and all(map(isinstance, row, kinds)) for row in rows
    ):
        raise top.problem("edits", "must be a list of [number, kind, id, key, value]")
    return [Edit(*row) for row in rows]


def _from_format_1(top: Section, lineups: Mapping[str, Lineup]) -> Family:
    """Format 1 had a name and an age for each animal. Each animal that had either becomes a child."""
    names, ages, family = top.section("names"), top.section("ages"), Family()
    people = [Player(token, names.text(token, "")) for token in TOKENS]
    children = {
        token: Child(child, name, token, ages.integer(token, 0, 150) if token in ages else None)
        for (token, name, *_rest), child in zip(people, family.children_of(people), strict=True)
        if name or token in ages
    }
    family.meet(children.values())

    def seated(player: Player) -> Player:
        child = children.get(player.token, Child(GUEST))
        return player._replace(name=child.name, child=child.id if player.bot in (None, STAND_IN) else "")

    # The count of games tells an older backup's line-ups from a newer one's.
    revision = saves.last_number(top.path.parent / "games")
    for game_id, lineup in lineups.items():
        family.lineups[game_id] = lineup._replace(
            players=tuple(map(seated, lineup.players)), revision=revision
        )
    return family
