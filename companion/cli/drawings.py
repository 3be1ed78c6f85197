"""`--explain DIR`: the folder that the explained pictures go to."""

import argparse
from pathlib import Path

from companion.engine.errors import BadInput
from companion.storage.files import numbered
from hardware.frames import Image

_LONGEST_STEM = 200
"""In bytes, which leaves room for a number and a suffix in a file's name."""


def add_explain(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--explain",
        type=Path,
        metavar="DIR",
        help="write each picture there, with what was found drawn on it and the reason for each doubt",
    )


class Drawings:
    """No file is ever replaced: a name that is taken gets a number."""

    def __init__(self, folder: Path) -> None:
        if folder.exists() and not folder.is_dir():
            raise BadInput("--explain needs a folder, and this is a file", folder)
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder

    def add(self, stem: str, drawing: Image) -> str:
        """Gives the path that it chose."""
        import cv2

        stem = stem.encode(errors="replace")[:_LONGEST_STEM].decode(errors="ignore")
        jpeg = cv2.imencode(".jpg", drawing, (cv2.IMWRITE_JPEG_QUALITY, 90))[1]
        for path in numbered(self._folder / f"{stem}.jpg"):
            try:
                with path.open("xb") as file:
                    file.write(jpeg.tobytes())
                break
            except FileExistsError:
                continue
            except OSError as error:
                raise BadInput(f"cannot be written: {error.strerror}", path) from error
        return str(path)
