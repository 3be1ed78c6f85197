import os
import unicodedata
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.storage.files import MAX_TEXT_BYTES
from companion.storage.tomlfile import parse_toml, read_toml, to_toml

CLEAN = 'name = "L’œuf à 2 €"\nown = true\n\n[pins.roll]\nnumber = 17\nlinks = ["a", "b"]\n'
SAVED_AS = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "mac accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "capitals": CLEAN.upper().replace("L’ŒUF À", "L’œuf à").encode(),
    "no-break spaces": CLEAN.replace(" = ", "\u202f=\u00a0").encode(),
    "quoted": CLEAN.replace("true", '"Yes"').replace("17", '"17,0"').encode(),
}


def parsed(text):
    return parse_toml(text, Path("my.toml"))


@pytest.mark.parametrize("form", SAVED_AS)
def test_however_it_was_saved_it_reads_the_same_and_keeps_its_lines(form, tmp_path):
    (tmp_path / "my.toml").write_bytes(SAVED_AS[form])
    top = read_toml(tmp_path / "my.toml")
    pin = top.section("pins").section("roll")
    assert (top.text("name"), top.flag("own")) == ("L’œuf à 2 €", True)
    assert (pin.integer("number", 0, 27), pin.words("links"), pin.line("links")) == (17, ("a", "b"), 6)


def test_text_is_left_as_it_was_typed():
    text = "x = TRUE [[[[[[[[[ ......... # {"
    assert parsed(f'a = "{text}"').text("a") == text
    assert parsed(f'a = """\n{text}\nb = TRUE\n"""').text("a") == f"{text}\nb = TRUE\n"


def test_a_boolean_in_capitals_is_read_in_an_inline_table_too():
    assert parsed("a = { b = False, TRUE = 1 }").section("a").flag("b") is False


@pytest.mark.parametrize(
    ("value", "read", "cause"),
    [
        ("[1]", lambda top: top.text("key"), "must be text in quotes"),
        ("0x" + "f" * 9000, lambda top: top.text("key"), "must be text in quotes"),
        ("0x" + "f" * 9000, lambda top: top.words("key"), "must be a list of names"),
        ("0x" + "f" * 9000, lambda top: top.number("key", 0, 9), "must be a number from 0 to 9"),
        ("nan", lambda top: top.number("key", 0, 9), "must be a number from 0 to 9"),
        ("true", lambda top: top.number("key", 0, 9), "must be a number from 0 to 9"),
        ("1.5", lambda top: top.integer("key", 0, 9), "must be a whole number"),
        ('"maybe"', lambda top: top.flag("key"), "must be true or false"),
        ("[[]]", lambda top: top.words("key"), "must be a list of names"),
        ("3", lambda top: top.section("key"), "must be a table"),
        ('"gren"', lambda top: top.word("key", among=["red", "green"]), "did you mean 'green'"),
        ("3", lambda top: top.only("keys"), "not a known key .did you mean 'keys'"),
    ],
    ids=lambda item: item[:12] if isinstance(item, str) else "",
)
def test_a_wrong_value_gives_file_line_and_cause(value, read, cause):
    with pytest.raises(BadInput, match=rf"my\.toml, line 2: key .*{cause}"):
        read(parsed(f"# key = 1\nkey = {value}"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1\nb = oops\nc = 2", "line 2: not valid TOML"),
        ("a = 1\nb = [", "line 2: not valid TOML"),
        ("a = “b”", "line 1: .*use straight quotes"),
        ("a = 1\nA = 2", "a is given twice"),
        ("a = 1\nb = " + "[" * 9 + "]" * 9, "line 2: nested deeper than the limit"),
        ("a = " + "[\n" * 5000, "line 9: nested deeper than the limit"),
        ("a." * 5000 + "a = 1", "line 1: nested deeper than the limit"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("\n#" + "x" * 20_000, "line 2: the line is longer than the limit"),
        (('"' + '\\"' * 9000 + "\n") * 25, "line 1: not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_a_wrong_form_gives_line_and_cause(text, message):
    with pytest.raises(BadInput, match=message):
        parsed(text)


def test_a_missing_key_points_at_its_table():
    with pytest.raises(BadInput, match=r"line 3: b\.x is missing"):
        parsed("[a]\nx = 1\n[b]\ny = 1").section("b").raw("x")


def test_what_cannot_be_a_text_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "large").write_bytes(b"\n" * (MAX_TEXT_BYTES + 1))
    for name, cause in {"pipe": "not a file", "large": "limit of 512 KiB", "gone": "cannot be read"}.items():
        with pytest.raises(BadInput, match=cause):
            read_toml(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["NoëlÀ", "ü ° ÉÉ chat", "«»", "€…€"])
def test_an_odd_name_never_sways_the_encoding(tmp_path, name, encoding):
    (tmp_path / "my.toml").write_bytes(f'# coding: cp1252\nname = "{name}"\n'.encode(encoding))
    assert read_toml(tmp_path / "my.toml").text("name") == name


def test_a_file_in_another_encoding_is_refused_by_name(tmp_path):
    (tmp_path / "my.toml").write_bytes('name = "Müller"'.encode("cp850"))
    with pytest.raises(BadInput, match=r"my\.toml: is not text in UTF-8, UTF-16 or Windows-1252"):
        read_toml(tmp_path / "my.toml")


@pytest.mark.parametrize(
    "old",
    [
        "# ours\n[A.x]\nn = 1 # one\n[a2]\n[A.gone]\n",
        "[a.gone]\nn = 1 # one\n\n# ours\n[a.x]\n",
        "# ours\na.x.n = 1 # one\nb = 3\na.gone.n = True\n",
        "# ours\na = { x = { n = 1 }, gone = {} } # one",
        "# ours\n[a.x]\nn = 1 # one\n[b]\n[a.gone]\n[c]\n[a]\nz = 2",
    ],
)
def test_whatever_the_shape_of_the_old_file_the_data_and_the_comments_are_written(old):
    text = to_toml({"top": True, "a": {"x": {"n": 2, "m": ["é"]}, "new": {"n": 3}}}, old).decode()
    top = parsed(text)
    tables = top.section("a")
    assert (sorted(top), sorted(tables)) == (["a", "top"], ["new", "x"])
    assert [tables.raw("x"), tables.raw("new")] == [{"n": 2, "m": ["é"]}, {"n": 3}]
    assert "# ours" in text and "# one" in text
