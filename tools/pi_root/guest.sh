#!/usr/bin/env bash
# Runs inside the emulated Pi: does what a parent does, and stops at the first thing that is wrong.
set -euo pipefail
trap 'echo "FAILED at line $LINENO of guest.sh: $BASH_COMMAND" >&2' ERR
app=/opt/board-game-companion
project=/home/pi/project

step() {
    echo "== $* (after $SECONDS s)"
}

as_pi() {
    runuser -u pi -- "$@"
}

# All that a second run must leave as it is.
lasting_state() {
    find /home/pi/.local/share/board-game-companion /usr/local/bin /etc/systemd /etc/udev \
        /etc/polkit-1 /etc/group -type f ! -name '*.pyc' ! -name log -print0 | sort -z | xargs -0 sha256sum
    dpkg-query -W
    systemctl is-enabled companion.service
    systemctl get-default
    "$app/current/bin/python" -I -m pip list --format=freeze --disable-pip-version-check
}

useradd --create-home pi
mv /srv/project "$project"
chown -R pi: "$project"
cd "$project"

step "The first install"
SUDO_USER=pi install/pi.sh
[ "$(systemctl is-enabled companion.service)" = enabled ]
[ "$(systemctl get-default)" = multi-user.target ]
[ -n "$(ls /home/pi/.cache/board-game-companion)" ]
systemd-analyze verify --man=no companion.service
as_pi companion simulate thieves --players 2 --games 1 --seed 1 --save /home/pi/.local/share/board-game-companion/kept
lasting_state >/tmp/before
first=$(readlink "$app/current")

step "The second install"
SUDO_USER=pi install/pi.sh
lasting_state | diff /tmp/before -
[ "$(readlink "$app/current")" != "$first" ]

step "The installed commands"
cd /home/pi
# As `pip install --user` may leave one.
stray=$(as_pi python3 -c "import site; print(site.getusersitepackages())")
as_pi mkdir -p "$stray"
echo 'raise SystemExit("the NumPy in ~/.local was loaded")' >"$stray/numpy.py"
as_pi "$app/current/bin/python" -I "$project/tools/pi_root/commands.py"

step "play.sh, over an environment that cannot see the camera"
as_pi python3 -m venv --without-pip "$project/.venv"
as_pi cp "$project/pyproject.toml" "$project/.venv/ready-to-play"
as_pi "$project/play.sh" simulate police --players 2 --games 1 --seed 1
as_pi "$project/.venv/bin/python" -s -c "import cv2, lgpio, picamera2"

step "Uninstalling"
"$project/install/pi.sh" --uninstall
[ -z "$(find /etc /opt /usr -name '*companion*')" ]
[ "$(systemctl get-default)" = graphical.target ]
grep board-game-companion/kept /tmp/before | sha256sum --check --quiet
step Done
