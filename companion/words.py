"""French and English through gettext. Messages are written in English; `locale/fr/*.po` translate them."""

import gettext
import io
import logging
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
LOCALES = [Path(__file__).with_name("locale")]
"""Each game adds its own. Where two translate a message, the earlier one stands."""
_language = "en"


def set_language(language: str) -> None:
    global _language
    _language = language


def language() -> str:
    return _language


@cache
def _catalogue(folder: Path, language: str) -> gettext.NullTranslations:
    files = sorted((folder / language).glob("*.po"))
    if not files:
        return gettext.NullTranslations()
    import polib

    # Compiling at start-up takes milliseconds, and no stale .mo file can exist.
    merged = polib.POFile()
    merged.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    try:
        merged.extend({entry.msgid: entry for file in files for entry in polib.pofile(str(file))}.values())
    except (OSError, ValueError) as error:  # one game's slip must not silence the others
        logging.getLogger(__name__).warning("%s stays in English: %s", folder, error)
    return gettext.GNUTranslations(io.BytesIO(merged.to_binary()))


def _(message: str, language: str | None = None) -> str:
    """The message in the given language, or in the app's."""
    texts = (_catalogue(folder, language or _language).gettext(message) for folder in LOCALES)
    return next((text for text in texts if text != message), message) if message else ""


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
