"""Which pins the buttons and lights are on. Numbers are GPIO (BCM) numbers, not places on the header."""

from typing import NamedTuple

BUTTONS = ("roll", "end")
GROUND = "ground"
SUPPLY = "3.3v"
PINS = range(2, 28)
ALWAYS_PULLED_UP = (2, 3)


class Contact(NamedTuple):
    """A button: pressing it joins `pin` to ground or to 3.3 V."""

    pin: int
    to: str = GROUND


class Wiring(NamedTuple):
    roll: Contact = Contact(17)
    end: Contact = Contact(23)
    roll_light: int | None = 22
    end_light: int | None = 24

    @property
    def buttons(self) -> dict[str, Contact]:
        return {"roll": self.roll, "end": self.end}

    @property
    def lights(self) -> dict[str, int]:
        pins = {"roll": self.roll_light, "end": self.end_light}
        return {name: pin for name, pin in pins.items() if pin is not None}

    def with_button(self, name: str, contact: Contact) -> "Wiring":
        """Taking the other button's pin swaps the two, so that no pin has two jobs."""
        old = self.buttons[name]
        buttons = {key: old if value.pin == contact.pin else value for key, value in self.buttons.items()}
        buttons[name] = contact
        return self._replace(roll=buttons["roll"], end=buttons["end"])
