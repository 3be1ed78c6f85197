"""`settings.toml`: written by the app, and edited by people."""

import contextlib
import itertools
import json
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from companion.engine.errors import BadInput
from companion.engine.section import Section, suggest
from companion.storage import folders
from companion.storage.files import keep_damaged, read_text, write_atomically
from companion.storage.tomlfile import parse_toml, to_toml
from companion.words import LANGUAGES
from hardware.cameras import tidy_spec
from hardware.wiring import ALWAYS_PULLED_UP, BUTTONS, GROUND, PINS, SUPPLY, Contact, Wiring

FORMAT = 1
CODE_DIGITS = 4
SETUPS = ("auto", "overhead", "scanner", "none")
ROTATIONS = (0, 90, 180, 270)
_LANGUAGE_NAMES = {"english": "en", "anglais": "en", "french": "fr", "français": "fr", "francais": "fr"}
# People leave the quotes off: roll = GPIO17.
_BARE_VALUE = re.compile(r"""^([ \t]*+[\w.]++[ \t]*+=[ \t]*+)([^\s"'\[{#].*+)""", re.M)
_AFTER_PATH = re.compile(r"(?<=\s\s)#|(?<=\s)#(?!\S)|(?<=\.\w{3}\s)#|$")
_PLAIN_TOML = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,8})")
_RAILS = dict.fromkeys((GROUND, "gnd", "0v"), GROUND)
_RAILS |= dict.fromkeys((SUPPLY, "3v3", "3,3v", "3.3", "3,3"), SUPPLY)


def _quoted(line: re.Match[str]) -> str:
    rest = line[2]
    head = rest.partition("#")[0]
    if head != rest and line[1].lower().lstrip().startswith("camera") and re.search(r"[/\\.]", rest):
        head = _path_in(rest, head)
    value, comment = head.rstrip(), rest[len(head) :]
    if _PLAIN_TOML.fullmatch(value):
        return line[0]
    return f"{line[1]}{json.dumps(value, ensure_ascii=False)} {comment}"


def _path_in(rest: str, head: str) -> str:
    """A path can hold a `#`. It is the longest reading that exists, or else ends where a comment would."""
    readings = [rest[: sign.start()] for sign in itertools.islice(re.finditer("#|$", rest), 20)]
    for reading in reversed(readings):
        if os.path.lexists(os.path.expanduser(reading.rstrip())):  # noqa: PTH111 (Path's can raise)
            return reading
    if re.fullmatch(r"\s*(auto|pi|usb\W*\d*|practice|none)\s*", head, re.I):
        return head
    return rest[: next(_AFTER_PATH.finditer(rest)).start()]


def _system_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return locale[:2] if locale[:2] in LANGUAGES else "en"


@dataclass(frozen=True)
class Settings:
    language: str = field(default_factory=_system_language)
    camera: str = "auto"
    setup: str = "auto"
    real_die: bool = False
    real_deck: bool = False
    volume: int = 70
    idle_minutes: int = 5
    rotation: int = 0
    wiring: Wiring = field(default_factory=Wiring)
    off_minutes: int = 60
    quietest: int = 20
    loudest: int = 100
    """How far a child can turn the volume."""
    parent_code: str = ""
    """Four digits for the parent's gate. With none, it asks for a number that is written in words."""
    music: bool = True


def default_path() -> Path:
    return folders.home() / "settings.toml"


def salvage(path: Path | None = None) -> tuple[Settings, BadInput | None]:
    """Every setting that can be read, defaults for the others, and the first mistake. Never raises."""
    path = path or default_path()
    settings = Settings()
    if not os.path.lexists(path):
        return settings, None
    try:
        file = parse_toml(_BARE_VALUE.sub(_quoted, read_text(path)), path)
        if "format" in file:
            file.version(FORMAT)
    except BadInput as error:
        return settings, error
    problems = []
    for key in file:
        try:
            if key in _READERS:
                settings = replace(settings, **{key: _READERS[key](file, key)})
            elif key != "format":
                raise file.problem(key, f"is not a known key{suggest(key, _READERS)}")
        except BadInput as error:
            problems.append(error)
    return settings, next(iter(problems), None)


def save(settings: Settings, path: Path | None = None) -> None:
    """Comments stay. A file with a mistake is first copied to `settings.damaged-N.toml`. Raises `OSError`."""
    path = Path(os.path.realpath(path or default_path()))
    if salvage(path)[1]:
        keep_damaged(path)
    data = _text(settings).encode()
    with contextlib.suppress(BadInput):
        parse_toml(old := _BARE_VALUE.sub(_quoted, read_text(path)), path)
        data = to_toml(tomllib.loads(data.decode()), old) if "#" in old else data
    write_atomically(path, data)


def _text(settings: Settings) -> str:
    wiring = settings.wiring
    code = f'parent_code = "{settings.parent_code}"\n' if settings.parent_code else ""
    music = "" if settings.music else "music = false\n"  # earlier versions would call the key a mistake
    return f"""\
# Board game companion. Close the app before you edit this file.
format = {FORMAT}
language = "{settings.language}"  # en, fr
camera = {json.dumps(settings.camera, ensure_ascii=False)}  # auto, pi, usb:N, practice, none, or a path
setup = "{settings.setup}"  # auto, overhead, scanner, none
real_die = {json.dumps(settings.real_die)}
real_deck = {json.dumps(settings.real_deck)}
volume = {round(settings.volume)}  # 0 to 100
quietest = {round(settings.quietest)}  # how far a child can turn the volume down
loudest = {round(settings.loudest)}  # and up
idle_minutes = {round(settings.idle_minutes)}  # until the screen dims; 0 is never
off_minutes = {round(settings.off_minutes)}  # until a forgotten Pi shuts down; 0 is never
rotation = {settings.rotation}  # 0, 90, 180, 270
{music}{code}
# GPIO numbers, not places on the header.
[wiring]
roll = "GPIO{wiring.roll.pin}"
roll_to = "{wiring.roll.to}"  # ground, 3.3v
roll_light = "{_pin_name(wiring.roll_light)}"  # or none
end = "GPIO{wiring.end.pin}"
end_to = "{wiring.end.to}"
end_light = "{_pin_name(wiring.end_light)}"
"""


def _pin_name(pin: int | None) -> str:
    return "none" if pin is None else f"GPIO{pin}"


def _language(file: Section, key: str) -> str:
    word = file.word(key)
    code = _LANGUAGE_NAMES.get(word, re.split("[-_]", word)[0])
    return code if code in LANGUAGES else file.word(key, among=LANGUAGES)


def _camera(file: Section, key: str) -> str:
    try:
        return tidy_spec(file.text(key))
    except BadInput:
        raise
    except ValueError as error:
        raise file.problem(key, str(error)) from error


def _rotation(file: Section, key: str) -> int:
    degrees = file.integer(key, -360, 360) % 360
    if degrees not in ROTATIONS:
        raise file.problem(key, "must be 0, 90, 180 or 270")
    return degrees


def _parent_code(file: Section, key: str) -> str:
    code = file.word(key)
    if not re.fullmatch(f"([0-9]{{{CODE_DIGITS}}})?", code):
        raise file.problem(key, f"must be {CODE_DIGITS} digits, or left out")
    return code


def _pin(table: Section, key: str, default: int | None) -> int:
    found = re.fullmatch(r"(?:gpio|bcm)?[ _-]?([0-9]{1,2})", table.word(key, str(default)))
    if not found or int(found[1]) not in PINS:
        raise table.problem(key, f'must be a GPIO number from {PINS[0]} to {PINS[-1]}, like 17 or "GPIO17"')
    return int(found[1])


def _contact(table: Section, name: str, default: Contact) -> Contact:
    rail = table.word(f"{name}_to", default.to).replace(" ", "")
    if rail not in _RAILS:
        raise table.problem(f"{name}_to", f'must be "{GROUND}" or "{SUPPLY}"')
    contact = Contact(_pin(table, name, default.pin), _RAILS[rail])
    if contact.pin in ALWAYS_PULLED_UP and contact.to == SUPPLY:
        raise table.problem(name, f"cannot be wired to 3.3 V: the Pi always pulls GPIO{contact.pin} up")
    return contact


def _light(table: Section, key: str, default: int | None) -> int | None:
    absent = table.raw(key, default) is False or table.word(key, str(default)) in ("none", "")
    return None if absent else _pin(table, key, default)


def _wiring(file: Section, key: str) -> Wiring:
    table, usual = file.section(key), Wiring()
    table.only(*(name + part for name in BUTTONS for part in ("", "_to", "_light")))
    wiring = Wiring(
        _contact(table, "roll", usual.roll),
        _contact(table, "end", usual.end),
        _light(table, "roll_light", usual.roll_light),
        _light(table, "end_light", usual.end_light),
    )
    jobs = {name: contact.pin for name, contact in wiring.buttons.items()}
    jobs |= {f"{name}_light": pin for name, pin in wiring.lights.items()}
    for first, second in itertools.combinations(sorted(jobs, key=lambda job: job in table), 2):
        if jobs[first] == jobs[second]:
            raise table.problem(second, f"cannot share GPIO{jobs[first]} with {first}")
    return wiring


_READERS: dict[str, Callable[[Section, str], Any]] = {
    "language": _language,
    "camera": _camera,
    "setup": lambda file, key: file.word(key, among=SETUPS),
    "real_die": Section.flag,
    "real_deck": Section.flag,
    "volume": lambda file, key: file.integer(key, 0, 100),
    "music": Section.flag,
    "idle_minutes": lambda file, key: file.integer(key, 0, 1440),
    "quietest": lambda file, key: file.integer(key, 0, 100),
    "loudest": lambda file, key: file.integer(key, 0, 100),
    "off_minutes": lambda file, key: file.integer(key, 0, 1440),
    "rotation": _rotation,
    "parent_code": _parent_code,
    "wiring": _wiring,
}
