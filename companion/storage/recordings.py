"""A video or a folder of pictures in place of a camera. Each plays once, and keeps its place when closed."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from companion.engine.errors import BadInput
from companion.storage.photos import is_photo, photos_in, read_photo
from hardware.frames import Camera, CameraError, Image

READS_PER_PICTURE = 12
"""A sighting counts once it is stable, so each picture stays in view for a while."""
_MAX_SIDE = 2304
_MAX_CATCH_UP = 0.5
_COUNTED = (".avi", ".mp4", ".m4v", ".mov")
"""These say how many frames they hold. For the others it is a guess."""
_CUT_SHORT = 0.8
"""A film that was trimmed on a phone still counts some frames that it does not show."""
_log = logging.getLogger(__name__)


def recording_at(path: Path) -> Camera:
    """Raises `ValueError` if there is nothing to play."""
    files = pictures_at(path)
    camera = Pictures(files) if files else Video(path)
    if path.is_dir():
        return camera
    try:
        camera.open()
    except CameraError as error:
        raise ValueError(str(error)) from error
    finally:
        camera.close()
    return camera


def pictures_at(path: Path) -> list[Path]:
    """A folder's pictures in counting order, or a lone picture. Empty for what could be a video."""
    if not path.is_dir():
        return [path] if is_photo(path) and path.suffix.lower() != ".gif" else []
    if not (pictures := photos_in(path)):
        raise BadInput("this folder holds no pictures", path)
    return sorted(pictures, key=_counting_order)


def every_frame(path: Path) -> Iterator[Image]:
    """A video's frames, with none skipped. Raises `BadInput`, also at the end of one that is cut short."""
    capture, count = _open_video(path), 0
    try:
        promised = round(capture.get(cv2.CAP_PROP_FRAME_COUNT))
        while (frame := capture.read()[1]) is not None:
            count += 1
            factor = max(frame.shape) // _MAX_SIDE
            if factor > 1:
                frame = cv2.resize(frame, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
            yield frame
    finally:
        capture.release()
    if not count:
        raise BadInput("this video holds no frame that can be read", path)
    if path.suffix.lower() in _COUNTED and count < _CUT_SHORT * promised:
        raise BadInput(f"is damaged or cut short after {count} of {promised} frames", path)


def _open_video(path: Path) -> cv2.VideoCapture:
    if path.is_file():
        # An absolute path cannot be taken for a URL or a pipeline.
        name = str(path.absolute())
        if name != name.encode(errors="replace").decode():  # OpenCV would crash
            raise BadInput("a video's name must be UTF-8: rename it", path)
        capture = cv2.VideoCapture(name)
        # FFmpeg would play a text file, as a film of its letters.
        if capture.isOpened() and capture.get(cv2.CAP_PROP_FOURCC) != cv2.VideoWriter.fourcc(*"ansi"):
            return capture
    raise BadInput("cannot be read as a video", path)


def _counting_order(path: Path) -> str:
    """2.jpg comes before 10.jpg."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower())


class Pictures:
    def __init__(self, files: list[Path]) -> None:
        self.held = False
        """While True, the same picture stays in view."""
        self._waiting = files[::-1]
        self._picture: Image | None = None
        self._reads_left = 0
        self._problem = ""

    def open(self) -> None:
        if self._picture is None and not self._turn_page():
            raise CameraError("missing", self._problem)

    def read(self) -> Image | None:
        if self.held:
            return self._picture
        if not self._reads_left and not self._turn_page():
            return None
        self._reads_left -= 1
        return self._picture

    def close(self) -> None:
        """No file stays open."""

    def _turn_page(self) -> bool:
        while self._waiting:
            try:
                self._picture = read_photo(self._waiting.pop(), most=_MAX_SIDE)
            except BadInput as error:
                self._problem = str(error)
                if self._waiting or self._picture is not None:
                    _log.warning("%s", self._problem)
            else:
                self._reads_left = READS_PER_PICTURE
                return True
        return False


class Video:
    """Plays at its own speed: frames that fall between two reads are skipped."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self.held = False
        """While True, the same frame stays in view."""
        self._frame: Image | None = None
        self._path = path
        self._clock = clock
        self._capture: cv2.VideoCapture | None = None
        self._position = 0
        self._read_at: float | None = None

    def open(self) -> None:
        self.close()
        try:
            capture = _open_video(self._path)
        except BadInput as error:
            raise CameraError("missing", str(error)) from error
        if self._position:
            capture.set(cv2.CAP_PROP_POS_FRAMES, self._position)
        self._capture, self._read_at = capture, None

    def read(self) -> Image | None:
        if self._capture is None:
            raise CameraError("stalled", f"{self._path}: not open")
        if self.held and self._frame is not None:
            self._read_at = None
            return self._frame
        now = self._clock()
        passed = 0.0 if self._read_at is None else min(now - self._read_at, _MAX_CATCH_UP)
        self._read_at = now
        for _ in range(max(1, round(passed * min(self._capture.get(cv2.CAP_PROP_FPS), 240)))):
            if not self._capture.grab():
                return None
            self._position += 1
        decoded, frame = self._capture.retrieve()
        self._frame = frame if decoded else None
        return self._frame

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture is not None:
            capture.release()
