"""Which card plays, on each system."""

import sys

import pytest

from hardware import sound
from hardware.sound import Output, Speaker, outputs
from tests.hardware.waiting import eventually

CARDS = {
    "hdmi": ("[vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0", "pcm0p"),
    "jack": ("[Headphones     ]: bcm2835_headpho - bcm2835 Headphones", "pcm0p"),
    "i2s": ("[MAX98357A      ]: simple-card - MAX98357A", "pcm0p"),
    "webcam": ("[C920           ]: USB-Audio - HD Pro Webcam C920", "pcm0c"),
    "usb": ("[Device         ]: USB-Audio - USB Audio Device", "pcm0p"),
}


@pytest.fixture
def order(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    def order(*cards):
        folder, devices, listing = tmp_path / "proc/asound", {"default": "default"}, ""
        for number, card in enumerate(cards):
            (folder / f"card{number}" / CARDS[card][1]).mkdir(parents=True)
            listing += f"{number:2} {CARDS[card][0]}\n{'':22}its long name\n"
            (folder / "cards").write_text(listing)
            devices[f"sysdefault:CARD={number}"] = card
        return [devices[output.device] for output in outputs(tmp_path) if output.backend == "ALSA"]

    return order


@pytest.mark.parametrize(
    ("cards", "tried"),
    [
        ("hdmi hdmi i2s", "i2s hdmi hdmi default"),
        ("hdmi jack webcam i2s usb", "usb i2s jack hdmi default"),
        ("", "default"),
    ],
)
def test_every_card_with_an_output_is_tried_and_hdmi_last(order, cards, tried):
    assert order(*cards.split()) == tried.split()


@pytest.mark.parametrize("chooser", ["desktop", "file"])
def test_a_chosen_default_comes_before_the_built_in_cards(order, tmp_path, monkeypatch, chooser):
    if chooser == "desktop":
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    else:
        (tmp_path / ".asoundrc").touch()
    assert order("hdmi", "jack", "usb") == ["usb", "default", "jack", "hdmi"]


def test_a_sound_server_comes_first_and_a_mac_uses_its_own(order, monkeypatch):
    assert outputs()[0] == Output("PULSEAUDIO")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert outputs() == [Output("COREAUDIO")]


def test_one_stream_stays_open_until_its_card_stalls_or_another_is_plugged_in(monkeypatch):
    asked, card, missing = [], Output("NULL"), Output("ALSA", "no-such-card")
    speaker = Speaker(lambda count: asked.append(count) or bytes(4 * count), 24_000)
    assert speaker.keep_open([missing]).startswith("no-such-card: ")
    assert speaker.keep_open([missing, card]) == ""
    eventually(lambda: asked)
    stream = speaker._device
    assert speaker.keep_open([missing, card]) == "" and speaker._device is stream
    assert speaker.keep_open([card]) == "" and speaker._device is not stream
    monkeypatch.setattr(sound, "STALLED_AFTER", -1)
    assert speaker.keep_open([card]) == "the sound card has stopped" and not speaker.is_open
    assert speaker.keep_open([card]) == ""
    speaker.close()
