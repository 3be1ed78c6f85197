import gc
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
        # The workers keep every core busy, so the libraries' own threads would only wait for each other.
        os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1", LP_NUM_THREADS="0")
        if hasattr(config, "cache"):
            folders.cache().mkdir(parents=True)
            (folders.cache() / "pictures").symlink_to(config.cache.mkdir("pictures"))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Loading the tests makes a million objects and no garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    """What outlives a file of tests is there to stay, so the garbage collector need not visit it again."""
    result = yield
    if nextitem is None or nextitem.path != item.path:
        gc.collect()
        gc.freeze()
    return result


@pytest.fixture(autouse=True, scope="session")
def no_waiting_for_the_disk():
    """Only a power cut shows what `fsync` does. The tests of when it is called put their own in its place."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)  # which still refuses a closed file
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own family folder, and starts in English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("COMPANION_HOME", str(folder))
    monkeypatch.setenv("COMPANION_VOICES", str(tmp_path / "voices"))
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
