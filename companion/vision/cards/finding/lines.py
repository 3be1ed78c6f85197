"""Four straight edges that could be a card's, even where fingers or clutter break its outline."""

import cv2
import numpy as np

from companion.vision.cards.finding.regions import RegionFinder, colour_edges
from companion.vision.cards.scene import Array, Pose, pose_of

_LINES = 36
_RIM = 7
_TURNS, _BIN = 90, 1.5
_NORMALS = np.array([f(np.arange(_TURNS) * np.pi / _TURNS) for f in (np.cos, np.sin)], np.float32)
_SMALLEST_SIDE = 24


def boxes(finder: RegionFinder, most: int) -> list[Pose]:
    """The four-sided figures whose sides are best borne out by edges."""
    points, ways = _lines(finder.image)
    if len(points) < 4:
        return []
    half = int(np.hypot(*finder.image.shape[:2]))
    support = _support(finder.image, points, ways, half)
    # along[i, j] is how far along line i it meets line j.
    sines = ways[:, None, 0] * ways[:, 1] - ways[:, None, 1] * ways[:, 0]
    gaps = points - points[:, None]
    along = (gaps[..., 0] * ways[:, 1] - gaps[..., 1] * ways[:, 0]) / np.where(
        np.abs(sines) < 1e-3, 1e-3, sines
    )
    first, second = np.nonzero(np.triu(np.abs(sines) < 0.42, 1))
    crossing = (np.abs(sines) > 0.8) & (np.abs(along) < half - 1)
    both = (
        crossing[first] & crossing[second] & (np.abs(along[:, first] - along[:, second]).T > _SMALLEST_SIDE)
    )
    meets = both[:, first] & both[:, second]
    one, other = np.nonzero(np.triu(meets & meets.T))
    rings = np.stack([first[one], first[other], second[one], second[other]], axis=1)
    starts, ends = along[rings, np.roll(rings, 1, axis=1)], along[rings, np.roll(rings, -1, axis=1)]
    lengths = np.abs(ends - starts)
    shares = (
        np.abs(support[rings, (ends + half).astype(int)] - support[rings, (starts + half).astype(int)])
        / lengths
    )
    scores = despite_a_finger(shares.min(axis=1)) * shares.mean(axis=1) ** 2 * lengths.prod(axis=1) ** 0.2
    scores[(shares.min(axis=1) < 0.4) | (lengths.max(axis=1) > 2.5 * lengths.min(axis=1))] = 0
    quads: list[Array] = []
    for number in np.argsort(-scores)[: 6 * most]:
        if not scores[number] or len(quads) == most:
            break
        quad = (points[rings[number]] + ways[rings[number]] * starts[number, :, None]).astype(np.float32)
        new = all(np.abs(quad[:, None] - old).max(axis=2).min(axis=1).max() > 3 for old in quads)
        if new and cv2.isContourConvex(quad):
            quads.append(quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1].copy())
    return [finder.back @ pose_of(quad) for quad in quads]


def _lines(image: Array) -> tuple[Array, Array]:
    """A point and a direction for each of the best straight lines.

    A Hough transform in which a pixel votes only for its own direction, and louder near the centre.
    """
    height, width = image.shape[:2]
    edges = colour_edges(image, 55)
    y, x = np.divmod(np.flatnonzero(edges[_RIM:-_RIM, _RIM:-_RIM]), max(1, width - 2 * _RIM))
    y, x = y + _RIM, x + _RIM
    smooth = cv2.GaussianBlur(image, (3, 3), 0)
    dx, dy = (
        cv2.Sobel(smooth, cv2.CV_32F, *order).reshape(-1, 3).take(y * width + x, axis=0)
        for order in ((1, 0), (0, 1))
    )
    xx, xy, yy = (product @ np.ones(3, np.float32) for product in (dx * dx, dx * dy, dy * dy))
    angles = np.arctan2(2 * xy, xx - yy) / 2
    central = np.exp(-4 * ((x / width - 0.5) ** 2 + (y / height - 0.5) ** 2))
    weights = np.clip((np.sqrt(xx + yy) - 25) / 90, 0, 1) * central
    places = np.stack([x - width / 2, y - height / 2]).astype(np.float32)
    far = int(np.hypot(height, width) / 2 / _BIN) + 2
    turns = (np.rint(angles * _TURNS / np.pi).astype(int) + np.arange(-3, 4)[:, None]) % _TURNS
    levels = np.rint(
        (_NORMALS[0].take(turns) * places[0] + _NORMALS[1].take(turns) * places[1]) / _BIN
    ).astype(int)
    votes = np.bincount((turns * 2 * far + levels + far).ravel(), np.tile(weights, 7), _TURNS * 2 * far)
    votes = votes.reshape(_TURNS, -1).astype(np.float32)
    peaks = np.flatnonzero((votes >= cv2.dilate(votes, np.ones((5, 3), np.uint8))) & (votes > 5))
    fitted, free = [], weights > 0.2
    for peak in peaks[np.argsort(-votes.ravel()[peaks])[: 2 * _LINES]].tolist():
        turn, level = divmod(peak, 2 * far)
        near = np.flatnonzero((np.abs(_NORMALS[:, turn] @ places - (level - far) * _BIN) < 1.7) & free)
        near = near[np.abs(np.cos(angles[near] - turn * np.pi / _TURNS)) > 0.975]
        if weights[near].sum() > max(5, 0.6 * votes.flat[peak]):
            free[near] = False
            fitted.append(cv2.fitLine(places[:, near].T, cv2.DIST_L2, 0, 0.01, 0.01))
            if len(fitted) == _LINES:
                break
    lines = np.array(fitted, np.float32).reshape(-1, 4)
    return lines[:, 2:] + np.array([width / 2, height / 2], np.float32), lines[:, :2]


def despite_a_finger(share: Array | float) -> Array:
    """What it is worth that a share of a card's worst side is edged: two thirds is nearly as good as all."""
    return np.asarray(np.interp(share, (0.15, 0.4, 0.68, 1), (0, 0.3, 0.9, 1)))


def _support(image: Array, points: Array, ways: Array, half: int) -> Array:
    """Along each line, a running count of the pixels at which the colour changes across it."""
    places = points[:, None] + ways[:, None] * np.arange(-half, half + 1, dtype=np.float32)[:, None]
    aside = ways[:, None, ::-1] * np.array([2, -2], np.float32)
    left, right = (
        cv2.remap(image, side[..., 0], side[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        for side in (places + aside, places - aside)
    )
    # Averaged along the line, an edge keeps its sign and texture cancels out.
    blue, green, red = cv2.split(np.abs(cv2.blur(cv2.subtract(left, right, dtype=cv2.CV_32F), (7, 1))))
    return np.asarray(np.cumsum(np.clip((cv2.max(cv2.max(blue, green), red) - 5) / 14, 0, 1), axis=1))
