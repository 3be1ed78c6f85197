#!/usr/bin/env bash
# Makes the virtual environment, and on Debian or Ubuntu installs the missing system packages.
# usage: tools/set_up.sh play|test      VENV names another folder than .venv
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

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

if command -v apt-get >/dev/null; then
    python3 -c "import ensurepip" 2>/dev/null || packages+=(python3-venv)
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

if ! python3 -c "import sys; sys.exit(sys.version_info < (3, 11))"; then
    echo "The companion needs Python 3.11 or later." >&2
    exit 2
fi

ready=$venv/ready-to-$1
if ! cmp -s pyproject.toml "$ready"; then
    echo "Installing the Python packages in $venv" >&2
    [ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check --editable "$project" >&2
    if [ "$1" = play ]; then
        install/voices.sh >&2
        echo "Preparing the cards and boards" >&2
        OPENBLAS_NUM_THREADS=1 "$venv/bin/python" -m companion.table.warm_up
    fi
    cp pyproject.toml "$ready"
fi
