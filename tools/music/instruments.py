"""Plays written notes on the instruments of the Fluid soundfonts, through MIDI and fluidsynth."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import mido
import numpy as np
import soundfile
from scipy.signal import resample_poly

from companion.speech.clips import RATE
from tools.music.studio import Sound

FONTS = [Path("/usr/share/sounds/sf2") / name for name in ("FluidR3_GS.sf2", "FluidR3_GM.sf2")]
_DRUMS = 128
PRESETS = {
    "celesta": (0, 8),
    "glockenspiel": (0, 9),
    "vibraphone": (0, 11),
    "marimba": (0, 12),
    "xylophone": (0, 13),
    "guitar": (0, 24),
    "tremolo strings": (0, 44),
    "pizzicato": (0, 45),
    "harp": (0, 46),
    "trumpet": (0, 56),
    "trombone": (0, 57),
    "muted trumpet": (0, 59),
    "brass": (0, 61),
    "bassoon": (0, 70),
    "clarinet": (0, 71),
    "flute": (0, 73),
    "whistle": (0, 78),
    "ocarina": (0, 79),
    "woodblock": (0, 115),
    "sea": (0, 122),
    "applause": (0, 126),
    "church bell": (8, 14),
    "ukulele": (8, 24),
    "dog": (1, 123),
    "creak": (2, 124),
    "brakes": (2, 125),
    "wind": (3, 122),
    "door": (3, 124),
    "wind chimes": (5, 124),
    "footstep": (5, 126),
    "drums": (_DRUMS, 0),
    "brushes": (_DRUMS, 40),
    "orchestra drums": (_DRUMS, 48),
}
"""Each one's bank and program. A noise is at its recorded pitch on C4."""
_DRUM_KEYS = {"snare": 38, "cymbals": 57, "triangle": 81}
_SCALE = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_TICKS = 1000
"""In a second."""
_BEND_RANGE = 24
_RING = 2.5
"""Seconds that the last note may ring on."""


class Note(NamedTuple):
    start: float
    steps: float
    key: int


def key_of(name: str) -> int:
    if name in _DRUM_KEYS:
        return _DRUM_KEYS[name]
    if not (found := re.fullmatch(r"([A-G])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is not a note")
    return _SCALE[found[1]] + {"#": 1, "b": -1, "": 0}[found[2]] + 12 * (int(found[3]) + 1)


def notes_of(score: str) -> Iterator[Note]:
    """`C4` lasts a step and `C4:3` three. `C4+E4` is a chord and `.` a rest. `|` parts bars of one length."""
    at, bars = 0.0, set()
    for bar in score.split("|"):
        first = at
        for word in bar.split():
            names, _, length = word.partition(":")
            steps = float(length or 1)
            yield from (Note(at, steps, key_of(name)) for name in names.split("+") if name != ".")
            at += steps
        bars.add(at - first)
    if len(bars) > 1:
        raise ValueError(f"these bars differ in length: {score}")


def play(
    instrument: str,
    score: str,
    step: float,
    *,
    hold: float = 0.9,
    force: int = 96,
    swing: float = 0.0,
    bend: Sequence[tuple[float, float]] = (),
) -> Sound:
    """A step lasts `step` seconds, and a note sounds for the share `hold` of its last one.

    Off-beats are played softer, and `swing` of a step late. `bend` pairs seconds with semitones.
    """
    bank, program = PRESETS[instrument]
    channel = 9 if bank == _DRUMS else 0

    def message(kind: str, **values: int) -> mido.Message:
        return mido.Message(kind, channel=channel, **values)

    controls = ((0, bank % _DRUMS), (101, 0), (100, 0), (6, _BEND_RANGE))
    events = [(0.0, message("control_change", control=number, value=value)) for number, value in controls]
    events.append((0.0, message("program_change", program=program)))
    for at in np.arange(0, bend[-1][0], 0.004) if bend else ():
        semitones = np.interp(at, *zip(*bend, strict=True))
        events.append((at, message("pitchwheel", pitch=round(8191 * semitones / _BEND_RANGE))))
    for start, steps, key in notes_of(score):
        off_beat = start % 2 == 1
        on, off = start + swing * off_beat, start + steps - (1 - hold) * (1 - swing * off_beat)
        events.append((on * step, message("note_on", note=key, velocity=force - 8 * off_beat)))
        events.append((off * step, message("note_off", note=key)))
    events.sort(key=lambda event: event[0])
    return _rendered([*events, (events[-1][0] + _RING, message("control_change", control=123))])


def _rendered(events: Sequence[tuple[float, mido.Message]]) -> Sound:
    ticks = np.diff([round(at * _TICKS) for at, _ in events], prepend=0)
    track = mido.MidiTrack(event.copy(time=int(tick)) for tick, (_, event) in zip(ticks, events, strict=True))
    with TemporaryDirectory() as folder:
        midi, wave = Path(folder) / "part.mid", Path(folder) / "part.wav"
        mido.MidiFile(ticks_per_beat=_TICKS // 2, tracks=[track]).save(midi)  # two beats a second
        options = ["-niq", "-R0", "-C0", "-Ofloat", f"-r{2 * RATE}", "-o", "synth.dynamic-sample-loading=1"]
        options += ["-o", "synth.lock-memory=0"]
        run = subprocess.run(
            ["fluidsynth", *options, "-F", wave, *FONTS, midi], capture_output=True, check=True
        )
        if b"Instrument not found" in run.stderr:  # it would play a piano instead
            raise ValueError(run.stderr.decode())
        return resample_poly(soundfile.read(wave)[0].mean(axis=1), 1, 2)
