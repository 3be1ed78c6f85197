"""The installer runs against a folder, with stand-ins for every program that would change this machine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

INSTALL = Path(__file__).parents[2] / "install"
APP = "opt/board-game-companion"
UNIT = "etc/systemd/system/companion.service"
MODEL_READY = f"{APP}/voices/kokoro/ready"
HARMLESS = "bash sh cat chmod cp dirname env grep ln mkdir mv readlink rm sed touch tr"
STAND_INS = {
    "apt-get": "",
    "usermod": "",
    "runuser": 'shift 3; exec "$@"',
    "getent": "",
    "sync": "",
    "dpkg": 'echo "${ARCH:-arm64}"',
    "id": 'case $2 in "") echo "${UID_NOW:-0}";; root) echo 0;; nobody-here) exit 1;; *) echo 1000;; esac',
    "systemctl": """case $1 in get-default) cat "$COMPANION_ROOT/target";;
        set-default) echo "$2" > "$COMPANION_ROOT/target";; esac""",
    "python3": """for last; do :; done
        case "$*" in *onnxruntime*|*hub*)
            echo "$ORT_DISABLE_TELEMETRY$HF_HUB_DISABLE_TELEMETRY" >> "$COMPANION_ROOT/../telemetry-off";;
        esac
        case "$*" in
        *"$BREAK"*) exit 1;;
        *numpy.__version__*) echo 1.24.2;;
        *"-m venv"*) mkdir -p "$last/bin"; cp "$0" "$last/bin/python";;
        *snapshot_download*) mkdir -p "$last/onnx"; echo x > "$last/onnx/model.onnx";;
        esac""",
}


class FakePi:
    def __init__(self, folder):
        self.root, self.tools, self.log = folder / "the root", folder / "tools", folder / "log"
        self.tools.mkdir()
        for name in HARMLESS.split():
            (self.tools / name).symlink_to(shutil.which(name))
        for name, body in STAND_INS.items():
            (self.tools / name).write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.log}"\n{body}\n')
            (self.tools / name).chmod(0o755)
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("proc/device-tree/model", "Raspberry Pi 5 Model B Rev 1.0\0")
        self.write("target", "graphical.target\n")
        self.write("home/pi/.local/share/board-game-companion/game.jsonl", "a game")
        self.write("usr/bin/python3", (self.tools / "python3").read_text()).chmod(0o755)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)
        return self.root / name

    def run(self, *arguments, script=INSTALL / "pi.sh", **variables):
        self.log.write_text("")
        env = {"PATH": self.tools, "COMPANION_ROOT": self.root, "SUDO_USER": "pi", "BREAK": "nothing at all"}
        env["HOME"] = self.root / "home/pi"
        return subprocess.run([script, *arguments], env=env | variables, capture_output=True, text=True)

    def files(self):
        found = (Path(folder, name) for folder, _, names in os.walk(self.root) for name in names)
        return {str(file.relative_to(self.root)): file.read_text() for file in found}


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path)


@pytest.mark.parametrize(("release", "model"), [("bookworm", "4 Model B"), ("trixie", "5 Model B")])
def test_it_installs(pi, release, model):
    pi.write("etc/os-release", f"VERSION_CODENAME={release}\n")
    pi.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
    done = pi.run()
    assert (done.returncode, done.stderr) == (0, "")
    log, files = pi.log.read_text(), pi.files()
    for step in ("python3-picamera2", "--system-site-packages", f"constraints/{release}.txt numpy==1.24.2"):
        assert step in log
    assert "--groups gpio pi" in log
    assert "runuser -u pi -- " in log
    assert "systemctl enable companion.service" in log
    assert log.index("systemctl enable companion.service") < log.index("warm_up")
    assert "voices" not in log
    assert {"User=pi", "Restart=always", "Environment=LG_WD=/run/companion"} <= set(files[UNIT].split("\n"))
    assert 'subject.user === "pi"' in files["etc/polkit-1/rules.d/50-companion.rules"]
    assert "--owner=pi " in files["etc/udev/rules.d/91-companion-usb.rules"]
    assert "SystemMaxUse" in files["etc/systemd/journald@companion.conf"]
    assert files["target"] == "multi-user.target\n"


def test_an_upgrade_keeps_the_user_the_data_and_the_voices(pi):
    assert pi.run("--voices").returncode == 0
    before = pi.files()
    assert pi.run("--voices", SUDO_USER="guest").returncode == 0
    assert before.items() <= pi.files().items()
    assert (pi.root / APP / "current").readlink().name == "b"
    assert "snapshot_download" not in pi.log.read_text()
    second = pi.files()
    assert pi.run().returncode == 0
    assert pi.files() == second


@pytest.mark.parametrize("step", ["pip install", "import cv2"])
def test_a_failed_upgrade_leaves_the_working_app(pi, step):
    assert pi.run().returncode == 0
    done = pi.run(BREAK=step)
    assert done.returncode == 1
    assert "run this again" in done.stderr
    assert (pi.root / APP / "current").readlink().name == "a"
    assert "restart" not in pi.log.read_text()


def test_a_failed_warm_up_does_not_stop_the_install(pi):
    done = pi.run(BREAK="companion.play.warm_up")
    assert (done.returncode, "the first game will prepare them" in done.stderr) == (0, True)
    assert UNIT in pi.files()


def test_uninstalling_leaves_what_was_there_before(pi):
    before = pi.files()
    for arguments in ([], [], ["--uninstall"], ["--uninstall"]):
        assert pi.run(*arguments).returncode == 0
    assert pi.files() == before


@pytest.mark.parametrize("arguments", [[], ["--uninstall"]])
def test_a_dry_run_needs_no_root_and_changes_nothing(pi, arguments):
    if arguments:
        assert pi.run().returncode == 0
    before = pi.files()
    done = pi.run("--dry-run", *arguments, UID_NOW="1000")
    assert done.returncode == 0
    assert "companion.service" in done.stdout
    assert pi.files() == before
    for line in pi.log.read_text().splitlines():
        assert line.startswith(("id ", "getent ", "dpkg --print", "systemctl get-default"))


@pytest.mark.parametrize(
    ("arguments", "variables", "files", "cause"),
    [
        ([], {"UID_NOW": "1000"}, {}, "with sudo"),
        ([], {"ARCH": "armhf"}, {}, "64-bit"),
        ([], {}, {"etc/os-release": "VERSION_CODENAME=bullseye"}, "Bookworm or Trixie"),
        ([], {}, {"proc/device-tree/model": "Raspberry Pi 3 Model B"}, "Pi 4 or 5"),
        (["--user", "root"], {}, {}, "not run as root"),
        (["--user", "nobody-here"], {}, {}, "no user"),
        (["--user", "a/b"], {}, {}, "not a user name"),
        (["--user"], {}, {}, "needs a name"),
        (["--dryrun"], {}, {}, "unknown option"),
    ],
)
def test_it_refuses_before_changing_anything(pi, arguments, variables, files, cause):
    for name, text in files.items():
        pi.write(name, text)
    done = pi.run(*arguments, **variables)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "apt-get" not in pi.log.read_text()


@pytest.mark.parametrize("step", ["onnxruntime huggingface_hub", "snapshot_download", "InferenceSession"])
def test_a_model_that_cannot_be_added_is_not_used_and_stops_nothing(pi, step):
    done = pi.run("--voices", BREAK=step)
    assert (done.returncode, "could not be added" in done.stderr) == (0, True)
    assert UNIT in pi.files() and MODEL_READY not in pi.files()
    assert pi.run("--voices").returncode == 0
    assert MODEL_READY in pi.files()


def test_the_model_comes_last_and_is_tried_with_telemetry_off(pi):
    assert pi.run("--voices", ORT_DISABLE_TELEMETRY="0").returncode == 0
    log = pi.log.read_text()
    assert log.index("systemctl enable companion.service") < log.index("onnxruntime")
    assert (pi.root.parent / "telemetry-off").read_text().split() == ["11"] * 3


def test_an_upgrade_removes_piper_and_its_service(pi):
    old = ["etc/systemd/system/companion-voices.service", f"{APP}/voices.sh", f"{APP}/voices/piper/ready"]
    for name in old:
        pi.write(name, "")
    assert pi.run("--no-voices").returncode == 0
    assert "disable --now companion-voices.service" in pi.log.read_text()
    assert not pi.files().keys() & old


def test_the_launcher_runs_the_installed_app_with_its_voices(pi):
    assert pi.run().returncode == 0
    pi.write(f"{APP}/current/bin/companion", '#!/bin/sh\necho "$COMPANION_VOICES $1"').chmod(0o755)
    said = pi.run("doctor", script=pi.root / "usr/local/bin/companion").stdout
    assert said == f"{pi.root / APP}/voices doctor\n"


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="needs shellcheck")
def test_shellcheck_finds_nothing():
    assert subprocess.run(["shellcheck", *INSTALL.glob("*.sh")], capture_output=True, text=True).stdout == ""


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_understands_the_service(tmp_path):
    text = (INSTALL / "companion.service").read_text().replace("@USER@", "pi")
    (tmp_path / "companion.service").write_text(text.replace("/usr/local/bin/companion", "/bin/true"))
    done = subprocess.run(["systemd-analyze", "verify", tmp_path / "companion.service"], capture_output=True)
    assert b"companion.service" not in done.stderr
