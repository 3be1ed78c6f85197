"""TOML that people edit."""

import contextlib
import re
import tomllib
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomli_w

from companion.engine.errors import BadInput
from companion.engine.section import Section, fold
from companion.storage.files import read_text

MAX_DEPTH = 8
_MAX_LINE = 20_000
# Closing quotes are optional, or a string left open would be scanned again from each of its quotes.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*"{0,5}|"(?:[^"\\\n]|\\.)*"?'
    r"|'''(?:[^']|'(?!''))*'{0,5}|'[^'\n]*'?|#.*"
)
_SLIP = re.compile(rf"{_STRING_OR_COMMENT.pattern}|(=[^\S\n]*(?:true|false)\b|[\u00a0\u202f])", re.I)
_PATH = re.compile(r'"(?:[A-Za-z]:\\.*|.*\.[A-Za-z]\w{1,4})"')
_BACKSLASH = re.compile(r'(\\[\\"]|\\u[0-9a-fA-F]{4})|\\')
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*){{{MAX_DEPTH},}}")


def read_toml(path: Path) -> Section:
    return parse_toml(read_text(path), path)


def parse_toml(text: str, path: Path) -> Section:
    _check_nesting(text, path)
    try:
        data = tomllib.loads(_SLIP.sub(_mend, text))
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at line (\d+), column \d+\)", str(error))
        cause = str(error).replace(place[0], "") if place else str(error)
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        if re.search("=\\s*[“”«‘’]", text.split("\n")[line - 1]):
            cause += ' (use straight quotes: "...")'
        elif "\\" in text.split("\n")[line - 1]:
            cause += " (write / in place of \\)"
        raise BadInput(f"not valid TOML: {cause}", path, line) from error
    return Section(data, path, _STRING_OR_COMMENT.sub(_keep_name, text).lower())


def to_toml(data: Mapping[str, Any], old: str = "", defaults: Mapping[str, Any] = {}) -> bytes:
    """`data`, with the comments of the valid TOML `old`. A key of `defaults` is reset in place of removed."""
    text = tomli_w.dumps(data)
    if comments := _comments(old):  # tomlkit takes many times as long, and a board is saved at each touch
        import tomlkit

        old = _SLIP.sub(_mend, old)
        with contextlib.suppress(Exception):  # a table that is scattered over the file can trip it in any way
            edited = tomlkit.dumps(_merged(tomlkit.parse(old), data, defaults))
            if tomllib.loads(edited) == _merged(tomllib.loads(old), data, defaults):
                text = edited
        placed = set(_comments(text))  # those whose place has gone move to the top
        text = "".join(f"{comment}\n" for comment in comments if comment not in placed) + text
    return text.encode(errors="replace")


def _comments(text: str) -> list[str]:
    return [found[0] for found in _STRING_OR_COMMENT.finditer(text) if found[0].startswith("#")]


def _merged(table: MutableMapping[str, Any], data: Mapping[str, Any], defaults: Mapping[str, Any]) -> Any:
    """Only what differs is touched, and keys keep their spelling."""
    names = {fold(name): name for name in table}
    reset = {
        key: defaults[key] for key in defaults if key in names and not isinstance(table[names[key]], dict)
    }
    values = {names.get(fold(key), key): value for key, value in {**reset, **data}.items()}
    for name in [name for name in table if name not in values]:
        del table[name]
    for name, value in values.items():
        was = table.get(name)
        if isinstance(was, dict) and isinstance(value, dict):
            _merged(was, value, defaults)
        elif was != value or isinstance(was, bool) != isinstance(value, bool):
            table[name] = value
    return table


def _mend(found: re.Match[str]) -> str:
    """Forgive `True`, the no-break spaces that French keyboards type, and the backslashes in a path."""
    if "\\" in found[0] and _PATH.fullmatch(found[0]):
        return _BACKSLASH.sub(lambda sign: sign[1] or "\\\\", found[0])
    return re.sub(r"\s", " ", found[1].lower()) if found[1] else found[0]


def _keep_name(found: re.Match[str]) -> str:
    """A comment or a string of several lines can hold no key."""
    return "\n" * found[0].count("\n") if found[0].startswith(("#", '"""', "'''")) else found[0]


def _check_nesting(text: str, path: Path) -> None:
    depth = 0
    code = _STRING_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, (line, bare) in enumerate(zip(text.split("\n"), code.split("\n"), strict=True), 1):
        if len(line) > _MAX_LINE:
            raise BadInput(f"the line is longer than the limit of {_MAX_LINE} characters", path, number)
        deepest = depth
        for bracket in re.findall(r"[][{}]", bare):
            depth += 1 if bracket in "[{" else -1
            deepest = max(deepest, depth)
        if deepest > MAX_DEPTH or _LONG_KEY.search(bare):
            raise BadInput(f"nested deeper than the limit of {MAX_DEPTH} levels", path, number)
