"""Every message has its French, with the same blanks to fill."""

import ast
import string
from pathlib import Path

import polib
import pytest

from companion import words

SOURCE = Path(words.__file__).parent


def messages():
    for file in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            marked = isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
            if marked and isinstance(node.args[0], ast.Constant):
                yield node.args[0].value


def blanks(text):
    return {name for _text, name, _format, _conversion in string.Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def french():
    files = sorted((words.LOCALE / "fr").glob("*.po"))
    return [entry for file in files for entry in polib.pofile(str(file))]


def test_every_message_is_translated(french):
    assert set(messages()) - {entry.msgid for entry in french if entry.msgstr} == set()


def test_no_translation_is_left_over(french):
    assert {entry.msgid for entry in french} - set(messages()) == set()


def test_a_translation_has_no_blank_that_the_english_lacks(french):
    assert [entry.msgid for entry in french if not blanks(entry.msgstr) <= blanks(entry.msgid)] == []


def test_one_message_has_one_translation(french):
    chosen = {entry.msgid: entry.msgstr for entry in french}
    assert [entry.msgid for entry in french if entry.msgstr != chosen[entry.msgid]] == []


def test_the_language_can_change_at_any_time():
    words.set_language("fr")
    assert (words._("Frog"), words._("Frog", "en")) == ("Grenouille", "Frog")
