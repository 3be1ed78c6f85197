#!/usr/bin/env bash
# Makes a Raspberry Pi into the companion. Run it again to upgrade.
set -euo pipefail
umask 022

usage="usage: sudo install/pi.sh [--dry-run] [--uninstall] [--user NAME] [--voices | --no-voices]"
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
project=$(dirname "$here")
root=${COMPANION_ROOT:-} # tests point this at a folder
app=$root/opt/board-game-companion
unit=$root/etc/systemd/system/companion.service
declare -A files=(
    [companion.service]=$unit
    [journald.conf]=$root/etc/systemd/journald@companion.conf
    [shut-down.rules]=$root/etc/polkit-1/rules.d/50-companion.rules
    [backlight.rules]=$root/etc/udev/rules.d/90-companion.rules
    [usb-sticks.rules]=$root/etc/udev/rules.d/91-companion-usb.rules
    [sound-level.rules]=$root/etc/udev/rules.d/92-companion-sound.rules
    [companion-sound.service]=$root/etc/systemd/system/companion-sound@.service
    [farewell.sh]=$root/usr/lib/systemd/system-shutdown/companion
    [launcher.sh]=$root/usr/local/bin/companion
)
dry_run=false uninstall=false voices=false user=

refuse() {
    echo "install: $*" >&2
    exit 2
}

run() {
    if $dry_run; then echo "would run: ${*@Q}"; else "$@"; fi
}

# Writes standard input to a file, whole or not at all.
put() {
    local path=$1 mode=$2 text
    text=$(cat)
    if $dry_run; then
        echo "would write: $path"
        return
    fi
    mkdir -p "$(dirname "$path")"
    printf '%s\n' "$text" >"$path.part"
    chmod "$mode" "$path.part"
    sync "$path.part"
    mv "$path.part" "$path"
}

check_system() {
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" 2>/dev/null | tr -d '"') || true
    [[ $release =~ ^(bookworm|trixie)$ ]] || refuse "this needs Raspberry Pi OS Bookworm or Trixie, not '$release'"
    local problem=
    # A 32-bit system may run a 64-bit kernel, so uname would not tell.
    [ "$(dpkg --print-architecture)" = arm64 ] || problem="this needs the 64-bit Raspberry Pi OS"
    grep -aqsE "Raspberry Pi (Compute Module )?[45]" "$root/proc/device-tree/model" ||
        problem="this needs a Raspberry Pi 4 or 5"
    if [ -n "$problem" ]; then
        $dry_run || refuse "$problem"
        echo "A real run would stop here: $problem."
    fi
}

choose_user() {
    # An upgrade keeps its user, since the family's data is in that user's home.
    [ -n "$user" ] || user=$(sed -n 's/^User=//p' "$unit" 2>/dev/null) || true
    user=${user:-${SUDO_USER:-$(id -un)}}
    [[ $user =~ ^[a-zA-Z_][a-zA-Z0-9_.-]*$ ]] || refuse "'$user' is not a user name"
    id -u "$user" >/dev/null 2>&1 || refuse "there is no user called $user"
    [ "$(id -u "$user")" != 0 ] || $dry_run || refuse "the app must not run as root: name a user with --user"
}

install_packages() {
    local packages
    mapfile -t packages < <(grep -E '^[a-z]' "$here/packages.txt")
    run apt-get -o DPkg::Lock::Timeout=300 update
    run env DEBIAN_FRONTEND=noninteractive \
        apt-get -o DPkg::Lock::Timeout=300 install --yes --no-install-recommends "${packages[@]}"
}

# The new environment is built beside the old, which stays in use unless the new one works.
install_app() {
    local python=$root/usr/bin/python3 fresh=a numpy=SYSTEM
    [ "$(readlink "$app/current")" != a ] || fresh=b
    $dry_run || numpy=$("$python" -I -c "import numpy; print(numpy.__version__)")
    run mkdir -p "$app"
    run "$python" -m venv --clear --system-site-packages "$app/$fresh"
    run "$app/$fresh/bin/python" -I -m pip install --only-binary :all: --no-cache-dir \
        --constraint "$project/constraints/$release.txt" "numpy==$numpy" "$project"
    run "$app/$fresh/bin/python" -I -c "import cv2, picamera2, gpiozero, companion.health.checks, companion.ui, kivy.graphics"
    run sync
    run ln -sfn "$fresh" "$app/next"
    run mv -T "$app/next" "$app/current"
}

# The app does this by itself if it must, but its camera is blind meanwhile.
warm_up() {
    $dry_run || echo "Preparing the cards and boards"
    run runuser -u "$user" -- env OPENBLAS_NUM_THREADS=1 "$app/current/bin/python" -I -m companion.play.warm_up ||
        echo "install: the first game will prepare them instead." >&2
}

add_voice_model() {
    run env COMPANION_VOICES="$app/voices" bash "$here/voices.sh" ||
        echo "install: the app works without the model, and calls a child whose name it lacks by their animal." >&2
}

# Earlier versions spoke through Piper, and had a service that fetched it.
remove_piper() {
    local fetcher=$root/etc/systemd/system/companion-voices.service
    [ -e "$fetcher" ] || return 0
    run systemctl disable --now companion-voices.service
    run rm -rf "$app/voices" "$app/voices.sh" "$fetcher"
}

install_service() {
    local group name mode target
    for group in video render input audio gpio; do
        if getent group "$group" >/dev/null; then run usermod --append --groups "$group" "$user"; fi
    done
    for name in "${!files[@]}"; do
        mode=644
        [[ $name != *.sh ]] || mode=755
        sed "s/@USER@/$user/" "$here/$name" | put "${files[$name]}" "$mode"
    done
    # A desktop would hold the display.
    target=$(systemctl get-default 2>/dev/null) || true
    if [ "$target" = graphical.target ]; then
        echo "$target" | put "$app/previous-target" 644
        run systemctl set-default multi-user.target
        echo "The Pi will start into the app, with no desktop. --uninstall undoes this."
    fi
    run systemctl daemon-reload
    run systemctl enable companion.service
    run systemctl try-restart companion.service
}

remove() {
    if [ -e "$unit" ]; then
        run systemctl stop companion.service
        run systemctl disable companion.service
    fi
    remove_piper
    if [ -e "$app/previous-target" ]; then run systemctl set-default "$(cat "$app/previous-target")"; fi
    run rm -f "${files[@]}"
    run rm -rf "$app"
    run systemctl daemon-reload
    $dry_run || echo "Removed. The family's data is still in ~/.local/share/board-game-companion."
}

while [ $# -gt 0 ]; do
    case $1 in
    --dry-run) dry_run=true ;;
    --uninstall) uninstall=true ;;
    --voices) voices=true ;;
    --no-voices) voices=false ;;
    --user)
        [ $# -gt 1 ] || refuse "--user needs a name"
        user=$2
        shift
        ;;
    -h | --help) echo "$usage" && exit ;;
    *) refuse "unknown option $1"$'\n'"$usage" ;;
    esac
    shift
done

$dry_run || [ "$(id -u)" = 0 ] || refuse "run this with sudo"
if $uninstall; then
    remove
    exit
fi
check_system
choose_user
trap '[ $? = 0 ] || echo "install: stopped by the error above. Mend it and run this again; no game was touched." >&2' EXIT
install_packages
install_app
remove_piper
install_service
run sync
warm_up
if $voices; then add_voice_model; fi
run sync
$dry_run || echo "Installed for $user. Restart the Pi to open the app: sudo reboot"
