"""Which cameras there are, and their names. Importing this loads neither OpenCV nor NumPy."""

import re
from pathlib import Path

from hardware.kernel import read

WORDS = ("auto", "pi", "practice", "none")
_SENSOR = re.compile(r"imx\d|ov\d|arducam", re.I)
CHOICES = "auto, pi, usb:N, practice, none, or the path of a video or a folder of pictures"


def is_pi(root: Path = Path("/")) -> bool:
    return "Raspberry Pi" in read(root / "proc/device-tree/model")


def has_pi_camera(root: Path = Path("/")) -> bool:
    """Asks the kernel: importing picamera2 is slow, and a broken one must not pass for "no camera"."""
    names = (root / "sys/class/video4linux").glob("v4l-subdev*/name")
    return is_pi(root) and any(_SENSOR.match(read(name)) for name in names)


def usb_camera(root: Path = Path("/")) -> int | None:
    """The first webcam's number. A Pi's codecs are video devices too, and so is each webcam's metadata."""
    numbers = [
        int(device.name.removeprefix("video"))
        for device in (root / "sys/class/video4linux").glob("video[0-9]*")
        if "DRIVER=uvcvideo" in read(device / "device/uevent") and read(device / "index") == "0"
    ]
    return min(numbers, default=None)


def has_own_camera() -> bool:
    """Whether `auto` finds one. A laptop's webcam faces its owner, so it has to be asked for."""
    return has_pi_camera() or (is_pi() and usb_camera() is not None)


def tidy_spec(spec: str) -> str:
    """Normalise a camera's name. A path stays as it is. Raises `ValueError`."""
    word = spec.strip().lower()
    if word in WORDS:
        return word
    if usb := re.fullmatch(r"(?:usb|/dev/video)\s*:?\s*([0-9]{0,3})", word):
        return f"usb:{int(usb[1] or 0)}"
    if not word or word.startswith("usb:") or not spec.isprintable():
        raise ValueError(f"must be {CHOICES}")
    return spec
