"""The last picture, which install/farewell.sh shows once the system has stopped writing.

The app is gone by then, so it leaves the picture ready, as the raw pixels of the panel's frame buffer.
"""

import contextlib
import os
from pathlib import Path

import numpy as np

from hardware.display import find_output


def leave(pixels: bytes, size: tuple[int, int], root: Path = Path("/")) -> bool:
    """Save the last picture, given as rows of R, G, B, A from the bottom up.

    False if nothing would show it.
    """
    folder, output = _folder(), find_output(root)
    if folder is None or output is None:
        return False
    picture = np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 4)[::-1]
    red, green, blue = (picture[..., channel].astype(np.uint32) for channel in range(3))
    packings = {
        16: (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).astype("<u2"),
        32: (red << 16 | green << 8 | blue).astype("<u4"),
    }
    try:
        (buffer,) = root.glob(f"sys/class/drm/card{output.card}/device/graphics/fb*")
        rows = packings[int((buffer / "bits_per_pixel").read_text())].view(np.uint8)
        spare = int((buffer / "stride").read_text()) - rows.shape[1]
        folder.mkdir(exist_ok=True)
        (folder / buffer.name).write_bytes(np.pad(rows, ((0, 0), (0, spare))).tobytes())
    except (OSError, ValueError, KeyError):
        return False
    return True


def withdraw() -> None:
    if folder := _folder():
        with contextlib.suppress(OSError):
            for picture in folder.iterdir():
                picture.unlink()


def _folder() -> Path | None:
    named = os.environ.get("COMPANION_FAREWELL")
    return Path(named) if named else None
