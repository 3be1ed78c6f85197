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
_WITH_DURATIONS = b"\x3a\x1a\x62\x18\x0a\x16/encoder/Clip_output_0"
"""An ONNX model whose graph has just this output. Protobuf merges it into the model that it follows."""
_FRAME = 600
"""The samples in one unit of a phoneme's duration."""
_BEFORE_THE_WORDS = 5
"""The frames in which to look for the pause after a lead-in."""
_VOWELS = "aɑeɛəioɔøœuy"


class Kokoro:
    def __init__(self, folder: Path, model: Path | None = None) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or onnxruntime reports to its maker
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        graph = (model or folder / MODEL).read_bytes() + _WITH_DURATIONS
        self._session = onnxruntime.InferenceSession(graph, options)
        self._tokens: dict[str, int] = json.loads((folder / TOKENS).read_bytes())["model"]["vocab"]

    def speak(self, phonemes: str, style: NDArray[np.floating], pace: float) -> NDArray[np.float32]:
        """`style` has a row for each length of text, and the text is cut to the longest.

        What stands before a `|` is a lead-in: it is said too, and then cut off.
        """
        tokens = self._tokens_of(phonemes)[: len(style)]
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]], np.int64),
            "style": style[None, len(tokens) - 1].astype(np.float32),
            "speed": np.array([pace], np.float32),
        }
        sound, durations = self._session.run(None, inputs)
        samples = np.asarray(sound, np.float32).ravel()
        lead_in, _bar, words = phonemes.rpartition("|")
        if not lead_in:
            return samples
        start = int(durations.ravel()[: 1 + len(self._tokens_of(lead_in))].sum()) * _FRAME
        return samples[_cut(samples, start, words) :]

    def _tokens_of(self, phonemes: str) -> list[int]:
        return [self._tokens[sign] for sign in phonemes if sign in self._tokens]


def _cut(samples: NDArray[np.float32], start: int, words: str) -> int:
    """The quietest moment just before `start`, since the sound runs a little ahead of the durations."""
    if words.lstrip("ˈˌ")[:1] in _VOWELS:
        return start - _FRAME  # Kokoro makes a liaison across the pause
    first, step = start - _BEFORE_THE_WORDS * _FRAME, _FRAME // 3
    return first + step * int(samples[first : start - _FRAME].reshape(-1, step).std(axis=1).argmin())


if __name__ == "__main__":
    os.nice(19)
    kokoro = Kokoro(Path(sys.argv[1]))
    for job in map(json.loads, sys.stdin):
        samples = kokoro.speak(
            job["phonemes"], np.load(io.BytesIO(base64.b64decode(job["style"]))), job["pace"]
        )
        print(base64.b64encode(samples.tobytes()).decode(), flush=True)
