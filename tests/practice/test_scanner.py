import numpy as np

from companion.art.picture import EditionArt, Thing, drawing
from companion.practice.scanner import ScannerRig

ART = EditionArt(
    None, (), {}, {"green": Thing(drawing(40, 60, '<rect width="40" height="60" fill="#0f0"/>'))}
)


def green(frame):
    return (frame[..., 1] > 120) & (frame[..., 0] < 20) & (frame[..., 2] < 20)


def test_the_card_is_in_the_picture_only_while_it_is_shown():
    rig = ScannerRig(ART, 1, (320, 180))
    assert rig.frame(None).shape == (180, 320, 3)
    assert 0.05 < green(rig.frame("green")).mean() < 0.2
    assert not green(rig.frame(None)).any()


def test_a_card_trembles_while_held_and_is_held_anew_each_time():
    rig = ScannerRig(ART, 1, (320, 180))
    first, second, _, third = (rig.frame(card) for card in ("green", "green", None, "green"))
    assert not np.array_equal(first, second)
    assert 3 * (green(first) ^ green(second)).sum() < (green(first) ^ green(third)).sum()


def test_the_seed_fixes_the_pictures():
    first, again, other = (ScannerRig(ART, seed, (320, 180)).frame("green") for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
