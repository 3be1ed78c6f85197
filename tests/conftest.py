import os
import tempfile

import pytest
from hypothesis import settings

from companion import words
from companion.storage import folders

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """A run has one fresh cache, shared with its workers and subprocesses, and nothing of the user's.

    Only rasterised pictures are kept between runs, in pytest's own cache. Each is named by what it shows.
    """
    if not hasattr(config, "workerinput"):
        scratch = tempfile.TemporaryDirectory(prefix="companion-tests-", ignore_cleanup_errors=True)
        config.add_cleanup(scratch.cleanup)
        for name in ("XDG_CACHE_HOME", "COMPANION_HOME", "KIVY_HOME"):
            os.environ[name] = f"{scratch.name}/{name.lower()}"
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the app has it: idle threads spin
        if hasattr(config, "cache"):
            folders.cache().mkdir(parents=True)
            (folders.cache() / "pictures").symlink_to(config.cache.mkdir("pictures"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own family folder, and starts in English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("COMPANION_HOME", str(folder))
    words.set_language("en")
    return folder


@pytest.fixture
def pi_camera():
    """A camera module behind the real picamera2."""
    from tests.hardware.pi_camera.rig import plugged_in

    with plugged_in() as rig:
        yield rig


@pytest.fixture
def open_devices():
    from companion.play.devices import Devices

    opened = []

    def open_one(**settings):
        opened.append(Devices(**{"volume": 0, **settings}))
        return opened[-1]

    yield open_one
    for devices in opened:
        devices.close()
