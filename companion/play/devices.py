"""The machine beside the board: its settings, buttons, voice and camera."""

import contextlib
import queue
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from companion import camera_choice, words
from companion.engine.errors import BadInput
from companion.health.faults import Fault, storage_fault
from companion.speech.voice import Voice
from companion.storage import cache, folders, game_pictures, saves
from companion.storage import settings as stored
from companion.storage.family import Family, family_file, load_family, save_family
from hardware import cameras

if TYPE_CHECKING:
    from companion.practice.camera import PracticeCamera
    from hardware.feed import Feed
    from hardware.frames import Image
    from hardware.panel import Panel


class Devices:
    """Other threads only `post`. `deliver` then runs what they posted, on the screen's thread."""

    def __init__(self, **for_this_run: Any) -> None:
        """Keyword arguments override settings without being saved."""
        saved, problem = stored.salvage()
        self.settings = replace(saved, **for_this_run)
        self._saved = saved
        words.set_language(self.settings.language)
        self.problems: list[BadInput] = [problem] if problem else []
        """Mistakes in the family's files, to be shown once."""
        self.family = self._read_family()
        self.voice = Voice(volume=self.settings.volume)
        self.panel: Panel | None = None
        self.feed: Feed | None = None
        self.times_aimed = 0
        """How often the camera's saved set-up has changed. A game in progress then looks afresh."""
        self.on_press: Callable[[str], None] = lambda button: None
        self.on_say: Callable[[list[str]], object] = lambda lines: None
        self.on_post: Callable[[], None] = lambda: None
        self._inbox: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._on_frame: Callable[[Image], object] | None = None
        self._feed_source: object = None
        self._board_shown: float | None = None
        self._found_camera = False
        self._changes: dict[str, Any] = {}
        self._unsaved: dict[str, Callable[[], None]] = {}
        self._disk = Fault("storage", "")

    @property
    def practising(self) -> bool:
        return self.settings.camera == "practice" or (self.settings.camera == "auto" and not self._on_pi)

    @property
    def has_camera(self) -> bool:
        """A Pi with no camera is played by touch. One that has had a camera reports it as missing."""
        if "none" in (self.settings.camera, self.settings.setup):
            return False
        if self.settings.camera != "auto" or self.practising:
            return True
        self._found_camera = self._found_camera or cameras.has_own_camera()
        return self._found_camera

    @property
    def real_camera(self) -> str:
        """The `camera` setting for a family that asks for a real one."""
        if self.settings.camera not in ("auto", "practice", "none"):
            return self.settings.camera
        return "auto" if self._on_pi else "usb:0"

    @cached_property
    def _on_pi(self) -> bool:
        return cameras.is_pi()

    @property
    def is_idle(self) -> bool:
        return self._inbox.empty()

    def for_this_run(self, **settings: Any) -> None:
        """Override settings without saving them."""
        self.settings = replace(self.settings, **settings)
        words.set_language(self.settings.language)
        self.voice.volume = self.settings.volume

    def read_again(self) -> None:
        """After a restore. Only the settings that it changed take effect."""
        before, self._saved, self.family = self._saved, stored.salvage()[0], self._read_family()
        changed = {name: value for name, value in vars(self._saved).items() if value != getattr(before, name)}
        self.for_this_run(**changed)
        if "wiring" in changed and self.panel:
            self.connect_buttons(self.panel.is_mock)

    def post(self, job: Callable[[], object]) -> None:
        self._inbox.put(job)
        self.on_post()

    def deliver(self) -> None:
        for _waiting in range(self._inbox.qsize()):
            self._inbox.get()()

    def connect_buttons(self, mock: bool) -> None:
        from hardware.panel import open_panel

        if self.panel:
            self.panel.close()
        self.panel = open_panel(
            self.settings.wiring, lambda name: self.post(partial(self.on_press, name)), mock
        )

    def light(self, buttons: set[str]) -> None:
        if self.panel:
            for name in ("roll", "end"):
                self.panel.light(name, name in buttons)

    @property
    def is_new(self) -> bool:
        """True until the box knows a family."""
        return not family_file().exists() and not any(saves.every(saves.folder()))

    def rehearse(self) -> None:
        """Have the natural voice record, ahead of any game, the lines that hold no name."""
        language = self.settings.language
        if self.settings.volume and self.voice.name(language):
            from companion.play.rehearsal import rehearse_unnamed

            self.voice.prepare(rehearse_unnamed(), language)

    def say(self, *lines: str) -> None:
        self.on_say([line for line in lines if line])
        self.voice.say(lines, words.language())

    def change(self, **settings: Any) -> None:
        self._changes |= settings
        self.for_this_run(**settings)
        self._unsaved["settings"] = self._save_settings
        self.retry_saving()

    def remember_family(self) -> None:
        self._unsaved["family"] = lambda: save_family(self.family)
        self.retry_saving()

    def retry_saving(self) -> None:
        for name, save in list(self._unsaved.items()):
            try:
                save()
            except OSError as error:
                self._disk = storage_fault(error)
            else:
                del self._unsaved[name]

    def watch(self, on_frame: "Callable[[Image], object]", practice: "PracticeCamera | None" = None) -> None:
        """Hand frames to `on_frame`, on the vision thread: those of `practice`, or else the camera's."""
        source = practice or (self.settings.camera, self.settings.setup)
        self._on_frame = on_frame
        if source != self._feed_source or self.feed is None:
            self.close_camera()
            self._feed_source = source
            self.feed = practice.feed(self._hand_on) if practice else self._real_feed()
            if self.feed:
                self.feed.start()
        if self.feed:
            self.feed.hold(False)
        self.wake_camera()

    def board_seen(self, shown: float) -> None:
        """For `on_frame` to say that its frame has the board, and what share of it can be read.

        The camera locks on a board. For a watcher that says nothing, it is a scanner.
        """
        self._board_shown = shown

    def wake_camera(self) -> None:
        """Look afresh, even at a scene that has not changed."""
        if self.feed and self._on_frame:
            self.feed.wake()

    def stop_watching(self) -> None:
        self._on_frame = None
        if self.feed:
            self.feed.rest()
            self.feed.measure_again()

    def close_camera(self) -> None:
        if self.feed:
            self.feed.close()
        self.feed = self._feed_source = None

    def faults(self) -> list[Fault]:
        codes = {
            "storage": self._disk.code if self._unsaved else None,
            "camera": (self.feed.fault if self.feed else "missing") if self._on_frame else None,
            "buttons": self.panel and self.panel.fault,
            "sound": self.voice.fault,
        }
        return [Fault(part, code) for part, code in codes.items() if code]

    def camera_fault(self) -> str | None:
        return next((fault.code for fault in self.faults() if fault.part == "camera"), None)

    def tidy_up(self) -> None:
        """Bound the cache, look after saved games' pictures, and sweep away what power cuts have left."""
        cache.bound()
        game_pictures.keep_for_old_games()
        game_pictures.prune()
        with contextlib.suppress(OSError):
            for draft in (
                *folders.home().glob(".*.part"),
                *folders.home().glob("calibration/.*.part"),
                *folders.home().glob("reports/.*.part"),
            ):
                draft.unlink()

    def close(self) -> None:
        self.retry_saving()
        self.close_camera()
        if self.panel:
            self.panel.close()
        self.voice.close()

    def _save_settings(self) -> None:
        # From the file as it is now: an editor, or another copy of the app, may have changed it.
        stored.save(replace(stored.salvage()[0], **self._changes))
        self._changes.clear()

    def _hand_on(self, frame: "Image") -> None:
        if on_frame := self._on_frame:
            self._board_shown = None
            on_frame(frame)
            if feed := self.feed:
                feed.board_seen(self._board_shown)

    def _real_feed(self) -> "Feed | None":
        from hardware.feed import Feed

        try:
            camera = camera_choice.camera_for(self.settings.camera)
        except ValueError:
            return None
        return Feed(camera, self._hand_on) if camera else None

    def _read_family(self) -> Family:
        try:
            return load_family()
        except BadInput as problem:
            self.problems.append(problem)
            return Family()
