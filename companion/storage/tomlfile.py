"""TOML that people edit."""

import codecs
import re
import tomllib
import unicodedata
from pathlib import Path

from companion.engine.errors import BadInput
from companion.engine.section import Section
from companion.storage.files import read_bytes

MAX_BYTES = 1 << 19
MAX_DEPTH = 8
_MAX_LINE = 20_000
# Closing quotes are optional, or a string left open would be scanned again from each of its quotes.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*"{0,5}|"(?:[^"\\\n]|\\.)*"?'
    r"|'''(?:[^']|'(?!''))*'{0,5}|'[^'\n]*'?|#.*"
)
_SLIP = re.compile(rf"{_STRING_OR_COMMENT.pattern}|(=[^\S\n]*(?:true|false)\b|[\u00a0\u202f])", re.I)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*){{{MAX_DEPTH},}}")


def decode(raw: bytes) -> str:
    """UTF-8, with or without a byte-order mark, or else Windows-1252."""
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, with any line ends."""
    raw = read_bytes(path, limit)
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = raw.decode("utf-16", errors="replace") if wide else decode(raw)
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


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
        raise BadInput(f"not valid TOML: {cause}", path, line) from error
    return Section(data, path, _STRING_OR_COMMENT.sub(_keep_name, text).lower())


def _mend(found: re.Match[str]) -> str:
    """Outside strings, forgive `True` and the no-break spaces that French keyboards type."""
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
