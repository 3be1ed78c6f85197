"""The recordings that ship with the app and its games: `voices/LANGUAGE/SPEAKER.zip`, of Opus files."""

import hashlib
from functools import cache
from pathlib import Path
from zipfile import ZipFile

VOICE_FOLDERS = [Path(__file__).with_name("voices")]
"""Each game adds its own."""
STYLE = "style.npy"
"""In each zip: the numbers from which Kokoro makes new words in that speaker's voice."""


def zip_path(folder: Path, language: str, speaker: str) -> Path:
    return folder / language / f"{speaker}.zip"


def file_name(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16] + ".opus"


def recorded(name: str, language: str, speaker: str) -> bytes | None:
    """The contents of a file in any of this speaker's zips."""
    for folder in VOICE_FOLDERS:
        archive = _opened(zip_path(folder, language, speaker))
        if archive and name in archive.NameToInfo:
            return archive.read(name)
    return None


@cache
def _opened(path: Path) -> ZipFile | None:
    return ZipFile(path) if path.is_file() else None
