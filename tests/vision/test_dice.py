"""Single pictures, drawn here so that they owe nothing to the scenes that the networks learnt from."""

import cv2
import numpy as np
import pytest

from companion.vision.dice import MAY_BE_A_DIE, nets, read_dice

SIDE = 60
CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = {1: [(0, 0)], 2: CORNERS[:2], 3: [*CORNERS[:2], (0, 0)], 4: CORNERS, 5: [*CORNERS, (0, 0)]}
PIPS[6] = [*CORNERS, (-1, 0), (1, 0)]
BLACK, IVORY, RED, FELT = (25, 25, 25), (215, 230, 235), (40, 30, 210), (70, 120, 50)


def table():
    return np.full((480, 640, 3), FELT, np.uint8)


def slab(picture, x, y, half_width, half_height, colour, radius=7):
    across, down = half_width - radius, half_height - radius
    for thickness in (-1, 2 * radius):
        cv2.rectangle(picture, (x - across, y - down), (x + across, y + down), colour, thickness, cv2.LINE_AA)


def dots(picture, x, y, pips, ink=BLACK, radius=6):
    for across, down in pips:
        cv2.circle(picture, (round(x + 16 * across), round(y + 16 * down)), radius, ink, -1, cv2.LINE_AA)


def draw_die(picture, x, y, pips, **drilling):
    slab(picture, x, y, SIDE // 2, SIDE // 2, np.multiply(IVORY, 0.55).tolist())
    slab(picture, x, y, SIDE // 2 - 2, SIDE // 2 - 2, IVORY)
    dots(picture, x, y, pips, **drilling)


def values(picture, light=1.0):
    seen = cv2.convertScaleAbs(cv2.GaussianBlur(picture, (0, 0), 1), alpha=light)
    return [die.value for die in sorted(read_dice(seen), key=lambda die: die.x)]


@pytest.mark.parametrize("light", [1, 0.25])
def test_dice_that_touch_are_each_read(light):
    picture, row = table(), [2, 6, 1, 5, 3, 4]
    for place, value in enumerate(row):
        draw_die(picture, 170 + SIDE * place, 240, PIPS[value])
    assert values(picture, light) == row


def test_asian_dice_in_a_round_shaker_are_read_and_the_shaker_is_none():
    picture = np.full((480, 640, 3), (190, 110, 40), np.uint8)
    for radius, colour in ((200, BLACK), (175, FELT)):
        cv2.circle(picture, (320, 240), radius, colour, -1, cv2.LINE_AA)
    draw_die(picture, 225, 160, PIPS[1], ink=RED, radius=12)
    draw_die(picture, 240, 330, [(-0.7, 0), (0.7, 0)], ink=(160, 50, 20), radius=7)
    draw_die(picture, 400, 150, PIPS[4], ink=RED)
    draw_die(picture, 415, 320, PIPS[5], ink=(160, 50, 20))
    assert values(picture) == [1, 2, 4, 5]


def test_dominoes_and_an_ace_of_diamonds_are_no_dice():
    picture = table()
    for x, halves in ((80, (5, 2)), (170, (1, 4)), (260, (6, 3))):
        slab(picture, x, 240, 30, 60, IVORY, 4)
        cv2.line(picture, (x - 24, 240), (x + 24, 240), BLACK, 3)
        for y, value in zip((210, 270), halves, strict=True):
            dots(picture, x, y, PIPS[value])
    slab(picture, 480, 240, 63, 88, IVORY)
    cv2.fillPoly(picture, [np.array([(480, 222), (493, 240), (480, 258), (467, 240)])], RED)
    for corner in ((422, 175), (524, 318)):
        cv2.putText(picture, "A", corner, cv2.FONT_HERSHEY_SIMPLEX, 0.6, RED, 2)
    assert values(picture) == []


@pytest.mark.parametrize("x", [0, 5, 10, 15])
def test_a_die_that_the_edge_cuts_gets_no_wrong_value(x):
    picture = table()
    for y, value in ((100, 4), (240, 5), (380, 6)):
        draw_die(picture, x, y, PIPS[value])
    assert all(die.value in (None, 4 + round((die.y - 100) / 140)) for die in read_dice(picture))


def test_what_may_be_a_die_is_given_only_when_asked_for(monkeypatch):
    picture = table()
    draw_die(picture, 320, 240, PIPS[3])
    (sure,) = read_dice(picture, SIDE)
    assert (sure.value, sure.confidence > 0.9) == (3, True)
    monkeypatch.setattr(
        nets, "look", lambda _image, spot, *_way, **_view: (np.array([0.4, 0, 0, 0.6, 0, 0, 0]), spot)
    )
    assert read_dice(picture, SIDE) == []
    (doubtful,) = read_dice(picture, SIDE, least=MAY_BE_A_DIE)
    assert (doubtful.value, doubtful.confidence) == (None, pytest.approx(0.6))
