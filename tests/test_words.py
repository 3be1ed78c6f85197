"""Every message has its French, with the same blanks to fill."""

import ast
import string
from functools import cache
from pathlib import Path

import polib
import pytest

from companion import words
from companion.games import GAME_IDS, find_game

SOURCE = Path(words.__file__).parent
GAMES = [find_game(game_id).folder for game_id in GAME_IDS]
every_folder = pytest.mark.parametrize("folder", [SOURCE, *GAMES], ids=lambda folder: folder.name)


@cache
def messages(folder):
    """Those of one game, or of all that is shared."""
    files = [file for file in folder.rglob("*.py") if folder in GAMES or not set(GAMES) & set(file.parents)]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))))
    marked = (
        node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "N_")
    )
    return {node.args[0].value for node in marked if isinstance(node.args[0], ast.Constant)}


def entries(*folders):
    files = (file for folder in folders for file in sorted(folder.glob("locale/fr/*.po")))
    return [entry for file in files for entry in polib.pofile(str(file))]


def blanks(text):
    return {name for _text, name, _format, _conversion in string.Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def french():
    return entries(SOURCE, *GAMES)


@every_folder
def test_every_message_is_translated_in_its_own_folder_or_for_all(folder):
    assert messages(folder) - {entry.msgid for entry in entries(folder, SOURCE) if entry.msgstr} == set()


@every_folder
def test_no_translation_is_left_over(folder):
    assert {entry.msgid for entry in entries(folder)} - messages(folder) == set()


def test_a_translation_has_no_blank_that_the_english_lacks(french):
    assert [entry.msgid for entry in french if not blanks(entry.msgstr) <= blanks(entry.msgid)] == []


def test_one_message_has_one_translation(french):
    chosen = {entry.msgid: entry.msgstr for entry in french}
    assert [entry.msgid for entry in french if entry.msgstr != chosen[entry.msgid]] == []


def test_the_language_can_change_at_any_time():
    words.set_language("fr")
    assert (words._("Frog"), words._("Frog", "en")) == ("Grenouille", "Frog")


def test_a_slip_in_one_games_translations_leaves_the_others_in_french(tmp_path, monkeypatch, caplog):
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr" / "game.po").write_text('msgid "Hop"\nmsgstring "Saute"\n')
    monkeypatch.setattr(words, "LOCALES", [tmp_path, *words.LOCALES])
    assert [words._(text, "fr") for text in ("Hop", "Who goes first?")] == ["Hop", "Qui commence\xa0?"]
    assert "game.po (line 2)" in caplog.text
