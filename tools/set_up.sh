#!/usr/bin/env bash
# Makes the virtual environment, and on Debian or Ubuntu installs the missing system packages.
# usage: tools/set_up.sh play|test      VENV names another folder than .venv
# This, play.sh, test.sh and install/voices.sh also run on macOS: bash 3.2, and BSD's tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PYTHONNOUSERSITE=1

refuse() {
    echo "$*" >&2
    exit 2
}

case $OSTYPE in
msys* | cygwin*) refuse "The app does not run on Windows. It needs a Raspberry Pi, Linux or macOS." ;;
esac

root=${COMPANION_ROOT:-} # tests point this at a folder
venv=${VENV:-.venv}
packages=(libgl1 libgl1-mesa-dri libegl1 libglib2.0-0 libmtdev1 espeak-ng)
if [ "$1" = test ]; then
    packages+=(xvfb xauth shellcheck)
    project=".[dev]"
else
    packages+=(alsa-utils)
    project=.
fi

is_installed() {
    # Newer releases add t64 to some names.
    grep -qx installed <(dpkg-query -W -f '${db:Status-Status}\n' "$1" "$1t64" 2>/dev/null)
}

# Kivy and pi-heif have no wheel for 3.15.
is_supported() {
    "$1" -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))" 2>/dev/null
}

numpy_file() {
    "$1" -c "import importlib.util as u; print(u.find_spec('numpy').origin)" 2>/dev/null
}

# picamera2 and lgpio come only from apt, for the system's Python, and picamera2 loads only with the system's NumPy.
on_pi=false
if grep -aqs "Raspberry Pi" "$root/proc/device-tree/model" && command -v apt-get >/dev/null; then
    on_pi=true python=$root/usr/bin/python3
    packages+=(libgles2 python3-numpy)
    for package in python3-picamera2 python3-lgpio; do
        # Another system than Pi OS may lack them.
        if [ -e "$root/etc/rpi-issue" ] || apt-cache show "$package" >/dev/null 2>&1; then packages+=("$package"); fi
    done
else
    # The python3 of macOS is 3.9, and Homebrew's can be too new, also where a good one is installed.
    for python in python3 python3.13 python3.14 python3.12 python3.11; do
        if is_supported "$python"; then break; fi
    done
fi
is_supported "$python" || refuse "The companion needs Python 3.11, 3.12, 3.13 or 3.14: Kivy is not ready for 3.15.
Install Python 3.13 beside the one that you have (on a Mac: brew install python@3.13), and run this again."

if command -v apt-get >/dev/null; then
    "$python" -c "import ensurepip" 2>/dev/null || packages+=(python3-venv)
    missing=()
    for package in "${packages[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    if [ ${#missing[@]} -gt 0 ]; then
        echo "Installing ${missing[*]}" >&2
        as_root=(env DEBIAN_FRONTEND=noninteractive)
        [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
        "${as_root[@]}" apt-get update -qq >&2
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
    fi
fi

make_venv=("$python" -m venv)
install=("$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$project")
if $on_pi; then
    make_venv+=(--system-site-packages)
    if [ -e "$venv/pyvenv.cfg" ] && [ "$(numpy_file "$venv/bin/python")" != "$(numpy_file "$python")" ]; then
        echo "Making $venv anew: it could not use the Pi's camera." >&2
        "${make_venv[@]}" --clear "$venv"
    fi
fi

if [ -x "$venv/bin/python" ] && [ ! -e "$venv/ready-to-$1" ] && ! is_supported "$venv/bin/python"; then
    echo "Making $venv anew: its Python cannot run the app." >&2
    "${make_venv[@]}" --clear "$venv"
fi

# What the environment was made from. On a Pi, an upgrade of the system's Python empties it.
recipe() {
    cat pyproject.toml
    if $on_pi; then "$python" -c "import sys; print(sys.version_info[:2])"; fi
}

ready=$venv/ready-to-$1
if [ "$(recipe)" != "$(cat "$ready" 2>/dev/null)" ]; then
    echo "Installing the Python packages in $venv" >&2
    [ -x "$venv/bin/pip" ] || "${make_venv[@]}" "$venv"
    if $on_pi; then
        install+=("numpy==$("$python" -c "import numpy; print(numpy.__version__)")")
        limits=constraints/$(sed -n 's/^VERSION_CODENAME=//p' "$root/etc/os-release" | tr -d '"').txt
        if [ -e "$limits" ]; then install+=(--constraint "$limits"); fi
    fi
    "${install[@]}" >&2
    if [ "$1" = play ]; then
        echo "Preparing the cards and boards" >&2
        OPENBLAS_NUM_THREADS=1 "$venv/bin/python" -m companion.play.warm_up
    fi
    recipe >"$ready"
fi

# The camera's tests run the real picamera2. Its folder is on no path, so the app never sees it and a Pi keeps
# its own. The dependencies that are left out need a compiler, and the tests do without them.
picamera2=$venv/picamera2-for-tests
if [ "$1" = test ] && [ "$(uname -s)" = Linux ] && [ ! -d "$picamera2/picamera2" ]; then
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --upgrade \
        --target "$picamera2" picamera2 videodev2 >&2
fi
