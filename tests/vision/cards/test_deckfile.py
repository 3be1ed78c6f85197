import json
import random
import struct
import zlib
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.storage import folders
from companion.storage.photos import read_photo
from companion.vision.cards import Deck
from companion.vision.cards.decks import deckfile
from companion.vision.cards.finding.face import cutout

SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLE = SAMPLES / "cards-2.deck"
PHOTO = read_photo(SAMPLES / "cards-1-beast.jpg")


def sealed(contents, rest, version=2):
    return (
        struct.pack("<8sIII", b"CARDDECK", version, len(contents), zlib.crc32(contents + rest))
        + contents
        + rest
    )


def parts(version=2):
    data = (SAMPLES / f"cards-{version}.deck").read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    return data[20:end], data[end:]


@pytest.mark.parametrize("version", [1, 2])
def test_a_deck_of_each_format_reads_its_card(version):
    deck = Deck.load(SAMPLES / f"cards-{version}.deck")
    assert deck.labels == ("bête", "other")
    assert deck.read(PHOTO).card == "bête"


def test_an_old_deck_is_compared_anew_once_and_its_file_is_left_alone(deck, faces, tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "cache", lambda: tmp_path)
    deck.learn("again", cutout(faces["framed-1"]))
    deck.save(tmp_path / "new")
    data = (tmp_path / "new").read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    contents = json.loads(data[20:end]) | {"pairs": [[1, 0, 0.9, *[0.01] * 10]]}
    old = sealed(json.dumps(contents).encode(), data[end:], version=1)
    (tmp_path / "old").write_bytes(old)
    Deck.load(tmp_path / "old").save(tmp_path / "saved")
    monkeypatch.delattr("companion.vision.cards.decks.deck.pairs_with")
    for name in ("old", "saved"):
        opened = Deck.load(tmp_path / name)
        assert (opened.labels, opened.lookalikes()) == (deck.labels, [("again", "framed-1")])
    assert (tmp_path / "old").read_bytes() == old


def test_saving_changes_nothing(tmp_path):
    Deck.load(SAMPLE).save(tmp_path / "new folder" / "copy")
    assert (tmp_path / "new folder" / "copy").read_bytes() == SAMPLE.read_bytes()
    Deck().save(tmp_path / "empty")
    assert Deck.load(tmp_path / "empty").labels == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is not a deck"),
        (b"\x80\x04cos\nsystem\n" * 9, "is not a deck"),
        (SAMPLE.read_bytes()[:-1], "cut short"),
        (sealed(*parts(), version=3), "format 3"),
        (sealed(b"[" * 100_000, b""), "makes no sense"),
        (
            sealed(json.dumps({"faces": [{"label": str(n)} for n in range(601)]}).encode(), b""),
            "limit of 600",
        ),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, data, cause):
    (tmp_path / "bad.deck").write_bytes(data)
    with pytest.raises(BadInput, match=rf"bad\.deck: .*{cause}"):
        Deck.load(tmp_path / "bad.deck")


def test_a_missing_or_huge_file_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no such deck"):
        Deck.load(tmp_path / "none")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(deckfile.MAX_BYTES + 1)
    with pytest.raises(BadInput, match="limit of 400 MB"):
        Deck.load(tmp_path / "huge")


@pytest.mark.filterwarnings("error")
def test_a_changed_file_with_a_true_checksum_is_refused_or_usable(tmp_path):
    chance, refused = random.Random(1), 0
    for number in range(160):
        version = 1 if number % 8 < 2 else 2
        text, rest = parts(version)
        contents, rest = json.loads(text), bytearray(rest)
        if number % 2:
            entry = chance.choice([contents, *contents["faces"], *contents["pairs"]])
            key = chance.choice(list(entry) if isinstance(entry, dict) else range(len(entry)))
            entry[key] = chance.choice([None, -1, 0, 10**30, 1.5, float("nan"), "", "x", [], [[]], {}, True])
        else:
            start = chance.choice([0, contents["faces"][0]["jpeg"], chance.randrange(len(rest))])
            for _ in range(3):
                rest[(start + chance.randrange(700)) % len(rest)] = chance.randrange(256)
        (tmp_path / "deck").write_bytes(sealed(json.dumps(contents).encode(), bytes(rest), version))
        try:
            deck = Deck.load(tmp_path / "deck")
        except BadInput:
            refused += 1
        else:
            assert deck.read(PHOTO).card in (None, *deck.labels)
            assert all(deck.face(label).size for label in deck.labels)
    assert 60 < refused < 160
