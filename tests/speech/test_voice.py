import os
import shutil
import sys
from array import array
from pathlib import Path

import pytest

from companion.games import working_games
from companion.play import warm_up
from companion.speech import speakers, synthesiser
from companion.speech.effects import EFFECTS, effect_clip
from companion.speech.speakers import ClipStore
from companion.speech.spoken import Timbre, disguised
from companion.speech.voice import Voice, sentences
from companion.storage import folders
from hardware import sound
from hardware.sound import Clip, Speaker
from tests.hardware.waiting import eventually

# Speaks Piper's protocol. Its "sound" is the text, so that a test can read what was played.
PIPER = """\
import os, sys, time, wave
here = os.path.dirname(sys.argv[2])
with open(here + "/telemetry-off", "w") as log:
    log.write(os.environ.get("ORT_DISABLE_TELEMETRY", ""))
for line in sys.stdin:
    while os.path.exists(here + "/slow"):
        time.sleep(0.01)
    with open(here + "/asked", "a") as log:
        log.write(line)
    if os.path.exists(here + "/broken"):
        sys.exit(1)
    with wave.open(sys.argv[4] + "/1.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(("piper " + line.strip()).encode("utf-16-le"))
    print("INFO:__main__:Wrote 1.wav", file=sys.stderr, flush=True)
"""
PLAYER = """\
cd "$0"; [ ! -e unplugged ] || exit 1
cat > "part$$"; mv "part$$" "played-$(date +%s%N)"
while [ -e long ]; do sleep 0.01 2>&-; done
"""


class Room:
    def __init__(self, folder, monkeypatch):
        self.monkeypatch = monkeypatch
        monkeypatch.setenv("COMPANION_VOICES", str(folder))
        monkeypatch.setattr(folders, "cache", lambda: folder)
        monkeypatch.setattr(sound, "system_players", lambda: [["sh", "-c", PLAYER, str(folder)]])
        self.folder, self.voices = folder, []
        (folder / "piper/bin").mkdir(parents=True)
        (folder / "piper/bin/piper").write_text(f"#!{sys.executable} -S\n{PIPER}")
        (folder / "piper/bin/piper").chmod(0o755)
        self.set("en_GB-a-low.onnx", "en_GB-a-low.onnx.json")

    def set(self, *names):
        for name in names:
            (self.folder / name).touch()

    def clear(self, name):
        (self.folder / name).unlink()

    def voice(self, patience=20):
        self.monkeypatch.setattr(synthesiser, "PATIENCE", patience)
        self.voices.append(Voice(100))
        return self.voices[-1]

    def clips(self):
        return [Clip.from_wav(file.read_bytes()) for file in sorted(self.folder.glob("played-*"))]

    def heard(self):
        eventually(lambda: not self.voices[-1].busy)
        return [clip.samples.decode("utf-16-le", "replace") for clip in self.clips()]

    def asked(self):
        return (self.folder / "asked").read_text().splitlines()


@pytest.fixture
def room(tmp_path, monkeypatch):
    monkeypatch.setattr(
        synthesiser, "plain_speech", lambda text, _: Clip(f"espeak {text}".encode("utf-16-le"), 8000)
    )
    room = Room(tmp_path, monkeypatch)
    yield room
    for each in room.voices:
        each.close()


def test_prepared_sentences_are_recorded_once_and_kept_for_the_next_start(room):
    room.voice().prepare(["Your turn. Roll!", "Roll!"])
    eventually(lambda: len(list(room.folder.glob("speech/*.wav"))) == 2)
    room.voice().say("Roll! Your turn.")
    assert room.heard() == ["piper Roll!", "piper Your turn."]
    assert room.asked() == ["Your turn.", "Roll!"]


def test_piper_is_started_with_its_telemetry_off(room, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    room.voice().say("Hello")
    assert room.heard() == ["piper Hello"]
    assert (room.folder / "telemetry-off").read_text() == "1"


def test_a_language_with_no_voice_is_spoken_by_espeak(room):
    room.voice().say("À toi !", "fr")
    assert room.heard() == ["espeak À toi !"]


def test_a_line_that_piper_is_far_too_slow_for_goes_unsaid_and_never_to_the_other_voice(room):
    room.set("slow")
    speaker = room.voice(patience=0.01)
    speaker.say("Hello")
    assert [line.strip("\0") for line in room.heard()] == [""]
    room.clear("slow")
    eventually(lambda: list(room.folder.glob("speech/*.wav")))
    speaker.say("Hello")
    assert room.heard()[1:] == ["piper Hello"]


def test_a_broken_piper_is_given_up(room):
    room.set("broken")
    room.voice().say(list("abcdef"))
    assert room.heard() == [f"espeak {letter}" for letter in "abcdef"]
    assert len(room.asked()) == 3


def test_a_new_line_cuts_the_old_short_and_drops_what_waited(room):
    room.set("long")
    speaker = room.voice()
    speaker.say("One. Two. Three.")
    eventually(room.clips)
    speaker.say("Four. Five.")
    eventually(lambda: len(room.clips()) == 2)
    room.clear("long")
    assert room.heard() == ["piper One.", "piper Four.", "piper Five."]
    assert speaker.fault is None


def test_no_sound_device_is_fault_until_it_comes_back(room):
    room.set("unplugged")
    speaker = room.voice()
    speaker.say("One.")
    assert (room.heard(), speaker.fault) == ([], "no-sound")
    room.clear("unplugged")
    speaker.say("One.")
    assert (room.heard(), speaker.fault) == (["piper One."], None)


def test_no_engine_is_fault(room, monkeypatch):
    monkeypatch.setattr(synthesiser, "plain_speech", speakers.espeak)
    monkeypatch.setenv("PATH", "")
    speaker = room.voice()
    speaker.say("Bonjour", "fr")
    assert (room.heard(), speaker.fault) == ([], "no-voice")


def test_a_disk_that_cannot_be_written_changes_nothing_heard(room):
    room.set("speech")
    room.voice().say("One.")
    assert room.heard() == ["piper One."]


def test_a_damaged_clip_is_recorded_again(room):
    room.voice().say("One.")
    room.heard()
    next(room.folder.glob("speech/*")).write_text("damaged")
    room.voice().say("One.")
    assert room.heard() == ["piper One."] * 2


def test_speech_follows_an_effect_and_the_volume_scales_both(room):
    speaker = room.voice()
    speaker.volume = 0
    speaker.effect("win")
    speaker.say("Hush.")
    speaker.volume = 50
    speaker.effect("card")
    speaker.say("One.")
    room.heard()
    effect, line = (array("h", clip.samples) for clip in room.clips())
    assert max(effect) == max(array("h", effect_clip("card").samples)) // 4
    assert list(line) == [ord(letter) // 4 for letter in "piper One."]


GAMES_SOUNDS = [effect for game in working_games().values() for effect in game.presenter.sounds.values()]


@pytest.mark.parametrize("name", dict.fromkeys([*EFFECTS, *GAMES_SOUNDS]))
def test_effects_are_short_audible_and_free_of_clicks(name):
    samples = array("h", effect_clip(name).samples)
    assert 0.1 < effect_clip(name).seconds < 1.5
    assert max(map(abs, samples)) > 10_000
    assert abs(samples[0]) + abs(samples[-1]) < 300


def test_text_stays_text(room):
    assert sentences("[[h@l'oU]] <b>Zoé</b>\n🐸\0 wins! 🎉") == ["h@l'oU b Zoé /b wins!"]
    room.voice().say("--help $(touch x); `id`")
    assert room.heard() == ["piper --help $(touch x); id"]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_real_espeak_speaks_even_what_looks_like_an_option(language):
    assert 0.4 < speakers.espeak("--version Zoé", language).seconds < 5


@pytest.mark.skipif(
    not speakers.Piper(speakers.voices_folder()).model("en"), reason="needs install/voices.sh"
)
def test_the_real_piper_speaks_line_after_line():
    piper = speakers.Piper(speakers.voices_folder())
    short, long = (
        piper.speak(line, piper.model("en")) for line in ("Zoé!", "It is your turn to roll the die.")
    )
    piper.stop()
    assert 0.2 < short.seconds < long.seconds < 6


def test_the_cache_drops_the_clips_heard_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(speakers, "CACHE_BYTES", 5500)
    store, model = ClipStore(tmp_path), Path("voice")
    for number in range(20):
        store.put(str(number), model, Clip(bytes(1000), 8000))
        os.utime(store._path(str(number), model), (number, number))
        assert store.get("0", model)
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 5500
    assert store.has("19", model)
    assert not store.has("1", model)


def test_players_are_tried_in_turn(monkeypatch):
    clip = Clip(bytes(100), 8000)
    monkeypatch.setattr(sound, "system_players", lambda: [["no-such-player"], ["false"], ["cat"]])
    assert Speaker().play(clip, 100)
    monkeypatch.setattr(sound, "system_players", lambda: [["sh", "-c", "echo no card >&2; exit 1"]])
    speaker = Speaker()
    assert (speaker.play(clip, 100), speaker.detail) == (False, "no card")


def test_the_installer_records_the_lines_that_hold_no_name(room, monkeypatch):
    monkeypatch.setattr(warm_up, "rehearse_unnamed", lambda: ["One. Two!"])
    warm_up.record_lines()
    room.voice().say("Two! One.")
    assert (room.heard(), room.asked()) == (["piper Two!", "piper One."], ["One.", "Two!"])


@pytest.mark.parametrize("timbre", [Timbre(1.2), Timbre(radio=True), Timbre(whisper=True)])
def test_a_character_sounds_other_than_the_narrator_and_no_louder(timbre):
    narrator = effect_clip("win")
    ours, theirs = (array("h", clip.samples) for clip in (narrator, disguised(narrator, timbre)))
    assert len(theirs) == pytest.approx(len(ours) / timbre.pitch, abs=2)
    assert theirs != ours and 0.5 * max(map(abs, ours)) < max(map(abs, theirs)) <= max(map(abs, ours)) + 1
