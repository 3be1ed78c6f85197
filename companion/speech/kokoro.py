"""Runs the Kokoro model. Never imported by the app: it runs in the model's own environment.

As a program it takes the model's folder, and answers each line of JSON with a line of samples in Base64.
"""

import base64
import io
import json
import os
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MODEL, TOKENS = "onnx/model.onnx", "tokenizer.json"


class Kokoro:
    def __init__(self, folder: Path, model: Path | None = None) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or onnxruntime reports to its maker
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._session = onnxruntime.InferenceSession(model or folder / MODEL, options)
        self._tokens: dict[str, int] = json.loads((folder / TOKENS).read_bytes())["model"]["vocab"]

    def speak(self, phonemes: str, style: NDArray[np.floating], pace: float) -> NDArray[np.float32]:
        """`style` has a row for each length of text, and the text is cut to the longest."""
        tokens = [self._tokens[sign] for sign in phonemes if sign in self._tokens][: len(style)]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]], np.int64),
            "style": style[None, len(tokens) - 1].astype(np.float32),
            "speed": np.array([pace], np.float32),
        }
        return np.asarray(self._session.run(None, inputs)[0], np.float32).ravel()


if __name__ == "__main__":
    os.nice(19)
    kokoro = Kokoro(Path(sys.argv[1]))
    for job in map(json.loads, sys.stdin):
        samples = kokoro.speak(
            job["phonemes"], np.load(io.BytesIO(base64.b64decode(job["style"]))), job["pace"]
        )
        print(base64.b64encode(samples.tobytes()).decode(), flush=True)
