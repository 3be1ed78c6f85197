"""The games' tunes. A step is a quaver, eight to the bar. They leave gaps, for a voice goes over them.

When a mission's time is nearly up, its tune comes faster, over a ticking clock.
"""

from tools.music.instruments import play
from tools.music.studio import Sound, mix, room

_CHORDS = {
    "Am": ("A3", "E3", "C4+E4"),
    "B7": ("B3", "F#3", "D#4+A4"),
    "Bb": ("Bb3", "F3", "D4+F4"),
    "Bdim": ("B3", "F3", "D4+F4"),
    "A7": ("A3", "E3", "C#4+G4"),
    "C": ("C4", "G3", "E4+G4"),
    "C7": ("C4", "G3", "E4+Bb4"),
    "D7": ("D3", "A3", "C4+F#4"),
    "Dm": ("D3", "A3", "D4+F4"),
    "E7": ("E3", "B3", "D4+G#4"),
    "F": ("F3", "C4", "F4+A4"),
    "G7": ("G3", "D3", "B3+F4"),
    "Gm": ("G3", "D3", "Bb3+D4"),
}
"""Each one's root and fifth, for the bass, and the notes that answer it on the off-beat."""
_BAR = 8


def _accompaniment(chart: str) -> tuple[str, str]:
    """Oom and pah. A word of the chart is a bar, and `B7/E7` changes chord half way."""
    bass, chords = [], []
    for bar in chart.split():
        first, _, second = bar.partition("/")
        (root, fifth, early), (next_root, _, late) = _CHORDS[first], _CHORDS[second or first]
        bass.append(f"{root} .:3 {next_root if second else fifth} .:3")
        chords.append(f".:2 {early} .:3 {late} .")
    return " | ".join(bass), " | ".join(chords)


def _ticking(bars: int, step: float) -> Sound:
    return play("woodblock", "G5 . D5 . " * 2 * bars, step)


def thieves(late: bool) -> tuple[Sound, float]:
    """On tiptoe, in A minor. The sound, and the seconds after which it begins again."""
    step, chart = 0.235 if late else 0.31, "Am Am Dm E7 Am F B7/E7 Am  Dm G7 C F Dm Am B7 E7"
    bass, chords = _accompaniment(chart)
    tiptoe = """E5 . C5 . A4 . B4 C5 | E5 . D#5 E5 .:4 | F5 . D5 . A4 . C#5 D5 | F5 . E5 B4 .:4 |
        E5 . C5 . A4 . C5 E5 | A5 . G#5 A5 . F5 .:2 | D#5 . F#5 . E5 D5 B4 G#4 | A4 .:7"""
    moonlight = """A4:3 D5 F5:2 E5 D5 | B4:3 D5 G4:2 .:2 | G4:3 C5 E5:2 D5 C5 | A4:3 C5 F4:2 .:2 |
        F4 . A4 . B4 . D5 . | C5 . E5 . A4:2 .:2 | F#4 . A4 . B4 . D#5 . | E5:2 .:6"""
    glints = ".:13 C6 E6 .:14 G#5 B5 .:28 C6 E6 A6"
    bar, plucked = _BAR * step, f"{tiptoe} {'| .:8 ' * 7} | .:4 B4 D5 D#5 ."
    parts = [
        (0, play("pizzicato", plucked, step, swing=0.15, bend=[(0.01, -0.15)]), -1),  # they are sharp
        (0, play("marimba", plucked, step, force=70, swing=0.15), -8),
        (8 * bar, play("clarinet", moonlight, step, hold=0.7, force=70, swing=0.15), -2),
        (0, play("bassoon", bass, step, hold=0.6, force=76), -7),
        (0, play("guitar", chords, step, hold=0.7, force=64), -10),
        (0, play("celesta", glints, step, force=70, swing=0.15), -8),
    ]
    if late:
        parts.append((0, _ticking(16, step), -8))
    return room(mix(*parts), 0.9, -13), 16 * bar


def police(late: bool) -> tuple[Sound, float]:
    """A chase, in F major. The cars set off, Fred strolls away, and then he peeps round corners."""
    step = 0.19 if late else 0.23
    bass, chords = _accompaniment("F F Gm C7 F D7 Gm/C7 F  Bb Bdim F D7 G7 G7 C7 C7  Dm Dm A7 Dm Bb F G7 C7")
    cars = """C5 . A4 C5 . F5 .:2 | E5 F5 G5 F5 C5:2 .:2 | D5 . Bb4 D5 . G5 .:2 | E5 F5 G5 E5 C5:2 .:2 |
        C5 . A4 C5 . F5 . A5 | F#5:2 D5 . C5 . A4 . | Bb4 D5 G5 . E5 . C5 E5 | F5:2 .:6"""
    stroll = """D5:3 F5 D5 . Bb4 . | D5:3 F5 D5 . B4 . | C5 . A4 . F4 G4 A4 C5 | D5:2 F#4:2 .:4 |
        G4 A4 B4 D5 F5 . D5 . | B4 . G4 .:5 | G4 A4 Bb4 C5 E5 . G5 . | E5 . C5 .:5"""
    peeps = """.:4 A5 . F5 . | D5 .:7 | .:4 G5 . E5 . | F5 . D5 .:5 |
        .:4 F5 . D5 . | C5 . A4 .:5 | B4 . D5 . F5 . D5 . | C5 . G4 A4 Bb4 . B4 ."""
    bar, swing = _BAR * step, 0.22
    parts = [
        (0, play("muted trumpet", cars, step, hold=0.65, force=76, swing=swing), -1),
        (8 * bar, play("clarinet", stroll, step, hold=0.75, force=80, swing=swing), 0),
        (16 * bar, play("marimba", peeps, step, swing=swing), -1),
        (0, play("trombone", bass, step, hold=0.8, force=68), -6),
        (0, play("ukulele", chords, step, hold=0.6, force=72), -8),
        (0, _ticking(24, step) if late else play("brushes", ".:2 snare . " * 32, step), -8 if late else -16),
    ]
    return room(mix(*parts), 0.6, -15), 24 * bar
