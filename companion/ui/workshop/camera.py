"""A page that shows what the camera sees, and takes its picture on a touch or with the Roll button."""

from functools import partial
from typing import Any

from companion.art.palette import LEAF, SKY
from companion.health.remedies import explain
from companion.practice.practice_box_table import PracticeBoxTable
from companion.ui.screen import Context
from companion.ui.widgets.art import Art, Live
from companion.ui.widgets.layout import Plate, column, row, sized, space
from companion.ui.widgets.text import Text
from companion.ui.workshop import routes
from companion.ui.workshop.parts import beside, notice, wide
from companion.ui.workshop.screen import WorkshopScreen
from companion.words import _
from hardware.frames import Frame, Image

_PREVIEW_WIDTH = 640


class CameraScreen(WorkshopScreen):
    picture = "camera"
    poll_every = 1

    def __init__(self, context: Context, route: routes.Edition) -> None:
        super().__init__(context, route)
        self.frame: Image | None = None
        self._live = Live()
        self._fault: str | None = None

    def title(self) -> str:
        raise NotImplementedError

    def panel(self) -> list[Any]:
        """What stands between the heading and the button that takes the picture."""
        raise NotImplementedError

    def take(self, frame: Image) -> None:
        raise NotImplementedError

    def arrange(self, practice: PracticeBoxTable) -> None:
        """Put on the practice table what a parent would."""
        raise NotImplementedError

    def practice_control(self, practice: PracticeBoxTable) -> Any:
        return None

    def see(self, frame: Image) -> None:
        """Each frame, on the vision thread."""

    def build(self) -> list[Any]:
        heading = self.heading(self.picture, self.title())
        if not self.devices.camera.is_there:
            words = Text(_("There is no camera."), 32)
            advice = _(
                "Teaching needs one: choose it in the settings. Or import a box that was taught elsewhere."
            )
            parts = (
                sized(Art("camera"), height=120),
                sized(words, height=80),
                sized(Text(advice, 20, bold=False), height=90),
            )
            return [heading, Plate(space(), *parts, space(), vertical=True, pad=16)]
        view = column(self._live)
        if self._fault:
            view = notice("warning", " ".join(explain("camera", self._fault)), 20)
        elif practice := self.workshop.practice:
            label = notice("laptop", _("Practice camera, practice box"), 16, SKY)
            view = column(self._live, sized(row(label, self.practice_control(practice)), height=52))
        take = wide("take", partial(self.pressed, "roll"), "camera", _("Take the picture"), colour=LEAF)
        return [heading, beside(view, *self.panel(), take, height=330)]

    def enter(self) -> None:
        devices, practice = self.devices, self.workshop.practice
        if devices.camera.is_there:
            if practice:
                self.arrange(practice)
            devices.camera.watch(self._on_frame, practice.camera if practice else None)

    def leave(self) -> None:
        self.frame = None
        self.devices.camera.stop_watching()

    def lit(self) -> set[str]:
        return {"roll"} if self.devices.camera.is_there else set()

    def pressed(self, button: str) -> None:
        if button == "roll" and self.frame is not None and not self._fault:
            self.take(self.frame)

    def _on_frame(self, taken: Frame) -> None:
        frame = taken.pixels
        step = -(-frame.shape[1] // _PREVIEW_WIDTH)
        self.devices.post(partial(self._preview, frame, frame[::step, ::step].copy()))
        self.see(frame)

    def _preview(self, frame: Image, small: Image) -> None:
        if self.in_view:
            self.frame = frame
            self._live.show(small)

    def poll(self) -> None:
        if (fault := self.devices.camera.fault) != self._fault:
            self._fault = fault
            self.refresh()
