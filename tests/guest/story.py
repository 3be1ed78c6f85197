"""An evening with the box. Each step starts where the one before it ended."""

import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path
from unittest import mock

from companion.storage import drives
from companion.ui.screens.good_night import unplug
from tests.guest.family import PANEL
from tests.guest.image import FAMILY, run
from tests.guest.machine import Machine

BOX = Path(__file__).parent.parent / "samples/edition-1.zip"


def log_of(machine):
    return machine.shell(f"cat {FAMILY}/games/*.jsonl 2>/dev/null")


def the_flags_show_with_no_touch(we, folder):
    we.machine = Machine(folder, {"DSI-1": PANEL})
    we.see()


def the_family_is_welcomed(we, _folder):
    we.tap("language-en", "age-8", "done", "age-10", "done", "everyone", "new-thieves", "box-full", "back")
    we.see()


def picture_and_touch_turn_together(we, _folder):
    we.tap("settings", "doctor", "rotation")
    for _quarter in range(3):
        we.touch("turn")
        we.turn_head()
        we.see()
    we.tap("done", "back", "back")


def a_game_starts(we, _folder):
    we.tap("new-thieves")
    we.touch("play")
    we.machine.wait("a saved game", lambda: "\n" in log_of(we.machine))
    header = json.loads(log_of(we.machine).partition("\n")[0])
    app = we.twin.app
    app.context = app.context._replace(launch=app.context.launch._replace(seed=header["seed"]))
    we.twin.tap("play")
    we.tap("skip", "first-0")
    we.see()


def a_login_prompt_takes_the_keys_and_the_picture_comes_back(we, _folder):
    machine, log = we.machine, log_of(we.machine)
    machine.keys("ctrl-c", "ctrl-alt-f2")
    machine.wait("a login prompt", lambda: "login:" in machine.shell("cat /dev/vcs2"))
    machine.keys("r", "e")  # in the game, R rolls the die
    machine.wait("the typed name", lambda: "login: re" in machine.shell("cat /dev/vcs2"))
    machine.wait("a few letters on black", lambda: 0 < (we.seen() > 0).mean() < 0.05)
    we.keep_shot("login")
    machine.keys("ctrl-alt-f1")
    we.see()
    assert log_of(machine) == log


def the_power_is_cut_after_a_roll(we, _folder):
    we.tap("roll")
    we.see()
    we.machine.cut_power()
    we.restart_twin()


def the_app_comes_back_on_the_panel_beside_a_monitor(we, folder):
    we.machine = Machine(folder, {"HDMI-A-1": (1280, 720), "DSI-1": PANEL})
    we.see()
    assert we.machine.shell("cat /sys/class/drm/card0-*/status").split() == ["connected"] * 2


def the_game_goes_on(we, _folder):
    we.tap("continue", "resume")
    we.see()
    log, events = log_of(we.machine), len(we.twin.referee)
    for _touch in ("the corner", "a closer look", "the fork", "the route"):  # the roll decides how many
        if len(we.twin.referee) == events:
            board = we.twin.find("map")
            we.touch_at(*board.point_of(board.scene.marks[-1].cell))
            we.twin.tap_cell(board.scene.marks[-1].cell)
            we.see()
    assert log_of(we.machine).removeprefix(log).startswith("{")


def a_box_comes_from_a_stick_and_survives_its_pulling(we, folder):
    machine, stick, name = we.machine, folder / "stick", "Boîte de Zoé.zip"
    stick.unlink(missing_ok=True)
    run("mkfs.vfat", "-C", stick, "8192")
    run("env", "LC_ALL=C.UTF-8", "mcopy", "-i", stick, BOX, f"::{name}")
    machine.plug_in(stick)
    twins_stick = folder / "twin/sda"
    shutil.rmtree(twins_stick, ignore_errors=True)
    twins_stick.mkdir(parents=True)
    shutil.copy(BOX, twins_stick / name)
    places = [drives.Place(twins_stick, True), drives.Place(folder / "nowhere", False)]

    we.tap("pause", "home", "new-thieves", "box", "own-box")
    we.wait("the stick", lambda: "/media/sda" in machine.shell("cat /proc/mounts"))
    with mock.patch.object(drives, "places", lambda: places):
        we.tap("import")
        we.see()
        we.tap("zip-0", "ok", "box-0", "export", "place-0")
        we.see()
        machine.pull_stick()
        (exported,) = twins_stick.glob("thieves-*.zip")
        run("mcopy", "-o", "-i", stick, f"::{exported.name}", folder / "exported.zip")
        assert zipfile.ZipFile(folder / "exported.zip").namelist() == zipfile.ZipFile(exported).namelist()

        we.wait("the stick to be forgotten", lambda: "/media/sda" not in machine.shell("cat /proc/mounts"))
        del places[0]
        we.tap("ok", "export")
        we.see()


def a_stick_from_a_mac_shows_only_its_real_partition(we, folder):
    machine, stick = we.machine, folder / "mac-stick"
    with stick.open("wb") as file:
        file.truncate(20 << 20)
    partitions = "2048,16384,uefi\n18432,16384,EBD0A0A2-B9E5-4433-87C0-68B6B72699C7\n"
    run("sfdisk", "--quiet", "--label=gpt", stick, input=partitions)
    for sector, label in ((2048, "EFI"), (18432, "KEY")):
        run("mkfs.vfat", f"--offset={sector}", "-n", label, stick, "8192", stderr=subprocess.DEVNULL)
    machine.plug_in(stick)

    def mounted():
        return set(re.findall(r"/media/sd[a-z](\d)", machine.shell("udevadm settle; cat /proc/mounts")))

    we.wait("the stick", lambda: "2" in mounted())
    assert mounted() == {"2"}
    machine.pull_stick()


def a_new_sound_card_is_set_to_0_db(we, _folder):
    machine = we.machine
    machine.shell("modprobe snd_hda_intel")
    we.wait("ALSA", lambda: machine.shell("systemctl is-active alsa-restore").strip() == "active")
    we.wait("0 dB", lambda: "[0.00dB] [on]" in machine.shell("amixer sget Master"))


def unplug_me_shows_only_on_a_disk_that_is_closed(we, folder):
    machine, navigator = we.machine, we.twin.navigator
    while len(navigator.stack) > 1:
        we.tap("back")
    if "trixie" in machine.shell("cat /etc/os-release"):
        assert machine.shell("cat /sys/block/zram0/backing_dev").strip() == "/dev/loop0"
        assert "/dev/zram0" in machine.shell("cat /proc/swaps")
    machine.shell("systemctl start polkit")  # on demand, a loaded host may start it too slowly for D-Bus
    we.tap("switch-off")
    we.touch("yes", "press")
    navigator.home(unplug())
    we.see()
    machine.cut_power()
    assert "needs_recovery" not in run("dumpe2fs", "-h", folder / "disk", stderr=subprocess.DEVNULL)


STEPS = (
    the_flags_show_with_no_touch,
    the_family_is_welcomed,
    picture_and_touch_turn_together,
    a_game_starts,
    a_login_prompt_takes_the_keys_and_the_picture_comes_back,
    the_power_is_cut_after_a_roll,
    the_app_comes_back_on_the_panel_beside_a_monitor,
    the_game_goes_on,
    a_box_comes_from_a_stick_and_survives_its_pulling,
    a_stick_from_a_mac_shows_only_its_real_partition,
    a_new_sound_card_is_set_to_0_db,
    unplug_me_shows_only_on_a_disk_that_is_closed,
)
