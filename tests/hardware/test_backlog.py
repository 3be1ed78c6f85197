import numpy as np

from hardware.backlog import Backlog
from hardware.frames import Frame


def test_the_frame_in_which_a_hand_pauses_outlives_those_in_which_it_moves():
    backlog, frames = Backlog(), []
    for place in (0, 10, 20, 21, 30, 40, 50, 60, 70):
        frames.append(np.zeros((64, 96, 3), np.uint8))
        frames[-1][:, place : place + 10] = 200
        backlog.add(Frame(frames[-1], place), frames[-1])
    kept = [backlog.take().time for _frame in frames if backlog]
    assert 21 in kept and kept[-1] == 70 and len(kept) == 3


def test_a_repeat_of_the_frame_that_is_being_read_gives_way_to_new_scenes():
    backlog = Backlog()
    for number, level in enumerate((100, 100, 130, 160, 190)):
        scene = np.full((64, 96, 3), level, np.uint8)
        backlog.add(Frame(scene, number), scene)
        if number == 0:
            backlog.take()
    assert [backlog.take().time for _waiting in range(3)] == [2, 3, 4]
