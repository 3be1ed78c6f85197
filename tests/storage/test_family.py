import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.errors import BadInput
from companion.engine.events import Player
from companion.storage.family import Family, Lineup, family_file, load_family, save_family

SAMPLE = (Path(__file__).parents[1] / "samples/family-1.json").read_text(encoding="utf-8")
NEWEST = (Path(__file__).parents[1] / "samples/family-2.json").read_text(encoding="utf-8")
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)


def write(data):
    family_file().parent.mkdir(exist_ok=True)
    family_file().write_bytes(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_the_sample_opens(encoding):
    write(SAMPLE.replace("\n", "\r\n").encode(encoding))
    family = load_family()
    (zoe,) = family.children
    players = (Player("red", "Zoé", child=zoe.id), Player("blue", bot="smart"))
    assert family.lineup("thieves") == Lineup(players, ("short",), "", guided=False)


def test_the_sample_of_format_2_opens():
    write(NEWEST)
    family = load_family()
    assert [child[1:] for child in family.children] == [("Zoé", "pink", 4, ""), ("Eoin", "blue", 8, "Owen")]
    assert [(one.name, one.help) for one in family.lineup("thieves").players] == [
        ("Zoé", "seen"),
        ("Eoin", "none"),
    ]
    assert [edit.key for edit, _before in family.changes()] == ["merged", "name"]


def test_what_is_saved_comes_back_and_adds_to_what_another_copy_saved():
    one, other = Family(), Family()
    lea = one.add_child('<b>"Léa"', "red")
    one.remember("thieves", Lineup((lea.player, Player("pink")), edition="/a box"))
    save_family(one)
    assert load_family() == one
    hugo = other.add_child("Hugo", "blue")
    save_family(other)
    assert set(load_family().children) == {lea, hugo}


def test_two_boxes_that_merge_the_same_children_in_opposite_ways_keep_one():
    one = Family()
    lea, lena = one.add_child("Léa", "red"), one.add_child("Léna", "blue")
    other = one.union(Family())
    one.change_child(lea, merged=lena.id)
    other.change_child(lena, merged=lea.id)
    both = one.union(other)
    assert (
        both == other.union(one)
        and [both.resolve(lea.id), both.resolve(lena.id)] == [both.children[0].id] * 2
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:60], "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("9" * 5000, "not JSON"),
        ("[]", "object is missing"),
        (SAMPLE.replace('"format": 1', '"format": 9'), "format"),
        (SAMPLE.replace('"token": "blue"', '"token": "red"'), "share a token"),
    ],
    ids=["cut", "deep", "huge", "list", "newer", "twins"],
)
def test_a_damaged_file_is_named_and_each_one_is_kept(home, text, cause):
    for _again in range(2):
        write(text)
        with pytest.raises(BadInput, match=f"family.json.*{cause}"):
            load_family()
        save_family(Family())
    assert [path.read_text(encoding="utf-8") for path in home.glob("family.damaged-*.json")] == [text] * 2


@pytest.mark.parametrize("sample", [SAMPLE, NEWEST], ids=["1", "2"])
def test_any_value_anywhere_is_read_or_refused(sample):
    thieves = ("games", "thieves")
    places = [("format",), ("names",), ("edits",), ("games",), thieves]
    places += (
        [("names", "red")] if sample == SAMPLE else [("edits", n, at) for n in (0, 1) for at in range(5)]
    )
    places += [(*thieves, key) for key in Lineup._fields]
    places += [(*thieves, "players", 0, key) for key in Player._fields]

    @given(st.sampled_from(places), JSON)
    def read(place, value):
        table = data = json.loads(sample)
        for key in place[:-1]:
            table = table[key]
        table[place[-1]] = value
        write(json.dumps(data))
        try:
            family = load_family()
        except BadInput as problem:
            assert "family.json" in str(problem)
        else:
            assert all(isinstance(player.name, str) for player in family.lineup("thieves").players)
            assert all(isinstance(child.name, str) for child in family.children)

    read()
