"""Where a deck that took long to work out is kept for the next start."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from companion.storage import folders


def kept_file(sources: Iterable[bytes]) -> Path:
    """The place for a deck made from these."""
    digest = hashlib.blake2b(_method(), digest_size=12)
    for source in sources:
        digest.update(source)
    return folders.cache() / "decks" / f"{digest.hexdigest()}.deck"


@cache
def _method() -> bytes:
    """The recogniser's own source, so that a deck kept by another version is never used."""
    return b"".join(file.read_bytes() for file in sorted(Path(__file__).parents[1].rglob("*.py")))
