"""Which card plays, on each system."""

import os
import sys

import pytest

from companion.speech import speakers
from hardware import sound
from hardware.sound import Clip, Output, Speaker, outputs
from tests.hardware.waiting import eventually

CARDS = {
    "hdmi": ("[vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0", "pcm0p"),
    "jack": ("[Headphones     ]: bcm2835_headpho - bcm2835 Headphones", "pcm0p"),
    "i2s": ("[MAX98357A      ]: simple-card - MAX98357A", "pcm0p"),
    "webcam": ("[C920           ]: USB-Audio - HD Pro Webcam C920", "pcm0c"),
    "usb": ("[Device         ]: USB-Audio - USB Audio Device", "pcm0p"),
}
MAC_VOICES = """\
Albert              en_US    # Hello! My name is Albert.
Amélie              fr_CA    # Bonjour, je m’appelle Amélie.
Bad News            en_US    # Hello! My name is Bad News.
Eddy (German (Germany)) de_DE    # Hallo! Ich heiße Eddy.
Samantha (English (US)) en_US    # Hello! My name is Samantha.
Thomas              fr_FR    # Bonjour, je m’appelle Thomas.
"""
# Its "sound" is the voice and the text.
SAY = f"""\
import sys, wave
voice = sys.argv[sys.argv.index("-v") + 1]
if voice == "?":
    sys.exit(print({MAC_VOICES!r}))
with wave.open(sys.argv[sys.argv.index("-o") + 1], "wb") as file:
    file.setparams((1, 2, 22050, 0, "NONE", ""))
    file.writeframes((voice + ": " + sys.stdin.read()).encode("utf-16-le"))
"""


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


@pytest.fixture
def mac(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    (tmp_path / "say").write_text(f"#!{sys.executable} -SXutf8\n{SAY}")
    (tmp_path / "say").chmod(0o755)
    yield tmp_path
    speakers._mac_voice.cache_clear()


@pytest.mark.parametrize(
    ("language", "voice"),
    [("en", "Samantha (English (US))"), ("fr", "Thomas"), ("de", "Eddy (German (Germany))")],
)
def test_a_mac_speaks_in_an_ordinary_voice_of_the_language(mac, language, voice):
    assert speakers.plain_speech("-o Zoé", language).samples.decode("utf-16-le") == f"{voice}: -o Zoé"


def test_a_mac_with_no_voice_for_the_language_asks_espeak(mac, monkeypatch):
    monkeypatch.setattr(speakers, "espeak", lambda text, _language: Clip(text.encode(), 8000))
    assert speakers.plain_speech("ciao", "it").samples == b"ciao"
