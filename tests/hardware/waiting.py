import time


def eventually(condition, seconds=20):
    """Wait for another thread. The limit only ends a failing test."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.003)
    return value
