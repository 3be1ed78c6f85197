#!/usr/bin/env bash
# Adds the model that says the names and the cards that a family types. All other lines are recorded already.
set -euo pipefail

folder=${COMPANION_VOICES:-${XDG_DATA_HOME:-$HOME/.local/share}/board-game-companion-voices}/kokoro
python=$folder/python/bin/python
export ORT_DISABLE_TELEMETRY=1 HF_HUB_DISABLE_TELEMETRY=1 # or each reports to its maker

if [ $# -gt 0 ]; then
    echo "usage: install/voices.sh" >&2
    exit 2
fi

loads() {
    "$python" -I -c "import sys, onnxruntime; onnxruntime.InferenceSession(sys.argv[1])" "$folder/onnx/model.onnx"
}

if [ -e "$folder/ready" ] && loads; then
    echo "The voice's model is already in $folder"
    exit
fi

trap '[ $? = 0 ] || echo "The model could not be added. Check the network, and run this again." >&2' EXIT
echo "Adding the voice's model (about 450 MB) to $folder"
mkdir -p "$folder"
rm -f "$folder/ready"
# An environment of its own, because its NumPy must not meet picamera2's.
"${PYTHON:-python3}" -m venv --clear "$folder/python"
"$python" -I -m pip install --quiet --disable-pip-version-check --no-cache-dir --only-binary :all: \
    onnxruntime huggingface_hub
"$python" -I -c "import sys; from huggingface_hub import snapshot_download
snapshot_download('onnx-community/Kokoro-82M-v1.0-ONNX', allow_patterns=['onnx/model.onnx', 'tokenizer.json'],
                  local_dir=sys.argv[1])" "$folder"
# The app uses the model only once it has loaded, so half a download does no harm.
loads
chmod -R a+rX "$folder"
sync
touch "$folder/ready"
