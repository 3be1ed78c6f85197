"""Choosing a camera. Importing this loads neither OpenCV nor NumPy."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hardware.frames import Camera

_WORDS = ("auto", "pi", "practice", "none")
_SENSOR = re.compile(r"imx\d|ov\d|arducam", re.I)
_CHOICES = "auto, pi, usb:N, practice, none, or the path of a video or a folder of pictures"


def _read(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:
        return ""


def is_pi(root: Path = Path("/")) -> bool:
    return "Raspberry Pi" in _read(root / "proc/device-tree/model")


def has_pi_camera(root: Path = Path("/")) -> bool:
    """Asks the kernel: importing picamera2 is slow, and a broken one must not pass for "no camera"."""
    names = (root / "sys/class/video4linux").glob("v4l-subdev*/name")
    return is_pi(root) and any(_SENSOR.match(_read(name)) for name in names)


def usb_camera(root: Path = Path("/")) -> int | None:
    """The first webcam's number. A Pi's codecs are video devices too, and so is each webcam's metadata."""
    numbers = [
        int(device.name.removeprefix("video"))
        for device in (root / "sys/class/video4linux").glob("video[0-9]*")
        if "DRIVER=uvcvideo" in _read(device / "device/uevent") and _read(device / "index").strip() == "0"
    ]
    return min(numbers, default=None)


def has_own_camera() -> bool:
    """Whether `auto` finds one. A laptop's webcam faces its owner, so it has to be asked for."""
    return has_pi_camera() or (is_pi() and usb_camera() is not None)


def tidy_spec(spec: str) -> str:
    """The one spelling of a camera's name; a path stays as it is. Raises `ValueError`."""
    word = spec.strip().lower()
    if word in _WORDS:
        return word
    if usb := re.fullmatch(r"(?:usb|/dev/video)\s*:?\s*([0-9]{0,3})", word):
        return f"usb:{int(usb[1] or 0)}"
    if not word or word.startswith("usb:") or not spec.isprintable():
        raise ValueError(f"must be {_CHOICES}")
    return spec


def camera_for(spec: str) -> "Camera | None":
    """A camera that is not yet open, or None for `none`, `practice`, and `auto` where it finds none.

    Raises `ValueError`, with a message for the user, if `spec` names nothing.
    """
    try:
        spec = tidy_spec(spec)
    except ValueError as error:
        raise ValueError(f"{spec}: the camera {error}") from error
    if spec == "pi" or (spec == "auto" and has_pi_camera()):
        from hardware.picamera import PiCamera

        return PiCamera()
    if spec.startswith("usb:") or (spec == "auto" and has_own_camera()):
        from hardware.webcam import Webcam

        return Webcam(None if spec == "auto" else int(spec[4:]))
    if spec in _WORDS:
        return None
    from hardware.recordings import recording_at

    path = Path(spec).expanduser()
    if not path.exists():
        raise ValueError(f"{spec}: no such file or folder (the camera must be {_CHOICES})")
    return recording_at(path)
