"""Dice as a camera above the table sees them, ray-traced once and coloured many times."""

from typing import NamedTuple

import cv2
import numpy as np

SIZE, FACE = 76, 28
"""A sprite's side, and the side of the die in it, in pixels."""
LAYOUTS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


class Sprite(NamedTuple):
    layers: np.ndarray
    """As bytes: cover, pips, the pips that some dice have in red, shade, gloss and wall."""
    value: int
    lean: float
    """How far the top is from the foot, in sides. It leans to the top of the sprite."""
    turn: float
    """The angle of one of its edges."""


class Paint(NamedTuple):
    body: np.ndarray
    marbling: np.ndarray
    ink: np.ndarray
    red: np.ndarray
    """Of the 1, and perhaps the 4."""
    translucent: bool = False


def smooth_noise(rng, cells, width, height=None):
    coarse = rng.standard_normal((cells, cells), np.float32)
    return cv2.resize(coarse, (width, height or width), interpolation=cv2.INTER_CUBIC)


def sprites(rng):
    """One shape of die at one place in the picture, with each face up."""
    lean = rng.uniform(0.6, 1.15) if rng.random() < 0.16 else abs(rng.normal(0, 0.33)) % 0.75
    lean *= rng.random() > 0.33  # from near by, the top hides every wall
    turn, lighting, drilling = rng.uniform(0, 2 * np.pi), rng.integers(2**32), _drilling(rng)
    cover, points, normals, ray = _trace(rng, lean, turn, drilling.spread)
    for value in LAYOUTS:
        pips, red, dents = _pips(rng, points, value, drilling)
        wall = 1 - normals[2].clip(0, 1)
        shade, gloss = _light(np.random.default_rng(lighting), normals, ray, dents, wall)
        layers = np.dstack([cover, pips, red, shade / 1.5, gloss, wall])
        yield Sprite((layers.clip(0, 1) * 255).astype(np.uint8), value, lean, -turn)


def _trace(rng, lean, turn, spread):
    """The die spans -1 to 1: a box with round edges, whose corners a sphere may cut off."""
    edge = rng.choice([0.02, rng.uniform(0.05, 0.2), rng.uniform(0.15, 0.42)])
    sphere = rng.uniform(1.39, 1.62) if rng.random() < 0.5 else 2
    if spread > 0.56:  # pips so far out need corners to lie in
        edge, sphere = min(edge, 0.85 - spread), max(sphere, 1.62)

    def distance(points):
        outside = np.maximum(np.abs(points) - np.float32(1 - edge), 0)
        box = np.sqrt((outside * outside).sum(0)) - np.float32(edge)
        return np.maximum(box, np.sqrt((points * points).sum(0)) - np.float32(sphere))

    spin = np.float32([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    y, x = (np.indices((SIZE, SIZE), np.float32).reshape(2, -1) - (SIZE - 1) / 2) * (2 / FACE)
    points = spin @ np.stack([x, y + np.float32(lean), np.ones_like(x)])
    ray = spin @ np.float32([0, -lean, -1]) / np.float32(np.hypot(1, lean))
    near = (np.abs(x) < 1.5) & (np.abs(y) < 1.5 + lean)
    moving, nearest, best = points[:, near], points[:, near].copy(), np.full(near.sum(), 9, np.float32)
    for _step in range(22):
        gap = distance(moving)
        nearest, best = np.where(gap < best, moving, nearest), np.minimum(gap, best)
        moving = moving + ray[:, None] * np.minimum(gap, 1)
    points[:, near] = nearest
    cover = np.zeros_like(x)
    cover[near] = (1.1 - best * FACE / 2 * 1.3).clip(0, 1)
    steps = np.eye(3, dtype=np.float32)[:, :, None] * 0.03
    normals = np.stack([distance(points + step) - distance(points - step) for step in steps])
    normals /= np.sqrt((normals * normals).sum(0)) + 1e-6
    return cover.reshape(SIZE, SIZE), points.reshape(3, SIZE, SIZE), normals.reshape(3, SIZE, SIZE), ray


class _Drilling(NamedTuple):
    """In half sides."""

    spread: float
    radius: float
    ace: float
    level_two: bool
    """Whether the pips of the 2 lie side by side, as on Asian dice."""


def _drilling(rng):
    asian = rng.random() < 0.25
    spread = rng.uniform(0.34, 0.52) if asian else rng.triangular(0.4, 0.58, 0.7)
    radius = min(rng.triangular(0.12, 0.21, 0.28), 0.47 * spread + 0.02, 0.92 - spread)
    ace = rng.uniform(0.26, 0.48) if rng.random() < (0.85 if asian else 0.1) else radius
    return _Drilling(spread, radius, ace, asian and rng.random() < 0.75)


def _pips(rng, points, top, drilling):
    spread, radius, ace, level_two = drilling
    columns, rows = spread * rng.uniform(0.8, 1), min(max(spread * rng.uniform(1, 1.12), 2.1 * radius), 0.68)
    layouts = LAYOUTS | ({2: [(-0.92, 0), (0.92, 0)]} if level_two else {})
    front = rng.choice([value for value in LAYOUTS if value not in (top, 7 - top)])
    side = rng.choice([value for value in LAYOUTS if value not in (top, 7 - top, front, 7 - front)])
    facing, size = np.abs(points).argmax(0), np.zeros((SIZE, SIZE), np.float32)
    inside, red = size - 1, size.copy()
    reds = (1, 4) if rng.random() < 0.5 else (1,)
    for axis, shown in enumerate((front, side, top)):
        for sign, value in ((1, shown), (-1, 7 - shown)):
            face = (facing == axis) & (points[axis] * sign > 0)
            u, v = (points[other][face] for other in rng.permutation([a for a in range(3) if a != axis]))
            across, along = (columns, rows) if value == 6 else (spread, spread * rng.choice([-1, 1]))
            gaps = [np.hypot(u - a * across, v - b * along) for a, b in layouts[value]]
            inside[face] = (ace if value == 1 else radius) - np.min(gaps, 0)
            red[face] = value in reds
    pips = (0.5 + inside * FACE / 2).clip(0, 1)
    return pips, pips * red, inside


def _light(rng, normals, ray, dents, wall):
    lamp = np.float32([*rng.normal(0, 0.55, 2), 1])
    lamp /= np.linalg.norm(lamp)
    ambient = rng.uniform(0.35, 0.95)
    shade = ambient + (1 - ambient) * np.tensordot(lamp, normals, 1).clip(0) / max(lamp[2], 0.7)
    shade *= 1 - wall * 0.6 * rng.random() ** 2
    slope_y, slope_x = np.gradient(cv2.GaussianBlur(dents.clip(-0.03, 0.3), (0, 0), 0.7))
    shade *= 1 + (slope_x * lamp[0] + slope_y * lamp[1]) * rng.uniform(0, 7)
    if rng.random() < 0.2:
        return shade, np.zeros_like(shade)
    dented = normals + np.stack([slope_x, slope_y, 0 * slope_x]) * np.float32(rng.uniform(0, 12))
    dented /= np.sqrt((dented * dented).sum(0)) + 1e-6
    gloss = np.zeros_like(shade)
    for _lamp in range(rng.integers(1, 4)):
        half = np.float32([*rng.normal(0, 0.7, 2), 0.6]) - ray
        half /= np.linalg.norm(half)
        glint = np.tensordot(half, dented, 1).clip(1e-2, 1) ** rng.uniform(30, 200)
        gloss += glint * rng.uniform(0.2, 1.1) * np.where(dented[2] > 0.995, 0.3, 1)
    if rng.random() < 0.35:
        gloss += _streaks(rng, dents) * (wall < 0.3)
    return shade, gloss


def _streaks(rng, dents):
    """A moulded face is not flat, so a strip light shows in it as curls that wind round the pips."""
    y, x = (np.indices((SIZE, SIZE), np.float32) - SIZE / 2) / FACE
    height = smooth_noise(rng, rng.integers(5, 14), SIZE) * rng.uniform(0.1, 0.6)
    height += cv2.GaussianBlur(dents.clip(-0.4, 0.05), (0, 0), 1.2) * rng.uniform(0, 7)
    height += np.hypot(x - rng.normal(0, 0.2), y - rng.normal(0, 0.2)) * rng.uniform(0, 5)
    level = height[tuple(rng.integers(SIZE // 2 - 11, SIZE // 2 + 11, 2))]
    band = np.exp(-(((height - level) / rng.uniform(0.05, 0.26)) ** 2))
    patch = (smooth_noise(rng, 7, SIZE) + rng.uniform(-0.2, 0.9)).clip(0, 1)
    return band * patch * rng.uniform(0.4, 1.1) * np.where(dents > 0, rng.uniform(0, 0.6), 1)


def colour(rng):
    kind = rng.random()
    if kind < 0.2:
        return np.float32(rng.uniform(185, 255) - rng.uniform(0, [35, 12, 8]))
    if kind < 0.36:
        return np.float32(rng.uniform(8, 65) + rng.uniform(0, 12, 3))
    hue = rng.choice([rng.uniform(0, 360), rng.normal(0, 8) % 360], p=[0.78, 0.22])
    hsv = np.float32([[[hue, 1 - 0.7 * rng.random() ** 2, rng.uniform(55, 250)]]])
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0]


def ink_on(rng, *grounds):
    """A colour that can be seen on each of these."""
    while True:
        ink = colour(rng)
        if rng.random() < 0.6:
            ink = np.float32(rng.choice([rng.uniform(5, 50), rng.uniform(175, 255)]) + rng.uniform(-6, 6, 3))
        if all(np.linalg.norm((ink - ground) * (0.6, 1.1, 1)) > 62 for ground in grounds):
            return ink


def paint(rng, table=None, exposure=1.0):
    """One whose pips can still be seen in so little light."""
    while True:
        chosen = _any_paint(rng, table)
        if np.linalg.norm(chosen.ink - chosen.body) * exposure > 42:
            return chosen


def _any_paint(rng, table):
    """Most real dice are white. One may have the colour of the `table`, which leaves it no outline."""
    kind, black = rng.random(), np.float32(rng.uniform(5, 45) + rng.uniform(0, 8, 3))
    white = np.float32(rng.uniform(190, 255) - rng.uniform(0, 1) * rng.uniform((10, 0, 0), (70, 22, 8)))
    if kind < 0.07 and table is not None:
        ink = ink_on(rng, table)
        return Paint(table, table, ink, ink)
    if kind < 0.3:
        return Paint(white, white, black, black)
    if kind < 0.41:
        ink = black if rng.random() < 0.5 else np.float32(rng.uniform((90, 20, 0), (210, 90, 50)))
        return Paint(white, white, ink, np.float32(rng.uniform((10, 10, 150), (80, 60, 245))))
    if kind < 0.52:  # a dark die whose pips differ by hue alone
        body = np.float32(rng.uniform(25, 75) + rng.uniform(-6, 8, 3))
        hue = rng.choice([rng.uniform(0, 360), rng.normal(0, 8) % 360])
        hsv = np.float32([[[hue, rng.uniform(0.6, 0.9), rng.uniform(85, 150)]]])
        ink = cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0]
        return Paint(body, body * np.float32(rng.uniform(0.6, 1.1)), ink, ink, rng.random() < 0.25)
    body = marbling = colour(rng)
    if rng.random() < 0.35:
        marbling = colour(rng) if rng.random() < 0.4 else body * np.float32(rng.uniform(0.45, 1.2))
    ink = ink_on(rng, body, marbling)
    return Paint(body, marbling, ink, ink, rng.random() < 0.25)


def painted(rng, sprite, paint, marks=None):
    """B, G, R and cover. `marks` take the place of the pips, which makes it a toy brick."""
    cover, pips, red, shade, gloss, wall = cv2.split(sprite.layers * np.float32(1 / 255))
    swirl = (smooth_noise(rng, rng.integers(4, 18), SIZE) * 0.6 + 0.5).clip(0, 1)
    if marks is not None:
        pips, red = marks, 0 * red
    elif paint.translucent:  # the far pips show through, and the table
        behind = np.roll(np.rot90(pips), rng.integers(-7, 8, 2), (0, 1))
        pips = np.maximum(pips * (1 - wall * rng.random()), cv2.blur(behind, (3, 3)) * rng.uniform(0, 0.22))
        cover = cover * (1 - (1 - pips) * rng.uniform(0, 0.2))
        shade = shade * (1 + wall * rng.uniform(-0.3, 0.6))
    weights = cv2.merge([(1 - pips) * swirl, (1 - pips) * (1 - swirl), pips - red, red])
    face = cv2.transform(weights, np.float32(paint[:4]).T)
    face *= cv2.merge([shade * 1.5] * 3)
    face += (255 - face) * cv2.merge([(gloss + rng.random() ** 4 * 0.2 * (1 - wall)).clip(0, 1)] * 3)
    return face, cover
