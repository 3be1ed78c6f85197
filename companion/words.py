"""French and English through gettext. Messages are written in English; `locale/fr/*.po` translate them."""

import gettext
import io
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
LOCALE = Path(__file__).with_name("locale")
_language = "en"


def set_language(language: str) -> None:
    global _language
    _language = language


def language() -> str:
    return _language


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    files = sorted((LOCALE / language).glob("*.po"))
    if not files:
        return gettext.NullTranslations()
    import polib

    # Compiling at start-up takes milliseconds, and no stale .mo file can exist.
    merged = polib.POFile()
    merged.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    merged.extend({entry.msgid: entry for file in files for entry in polib.pofile(str(file))}.values())
    return gettext.GNUTranslations(io.BytesIO(merged.to_binary()))


def _(message: str, language: str | None = None) -> str:
    """The message in the given language, or in the app's."""
    return _catalogue(language or _language).gettext(message) if message else ""


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message
