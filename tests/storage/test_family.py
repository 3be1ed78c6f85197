import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.engine.errors import BadInput
from companion.engine.events import Player
from companion.storage.family import Family, Lineup, family_file, load_family, save_family

SAMPLE = (Path(__file__).parents[1] / "samples/family-1.json").read_text(encoding="utf-8")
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
    players = (Player("red", "Zoé"), Player("blue", bot="smart"))
    assert load_family().lineup("thieves") == Lineup(players, ("short",), "", guided=False)


def test_a_name_is_kept_and_follows_its_token_into_the_other_game():
    family = Family()
    family.remember("thieves", Lineup((Player("red", '<b>"Léa"'), Player("pink")), edition="/a box"))
    save_family(family)
    assert load_family() == family
    assert load_family().lineup("police").players[0].name == '<b>"Léa"'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:60], "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("9" * 5000, "not JSON"),
        ("[]", "object is missing"),
        (SAMPLE.replace('"format": 1', '"format": 2'), "format"),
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


def test_any_value_anywhere_is_read_or_refused():
    thieves = ("games", "thieves")
    places = [("format",), ("names",), ("names", "red"), ("games",), thieves]
    places += [(*thieves, key) for key in Lineup._fields]
    places += [(*thieves, "players", 0, key) for key in Player._fields]

    @given(st.sampled_from(places), JSON)
    def read(place, value):
        table = data = json.loads(SAMPLE)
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

    read()
