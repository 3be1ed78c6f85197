import pytest

from companion.play.devices import Devices


@pytest.fixture
def open_devices():
    opened = []

    def open_one(**settings):
        opened.append(Devices(**{"volume": 0, **settings}))
        return opened[-1]

    yield open_one
    for devices in opened:
        devices.close()
