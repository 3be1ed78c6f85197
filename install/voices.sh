#!/usr/bin/env bash
# Fetches Piper and a voice for each language. Always succeeds: without them the app speaks in a plain voice.
# usage: install/voices.sh [VOICE... | --again]      --again acts only if an earlier run fell short
set -u
export ORT_DISABLE_TELEMETRY=1 # Piper runs on onnxruntime, which reports to its maker unless it is told not to

folder=${COMPANION_VOICES:-${XDG_DATA_HOME:-$HOME/.local/share}/board-game-companion-voices}
python=$folder/piper/bin/python
draft=$folder/draft
if [ "${1:-}" = --again ]; then
    [ -e "$folder/unfinished" ] || exit 0
    shift
fi
voices=("$@")
# Medium voices: a high one takes five times as long over each line.
[ $# -gt 0 ] || voices=(en_US-ljspeech-medium fr_FR-siwis-medium)

install_piper() {
    [ -e "$folder/piper/ready" ] && "$python" -c "import piper" && return
    echo "Installing Piper in $folder"
    # An environment of its own: Piper is GPL-3.0, and its NumPy must not meet picamera2's.
    "${PYTHON:-python3}" -m venv --clear "$folder/piper" &&
        "$python" -m pip install --quiet --disable-pip-version-check --only-binary :all: "piper-tts>=1.3,<2" &&
        touch "$folder/piper/ready"
}

fetch() {
    local voice=$1
    [ -s "$folder/$voice.onnx" ] && [ -s "$folder/$voice.onnx.json" ] && return
    echo "Fetching the voice $voice"
    rm -rf "$draft"
    # A voice takes its place only once it has spoken, so half a download is never used.
    "$python" -c "import socket; socket.setdefaulttimeout(30); from piper.download_voices import main; main()" \
        --download-dir "$draft" -- "$voice" 2>>"$folder/log" &&
        echo "1 2 3" | "$python" -m piper --model "$draft/$voice.onnx" --output-dir "$draft" 2>>"$folder/log" &&
        sync "$draft/$voice".onnx* &&
        mv "$draft/$voice.onnx" "$draft/$voice.onnx.json" "$folder/"
}

if mkdir -p "$folder" && : >"$folder/log" && : >"$folder/unfinished" && install_piper 2>>"$folder/log"; then
    missing=0
    for voice in "${voices[@]}"; do
        fetch "$voice" && continue
        missing=1
        echo "$voice could not be fetched (see $folder/log). The plain voice will stand in." >&2
    done
    rm -rf "$draft"
    [ "$missing" = 1 ] || rm -f "$folder/unfinished"
else
    echo "Piper could not be installed in $folder. The plain voice will stand in." >&2
fi
exit 0
