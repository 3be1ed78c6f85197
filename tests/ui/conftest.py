import gc

import pytest


@pytest.fixture
def family(monkeypatch):
    """Opens the app, with the arguments of `Driver`. Opening it again closes it first, as a restart does."""
    import tests.ui.unseen_frames  # noqa: F401
    from tests.ui.driver import Driver

    monkeypatch.setattr("companion.play.session.RETRY_EVERY", 0.02)
    monkeypatch.setattr("hardware.memory.give_back", gc.collect)  # the real one goes through pytest's objects
    usual = gc.get_threshold()
    gc.set_threshold(400_000, 1, 2)  # a screen is tens of thousands of objects, which all die together
    drivers, unrecorded = [], []

    def open_app(**arguments):
        while drivers:
            drivers.pop().close()
        drivers.append(Driver(**arguments))
        unrecorded.append(drivers[0].unrecorded)
        return drivers[0]

    yield open_app
    gc.set_threshold(*usual)
    while drivers:
        drivers.pop().close()
    assert not set().union(*unrecorded), "a screen said a line that has no recording"
