#!/usr/bin/env bash
# Sets everything up and opens the app. Arguments go to `companion`.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
VENV=.venv "$here/tools/set_up.sh" play
export PYTHONNOUSERSITE=1 # on a Pi, a NumPy in ~/.local would hide the one that the camera needs
exec "$here/.venv/bin/companion" "$@"
