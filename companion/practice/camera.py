"""A camera that looks at drawn scenes."""

import threading
from collections.abc import Callable

from hardware.feed import Feed, Patience
from hardware.frames import Frame, Image

FRAMES = 4
"""How many frames show each scene. The vision code needs that many to be sure."""


class PracticeCamera:
    """Draws a few frames of each scene, one as the last has been read, and then rests."""

    def __init__(self, fps: float = 15) -> None:
        self._fps = fps
        self.frame_seconds = 0.1
        """How much of the film's own time each frame takes, however fast it is drawn."""
        self.seconds = 0.0
        """The time of the last frame."""
        self._changed = threading.Condition()
        self._draw: Callable[[], Image] | None = None
        self._owed = 0
        self._in_hand = self._asked = False
        self.on_demand = False
        """True where each frame waits for `next_frame`, so that a game goes the same way every time."""

    @property
    def settled(self) -> bool:
        """True once every frame of the scene has been through the vision code."""
        with self._changed:
            return not (self._owed or self._in_hand)

    @property
    def owes_frames(self) -> bool:
        return self._owed > 0

    def point_at(self, draw: Callable[[], Image], frames: int = FRAMES) -> None:
        """`draw` is called on the camera's thread, once for each frame."""
        with self._changed:
            self._draw, self._owed = draw, frames
            self._changed.notify_all()

    def prolong(self, frames: int) -> None:
        """For `draw` to say that its scene is still changing."""
        with self._changed:
            self._owed = max(self._owed, frames)

    def next_frame(self) -> None:
        """Wait, for a moment at most, until one more frame has been through the vision code."""
        with self._changed:
            self._asked = bool(self._owed) and not self._in_hand
            self._changed.notify_all()
            self._changed.wait_for(lambda: not (self._asked or self._in_hand), 0.25)

    def feed(self, on_frame: Callable[[Frame], object]) -> Feed:
        def read_and_ask_for_more(frame: Frame) -> None:
            try:
                on_frame(frame)
            finally:
                with self._changed:
                    self._in_hand = False
                    self._changed.notify_all()

        return Feed(
            self, read_and_ask_for_more, self._fps, self._fps, patience=Patience(heartbeat=0, hung=60)
        )

    def open(self) -> None:
        with self._changed:
            self._in_hand = False
            self._owed = FRAMES if self._draw else 0

    def read(self) -> Frame | None:
        with self._changed:
            if not self._changed.wait_for(self._is_due, 0.25) or self._draw is None:
                return None
            draw, self._in_hand, self._asked = self._draw, True, False
            self._owed -= 1
        pixels = draw()
        self.seconds += self.frame_seconds
        return Frame(pixels, self.seconds)

    def _is_due(self) -> bool:
        return bool(self._owed) and not self._in_hand and (self._asked or not self.on_demand)

    def close(self) -> None:
        """There is nothing to let go of."""
