"""Reading a file that a user gave, up to a limit."""

from pathlib import Path

from companion.engine.errors import BadInput


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise BadInput("this is not a file", path)
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", path) from error
    if len(raw) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise BadInput(f"is larger than the limit of {size}", path)
    return raw
