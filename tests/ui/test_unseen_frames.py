"""Leaving out the frames that nobody looks at must not spoil those that a test does."""


def test_the_whole_window_is_drawn_at_every_size(family):
    from tests.ui.driver import SIZES, robot

    we = family()
    for width, height in (*SIZES[1:], SIZES[0]):
        we.resize((width, height))
        pixels = robot.pixels()
        assert len(pixels) == 4 * width * height
        assert pixels[-4:] == pixels[:4] != bytes(4), (width, height)
