"""The saved set-up: one small JSON file for each board."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from calibration.geometry import Array, Calibration
from companion.storage.files import read_bytes, write_atomically

FORMAT = 1
MAX_BYTES = 64 * 1024


def save(path: Path, calibration: Calibration) -> None:
    write_atomically(path, json.dumps(to_data(calibration), indent=1).encode() + b"\n")


def to_data(calibration: Calibration) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "size": calibration.size,
        "board_mm": calibration.board_mm,
        "homography": calibration.homography.tolist(),
        "lens": calibration.lens.tolist(),
        "sheets": calibration.sheets.tolist(),
        "by_hand": calibration.by_hand,
    }


def load(path: Path) -> Calibration | None:
    """None for a file that is missing, damaged or of another format: the board is then looked for anew."""
    try:
        return from_data(json.loads(read_bytes(path, MAX_BYTES)))
    except (ValueError, RecursionError):
        return None


def from_data(data: Any) -> Calibration | None:
    try:
        return _parse(data) if data["format"] == FORMAT else None
    except (ValueError, KeyError, TypeError, OverflowError):
        return None


def _parse(data: Any) -> Calibration:
    size, board = _numbers(data["size"], (2,)), _numbers(data["board_mm"], (2,))
    rows, columns, _ = np.shape(data["sheets"])
    if min(*size, *board, rows, columns) < 1:
        raise ValueError("empty")
    return Calibration(
        (int(size[0]), int(size[1])),
        (float(board[0]), float(board[1])),
        _numbers(data["homography"], (3, 3)),
        _numbers(data["lens"], (2,)),
        _numbers(data["sheets"], (rows, columns, 3)),
        data["by_hand"] is True,
    )


def _numbers(value: Any, shape: tuple[int, ...]) -> Array:
    numbers = np.array(value, float)
    if numbers.shape != shape or not (np.abs(numbers) < 1e5).all():
        raise ValueError("out of range")
    return numbers
