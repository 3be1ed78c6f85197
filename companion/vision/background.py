"""The one model of the table at rest, and what is new against it: hands, shadows and things."""

from collections import deque

import cv2
import numpy as np

from calibration.geometry import Array
from companion.vision.detection import Detection, Kind
from companion.vision.top_view import BLOCK, TopView
from hardware.frames import Image
from hardware.motion import apart, thumbnail

CHANGE_LEVELS, GLANCE_LEVELS = 13, (4, 12)
"""Of 255: in a pixel, and in a block of the whole frame, from the quietest camera to the noisiest."""
STILL_S, LOOK_EVERY_S, LYING_ARM_S, FINGERS_S, LOOSE_HAND_S = 0.08, 2.0, 4.0, 0.15, 0.25
"""How long the last three must lie still to count as part of the table."""
SECOND_LOOKS_S = np.array([0.15, 0.35, 0.65, 1.35, 2.95])
THING_MM, FINGERS_MM, FLYING_MM, WRIST_MM, SPECK_MM = 110, 60, 45, 40, 6
"""The largest thing, mere fingers and a die in the air; the least that is an arm, and that is anything."""
SOFT_LIGHT_MM, SOFT_LIGHT_LOG, NEW_LIGHT_LOG = 240, 24, 9
"""A change that is as wide and as weak as this is light. Beyond the last, the whole table is in a new one."""
UPHEAVAL_SHARE, CALM_SHARE = 0.45, 0.01
"""Of the picture, larger than any arm; and of a patch, what may move by noise alone."""
PATTERN_LOG, PATTERN_KEPT, GHOST_EDGES = 9, 0.8, 1.25
_LOG = (np.log(np.arange(256) + 14.0) * 64 - 168).astype(np.uint8)
"""In logarithms a shadow takes the same from each colour."""
_PLAIN_LOG = (np.log(np.arange(256).clip(5)) * 64 - 102).astype(np.uint8)
_GAINS = (np.exp((np.arange(256) - 128) / 64) * 64).round().clip(16, 255).astype(np.uint8)
_DEEPEST_SHADOW, _BRIGHTER, _TINT = 48, 11, 12
_NEAR, _FAR = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)

Box = tuple[slice, slice]


def unlike(seen: Image, expected: Image, tint: float = _TINT, shadow: float = _DEEPEST_SHADOW) -> Array:
    """1 for each pixel that no shadow can explain."""
    blue, green, red = cv2.split(cv2.subtract(cv2.LUT(seen, _LOG), cv2.LUT(expected, _LOG), dtype=cv2.CV_16S))
    most, least = np.maximum(np.maximum(blue, green), red), np.minimum(np.minimum(blue, green), red)
    allowed = tint - np.minimum(most, 0) // 4
    return np.asarray((most - least > allowed) | (least > _BRIGHTER) | (most < -shadow)).view(np.uint8)


class Background:
    """Give it every frame. In the first, the whole table counts as having just come to rest."""

    def __init__(self, view: TopView, frame: Image, time: float) -> None:
        self.view, self.began, self.time = view, time, time
        self.picture = view.of(frame)
        """The latest frame, in the light of `table`."""
        self.table, self._earlier = self.picture.copy(), self.picture.copy()
        self.is_refreshed = False
        """True where the table has just taken in a new light, or more than one thing could cover."""
        self._nothing = self.raw = self.changed = self.solid = self.busy = np.zeros_like(view.inside)
        """Unlike the table; without thin lines; without shadows too; and near what has not come to rest."""
        self.renewed = self._nothing
        """Where the table has taken in a change in this frame."""
        self.hands: list[Detection] = []
        """Their confidence is 1 where the arm is seen to reach in from outside."""
        self.rested = [Detection(Kind.CHANGE, view.points[[0, -1], [0, -1]], time)]
        """Changes that have just come to rest. Confidence 0 says that the place looks as it did before."""
        self.look_again: list[Detection] = []
        """Earlier ones, a few times each, for whatever was unsure there."""
        self.moved_at, self.flew_at, self._hand_at = np.full((3, *view.inside.shape), -np.inf)
        """For each pixel: when it last moved, last moved with no hand near, and last had a hand over it."""
        self._rim = view.inside > cv2.erode(view.inside, _FAR, borderValue=(0,))
        self._recent: list[Detection] = []
        self._pictures, self._glance = deque([(time, self.picture)]), _glance(frame)
        self._is_quiet = False

    def see(self, frame: Image, time: float) -> None:
        before, self.time, self.rested, self.renewed = self.time, time, [], self._nothing
        self.is_refreshed = False
        self._recent = [change for change in self._recent if before - change.time < SECOND_LOOKS_S[-1]]
        self.look_again = [change for change in self._recent if is_due(before, time, change.time)]
        glance = _glance(frame)
        difference = cv2.absdiff(glance, self._glance)
        same = difference.max() < np.clip(7 * cv2.mean(difference)[1], *GLANCE_LEVELS)
        if self._is_quiet and same and time - self._pictures[-1][0] < LOOK_EVERY_S:
            return
        seen = self.view.of(frame)
        gains, is_new_light = self._gains(seen)
        self._glance, self.picture = (
            glance,
            seen if gains is None else cv2.multiply(seen, gains, scale=1 / 64),
        )
        # Motion is judged over the same time at any frame rate.
        while len(self._pictures) > 1 and time - self._pictures[1][0] > STILL_S:
            self._pictures.popleft()
        moving = _cleaned(apart(self.picture, self._pictures[0][1], CHANGE_LEVELS))
        self._pictures.append((time, self.picture))
        self.raw = apart(self.picture, self.table, CHANGE_LEVELS).view(np.uint8)
        self.changed, self.solid, self.hands = _cleaned(self.raw), np.zeros_like(moving), []
        self.moved_at[moving > 0], self.busy = time, np.asarray(cv2.dilate(moving, _NEAR))
        left, top, width, height = cv2.boundingRect(self.changed)
        self._is_quiet = not (width or moving.any())
        if width:
            box = np.s_[top : top + height, left : left + width]
            strange = unlike(self.picture[box], self.table[box]) & self.changed[box]
            self.solid[box] = cv2.morphologyEx(strange, cv2.MORPH_CLOSE, _NEAR)
            self._sort_changes()
        self.is_refreshed = (is_new_light and not moving.any()) or any(
            change.size > 2 * THING_MM for change in self.rested
        )
        if self.is_refreshed and gains is not None:
            self.table, self._earlier = (
                cv2.divide(it, gains, scale=64) for it in (self.table, self._earlier)
            )
            cv2.copyTo(seen, 1 - self.busy, self.table)
            self.picture, self._pictures = seen, deque([(time, seen)])

    @property
    def has_looked(self) -> bool:
        """False where one glance showed that nothing is new in this frame."""
        return self._pictures[-1][0] == self.time

    @property
    def arms(self) -> int:
        return sum(hand.confidence == 1 for hand in self.hands)

    def is_busy(self, place: Array, mm: float) -> bool:
        return bool(self.view.shares(self.busy, place[None], mm)[0] > 0.1)

    def take_in(self, places: Array, mm: float) -> None:
        """For changes too faint to be noticed here."""
        for start, end in np.rint(self.view.to_pixels(places[:, None] + [[-mm / 2], [mm / 2]])).astype(int):
            box = np.s_[max(start[1], 0) : max(end[1] + 1, 0), max(start[0], 0) : max(end[0] + 1, 0)]
            self.table[box] = self.picture[box]

    def altered(self, box: Box = np.s_[:, :]) -> Array:
        """1 where the pattern differs from the table's. Light alone does not alter it."""
        now, before = _pattern(self.picture[box]), _pattern(self.table[box])
        least = np.maximum(np.maximum(np.abs(now), np.abs(before)) // 2, PATTERN_LOG // 2)
        return np.asarray(np.abs(now - before) > least).view(np.uint8)

    def _gains(self, seen: Image) -> tuple[Image | None, bool]:
        """In 64ths, what undoes a change of exposure and wide, soft shadows; and whether that is much."""
        size = seen.shape[1] // BLOCK, seen.shape[0] // BLOCK
        ours, theirs = (cv2.LUT(thumbnail(each, size, 2), _PLAIN_LOG) for each in (self.table, seen))
        ratios, inside = cv2.addWeighted(ours, 1, theirs, -1, 128), self.view.inside[::BLOCK, ::BLOCK] > 0
        usual = np.median(ratios[inside], 0) if inside.any() else np.full(3, 128)
        ratios[~inside] = usual
        # Beyond the picture the light is the usual one, or an arm that comes in would pass for a shadow.
        reach = max(1, round(SOFT_LIGHT_MM / 2 * self.view.per_mm / BLOCK))
        padded = cv2.copyMakeBorder(
            ratios, reach, reach, reach, reach, cv2.BORDER_CONSTANT, value=usual.tolist()
        )
        field = cv2.blur(cv2.medianBlur(padded, 2 * reach + 1), (3, 3))[reach:-reach, reach:-reach]
        if field.min() > 126 and field.max() < 130:
            return None, False
        field = field.clip(usual - SOFT_LIGHT_LOG, usual + SOFT_LIGHT_LOG).clip(0, 255).astype(np.uint8)
        return cv2.resize(cv2.LUT(field, _GAINS), seen.shape[1::-1]), abs(usual - 128).max() > NEW_LIGHT_LOG

    def _sort_changes(self) -> None:
        view, time, self.renewed = self.view, self.time, np.zeros_like(self.changed)
        blobs = []
        for outline in cv2.findContours(
            cv2.dilate(self.changed, _FAR), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]:
            left, top, width, height = cv2.boundingRect(outline)
            box, filled = np.s_[top : top + height, left : left + width], np.zeros((height, width), np.uint8)
            blob = cv2.fillPoly(filled, [outline], (1,), offset=(-left, -top)) > 0
            size = (max(width, height) - 4) / view.per_mm
            at_the_rim = (self._rim[box] & blob).sum() / 2 / view.per_mm
            reaches_in = bool(at_the_rim > (0 if size > THING_MM else WRIST_MM))
            blobs.append((view.to_mm(outline[:, 0]), box, blob, size, reaches_in))
        any_arm = any(reaches_in for *_blob, reaches_in in blobs)
        for outline, box, blob, size, reaches_in in blobs:
            is_hand, still_for = reaches_in or size > THING_MM, time - self.moved_at[box]
            patience = LYING_ARM_S if size > FINGERS_MM else FINGERS_S
            patience = patience if reaches_in else LOOSE_HAND_S * (is_hand and any_arm)
            least, patience = (
                still_for[blob].min(),
                patience * (blob.sum() < UPHEAVAL_SHARE * view.inside.sum()),
            )
            is_calm = is_hand and (still_for[blob] == 0).mean() < CALM_SHARE
            if least > patience + 0.01 or (is_calm and self._is_ghost(box, blob)):
                self._rest(outline, box, blob)
                continue
            # What an arm keeps stirring at one end must not stay new for ever.
            if is_hand and (old := blob & (still_for > 2 * LYING_ARM_S)).sum() > blob.sum() / 2:
                self._rest(outline, box, old)
            self.busy[box] |= blob
            if is_hand:
                self.hands.append(Detection(Kind.HAND, outline, time, 1 if reaches_in else 0.5))
            if is_hand or size > FLYING_MM:
                self._hand_at[box][blob] = time
            elif self._hand_at[box][blob].max() < self._pictures[0][0]:
                self.flew_at[box][blob & (still_for == 0)] = time

    def _rest(self, outline: Array, box: Box, blob: Array) -> None:
        picture, changed = self.picture[box], blob & (self.changed[box] > 0)
        restored = apart(picture, self._earlier[box], CHANGE_LEVELS)[changed].sum() < 0.1 * changed.sum()
        # A wide patch is mostly light, under which nothing has changed.
        self.renewed[box] |= changed & (
            self.altered(box) if np.ptp(outline, axis=0).max() > THING_MM else True
        )
        self._earlier[box][blob] = (picture if restored else self.table[box])[blob]
        self.table[box][blob] = picture[blob]
        if changed.sum() > (SPECK_MM * self.view.per_mm) ** 2:
            self.rested.append(Detection(Kind.CHANGE, outline, self.time, float(not restored)))
            self._recent.append(self.rested[-1])

    def _is_ghost(self, box: Box, blob: Array) -> bool:
        """Whether the table's picture is wrong: an arm or a shadow has left, or a frame was spoilt.

        Its outline is then in that picture alone, or the frame is the same but in a better light.
        """
        filled = blob.view(np.uint8)
        edge = (cv2.erode(filled, _NEAR, borderValue=(0,)) > cv2.erode(filled, _FAR, iterations=2)) & blob
        edge &= cv2.dilate(self._rim[box].view(np.uint8), _FAR) == 0
        ours, theirs = (
            cv2.morphologyEx(cv2.LUT(each[box], _LOG), cv2.MORPH_GRADIENT, _NEAR)[edge].sum()
            for each in (self.table, self.picture)
        )
        if ours > GHOST_EDGES * theirs:
            return True
        kept = self.altered(box)[blob & (np.abs(_pattern(self.table[box])) > PATTERN_LOG)] == 0
        now, before = (np.log(each[box][blob].mean(0) + 1) for each in (self.picture, self.table))
        is_a_shadow = (before - now).min() > np.ptp(before - now)
        return bool(not is_a_shadow and kept.sum() > PATTERN_KEPT * max(len(kept), blob.sum() / 20))


def is_due(before: float, now: float, since: Array | float) -> Array:
    """Whether a second look at what changed at `since` falls between two frames."""
    ages = np.subtract.outer([before, now], since)
    return np.asarray(np.diff(np.searchsorted(SECOND_LOOKS_S, ages), axis=0)[0] > 0)


def _glance(frame: Image) -> Image:
    return thumbnail(frame, (64, 48), 4)


def _pattern(picture: Image) -> Array:
    levels = cv2.LUT(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), _LOG)
    return np.asarray(cv2.subtract(levels, cv2.blur(levels, (5, 5)), dtype=cv2.CV_16S))


def _cleaned(mask: Array) -> Array:
    """Without the thin lines that a trembling camera draws along every edge."""
    return np.asarray(cv2.medianBlur(mask.view(np.uint8), 3))
