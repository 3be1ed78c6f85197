"""A table of a stored file: forgiving about form, exact about where a mistake is."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from companion.engine.errors import BadInput, TooNew

MAX_ID = 200
_REQUIRED: Any = object()
_THOUSANDS = re.compile(r"\s*-?[1-9]\d{0,2}(?:[,.'\s]\d{3})+\s*")


def fold(word: str) -> str:
    """Normalise a key or an id, so that different spellings of it compare equal."""
    return unicodedata.normalize("NFC", _printable(word)).strip().lower()


def _printable(text: str) -> str:
    """JSON and file names can hold half of a character, which nothing can print."""
    return text.encode(errors="replace").decode()


def _is_text(value: object) -> bool:
    """A number can stand for a name, unless it is too long for Python to spell."""
    return isinstance(value, str) or (type(value) is int and value.bit_length() <= 64)


def _in_thousands(value: object) -> int | None:
    """1,000 or 1 000, read as a thousand."""
    grouped = isinstance(value, str) and len(value) < 20 and _THOUSANDS.fullmatch(value)
    return int(re.sub(r"[^-\d]", "", grouped[0])) if grouped else None


class Section:
    """A TOML table whose keys ignore letter case, and whose getters check the type."""

    def __init__(
        self, data: Mapping[str, Any], path: Path, text: str = "", trail: tuple[str, ...] = ()
    ) -> None:
        self.path = path
        self._text = text
        self._trail = trail
        self._data: dict[str, Any] = {}
        for key, value in data.items():
            if fold(key) in self._data:
                raise self.problem(fold(key), "is given twice")
            self._data[fold(key)] = value

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def problem(self, key: str, cause: str, kind: type[BadInput] = BadInput) -> BadInput:
        """An error that points at a key of this table, or at the table itself for ""."""
        trail = (*self._trail, key) if key else self._trail
        return kind(f"{'.'.join(trail)} {cause}".strip(), self.path, self.line(key))

    def line(self, key: str = "") -> int | None:
        """The line number of a key. tomllib keeps no positions, so this searches the text."""
        found = None
        for part in filter(None, (*self._trail, key)):
            # The name comes first, so that `re` looks for it at the speed of `str.find`.
            name = re.escape(part)
            pattern = re.compile(rf"{name}(?<![\w-]{name})[\"']?[^\S\n]*[=.\]]")
            found = pattern.search(self._text, found.start() if found else 0) or found
        return None if found is None else self._text.count("\n", 0, found.start()) + 1

    def only(self, *keys: str) -> None:
        """Refuse other keys, so that a misspelt one is not silently ignored."""
        for key in self._data:
            if key not in keys:
                raise self.problem(key, f"is not a known key{suggest(key, keys)}")

    def limit(self, count: int) -> None:
        """Refuse a table that has more than this many keys."""
        if len(self) > count:
            raise self.problem("", f"holds more than the limit of {count}")
        if any(len(key) > MAX_ID for key in self):
            raise self.problem("", f"holds an id longer than the limit of {MAX_ID} characters")

    def raw(self, key: str, default: Any = _REQUIRED) -> Any:
        if key not in self._data and default is _REQUIRED:
            raise self.problem(key, "is missing")
        return self._data.get(key, default)

    def text(self, key: str, default: str = _REQUIRED) -> str:
        value = self.raw(key, default)
        if not _is_text(value):
            raise self.problem(key, "must be text in quotes")
        return _printable(str(value))

    def word(self, key: str, default: str = _REQUIRED, among: Collection[str] = ()) -> str:
        value = fold(self.text(key, default))
        if among and value not in among:
            raise self.problem(key, f"cannot be {value!r}{suggest(value, among)}")
        return value

    def flag(self, key: str, default: bool = _REQUIRED) -> bool:
        value = self.raw(key, default)
        if isinstance(value, str):
            value = {"true": True, "yes": True, "false": False, "no": False}.get(fold(value))
        if not isinstance(value, bool):
            raise self.problem(key, "must be true or false")
        return value

    def number(self, key: str, low: float, high: float, default: float = _REQUIRED) -> float:
        value = self.raw(key, default)
        if (whole := _in_thousands(value)) is not None and low <= whole <= high and "," in value:
            raise self.problem(key, f"could be {whole} or {value.replace(',', '.')}: write it with no comma")
        try:
            number = float(value.replace(",", ".") if isinstance(value, str) else value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if isinstance(value, bool) or not low <= number <= high:
            raise self.problem(key, f"must be a number from {low:g} to {high:g}")
        return number

    def integer(self, key: str, low: int, high: int, default: int = _REQUIRED) -> int:
        if (whole := _in_thousands(self.raw(key, default))) is not None:
            if not low <= whole <= high:
                raise self.problem(key, f"must be a number from {low} to {high}")
            return whole
        number = self.number(key, low, high, default)
        if number != int(number):
            raise self.problem(key, "must be a whole number")
        return int(number)

    def words(self, key: str) -> tuple[str, ...]:
        """A list of ids. A lone one needs no brackets."""
        value = self.raw(key, [])
        items = value if isinstance(value, list) else [value]
        if not all(map(_is_text, items)):
            raise self.problem(key, "must be a list of names in quotes")
        return tuple(fold(str(item)) for item in items)

    def section(self, key: str) -> "Section":
        """A table, empty if it is missing."""
        value = self.raw(key, {})
        if not isinstance(value, dict):
            raise self.problem(key, "must be a table")
        return Section(value, self.path, self._text, (*self._trail, key))

    def version(self, newest: int) -> int:
        version = self.integer("format", 1, 1_000_000)
        if version > newest:
            raise self.problem("format", f"{version} needs a newer release of the app", TooNew)
        return version


def suggest(word: str, known: Collection[str]) -> str:
    """The end of an error message about an unknown word, which suggests what was meant."""
    close = get_close_matches(word[:80], list(known), 1)
    return f" (did you mean {close[0]!r}?)" if close else f" (use one of: {', '.join(list(known)[:20])})"
