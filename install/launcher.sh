#!/bin/sh
# Installed as /usr/local/bin/companion.
export PYTHONNOUSERSITE=1 # a NumPy in ~/.local would hide the one that the camera needs
root=${COMPANION_ROOT:-}
export COMPANION_VOICES="${COMPANION_VOICES:-$root/opt/board-game-companion/voices}"

# A Pi 5 has several graphics devices, numbered anew at each boot, and SDL may miss the one with the display.
if [ -z "${SDL_KMSDRM_DEVICE_INDEX:-}" ]; then
    for status in "$root"/sys/class/drm/card*-DSI-*/status "$root"/sys/class/drm/card*-*/status; do
        if grep -qsx connected "$status"; then
            card=${status##*/card}
            export SDL_KMSDRM_DEVICE_INDEX="${card%%-*}"
            break
        fi
    done
fi
exec "$root/opt/board-game-companion/current/bin/companion" "$@"
