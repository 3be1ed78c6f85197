"""From a picture to the few faces that are worth comparing closely."""

import math
from collections.abc import Iterable, Iterator

import cv2

from companion.vision.cards.finding.align import align
from companion.vision.cards.finding.descriptors import COARSE, FINE
from companion.vision.cards.finding.face import MIDDLE, Face, views
from companion.vision.cards.finding.index import Guess, Index
from companion.vision.cards.finding.lines import boxes
from companion.vision.cards.finding.regions import Region, RegionFinder
from companion.vision.cards.finding.spots import spots
from companion.vision.cards.namer import Fit
from companion.vision.cards.scene import TURNS, Pose, Scene, is_mirrored, possible, reach, same_place

_GLANCE_AREA = 32_000
_STARE_AREA = 132_000
_TRIES, _ALIKE = 7, 56
_FOUND = 0.5
_IN_PLACE = 0.85
"""A guess whose thumbnail is this alike needs no coarse alignment."""
RIVAL = 0.15
"""A face that is further behind another, in likeness, is no rival to it."""


def rounds(index: Index, scene: Scene) -> Iterator[list[Guess]]:
    """Lists of guesses. Each is dearer than the last, and most pictures need only the first or the second."""
    yield index.filling(scene) if scene.is_cropped else []
    glance = RegionFinder(scene, _GLANCE_AREA)
    yield index.by_regions(scene, [scene.whole, *_frames(glance.pale(3))], 12)
    yield index.by_regions(scene, [scene.whole, *_frames(glance.edged(7))], 24)
    yield index.by_regions(scene, [scene.whole, *_frames(glance.faint(16))], 40)
    stare = RegionFinder(scene, _STARE_AREA)
    yield index.by_regions(scene, [scene.whole, *_frames(stare.all(60))], 90)
    yield index.by_regions(
        scene, [pose @ view for pose in boxes(stare, 20) for view in (TURNS[0], MIDDLE)], 60
    )
    yield index.by_spots(scene, spots(scene, _STARE_AREA // 2, 220), 100)


def _frames(regions: list[Region]) -> list[Pose]:
    return [frame for region in regions for frame in views(region)]


def located(scene: Scene, guesses: list[Guess], tried: list[Guess]) -> Iterator[Guess]:
    """Faces that lie well on the picture, one to a place. Each may be only a relative of what is there.

    `tried` gathers the guesses that have been followed up, so that none is followed twice.
    """
    enough = len(tried) + _TRIES
    fair: list[Guess] = []
    places: list[Pose] = []

    def taken(pose: Pose) -> bool:
        return any(_concentric(pose, place) for place in places)

    for guess in guesses:
        if len(tried) == enough:
            break
        if (
            guess.likeness < 0.35
            or taken(guess.pose)
            or any(guess.face is o.face and same_place(guess.pose, o.pose, 0.1) for o in tried)
        ):
            continue
        tried.append(guess)
        _, pose, likeness = guess
        if likeness < _IN_PLACE:
            pose, likeness = align(scene, guess.face, pose, COARSE, 8, 0.93)
        # Lines alone flatter any blob, so colour keeps a say.
        merit = 0.7 * likeness + 0.3 * guess.likeness
        if merit > 0.8:
            places.append(pose)
            yield _checked(guess.face, *align(scene, guess.face, pose, FINE, 6))
        elif likeness > _FOUND:
            fair.append(Fit(guess.face, pose, merit))
    for face, pose, _ in sorted(fair, key=lambda fit: -fit.likeness)[:3]:
        if not taken(pose):
            places.append(pose)
            yield _checked(face, *align(scene, face, pose, FINE, 6))


def contenders(index: Index, scene: Scene, pose: Pose, guesses: list[Guess], most: int) -> list[Guess]:
    """The faces that could be the card under a pose, the likeliest first.

    Faces that were cropped alike are ranked together. Others come from their own guesses.
    """
    ranked = index.alike(scene, pose, scene.mirroring.ways[0], _ALIKE)
    near = list(_near(guesses, pose, scene.mirroring.ways[0]))
    for mirrored in scene.mirroring.ways[1:]:
        # Most faces that fit both ways round are the same both ways, and need be heard only once.
        ranked += _better(index.alike(scene, pose, mirrored, _ALIKE), ranked, 0.02)
        ranked.sort(key=lambda guess: -guess.likeness)
        near = sorted(near + _better(_near(guesses, pose, mirrored), near, 0.05), key=lambda o: -o.likeness)
    chosen: list[Guess] = []
    for guess in near[:4]:
        if not any(
            guess.face is o.face and same_place(guess.pose, o.pose, 0.5) for o in [*ranked[:8], *chosen]
        ):
            chosen.append(guess._replace(likeness=min(guess.likeness, ranked[0].likeness)))
    return [*ranked[:2], *chosen[:1], *ranked[2:4], *chosen[1:], *ranked[4:]][:most]


def reflections(index: Index, scene: Scene, fit: Guess, guesses: list[Guess]) -> list[Guess]:
    """Other cards that would fit about as well, if the picture were the other way round."""
    mirrored, label = is_mirrored(fit.pose), fit.face.label
    rivals = []
    if fit.face in index.reflected:
        rival = index.alike(scene, fit.pose, not mirrored, 8)[0]
        rivals += [rival] if rival.likeness > fit.likeness - RIVAL else []
    # A figure has no edges to be turned over along, so its rival must come from the picture's own regions.
    own, other = (next(_near(guesses, fit.pose, way), None) for way in (mirrored, not mirrored))
    if other and other.likeness > (own or other).likeness - RIVAL:
        rivals.append(other)
    return [guess for guess in rivals if guess.face.label != label]


def _near(guesses: list[Guess], pose: Pose, mirrored: bool) -> Iterator[Guess]:
    (x, y), far = pose[:2, 2].tolist(), 0.7 * reach(pose)
    near = (o for o in guesses if math.hypot(o.pose.item(2) - x, o.pose.item(5) - y) < far)
    return (guess for guess in near if is_mirrored(guess.pose) == mirrored)


def _better(guesses: Iterable[Guess], others: list[Guess], margin: float) -> list[Guess]:
    """Those that beat every other guess of their own face."""
    best = {other.face: other.likeness for other in reversed(others)}
    return [guess for guess in guesses if guess.likeness > best.get(guess.face, -1) + margin]


def settle(scene: Scene, guess: Guess) -> Guess:
    return _checked(guess.face, *align(scene, guess.face, guess.pose, FINE, 5))


def _concentric(first: Pose, second: Pose) -> bool:
    size = reach(second)
    return cv2.norm(first[:2, 2], second[:2, 2]) < 0.15 * size and 0.85 < reach(first) / size < 1.18


def _checked(face: Face, pose: Pose, likeness: float) -> Guess:
    return Fit(face, pose, likeness if possible(pose, face.aspect) else 0)
