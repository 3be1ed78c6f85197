"""Cutting up one picture of many cards."""

import statistics

import cv2
import numpy as np

from companion.engine.edition import MAX_CARDS
from companion.vision.cards.finding.regions import RegionFinder
from companion.vision.cards.learning.outline import Outline, outermost, outlines
from companion.vision.cards.scene import Scene, corners, reach
from hardware.frames import Image

_AREA = 1_200_000
_SAME_SIZE = 1.3


def cut_up(image: Image) -> list[Image]:
    """Each card that lies apart from the others, straightened, in reading order."""
    if min(image.shape[:2]) < 32:
        return []
    scene = Scene(image)
    finder = RegionFinder(scene, _AREA)
    found = outlines(scene, finder, finder.all(MAX_CARDS, groups=False), 0.02)
    if not found:
        return []
    # The cards of a box are of one size: the size at which most things look most like cards.
    found = [outermost(outline, found) for outline in found]
    sizes = {round(np.log(reach(outline.pose)) * 8) for outline in found}
    layouts = [_apart(found, float(np.exp(size / 8))) for size in sorted(sizes)]
    cards = max(layouts, key=lambda layout: sum(o.merit * reach(o.pose) ** 0.5 for o in layout))
    return [card.picture(scene) for card in _in_rows(cards)]


def _apart(found: list[Outline], size: float) -> list[Outline]:
    chosen: list[Outline] = []
    for outline in found:
        if 1 / _SAME_SIZE < reach(outline.pose) / size < _SAME_SIZE and not any(
            _overlap(outline, other) for other in chosen
        ):
            chosen.append(outline)
    return chosen


def _overlap(first: Outline, second: Outline) -> bool:
    if np.abs(first.pose[:2, 2] - second.pose[:2, 2]).max() > 4 * reach(first.pose):
        return False
    return cv2.intersectConvexConvex(corners(first.pose), corners(second.pose))[0] > reach(first.pose) ** 2


def _in_rows(cards: list[Outline]) -> list[Outline]:
    gap = statistics.median(reach(card.pose) for card in cards)
    rows: list[list[Outline]] = []
    for card in sorted(cards, key=lambda card: card.pose[1, 2]):
        if not rows or card.pose[1, 2] - rows[-1][-1].pose[1, 2] > 0.7 * gap:
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: card.pose[0, 2])]
