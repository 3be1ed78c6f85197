import cv2
import pytest

from companion.practice.scanner import Hold, Room
from companion.vision.cards import CardWatcher


@pytest.fixture
def watch(deck, faces):
    """Plays a script, a frame a letter: a card's number, `.` for none, or `/` for card 0 half covered."""
    room, watcher = Room(2, (640, 480)), CardWatcher(deck)

    def frame(letter):
        if letter != "/":
            return room.photograph(faces.get(f"framed-{letter}"), Hold())
        return cv2.rectangle(frame("0"), (200, 80), (440, 235), (60, 60, 60), -1)

    def watch(script):
        return "".join((watcher.see(frame(letter)) or ".")[-1] for letter in script)

    watch.watcher = watcher
    return watch


@pytest.mark.parametrize(
    ("script", "counted"),
    [
        pytest.param("00000000", ".0......", id="a card that stays counts once"),
        pytest.param("00...00", ".0....0", id="taken away and shown again counts twice"),
        pytest.param("0011", ".0.1", id="one card after another"),
        pytest.param("0.1.010.", "........", id="flicker counts nothing"),
        pytest.param("00.00..00100", ".0..........", id="a lost frame or two is no new card"),
        pytest.param("00//////00", ".0........", id="nor is a hand over half of it"),
        pytest.param("00555500", ".0.....0", id="an untaught card in between parts two showings"),
    ],
)
def test_counting(watch, script, counted):
    assert watch(script) == counted


def test_a_still_picture_is_not_read_again(watch, deck, monkeypatch):
    reads, read = [], deck.read
    monkeypatch.setattr(deck, "read", lambda *arguments: reads.append(1) or read(*arguments))
    watch("......000000")
    assert len(reads) == 2


def test_an_untaught_card_leaves_it_unsure_until_it_goes(watch):
    assert watch("......") and not watch.watcher.unsure
    assert watch("5555555") == "......." and watch.watcher.unsure
    assert watch(".") and not watch.watcher.unsure
