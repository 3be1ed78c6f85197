"""After some idle minutes the screen dims and the camera rests. After many more, a Pi shuts down."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, Rectangle

from companion.play.devices import Devices
from companion.ui import console
from hardware import power


class Idle:
    def __init__(
        self, devices: Devices, mid_turn: Callable[[], bool], switch_off: Callable[[], object]
    ) -> None:
        self._devices, self._mid_turn, self._switch_off = devices, mid_turn, switch_off
        self.off_timer = Clock.create_trigger(lambda _elapsed: self._forgotten())
        self._veil: InstructionGroup | None = None
        self.timer = Clock.create_trigger(lambda _elapsed: self.doze())
        power.dim(False)
        self.stir()

    @property
    def dozing(self) -> bool:
        return self._veil is not None

    def stir(self) -> bool:
        """Note some activity.

        Returns True if it woke the screen, in which case a touch must press nothing.
        """
        settings = self._devices.settings
        for timer, minutes in ((self.timer, settings.idle_minutes), (self.off_timer, settings.off_minutes)):
            timer.cancel()
            if minutes:
                timer.timeout = minutes * 60
                timer()
        if self._veil is None:
            return False
        Window.canvas.after.remove(self._veil)
        self._veil = None
        power.dim(False)
        self._devices.voice.doze(False)
        self._devices.camera.wake()
        return True

    def doze(self) -> None:
        if console.is_away():  # someone is typing at a login prompt, by the same backlight
            self.stir()
            return
        self._veil = InstructionGroup()
        self._veil.add(Color(0, 0, 0, 0.3 if power.dim(True) else 0.8))
        self._veil.add(Rectangle(size=(max(Window.size),) * 2))
        Window.canvas.after.add(self._veil)
        self._devices.voice.doze(True)
        if self._devices.camera.feed and not self._mid_turn():
            self._devices.camera.feed.rest()

    def close(self) -> None:
        self.stir()
        self.timer.cancel()
        self.off_timer.cancel()

    def _forgotten(self) -> None:
        self.stir()
        if not console.is_away():
            self._switch_off()
