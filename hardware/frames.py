"""The one interface behind which every camera stands."""

from typing import Any, NamedTuple, Protocol, TypeAlias

from numpy.typing import NDArray

Image: TypeAlias = NDArray[Any]
"""Rows of 8-bit B, G, R (and A, for art), as OpenCV has them."""


class Frame(NamedTuple):
    pixels: Image
    time: float
    """When it was taken, in seconds. Only differences count, and one camera's times never go back."""


class CameraError(Exception):
    """`reason` is one of `missing`, `busy`, `refused`, `broken-install`, `stalled` and `black`."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(detail)
        self.reason = reason


class Camera(Protocol):
    def open(self) -> None:
        """Raises `CameraError`. A closed camera can be opened again."""

    def read(self) -> Frame | None:
        """Wait for the next frame, for two seconds at most. Raises `CameraError`.

        None means that all is well but there is nothing new, as at the end of a video.
        """

    def close(self) -> None: ...
