"""What each fault means and how to mend it, for the adult at the table."""

from companion.words import N_, _

REMEDIES = {
    ("screen", "missing"): (
        N_("No display was found."),
        N_(
            "Switch off, then push in the display's ribbon and power wires. On a computer, start from"
            " the desktop."
        ),
    ),
    ("screen", "no-opengl"): (
        N_("The graphics library is missing."),
        N_("Run: sudo apt install libgl1 libgl1-mesa-dri libegl1"),
    ),
    ("camera", "missing"): (
        N_("No camera was found."),
        N_(
            "Switch off, then push in the camera's cable at both ends. To play without one, choose "
            "No camera in the settings."
        ),
    ),
    ("camera", "busy"): (
        N_("The camera is in use, or closed to this user."),
        N_(
            "Close the program that has it (sudo systemctl stop companion). The user must be in the "
            "video group."
        ),
    ),
    ("camera", "refused"): (
        N_("The Mac does not let the app use a camera, or has none."),
        N_(
            "In System Settings, open Privacy & Security, then Camera, and allow Terminal. Then start the "
            "app again."
        ),
    ),
    ("camera", "broken-install"): (
        N_("The camera's software does not load."),
        N_("picamera2 is missing, or NumPy is not the system's own. Run again: sudo install/pi.sh"),
    ),
    ("camera", "stalled"): (
        N_("The camera sends no pictures."),
        N_("Switch off, push in its cable at both ends, and use the official power supply."),
    ),
    ("camera", "black"): (
        N_("The camera sees only black."),
        N_("Uncover the lens and switch on a light."),
    ),
    ("camera", "unseen"): (
        N_("The camera does not show the table."),
        N_(
            "Take the film off the lens, and point it at the board. Then choose Aim the camera in the "
            "settings."
        ),
    ),
    ("buttons", "no-gpio"): (
        N_("The buttons' pins cannot be reached."),
        N_(
            "On a Pi, run: sudo install/pi.sh, then restart. Other computers have no pins: play by "
            "keys or by touch."
        ),
    ),
    ("buttons", "gpio-busy"): (
        N_("Another program has the buttons' pins."),
        N_("Close it (sudo systemctl stop companion), or choose other pins in the settings."),
    ),
    ("buttons", "stuck"): (
        N_("A button is stuck down."),
        N_(
            "Free it. If it is free, move its wire from NC to NO on the switch, and check that no two"
            " wires touch."
        ),
    ),
    ("buttons", "chattering"): (
        N_("A button is pressing itself."),
        N_("Push both of its wires firmly on. If it goes on, replace the switch."),
    ),
    ("buttons", "unanswered"): (
        N_("The button was not pressed, or is not wired."),
        N_("Check its two wires against the wiring picture, or assign it by pressing it."),
    ),
    ("lights", "unseen"): (
        N_("The light does not come on."),
        N_("Turn the LED round: its long leg goes towards the GPIO pin, through the resistor."),
    ),
    ("touch", "misplaced"): (
        N_("Touches land in the wrong place."),
        N_(
            "Turn the picture with the rotation setting alone, and remove other rotation from "
            "config.txt and cmdline.txt."
        ),
    ),
    ("sound", "no-sound"): (
        N_("No sound can be played."),
        N_(
            "Plug in a speaker (a Pi 5 needs a USB one). If it is still silent, run: "
            "sudo apt install alsa-utils"
        ),
    ),
    ("sound", "no-voice"): (
        N_("A line has no recording, and there is no plain voice to say it."),
        N_("Run: sudo apt install espeak-ng"),
    ),
    ("sound", "unheard"): (
        N_("The voice cannot be heard."),
        N_("Turn up the volume here and on the speaker, and check its plug."),
    ),
    ("storage", "full"): (
        N_("The disk is full, or nearly."),
        N_("Delete files that you do not need, or move to a larger memory card."),
    ),
    ("storage", "read-only"): (
        N_("Games cannot be saved."),
        N_(
            "Check that the folder belongs to this user, and restart. A memory card that stays "
            "read-only is worn out: replace it."
        ),
    ),
    ("settings", "damaged"): (
        N_("The settings file has a mistake."),
        N_("Correct that line, or delete the file to start from the usual settings."),
    ),
    ("power", "low"): (
        N_("The power supply is too weak."),
        N_("Use the official supply: 15 W for a Pi 4, 27 W for a Pi 5."),
    ),
    ("power", "refused"): (
        N_("The app is not allowed to switch off."),
        N_("Run again: sudo install/pi.sh"),
    ),
}


def explain(part: str, code: str) -> tuple[str, str]:
    """What is wrong and its remedy, in the app's language."""
    detail, fix = REMEDIES[part, code]
    return _(detail), _(fix)
