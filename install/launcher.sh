#!/bin/sh
# Installed as /usr/local/bin/companion.
export PYTHONNOUSERSITE=1 # a NumPy in ~/.local would hide the one that the camera needs
root=${COMPANION_ROOT:-}
export COMPANION_VOICES="${COMPANION_VOICES:-$root/opt/board-game-companion/voices}"
exec "$root/opt/board-game-companion/current/bin/companion" "$@"
