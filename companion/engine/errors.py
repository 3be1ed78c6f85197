"""The two ways of saying no: to a file or an argument, and to a move."""

from pathlib import Path

from companion.engine.events import Detail, Note


class BadInput(ValueError):
    """Something a user gave us cannot be used. The message names the place and the cause."""

    def __init__(self, cause: str, path: Path | None = None, line: int | None = None) -> None:
        place = f"{path}, line {line}: " if line else f"{path}: " if path else ""
        super().__init__(place + cause)
        self.cause = cause
        self.path = path
        self.line = line


class TooNew(BadInput):
    """A later release wrote this file, so it is not damaged and must be left alone."""


class Refused(Exception):
    """An event breaks the rules. `note.kind` picks the words and the picture that explain why."""

    def __init__(self, reason: str, seat: int | None = None, **details: Detail) -> None:
        super().__init__(reason)
        self.reason = reason
        self.note = Note(reason, seat, details)
