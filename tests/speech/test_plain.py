"""The plain voice on a Mac, with a stand-in for `say`."""

import os
import sys

import pytest

from companion.speech import plain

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
import sys
voice = sys.argv[sys.argv.index("-v") + 1]
if voice == "?":
    sys.exit(print({MAC_VOICES!r}))
with open(sys.argv[sys.argv.index("-o") + 1], "w") as file:
    file.write(voice + ": " + sys.stdin.read())
"""


@pytest.fixture
def mac(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    (tmp_path / "say").write_text(f"#!{sys.executable} -SXutf8\n{SAY}")
    (tmp_path / "say").chmod(0o755)
    yield tmp_path
    plain._mac_voice.cache_clear()


@pytest.mark.parametrize(
    ("language", "voice"),
    [("en", "Samantha (English (US))"), ("fr", "Thomas"), ("de", "Eddy (German (Germany))")],
)
def test_a_mac_speaks_in_an_ordinary_voice_of_the_language(mac, language, voice):
    assert plain.plain_speech("-o Zoé", language).decode() == f"{voice}: -o Zoé"


def test_a_mac_with_no_voice_for_the_language_asks_espeak(mac, monkeypatch):
    monkeypatch.setattr(plain, "_espeak", lambda text, _language, _pitch: text.encode())
    assert plain.plain_speech("ciao", "it") == b"ciao"
