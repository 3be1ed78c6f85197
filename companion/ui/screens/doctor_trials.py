"""What only a person can check: press each button, see each light and the camera, hear, and touch."""

from functools import partial
from typing import Any

from companion.art.icons import tick
from companion.art.palette import BERRY, LEAF, PAPER, SUN
from companion.health.checks import TRIALS
from companion.health.remedies import explain
from companion.ui import routes
from companion.ui.screen import Context, Screen
from companion.ui.screens.wizard_view import BACKDROP, Viewfinder
from companion.ui.theme import DUSK, TOUCH, portrait
from companion.ui.widgets.art import Art
from companion.ui.widgets.buttons import Button, square
from companion.ui.widgets.layout import Plate, row, sized, space
from companion.ui.widgets.text import Text
from companion.ui.widgets.volume import parents_volume
from companion.words import _
from hardware.wiring import BUTTONS, Wiring

_DISCS = {"roll": "yellow-circle", "end": "green-circle"}


class Trial(Screen):
    fault = ("", "")

    def __init__(self, context: Context, route: routes.Trial) -> None:
        super().__init__(context, route)
        self.name, self._done = f"try-{route.part}", partial(route.done, route.part)
        self.picture, self.label = TRIALS[route.part]

    def question(self) -> str:
        raise NotImplementedError

    def stage(self) -> list[Any]:
        return [Art(self.picture)]

    def choices(self) -> list[Any]:
        return [self.no(_("No")), Button("yes", self.passed, "yes", _("Yes"), colour=LEAF).centred()]

    def no(self, words: str) -> Button:
        return Button("no", self.failed, "no", words, colour=BERRY).centred()

    def build(self) -> list[Any]:
        question = sized(Text(self.question(), 26), height=110 if portrait() else 68)
        return [
            self.heading(self.picture, _(self.label)),
            Plate(*self.stage(), question, vertical=True, pad=12, gap=4),
            sized(row(*self.choices()), height=68),
        ]

    def enter(self) -> None:
        self.ask()

    def ask(self) -> None:
        self.refresh()
        self.navigator.show_lights()
        self.devices.say_or_ask_for_help(self.question())

    def passed(self) -> None:
        self._done(None)

    def failed(self) -> None:
        self._done(self.fault)


class ButtonsTrial(Trial):
    awaited = BUTTONS[0]
    assigning = False
    _note = ""

    def question(self) -> str:
        return (
            _("Press the yellow Roll button.")
            if self.awaited == "roll"
            else _("Press the green End turn button.")
        )

    def stage(self) -> list[Any]:
        panel = self.devices.panel
        if self.assigning:
            note = _("I am listening on every pin. Hold the button down for a moment.")
        else:
            keys = _("Keys stand in for the buttons: Space rolls, Enter ends the turn.")
            note = self._note or (keys if panel and panel.is_mock else "")
        return [Art(_DISCS[self.awaited]), sized(Text(note, 18, bold=False), height=50)]

    def choices(self) -> list[Any]:
        assign = Button("assign", self._assign, "wrench", _("It is on another pin"), points=18)
        return [self.no(_("Nothing happens")), None if self.assigning else assign]

    def lit(self) -> set[str]:
        return {self.awaited}

    def leave(self) -> None:
        if self.assigning and self.devices.panel:
            self.devices.panel.cancel_assign()

    def pressed(self, button: str) -> None:
        if button != self.awaited:
            self._note = _("That was the other button. If they are swapped, assign this one to its pin.")
            self.refresh()
        elif button == BUTTONS[-1]:
            self.passed()
        else:
            self.awaited, self._note = BUTTONS[-1], ""
            self.devices.voice.effect("card")
            self.ask()

    def failed(self) -> None:
        panel = self.devices.panel
        self._done(("buttons", (panel.fault if panel else None) or "unanswered"))

    def _assign(self) -> None:
        devices = self.devices
        if devices.panel:
            self.assigning = True
            devices.panel.assign(self.awaited, lambda wiring: devices.post(partial(self._assigned, wiring)))
            self.refresh()

    def _assigned(self, wiring: Wiring | None) -> None:
        self.assigning = False
        if wiring:
            self.devices.change(wiring=wiring)
        if self not in self.navigator.stack:
            return
        if wiring:
            self.pressed(self.awaited)
        else:
            self.failed()


class LightsTrial(Trial):
    fault = ("lights", "unseen")
    _seen = 0

    def _waiting(self) -> list[str]:
        return list(self.devices.settings.wiring.lights)[self._seen :]

    def question(self) -> str:
        if not self._waiting():
            return _("The settings say that there are no lights. Is that so?")
        return (
            _("Is the yellow button lit, alone?")
            if "roll" in self.lit()
            else _("Is the green button lit, alone?")
        )

    def stage(self) -> list[Any]:
        return [row(space(), *(Art(_DISCS[name]) for name in self.lit()), Art(self.picture), space())]

    def lit(self) -> set[str]:
        return set(self._waiting()[:1])

    def passed(self) -> None:
        if len(self._waiting()) > 1:
            self._seen += 1
            self.ask()
        else:
            super().passed()


class CameraTrial(Trial):
    poll_every = 0.1

    def __init__(self, context: Context, route: routes.Trial) -> None:
        super().__init__(context, route)
        self.viewfinder = Viewfinder(self.devices)
        self._stand: Any = None
        self._fault: str | None = None

    def question(self) -> str:
        if self.devices.settings.camera == "none":
            return _("The camera is switched off. Is that what you want?")
        return explain("camera", self._fault)[0] if self._fault else _("Can you see the table?")

    def stage(self) -> list[Any]:
        if self._fault or self.devices.settings.camera == "none":
            return [Art("see-no-evil-monkey")]
        label = sized(Text(_("Practice camera"), 16), height=22) if self.devices.camera.practising else None
        return [Plate(self.viewfinder, label, colour=BACKDROP, vertical=True, gap=0, pad=4)]

    def choices(self) -> list[Any]:
        return [self.no(_("What can I do?"))] if self._fault else super().choices()

    def enter(self) -> None:
        devices = self.devices
        if devices.camera.practising:
            from companion.play.camera_setup import practice_stand  # the other trials work with no OpenCV

            self._stand = practice_stand()
            self._stand.film()
        if devices.settings.camera != "none":
            devices.camera.watch(lambda _frame: None, self._stand.camera if self._stand else None)
        super().enter()

    def leave(self) -> None:
        self.devices.camera.stop_watching()
        if self._stand:
            self.devices.camera.close()

    def failed(self) -> None:
        self._done(("camera", self._fault or "unseen"))

    def poll(self) -> None:
        self.viewfinder.follow()
        if (fault := self.devices.camera.fault) != self._fault:
            self._fault = fault
            self.ask()


class VoiceTrial(Trial):
    def question(self) -> str:
        return _("Hello! Can you hear me?")

    def stage(self) -> list[Any]:
        again = Button("say-again", self.ask, "speaker-high-volume", colour=SUN, pad=14)
        return [
            space(),
            sized(again, 130, 130),
            space(),
            sized(parents_volume(self.devices, "volume", "", self.refresh), 300, 56),
        ]

    def failed(self) -> None:
        self._done(("sound", self.devices.voice.fault or "unheard"))


class TouchTrial(Trial):
    """Touches that keep missing fail it, since "No" could not be touched either."""

    fault = ("touch", "misplaced")
    _MISSES = 3
    _touched: frozenset[int] = frozenset()
    _missed = 0

    def question(self) -> str:
        return _("Touch the target in each corner.")

    def build(self) -> list[Any]:
        targets = [self._target(corner) for corner in range(4)]
        middle = Plate(
            square("back", self.navigator.back, "back"), Text(self.question(), 26), colour=DUSK, pad=16
        )
        top, bottom = (
            sized(row(left, space(), right), height=TOUCH + 8) for left, right in (targets[:2], targets[2:])
        )
        return [top, space(), sized(middle, 440, 130), space(), bottom]

    def on_touch_down(self, touch: Any) -> bool:
        if not super().on_touch_down(touch) and not touch.is_mouse_scrolling:
            self._missed += 1
            if self._missed == self._MISSES:
                self.failed()
        return True

    def _target(self, corner: int) -> Button:
        picture = tick() if corner in self._touched else "bullseye"
        target = Button(f"target-{corner}", partial(self._touch, corner), picture, colour=PAPER, pad=4)
        return sized(target, TOUCH + 8, TOUCH + 8)

    def _touch(self, corner: int) -> None:
        self._touched |= {corner}
        self._missed = 0
        if len(self._touched) == 4:
            self.passed()
        else:
            self.refresh()


def trial_screen(context: Context, route: routes.Trial) -> Trial:
    screens = dict(zip(TRIALS, (ButtonsTrial, LightsTrial, CameraTrial, VoiceTrial, TouchTrial), strict=True))
    return screens[route.part](context, route)
