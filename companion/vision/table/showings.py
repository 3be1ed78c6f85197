"""Cards in the fingers, tracked back to where each first showed its face."""

from dataclasses import dataclass

import numpy as np

from calibration.geometry import Array
from companion.vision.background import Background
from companion.vision.detection import Detection
from companion.vision.table.card_detector import PLAIN_OUTLINE, CardDetector, CardOutline, Shown
from companion.vision.tracker import Track, Tracker

LOST_S, REMEMBERED_S, LONGEST_STEP_S = 0.35, 4.0, 0.2
FAST_MM_S, SWEPT_MM_S, HELD_MM_S = 1200, 3000, 210
"""How fast a face may travel: a mere likeness, a plain outline, and one that is held still."""
FAINT_OUTLINE, MUCH_LIKE = 0.3, 0.55
"""The network's confidence, or else the likeness at a glance, of an earlier glimpse of a face."""
NAMED_IN_A_FRAME = 2


@dataclass(eq=False)
class Showing:
    """One card's face, from when it first showed until a few seconds after it was last seen."""

    label: str
    began: float
    start: Array
    """The point of the table above which it first showed."""
    named: float
    """When the namer became sure of it."""
    track: Track[CardOutline]
    settled: bool = False
    """True once it is known which cell it belongs to."""
    paused: bool = False
    """True once it has been held still for a moment."""


class Showings:
    def __init__(self, card_mm: float) -> None:
        self.recent: list[Showing] = []
        self._card_mm = card_mm
        self._tracker = Tracker(_distance, LOST_S, kept=60)

    def see(self, background: Background, detector: CardDetector) -> None:
        """Track this frame's outlines, and ask the namer about those that have no name yet."""
        time = background.time
        tracks = self._tracker.update(detector.new_cards(), time)
        for track in [track for track in tracks if track.label is None][:NAMED_IN_A_FRAME]:
            if shown := detector.named(track.latest):
                self._add(track, shown, background)
        self.recent = [each for each in self.recent if time - each.track.latest.time < REMEMBERED_S]
        for showing in self.recent:
            *earlier, latest = showing.track.history
            if earlier and latest.time == time > showing.named:
                showing.paused |= _speed(earlier[-1], latest) < HELD_MM_S

    def _add(self, track: Track[CardOutline], shown: Shown, background: Background) -> None:
        track.label, latest, view = shown.label, track.latest, background.view
        for showing in self.recent:
            last = showing.track.latest
            if showing.label == shown.label and latest.time - last.time < LOST_S + 0.1:
                if last.time == latest.time and last.distance(latest.centre) < self._card_mm:
                    return  # one card with two outlines
                if _speed(last, latest) < (SWEPT_MM_S if background.arms < 2 else FAST_MM_S):
                    showing.track = track
                    return
        first = latest
        for earlier in reversed(track.history):
            if _may_have_been(earlier, shown.label) and first.time - earlier.time < LOST_S + 0.1:
                first = earlier
        start = view.foot + (first.centre - view.foot) / max(shown.size, 1)
        self.recent.append(Showing(shown.label, first.time, start, latest.time, track))


def _may_have_been(glimpse: CardOutline, label: str) -> bool:
    """For an outline that was too blurred to name. A faint one may be the hand, so it must be more alike."""
    if glimpse.confidence > FAINT_OUTLINE:
        return label in glimpse.labels[:3]
    return label == glimpse.labels[0] and glimpse.likeness > MUCH_LIKE


def _distance(track: Track[CardOutline], face: CardOutline) -> float:
    last = track.latest
    if track.label:  # it has first pick
        return _speed(last, face) / FAST_MM_S / 2 if _goes_on(track, face) else np.inf
    fastest = SWEPT_MM_S if last.confidence > PLAIN_OUTLINE else FAST_MM_S
    return _speed(last, face) / fastest + 0.3 * (face.labels[0] not in last.labels[:3])


def _goes_on(track: Track[CardOutline], face: CardOutline) -> bool:
    return track.label in face.labels[:2] and _speed(track.latest, face) < FAST_MM_S


def _speed(earlier: Detection, later: Detection) -> float:
    return earlier.distance(later.centre) / float(np.clip(later.time - earlier.time, 0.08, LONGEST_STEP_S))
