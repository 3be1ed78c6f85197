"""Opens the camera that the settings name, and hands its frames to whoever is watching."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from companion import camera_choice
from companion.play.household import Household
from hardware import cameras

if TYPE_CHECKING:
    from companion.practice.camera import PracticeCamera
    from hardware.feed import Feed
    from hardware.frames import Frame


class CameraLink:
    def __init__(self, household: Household) -> None:
        self._household = household
        self.feed: Feed | None = None
        self.times_aimed = 0
        """How often the camera has been aimed anew. A game in progress then looks for the board again."""
        self._on_frame: Callable[[Frame], object] | None = None
        self._feed_source: object = None
        self._board_shown: float | None = None
        self._found_camera = False

    @property
    def practising(self) -> bool:
        return self._household.settings.camera == "practice" or (
            self._household.settings.camera == "auto" and not self._on_pi
        )

    @property
    def is_there(self) -> bool:
        """Whether to use a camera. A Pi that never had one is played by touch, and no fault is reported."""
        if "none" in (self._household.settings.camera, self._household.settings.setup):
            return False
        if self._household.settings.camera != "auto" or self.practising:
            return True
        self._found_camera = self._found_camera or cameras.has_own_camera()
        return self._found_camera

    @property
    def real_one(self) -> str:
        """The `camera` setting for a family that asks for a real one."""
        if self._household.settings.camera not in ("auto", "practice", "none"):
            return self._household.settings.camera
        return "auto" if self._on_pi else "usb:0"

    @cached_property
    def _on_pi(self) -> bool:
        return cameras.is_pi()

    @property
    def fault(self) -> str | None:
        return (self.feed.fault if self.feed else "missing") if self._on_frame else None

    def watch(self, on_frame: "Callable[[Frame], object]", practice: "PracticeCamera | None" = None) -> None:
        """Hand frames to `on_frame`, on the vision thread: those of `practice`, or else the camera's."""
        source = practice or (self._household.settings.camera, self._household.settings.setup)
        self._on_frame = on_frame
        if source != self._feed_source or self.feed is None:
            self.close()
            self._feed_source = source
            self.feed = practice.feed(self._hand_on) if practice else self._real_feed()
            if self.feed:
                self.feed.start()
        if self.feed:
            self.feed.hold(False)
        self.wake()

    def board_seen(self, shown: float) -> None:
        """`on_frame` calls this when its frame holds the board, with the share of the cells that it can read.

        The camera then locks its exposure and focus. If this is never called, it behaves as a scanner.
        """
        self._board_shown = shown

    def wake(self) -> None:
        """Deliver frames again, even though nothing in the picture has changed."""
        if self.feed and self._on_frame:
            self.feed.wake()

    def stop_watching(self) -> None:
        self._on_frame = None
        if self.feed:
            self.feed.rest()
            self.feed.measure_again()

    def close(self) -> None:
        if self.feed:
            self.feed.close()
        self.feed = self._feed_source = None

    def _hand_on(self, frame: "Frame") -> None:
        if on_frame := self._on_frame:
            self._board_shown = None
            on_frame(frame)
            if feed := self.feed:
                feed.board_seen(self._board_shown)

    def _real_feed(self) -> "Feed | None":
        from hardware.feed import Feed

        try:
            camera = camera_choice.camera_for(self._household.settings.camera)
        except ValueError:
            return None
        return Feed(camera, self._hand_on) if camera else None
