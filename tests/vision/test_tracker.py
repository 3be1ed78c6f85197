import numpy as np

from companion.vision.detection import Detection, Kind
from companion.vision.tracker import Tracker


def at(x, time, label=None):
    return Detection(Kind.PIECE, np.array([[x, 0.0]]), time, label=label)


def tracker():
    return Tracker(lambda track, piece: track.latest.distance(piece.centre) / 10, patience_s=1)


def test_each_detection_goes_to_its_nearest_track_and_a_far_one_starts_its_own():
    things = tracker()
    left, right = things.update([at(0, 0), at(8, 0)], 0)
    *near, far = things.update([at(7, 1), at(5, 1), at(30, 1)], 1)
    assert near == [right, left]
    assert things.tracks == [left, right, far]


def test_a_hidden_track_waits_and_a_missed_one_runs_out():
    things = tracker()
    hidden, missed = things.update([at(0, 0), at(50, 0)], 0)
    for time, left in ((5, [hidden, missed]), (5.9, [hidden, missed]), (6, [hidden])):
        things.update([], time, searched=lambda track: track is missed)
        assert things.tracks == left


def test_a_track_is_steady_once_two_detections_agree():
    things = tracker()
    seen = [(0, "3"), (0, "4"), (5, "4"), (5.5, "4"), (5.5, None), (5.5, None)]
    steady = [things.update([at(x, n, label)], n)[0].is_steady(1) for n, (x, label) in enumerate(seen)]
    assert steady == [False, False, False, True, False, False]
