"""Checks each part of the machine, for `companion doctor` and for its screen."""

import os
import shutil
import tempfile
import threading
import time
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from companion import camera_choice
from companion.health.faults import storage_fault
from companion.health.remedies import explain
from companion.speech.voice import Voice
from companion.storage import folders
from companion.storage.settings import Settings, salvage
from companion.words import N_, _, language
from hardware import cameras, display, power
from hardware.debounce import CALM
from hardware.panel import Panel, open_panel

if TYPE_CHECKING:
    from hardware.feed import Feed

PARTS = (N_("screen"), N_("camera"), N_("buttons"), N_("sound"), N_("storage"), N_("settings"), N_("power"))
MIN_FREE_MB = 50
_CAMERA_SECONDS = 15.0

TRIALS = {
    "buttons": ("yellow-circle", N_("Buttons")),
    "lights": ("light-bulb", N_("Lights")),
    "camera": ("camera", N_("Camera")),
    "voice": ("ear", N_("Voice")),
    "touch": ("backhand-index-pointing-up", N_("Touch")),
}
"""What only a person can check, in order, with its picture and its label."""


class Check(NamedTuple):
    """`check` is one of `PARTS`. The other words are in the app's language; `fix` is empty when `ok`."""

    check: str
    ok: bool
    detail: str
    fix: str = ""


def run_checks(
    settings: Settings | None = None,
    *,
    panel: Panel | None = None,
    feed: "Feed | None" = None,
    voice: Voice | None = None,
    screen: bool = False,
) -> list[Check]:
    """Check every part. The running app passes the devices that it has open, and `screen=True`."""
    stored, problem = salvage()
    settings = settings or stored
    checks = [
        Check("screen", True, _("The app's window is open.")) if screen else _screen(),
        _verdict_on_feed(feed) if feed else _camera(settings),
        _verdict_on_panel(panel) if panel else _buttons(settings),
        _sound(settings, voice),
        _storage(),
        _failed("settings", "damaged", problem)
        if problem
        else Check("settings", True, _("The settings are in order.")),
    ]
    if (low := power.low_voltage()) is not None:
        checks.append(
            _failed("power", "low") if low else Check("power", True, _("The power supply is strong enough."))
        )
    return checks


def _failed(part: str, code: str, cause: object = "") -> Check:
    detail, fix = explain(part, code)
    return Check(part, False, f"{detail} ({cause})" if cause else detail, fix)


def _screen() -> Check:
    name = display.find_display()
    if name is None:
        return _failed("screen", "missing")
    if not display.has_opengl():
        return _failed("screen", "no-opengl")
    return Check("screen", True, _("Display: {name}").format(name=name))


def _camera(settings: Settings) -> Check:
    if "none" in (settings.camera, settings.setup):
        return Check("camera", True, _("No camera is used: you touch the cards on the screen."))
    if settings.camera == "practice":
        return Check("camera", True, _("The practice table stands in for a camera."))
    try:
        from hardware.feed import Feed

        camera = camera_choice.camera_for(settings.camera)
    except ImportError as error:
        return _failed("camera", "broken-install", error)
    except (ValueError, OSError) as error:
        return _failed("camera", "missing", error)
    if camera is None:
        return _failed("camera", "missing")
    seen = threading.Event()
    feed = Feed(camera, lambda frame: seen.set())
    feed.start()
    try:
        end = time.monotonic() + _CAMERA_SECONDS
        while not seen.wait(0.05) and not feed.fault:
            if time.monotonic() > end:
                return _failed("camera", "stalled")
        return _verdict_on_feed(feed)
    finally:
        feed.close()


def _verdict_on_feed(feed: "Feed") -> Check:
    if code := feed.fault:
        return _failed("camera", code, feed.detail)
    if (frame := feed.latest) is None:
        return Check("camera", True, _("The camera is starting."))
    height, width = frame.shape[:2]
    return Check("camera", True, _("Pictures arrive, {width} × {height}.").format(width=width, height=height))


def _buttons(settings: Settings) -> Check:
    panel = open_panel(
        settings.wiring, lambda name: None, settings.camera == "practice" and not cameras.is_pi()
    )
    try:
        if not panel.fault and not panel.is_mock:
            time.sleep(CALM)  # long enough for chatter to show
        return _verdict_on_panel(panel)
    finally:
        panel.close()


def _verdict_on_panel(panel: Panel) -> Check:
    wiring = panel.wiring
    if code := panel.fault:
        pins = ", ".join(f"GPIO{wiring.buttons[name].pin}" for name in panel.faulty)
        return _failed("buttons", code, panel.detail or pins)
    if panel.is_mock:
        return Check("buttons", True, _("Keys stand in for the buttons."))
    detail = _("Roll is on GPIO{roll}, End turn on GPIO{end}.")
    return Check("buttons", True, detail.format(roll=wiring.roll.pin, end=wiring.end.pin))


def _sound(settings: Settings, voice: Voice | None) -> Check:
    if not settings.volume:
        return Check("sound", True, _("The volume is at zero."))
    if voice is None:
        with closing(Voice(settings.volume)) as voice:
            voice.say(_("Hello! Shall we play?"), language())
            while voice.busy:
                time.sleep(0.02)
    if code := voice.fault:
        return _failed("sound", code, voice.detail)
    return Check("sound", True, _("Sound plays."))


def _storage() -> Check:
    folder = folders.home()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(bytes(4096))
            os.fsync(file.fileno())
        free = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        return _failed("storage", storage_fault(error).code, f"{folder}: {error.strerror}")
    detail = _("{megabytes} MB free in {folder}").format(megabytes=free, folder=folder)
    return Check("storage", True, detail) if free >= MIN_FREE_MB else _failed("storage", "full", detail)
