"""The camera that a setting names: a device, or a recording. Importing this loads no OpenCV or NumPy."""

from pathlib import Path
from typing import TYPE_CHECKING

from hardware import cameras

if TYPE_CHECKING:
    from hardware.frames import Camera


def camera_for(spec: str) -> "Camera | None":
    """A camera that is not yet open, or None for `none`, `practice`, and `auto` where it finds none.

    Raises `ValueError`, with a message for the user, if `spec` names nothing.
    """
    try:
        spec = cameras.tidy_spec(spec)
    except ValueError as error:
        raise ValueError(f"{spec}: the camera {error}") from error
    if spec == "pi" or (spec == "auto" and cameras.has_pi_camera()):
        from hardware.picamera import PiCamera

        return PiCamera()
    if spec.startswith("usb:") or (spec == "auto" and cameras.has_own_camera()):
        from hardware.webcam import Webcam

        return Webcam(None if spec == "auto" else int(spec[4:]))
    if spec in cameras.WORDS:
        return None
    from companion.storage.recordings import recording_at

    path = Path(spec).expanduser()
    if not path.exists():
        raise ValueError(f"{spec}: no such file or folder (the camera must be {cameras.CHOICES})")
    return recording_at(path)
