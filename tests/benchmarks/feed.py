"""What the feed costs by itself, with a camera that only copies a 2304 x 1296 frame and no vision."""

import time
from contextlib import closing

import numpy as np

from hardware.feed import Feed
from hardware.frames import Frame
from tests.benchmarks.card_recipes import one_core


class StillCamera:
    frame = np.full((1296, 2304, 3), 128, np.uint8)

    def open(self):
        pass

    close = open

    def read(self):
        return Frame(self.frame.copy(), time.monotonic())


class StillPiCamera(StillCamera):
    def glance(self):
        return np.full((180, 320), 128, np.uint8)


if __name__ == "__main__":
    one_core()
    for title, camera in (("whole frames", StillCamera()), ("with a small stream", StillPiCamera())):
        frames = []
        with closing(Feed(camera, lambda frame, frames=frames: frames.append(1))) as feed:
            feed.start()
            time.sleep(3)
            frames.clear()
            before = time.process_time()
            time.sleep(10)
            share = (time.process_time() - before) * 10
        print(f"still table, {title}: {share:.2f}% of one core, {len(frames)} frames handed on in 10 s")
