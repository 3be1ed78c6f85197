"""A video or a folder of pictures in place of a camera. Each plays once, and keeps its place when closed."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2

from companion.engine.errors import BadInput
from companion.storage.photos import is_photo, photos_in, read_photo
from hardware.frames import Camera, CameraError, Frame, Image

READS_PER_PICTURE = 12
"""A sighting counts once it is stable, so each picture stays in view for a while."""
_MAX_SIDE = 2304
_MAX_CATCH_UP = 0.5
_COUNTED = (".avi", ".mp4", ".m4v", ".mov")
"""These formats state their number of frames. For the others, OpenCV only guesses it."""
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


def every_frame(path: Path) -> Iterator[Frame]:
    """A video's frames, with none skipped. Raises `BadInput`, also at the end of one that is cut short."""
    capture, count, timeline = _open_video(path), 0, _Timeline()
    try:
        promised = round(capture.get(cv2.CAP_PROP_FRAME_COUNT))
        while (frame := capture.read()[1]) is not None:
            count += 1
            factor = max(frame.shape) // _MAX_SIDE
            if factor > 1:
                frame = cv2.resize(frame, None, fx=1 / factor, fy=1 / factor, interpolation=cv2.INTER_AREA)
            yield Frame(frame, timeline.advance(capture))
    finally:
        capture.release()
    if not count:
        raise BadInput("this video holds no frame that can be read", path)
    if path.suffix.lower() in _COUNTED and count < _CUT_SHORT * promised:
        raise BadInput(f"is damaged or cut short after {count} of {promised} frames", path)


class _Timeline:
    """A video's own timestamps, from 0. Where they stand still or go back, as at a join, the pace is kept."""

    def __init__(self) -> None:
        self.time = 0.0
        self._stamp: float | None = None

    def advance(self, capture: cv2.VideoCapture) -> float:
        """Move on to the frame that was just grabbed, and return its time."""
        before, self._stamp = self._stamp, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if before is not None:
            self.time += self._stamp - before if self._stamp > before else _frame_seconds(capture)
        return self.time


def _frame_seconds(capture: cv2.VideoCapture) -> float:
    """As the file's header has it, which may be nonsense."""
    return 1 / min(max(1.0, capture.get(cv2.CAP_PROP_FPS)), 240)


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
    def __init__(self, files: list[Path], clock: Callable[[], float] = time.monotonic) -> None:
        self.held = False
        """While True, the same picture stays in view."""
        self._waiting, self._clock = files[::-1], clock
        self._picture: Image | None = None
        self._reads_left = 0
        self._problem = ""

    def open(self) -> None:
        if self._picture is None and not self._turn_page():
            raise CameraError("missing", self._problem)

    def read(self) -> Frame | None:
        """A picture has no time of its own, so it is as if it were seen now."""
        if not self.held:
            if not self._reads_left and not self._turn_page():
                return None
            self._reads_left -= 1
        return None if self._picture is None else Frame(self._picture, self._clock())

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
        self._timeline = _Timeline()
        self._held_for = 0.0

    def open(self) -> None:
        self.close()
        try:
            capture = _open_video(self._path)
        except BadInput as error:
            raise CameraError("missing", str(error)) from error
        if self._position:
            capture.set(cv2.CAP_PROP_POS_FRAMES, self._position)
        self._capture, self._read_at = capture, None

    def read(self) -> Frame | None:
        if self._capture is None:
            raise CameraError("stalled", f"{self._path}: not open")
        now = self._clock()
        passed = 0.0 if self._read_at is None else now - self._read_at
        self._read_at = now
        if self.held and self._frame is not None:
            self._held_for += passed
        else:
            self._frame = self._play(self._capture, min(passed, _MAX_CATCH_UP))
        return None if self._frame is None else Frame(self._frame, self._timeline.time + self._held_for)

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture is not None:
            capture.release()

    def _play(self, capture: cv2.VideoCapture, seconds: float) -> Image | None:
        """The frame nearest to so many seconds on, and at least the next one."""
        until = self._timeline.time + seconds - _frame_seconds(capture) / 2
        while capture.grab():
            self._position += 1
            if self._timeline.advance(capture) >= until:
                decoded, frame = capture.retrieve()
                return frame if decoded else None
        return None
