"""Four straight edges that could be a card's, even where fingers or clutter break its outline."""

import cv2
import numpy as np

from companion.vision.cards.regions import RegionFinder
from companion.vision.cards.scene import Array, Pose, pose_of

_LINES = 36
_SHORTEST = 12
_SMALLEST_SIDE = 24


def boxes(finder: RegionFinder, most: int) -> list[Pose]:
    """The four-sided figures whose sides are best borne out by edges."""
    planes = cv2.split(finder.image)
    blue, green, red = (cv2.Canny(plane, 20, 45) for plane in planes)
    points, ways = _lines(blue | green | red)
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
    scores = shares.min(axis=1) * shares.mean(axis=1) ** 2 * lengths.min(axis=1) ** 0.5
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


def _lines(edges: Array) -> tuple[Array, Array]:
    """A point and a direction for each of the longest straight lines, their pieces joined."""
    contours = cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    chains = [cv2.approxPolyDP(c, 1.6, False)[:, 0] for c in contours if len(c) > 2 * _SHORTEST]
    if not chains:
        return np.empty((0, 2)), np.empty((0, 2))
    starts = np.concatenate([chain[:-1] for chain in chains]).astype(np.float32)
    ends = np.concatenate([chain[1:] for chain in chains]).astype(np.float32)
    middles, lengths = (starts + ends) / 2, np.linalg.norm(ends - starts, axis=1)
    size = np.array(edges.shape[::-1])
    aside = np.abs(middles / size - 0.5).max(axis=1)
    on_frame = (np.abs(middles - size / 2) > size / 2 - 6).any(axis=1)
    order = np.argsort(-lengths * (0.75 - aside))
    order = order[(lengths[order] >= _SHORTEST) & ~on_frame[order]][: 8 * _LINES]
    starts, ends, middles, lengths = starts[order], ends[order], middles[order], lengths[order]
    normals = (ends - starts)[:, ::-1] * (1, -1) / lengths[:, None]
    level = (normals * middles).sum(axis=1, keepdims=True)
    joins = np.maximum(np.abs(normals @ starts.T - level), np.abs(normals @ ends.T - level)) < 2.2
    free, fitted = np.ones(len(order), bool), []
    for number in range(len(order)):
        if free[number] and len(fitted) < _LINES:
            pieces = joins[number] & free
            free &= ~pieces
            fitted.append(
                cv2.fitLine(np.concatenate([starts[pieces], ends[pieces]]), cv2.DIST_L2, 0, 0.01, 0.01)
            )
    lines = np.array(fitted).reshape(-1, 4)
    return lines[:, 2:], lines[:, :2]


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
