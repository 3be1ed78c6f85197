import json
import unicodedata

import cv2
import pytest

from companion.cli.main import main
from companion.vision.cards import Deck
from tests.benchmarks.card_foreign import framed_cards, photograph

FACES = [face for _, face in framed_cards(3)]


def photo(path, card, seed):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", photograph(FACES[card], seed, careful=True))[1].tobytes())
    return str(path)


@pytest.fixture
def folder(tmp_path):
    photo(tmp_path / "cards" / unicodedata.normalize("NFD", "la théière") / "IMG 1.JPG", 0, 1)
    photo(tmp_path / "cards" / "key" / "1.jpeg", 1, 2)
    for litter in (".DS_Store", "key/Thumbs.db", "key/._1.jpeg"):
        (tmp_path / "cards" / litter).write_bytes(b"litter")
    return tmp_path / "cards"


def test_teach_then_scan(folder, tmp_path, capsys):
    deck = str(tmp_path / "my.deck")
    assert main(["teach", str(folder), "-o", deck]) == 0
    assert capsys.readouterr() == (f"Learnt 2 cards: {deck}\n", "")
    images = [photo(tmp_path / f"{card}.jpg", card, 7) for card in range(3)]
    assert main(["scan", "--deck", deck, *images, "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(line["image"], line["card"]) for line in lines] == list(
        zip(images, ["la théière", "key", None], strict=True)
    )
    assert all(line["ms"] > 0 for line in lines)


def test_an_unreadable_picture_is_named_and_the_rest_go_on(folder, tmp_path, capsys):
    deck, broken = str(tmp_path / "my.deck"), folder / "bell" / "broken.jpg"
    broken.parent.mkdir()
    broken.write_bytes(b"no picture")
    assert main(["teach", str(folder), "-o", deck]) == 2
    warnings = capsys.readouterr().err
    assert "broken.jpg: is not a JPEG" in warnings and "'bell' was not learnt" in warnings
    good = photo(tmp_path / "good.jpg", 1, 7)
    assert main(["scan", "--deck", deck, str(broken), good]) == 2
    out, err = capsys.readouterr()
    assert out == f"{good}: key\n" and "broken.jpg" in err


def test_teach_replaces_a_deck_and_nothing_else(folder, tmp_path, capsys):
    Deck().save(tmp_path / "old.deck")
    assert main(["teach", str(folder), "-o", str(tmp_path / "old.deck")]) == 0
    assert len(Deck.load(tmp_path / "old.deck").labels) == 2
    precious = folder / "key" / "1.jpeg"
    before = precious.read_bytes()
    assert main(["teach", str(folder), "-o", str(precious)]) == 2
    assert "is not a deck" in capsys.readouterr().err and precious.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("teach nowhere -o d", "nowhere: there is no such folder"),
        ("teach cards/key -o d", "needs a folder for each"),
        ("teach cards -o cards", "is a folder"),
        ("scan --deck nowhere a.jpg", "nowhere: there is no such deck"),
        ("scan --deck cards/key/1.jpeg a.jpg", "1.jpeg: is not a deck"),
        ("scan --deck d --edition e a.jpg", "--edition goes with --board"),
    ],
)
def test_bad_input_exits_2(folder, monkeypatch, capsys, command, cause):
    monkeypatch.chdir(folder.parent)
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err
    assert not (folder.parent / "d").exists()


def test_unreadable_pictures_take_no_place_from_good_ones(tmp_path, capsys):
    for number in range(8):
        photo(tmp_path / "cards" / "bell" / f"IMG_9{number}.JPG", 0, number)
        (tmp_path / "cards" / "bell" / f"IMG_0{number}.HEIC").write_bytes(b"no picture")
    assert main(["teach", str(tmp_path / "cards"), "-o", str(tmp_path / "my.deck")]) == 0
    assert capsys.readouterr().err.count("only its first 6 pictures are used") == 1
    assert Deck.load(tmp_path / "my.deck").labels == ("bell",)
