"""Aiming the camera: a live picture that says what to change, and saves once all is well."""

from typing import Any

from calibration.geometry import Calibration
from companion.art.palette import LEAF, PAPER, SUN
from companion.games.editions import box_name
from companion.health.remedies import explain
from companion.play.camera_setup import Aim, Aimer, practice_stand
from companion.ui import routes
from companion.ui.screen import Context, Screen, free_memory
from companion.ui.screens.wizard_view import BACKDROP, Viewfinder
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, along, column, row, sized
from companion.ui.widgets.text import Text
from companion.words import N_, _

ADVICE = {
    "starting": ("hourglass-not-done", N_("One moment…"), ""),
    "off": ("see-no-evil-monkey", N_("The camera is switched off."), ""),
    "no-board": ("world-map", N_("I see no board."), N_("Lay it flat, under the camera.")),
    "too-dark": ("light-bulb", N_("It is too dark."), N_("Switch on a lamp, or open the curtains.")),
    "cut-off": (
        "up-arrow",
        N_("Part of the board is cut off."),
        N_("Slide it to the middle of the picture, or raise the camera."),
    ),
    "too-far": ("down-arrow", N_("The board is too far away."), N_("Lower the camera.")),
    "glare": ("sunglasses", N_("A light shines off the board."), N_("Move the lamp to one side.")),
    "blurred": ("glasses", N_("The picture is blurred."), N_("Wipe the lens. If it turns, turn it gently.")),
    "settling": ("raised-hand", N_("That is good. Keep still…"), N_("I am measuring the light.")),
    "saved": ("thumbs-up", N_("I can see the whole board!"), N_("The camera is set up.")),
}
_GREEN = "#5fe08a"


class WizardScreen(Screen):
    name = "wizard"
    poll_every = 0.1

    def __init__(self, context: Context, route: routes.Wizard) -> None:
        super().__init__(context, route)
        self.aim = Aim("starting")
        self.state = "starting"
        """A key of `ADVICE`, or `camera` or `storage` while that part has a fault."""
        self.viewfinder = Viewfinder(self.devices)
        self._aimer = Aimer(self.devices, self._aimed, route.playing)
        self._stand = practice_stand(route.playing) if self.devices.camera.practising else None
        self._kept: Calibration | None = None
        self._disk: str | None = None
        self._shown: object = None

    def build(self) -> list[Any]:
        picture, what, remedy = self._words()
        edition = self.aim.edition
        labels = [_("Practice camera") if self._stand else "", box_name(edition) if edition else ""]
        caption = sized(Text(" · ".join(filter(None, labels)), 16), height=24)
        view = Plate(self.viewfinder, caption, colour=BACKDROP, vertical=True, gap=2)
        words = column(Text(what, 26), Text(remedy, 19, bold=False) if remedy else None, gap=0)
        edge = LEAF if self.state == "saved" else SUN
        advice = Plate(
            sized(Art(picture), 96, 96), words, colour=PAPER, edge=edge, vertical=not portrait(), pad=12
        )
        forget = square("forget", self._ask_to_forget, "wastebasket") if self._aimer.files() else None
        return [
            self.heading("video-camera", _("Aim the camera"), forget),
            along(view, sized(advice, height=200) if portrait() else sized(advice, 250)),
            sized(row(*self._choices()), height=TOUCH + 8),
        ]

    def enter(self) -> None:
        devices = self.devices
        if devices.settings.camera != "none":
            devices.camera.watch(self._aimer.see, self._stand.camera if self._stand else None)
            if self._stand:
                self._stand.film()
        self.poll()

    def leave(self) -> None:
        self.devices.camera.stop_watching()

    def close(self) -> None:
        if self._stand:
            self.devices.camera.close()
        free_memory()

    def lit(self) -> set[str]:
        return {"end"} if self.state == "saved" else set()

    def pressed(self, button: str) -> None:
        if button in self.lit():
            self.navigator.back()

    def _choices(self) -> list[Any]:
        choices = []
        if self.state == "off":
            choices.append(Button("switch-on", self._switch_on, "camera", _("Use the camera"), colour=LEAF))
        if self._stand:
            mistake = self._stand.next_mistake
            choices.append(
                Button("mistake", mistake, "shuffle-tracks-button", _("Try a mistake"), colour=DUSK)
            )
        if self.state == "saved":
            choices.append(Button("corners", self._adjust, "round-pushpin", _("Adjust the corners")))
            choices.append(Button("done", self.navigator.back, "yes", _("Done"), colour=LEAF))
        elif self.route.children:
            choices.append(Button("later", self.navigator.back, "next", _("Later"), colour=DUSK).centred())
        if portrait() and len(choices) > 2:
            choices[0].keep_picture_only()
            sized(choices[0], TOUCH + 8)
        return choices

    def _words(self) -> tuple[str, str, str]:
        if self.state == "camera":
            return "camera", *explain("camera", self.devices.camera.fault or "missing")
        if self.state == "storage":
            return "floppy-disk", *explain("storage", self._disk or "read-only")
        picture, what, remedy = ADVICE[self.state]
        return picture, _(what), _(remedy)

    def poll(self) -> None:
        self.viewfinder.follow()
        self._update()

    def _aimed(self, aim: Aim) -> None:
        if not self.in_view:
            return
        self.aim = aim
        if aim.code != "steady":
            self._kept = self._disk = None
        elif self._kept is None and aim.calibration:
            self._keep(self._aimer.saved(aim) or aim.calibration)
        shown = self._kept or aim.calibration
        outline = [(x, y) for x, y in (shown.outline() / shown.size).tolist()] if shown else []
        self.viewfinder.mark(outline, _GREEN if aim.code in ("settling", "steady") else SUN)
        self._update()

    def _keep(self, calibration: Calibration) -> None:
        assert self.aim.edition
        self._disk = self._aimer.save(self.aim.edition, calibration)
        self._kept = None if self._disk else calibration

    def _update(self) -> None:
        fault = self.devices.camera.fault
        if self.devices.settings.camera == "none":
            self.state = "off"
        elif fault or self._disk:
            self.state = "camera" if fault else "storage"
        else:
            self.state = "saved" if self.aim.code == "steady" else self.aim.code
        shown = (self.state, fault or self._disk, self.aim.edition)
        if shown == self._shown:
            return
        self._shown = shown
        self.refresh()
        self.navigator.show_lights()
        self.idle.stir()  # someone is at work on the stand
        if self.state != "starting":
            self.devices.say_or_ask_for_help(*self._words()[1:])
        if self.state == "saved" and self.devices.settings.setup in ("scanner", "none"):
            self.devices.change(setup="auto")  # or the game would not look at the board

    def _switch_on(self) -> None:
        self.devices.change(camera="auto")
        self.navigator.swap(self.route)

    def _adjust(self) -> None:
        if self._kept:
            self.navigator.open(routes.Corners(self.aim, self._kept, self._keep))

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            self._aimer.forget()
            self.navigator.back()

        question = _("Forget how the camera is set up?")
        self.navigator.open(routes.Confirm("wastebasket", question, forget))
