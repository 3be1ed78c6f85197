"""After some idle minutes the screen dims and the camera rests."""

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics import Color, InstructionGroup, Rectangle

from companion.play.devices import Devices
from companion.ui import console
from hardware import power


class Idle:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._veil: InstructionGroup | None = None
        self.timer = Clock.create_trigger(lambda _elapsed: self.doze())
        power.dim(False)
        self.stir()

    @property
    def dozing(self) -> bool:
        return self._veil is not None

    def stir(self) -> bool:
        """Something happened. True if that woke the screen: a touch in the dark presses nothing."""
        self.timer.cancel()
        if minutes := self._devices.settings.idle_minutes:
            self.timer.timeout = minutes * 60
            self.timer()
        if self._veil is None:
            return False
        Window.canvas.after.remove(self._veil)
        self._veil = None
        power.dim(False)
        self._devices.wake_camera()
        return True

    def doze(self) -> None:
        if console.is_away():  # someone is typing at a login prompt, by the same backlight
            self.stir()
            return
        self._veil = InstructionGroup()
        self._veil.add(Color(0, 0, 0, 0.3 if power.dim(True) else 0.8))
        self._veil.add(Rectangle(size=(max(Window.size),) * 2))
        Window.canvas.after.add(self._veil)
        if self._devices.feed:
            self._devices.feed.rest()

    def close(self) -> None:
        self.stir()
        self.timer.cancel()
