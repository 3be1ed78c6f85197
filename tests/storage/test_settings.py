import os
import re
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from gpiozero.pins.mock import MockFactory
from hypothesis import HealthCheck, given
from hypothesis import settings as trials
from hypothesis import strategies as st

from companion.engine.errors import BadInput
from companion.storage.settings import Settings, default_path, salvage, save
from hardware.wiring import SUPPLY, Contact, Wiring
from tests.storage.loading import load_settings

SAMPLE = Path(__file__).parents[1] / "samples/settings-1.toml"
TEXT = SAMPLE.read_text()
WIRING = Wiring(Contact(5, SUPPLY), Contact(27), 22, None)
FAMILY = Settings("fr", "/home/pi/vidéos/partie 1.mp4", "overhead", True, False, 40, 10, 90, WIRING)


def write(content):
    default_path().parent.mkdir(exist_ok=True)
    default_path().write_bytes(content.encode() if isinstance(content, str) else content)
    return default_path()


def test_the_first_format_opens():
    assert load_settings(SAMPLE) == FAMILY


def test_with_no_file_the_language_is_the_systems(monkeypatch):
    for locale, language in (("fr_FR.UTF-8", "fr"), ("de_DE.UTF-8", "en")):
        monkeypatch.setenv("LC_ALL", locale)
        assert load_settings() == Settings(language=language)


@pytest.mark.parametrize("camera", ["usb:2", 'C:\\a "b" # 🐸.mp4'])
def test_what_is_saved_is_loaded(camera):
    save(replace(FAMILY, camera=camera))
    assert load_settings() == replace(FAMILY, camera=camera)


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("cp1252"),
        TEXT.upper().replace(FAMILY.camera.upper(), FAMILY.camera),
        re.sub(r'"GPIO(\d+)"', r"\1", TEXT),
        TEXT.replace("GPIO", "bcm ").replace('"3.3v"', '"3V3"').replace('"ground"', '"GND"'),
        TEXT.replace('"fr"', '"Français"').replace("40", '"40"').replace("= 90", "= -270"),
        TEXT.replace("format = 1", ""),
        re.sub(r'"(GPIO\d+|fr|overhead|ground|3\.3v|none)"', r"\1", TEXT),
    ],
)
def test_other_ways_of_writing_it_mean_the_same(content):
    assert load_settings(write(content)) == FAMILY


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("format = 1", "format = 2", 2, "newer release"),
        ('"fr"', '"de"', 3, "use one of: en, fr"),
        (FAMILY.camera, "usb:x", 4, "usb:N"),
        ('"overhead"', '"overhed"', 5, "did you mean 'overhead'"),
        ("volume = 40", "volume = 400", 8, "0 to 100"),
        ("volume = 40", "volum = 40", 8, "did you mean 'volume'"),
        ("volume = 40", "volume 40", 8, "not valid TOML"),
        ("= 90", "= 45", 10, "0, 90, 180 or 270"),
        ("GPIO5", "GPIO40", 14, "from 2 to 27"),
        ('"GPIO5"', "0x" + "f" * 5000, 14, "GPIO number"),
        ("GPIO5", "pin 11", 14, "GPIO number"),
        ("GPIO5", "GPIO2", 14, "always pulls"),
        ('"3.3v"', '"5v"', 15, '"ground" or "3.3v"'),
        ("GPIO27", "GPIO5", 17, "cannot share GPIO5 with roll"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_file_and_line(old, new, line, cause):
    path = write(TEXT.replace(old, new))
    with pytest.raises(BadInput, match=cause) as caught:
        load_settings()
    assert (caught.value.path, caught.value.line) == (path, line)


def test_no_value_needs_quotes_and_an_odd_one_costs_only_itself(home):
    home.mkdir(exist_ok=True)
    lines = ["volume = 50%", "camera = /dev/video2  # the webcam", "[wiring]", "roll = 05", "roll_to = 3.3"]
    (home / "settings.toml").write_text("\r\n".join(lines))
    found, problem = salvage()
    assert (found.camera, found.wiring.roll) == ("usb:2", (5, "3.3v"))
    assert "volume must be a number from 0 to 100" in str(problem)


def test_one_mistake_costs_one_setting():
    write(TEXT.replace("volume = 40", "volume = 400"))
    settings, problem = salvage()
    assert (settings, problem.line) == (replace(FAMILY, volume=70), 8)


def test_a_damaged_file_is_never_lost(home):
    for content in (b"\xff\0 first", b"format = 9"):
        write(content)
        save(FAMILY)
    save(FAMILY)
    assert [file.read_bytes() for file in sorted(home.glob("*damaged*"))] == [b"\xff\0 first", b"format = 9"]
    assert load_settings() == FAMILY


def test_a_disk_that_fills_at_any_byte_leaves_the_old_settings(home):
    write(TEXT)
    code = f"""
import resource
from companion.storage.settings import *
from tests.storage.loading import load_settings
old, new = load_settings(), Settings()
for size in range(10_000):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, 10_000))
    try:
        save(new)
    except OSError:
        assert load_settings() == old
    else:
        assert load_settings() == new and size == default_path().stat().st_size > {len(TEXT) // 2}
        break
"""
    subprocess.run([sys.executable, "-B", "-c", code], check=True)
    assert [file.name for file in home.iterdir()] == ["settings.toml"]


def test_a_kill_in_mid_write_leaves_the_old_settings():
    write(TEXT)
    code = "import os; from companion.storage.settings import *; os.fsync = lambda _: os.kill(os.getpid(), 9)"
    assert subprocess.run([sys.executable, "-c", code + "; save(Settings())"]).returncode == -signal.SIGKILL
    assert load_settings() == FAMILY


def test_a_pipe_in_place_of_the_file_hangs_nothing(home):
    home.mkdir()
    os.mkfifo(default_path())
    assert "not a file" in str(salvage()[1])
    with pytest.raises(OSError, match="not a file"):
        save(FAMILY)


@trials(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(TEXT)), st.integers(0, 20), st.text("[]{}=\"'.,\n -0179aeinf\\\0é", max_size=6))
def test_any_damage_gives_settings_that_can_be_saved(place, cut, insert):
    settings = salvage(write(TEXT[:place] + insert + TEXT[place + cut :]))[0]
    default_path().unlink()
    save(settings)
    assert load_settings() == settings


def test_the_manuals_example_loads_and_its_pins_are_the_defaults():
    docs, usual = Path(__file__).parents[2] / "docs", Wiring()
    example = re.search(r"```toml\n(.*?)```", (docs / "reference/settings.md").read_text(), re.S)[1]
    assert load_settings(write(example)).wiring == usual._replace(roll=Contact(5, SUPPLY), end_light=None)
    header = MockFactory().board_info.headers["J8"].pins
    drawn = re.findall(r"pin (\d+) \((GPIO\d+|ground)\)", (docs / "building/box.md").read_text())
    assert all(header[int(place)].name == name.replace("ground", "GND") for place, name in drawn)
    pins = [f"GPIO{pin}" for pin in (usual.roll.pin, usual.roll_light, usual.end.pin, usual.end_light)]
    assert [name for _, name in drawn[::2]] == pins
    assert re.findall(r"GPIO\d+", (docs / "pictures/wiring.svg").read_text()) == pins


@pytest.mark.parametrize("mistake", ["", "real_die = 1\nvolum = 3\n"])
def test_saving_keeps_a_parents_comments_in_their_places(mistake):
    text = f"# Salon\n{mistake}Volume = 10  # bébé dort\n\n[wiring]\n# red wire\nroll = GPIO17\n"
    write(text.replace("\n", "\r\n").encode("cp1252"))
    save(FAMILY)
    assert load_settings() == FAMILY
    saved = default_path().read_text()
    assert saved.startswith("# Salon\n")
    assert re.search("Volume = 40 +# bébé dort\n", saved) and '# red wire\nroll = "GPIO5"' in saved


@pytest.mark.parametrize(
    ("typed", "code"), [("0731", "0731"), ("5182", "5182"), ('"0731"', "0731"), ('""', "")]
)
def test_the_parent_s_code_is_read_with_or_without_quotes(tmp_path, typed, code):
    (path := tmp_path / "settings.toml").write_text(f"parent_code = {typed}\n")
    assert salvage(path) == (Settings(parent_code=code), None)


@pytest.mark.parametrize("typed", ["731", "abcd", "٠٧٣١", "true"])
def test_a_code_that_the_keypad_cannot_type_is_reported_and_locks_nobody_out(tmp_path, typed):
    (path := tmp_path / "settings.toml").write_text(f"parent_code = {typed}\n", encoding="utf-8")
    read, problem = salvage(path)
    assert read.parent_code == "" and "parent_code" in str(problem)
