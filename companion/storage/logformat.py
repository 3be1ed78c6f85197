"""The saved game's format: JSON Lines, a header and then a line for each thing that happened."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from companion.engine.edition import parse_edition
from companion.engine.errors import BadInput
from companion.engine.events import TOKENS, Event, Player
from companion.engine.match import ChangeSeats, Entry, LogLine, Redo, TakeBack
from companion.engine.rules import Setup
from companion.engine.section import Section
from companion.storage.files import decode, read_bytes

FORMAT = 3
MAX_BYTES = 16 << 20
_MAX_EVENT_BYTES = 1 << 15
"""Room for a route through cells whose ids are as long as can be."""


class Header(NamedTuple):
    setup: Setup
    seed: int
    bundled: bool = False
    """True for an edition that comes with the app. Only its folder's name is saved: the app can move."""
    pictures: str = ""
    """The fingerprint of the edition's pictures, which names their copy. Empty where it is not known."""
    format: int = FORMAT
    """The format that the file was in. Only the current format is ever written."""
    id: str = ""
    """The same in every copy of the game, for ever. Where it is empty, `derived_id` is written."""


class Log(NamedTuple):
    header: Header
    lines: tuple[tuple[int, LogLine], ...]
    """Each with its line number."""
    whole_bytes: int
    """Where the last whole line ends. Anything after it was cut short."""

    @property
    def setup(self) -> Setup:
        """With the players of the last change of seats."""
        changes = (line.players for _number, line in reversed(self.lines) if isinstance(line, ChangeSeats))
        return self.header.setup._replace(players=next(changes, self.header.setup.players))


def derived_id(setup: Setup, seed: int) -> str:
    """The id of a game of format 1 or 2, from what no change of seat and no migration has ever altered.

    Two such games share it if the same players began both with the same `--seed` and box. Their lines differ.
    """
    first_players = [(player.token, player.name) for player in setup.players if not player.late]
    said = json.dumps([setup.edition.name, first_players]).encode()
    return f"{setup.edition.game}-{seed}-{hashlib.blake2b(said, digest_size=4).hexdigest()}"


def encode_header(header: Header) -> bytes:
    edition, players, options, mission = header.setup
    return _encode(
        {
            "format": FORMAT,
            "game": edition.game,
            "pictures": header.pictures,
            "id": header.id or derived_id(header.setup, header.seed),
            "mission": mission,
            "players": [player._asdict() for player in players],
            "options": dict(options),
            "seed": header.seed,
            "folder": None if header.bundled else str(edition.folder.absolute()),
            "bundled": edition.folder.name if header.bundled else None,
            "edition": edition.to_data(),
            "board": edition.board and edition.board.to_data(),
        }
    )


def encode_line(line: LogLine) -> bytes:
    if isinstance(line, TakeBack):
        return _encode({"undo": line.events})
    if isinstance(line, Redo):
        return _encode({"redo": line.events})
    if isinstance(line, ChangeSeats):
        return _encode({"players": [player._asdict() for player in line.players]})
    drawn = {"drawn": True} if line.drawn else {}
    return _encode({"event": line.event.kind, "value": line.event.value, "by": line.by, **drawn})


def encode_log(log: Log) -> bytes:
    return encode_header(log.header) + b"".join(encode_line(line) for _number, line in log.lines)


def _encode(data: dict[str, Any]) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def read_log(path: Path, before: int | None = None) -> Log:
    """All of it, or what comes `before` a line."""
    header, lines, whole_bytes = None, [], 0
    raw = read_bytes(path, MAX_BYTES)
    if before:
        raw = b"".join(raw.splitlines(keepends=True)[: before - 1])
    for number, data, end in _records(raw, path):
        if header:
            lines.append((number, _decode_line(data, path, number)))
        header, whole_bytes = header or _decode_header(data, path), end
    if header is None:
        raise BadInput("is not a saved game: it has no whole header", path)
    return Log(header, tuple(lines), whole_bytes)


def _records(raw: bytes, path: Path) -> Iterator[tuple[int, dict[str, Any], int]]:
    end, longest = 0, MAX_BYTES
    for number, text in enumerate(raw.splitlines(keepends=True), 1):
        end += len(text)
        if not text.strip():
            continue
        try:
            data = json.loads(decode(text, path)) if len(text) <= longest else None
        except (ValueError, RecursionError):
            data = None
        if isinstance(data, dict):
            yield number, data, end
            longest = _MAX_EVENT_BYTES
        # A power cut leaves a last line with no end, or one whose block was never filled.
        elif end < len(raw) or (text.endswith(b"\n") and b"\0" not in text):
            raise BadInput("this line is damaged: it is not a JSON object of a saved game", path, number)


def _decode_header(data: dict[str, Any], path: Path) -> Header:
    try:
        top = Section(data, path)
        version = top.version(FORMAT)
        seed = top.raw("seed")
        if type(seed) is not int:
            raise top.problem("seed", "must be a whole number")
        folder = top.raw("folder")
        if not isinstance(folder, str | None):
            raise top.problem("folder", "must be text in quotes")
        place = _name(top, "bundled", "edition") if folder is None else folder
        pictures = _name(top, "pictures", "")
        board = None if top.raw("board") is None else top.section("board")
        options = top.section("options")
        setup = Setup(
            parse_edition(Path(place), top.section("edition"), board),
            parse_players(top),
            {name: options.flag(name) for name in options},
            top.integer("mission", 0, 999, 0),
        )
        game_id = top.text("id", "") or derived_id(setup, seed)
    except BadInput as error:
        raise BadInput(f"not a usable saved game: {error.cause}", path, 1) from error
    return Header(setup, seed, folder is None, pictures, version, game_id)


def _name(top: Section, key: str, default: str) -> str:
    name = top.text(key, default)
    if not re.fullmatch(r"[\w-]{0,64}", name):
        raise top.problem(key, "must be the plain name of a folder")
    return name


def parse_players(table: Section) -> tuple[Player, ...]:
    seats = table.raw("players")
    if not isinstance(seats, list) or not all(isinstance(seat, dict) for seat in seats):
        raise table.problem("players", "must be a list of players")
    players = tuple(_parse_player(Section(seat, table.path, trail=("players",))) for seat in seats)
    if len({player.token for player in players}) < len(players):
        raise table.problem("players", "cannot share a token")
    return players


def _parse_player(entry: Section) -> Player:
    bot = entry.word("bot") if entry.raw("bot", None) else None
    return Player(
        entry.word("token", among=TOKENS),
        entry.text("name", ""),
        entry.word("help", "none"),
        bot,
        entry.flag("late", False),
        entry.text("child", ""),
        entry.words("rules"),
    )


def _decode_line(data: dict[str, Any], path: Path, number: int) -> LogLine:
    if type(data.get("undo")) is int:
        return TakeBack(data["undo"])
    if type(data.get("redo")) is int:
        return Redo(data["redo"])
    if "players" in data:
        try:
            return ChangeSeats(parse_players(Section(data, path)))
        except BadInput as error:
            raise BadInput(f"this line is damaged: {error.cause}", path, number) from error
    kind, value, by = data.get("event"), data.get("value"), data.get("by", "tap")
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = tuple(value)
    if isinstance(kind, str) and isinstance(by, str) and isinstance(value, int | str | tuple | None):
        return Entry(Event(kind, value), by, data.get("drawn") is True)
    raise BadInput("this line is damaged: it is neither an event nor an undo", path, number)
