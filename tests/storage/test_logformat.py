import codecs
import json

import pytest

from companion.engine.errors import BadInput
from companion.engine.events import Event
from companion.engine.match import Entry, TakeBack
from companion.engine.section import MAX_ID
from companion.storage.logformat import MAX_BYTES, encode_header, encode_line, read_log
from tests.engine.race import HEADER

TOP = encode_header(HEADER)
ROLL = encode_line(Entry(Event("roll", 4)))


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "game.jsonl").write_bytes(data)
        return read_log(tmp_path / "game.jsonl")

    return read


def header_with(**changes):
    return json.dumps(json.loads(TOP) | changes).encode() + b"\n"


def test_the_header_holds_the_whole_setup(read):
    assert read(TOP).header == HEADER


def test_a_bundled_edition_is_saved_without_its_place(read):
    top = encode_header(HEADER._replace(bundled=True))
    assert b"/box" not in top
    assert read(top).header.bundled


@pytest.mark.parametrize("value", [None, True, 0, 6, "", "thé\n\u2028", (), ("a", "b")])
def test_every_kind_of_value_comes_back(read, value):
    lines = [Entry(Event("any", value), "camera", drawn=True), TakeBack(3)]
    log = read(TOP + b"".join(map(encode_line, lines)))
    assert repr(log.lines) == repr(tuple(enumerate(lines, 2)))


@pytest.mark.parametrize(
    "resaved",
    [
        codecs.BOM_UTF8 + TOP + ROLL,
        (TOP + ROLL).replace(b"\n", b"\r\n"),
        (TOP + ROLL).replace(b"\n", b"\r"),
        TOP + b"\n \n" + ROLL + b"\n",
        b"\n" + header_with(note="x" * 5000) + ROLL,
        TOP + ROLL.strip(),
        json.dumps(json.loads(TOP), ensure_ascii=False).encode() + b"\n" + ROLL,
        json.dumps(json.loads(TOP), ensure_ascii=False).encode("cp1252") + b"\n" + ROLL,
    ],
    ids=["bom", "crlf", "cr", "blank", "blank-first", "no-end", "utf-8", "windows-1252"],
)
def test_a_game_that_went_through_an_editor_reads_the_same(read, resaved):
    log = read(resaved)
    assert (log.header, [line for _, line in log.lines]) == (HEADER, [Entry(Event("roll", 4))])


@pytest.mark.parametrize(
    "line",
    [b"oops", b"[]", b"{}", b'{"undo":true}', b'{"event":3}', b'{"event":"a","value":1.5}', b"[" * 4000],
    ids=lambda line: line[:20],
)
@pytest.mark.parametrize("after", [b"", ROLL], ids=["last", "middle"])
def test_a_damaged_line_is_named(read, line, after):
    with pytest.raises(BadInput, match=r"game\.jsonl, line 3: this line is damaged"):
        read(TOP + ROLL + line + b"\n" + after)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 4}, "needs a newer release"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"players": 2}, "must be a list of players"),
        ({"players": [{"token": "mauve"}]}, "token cannot be 'mauve'"),
        ({"players": [{"token": "red"}, {"token": "red"}]}, "share a token"),
        ({"options": {"short": 3}}, "short must be true or false"),
        ({"edition": []}, "edition must be a table"),
    ],
)
def test_a_wrong_header_says_what_is_wrong(read, changes, cause):
    with pytest.raises(BadInput, match=f"line 1: .*{cause}"):
        read(header_with(**changes))


def test_text_that_cannot_be_printed_is_mended(read):
    setup = read(
        header_with(players=[{"token": "red", "name": "Zo\ud800"}], options={"\ud800": True})
    ).header.setup
    assert (setup.players[0].name, setup.options) == ("Zo?", {"?": True})


def test_the_longest_route_that_an_edition_allows_comes_back(read):
    route = Entry(Event("route", ("🚓" * MAX_ID,) * 7))
    assert read(TOP + encode_line(route)).lines == ((2, route),)


def test_limits_on_size_and_nesting(read):
    with pytest.raises(BadInput, match="limit of 16 MiB"):
        read(TOP + b"\n" * MAX_BYTES)
    with pytest.raises(BadInput, match="line 1"):
        read(b'{"a":' * 200_000 + b"\n")
