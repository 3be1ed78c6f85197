"""Giving detections an identity from frame to frame."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.vision.detection import Detection

UNTIMED_S = 0.1
"""Between bare pictures, which a program may give to a watcher in place of frames."""
_DETECTIONS_KEPT = 2
D = TypeVar("D", bound=Detection)


@dataclass(eq=False)
class Track(Generic[D]):
    """One card, piece or die."""

    history: deque[D]
    began: float
    label: str | None = None
    """What it is known to be."""
    counted: D | None = None
    """How it was when it was last reported."""
    missed: float | None = None
    """Since when it has been looked for and not found."""

    @property
    def latest(self) -> D:
        return self.history[-1]

    def is_steady(self, within: float) -> bool:
        """Whether its last two detections agree on a name and a place."""
        if len(self.history) < 2 or self.latest.label is None:
            return False
        before = self.history[-2]
        return before.label == self.latest.label and before.distance(self.latest.centre) < within


class Tracker(Generic[D]):
    def __init__(
        self, distance: Callable[[Track[D], D], float], patience_s: float, kept: int = _DETECTIONS_KEPT
    ) -> None:
        """A detection continues the nearest track whose `distance` is under 1, or starts a new one."""
        self.tracks: list[Track[D]] = []
        self._distance, self._patience_s, self._kept = distance, patience_s, kept

    @property
    def present(self) -> list[Track[D]]:
        """Those that are in sight or hidden, and not missed."""
        return [track for track in self.tracks if track.missed is None]

    def update(
        self, detections: Sequence[D], time: float, searched: Callable[[Track[D]], bool] = bool
    ) -> list[Track[D]]:
        """The track of each detection. One whose place was not `searched` is hidden, and not missed."""
        for track in self.tracks:
            if track.missed is None and searched(track):
                track.missed = time
        pairs = [(self._distance(track, each), track, each) for track in self.tracks for each in detections]
        found: dict[D, Track[D]] = {}
        for distance, track, detection in sorted(pairs, key=lambda pair: pair[0]):
            if distance < 1 and detection not in found and track not in found.values():
                found[detection] = track
        for detection in detections:
            if detection not in found:
                found[detection] = Track(deque(maxlen=self._kept), time)
                self.tracks.append(found[detection])
            found[detection].history.append(detection)
            found[detection].missed = None
        self.tracks = [
            track for track in self.tracks if track.missed is None or time - track.missed < self._patience_s
        ]
        return [found[detection] for detection in detections]

    def forget_missed(self) -> None:
        self.tracks = self.present
