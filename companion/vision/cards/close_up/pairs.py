"""Comparing a taught face with the others, and with its own mirror image."""

from companion.vision.cards.close_up.compare import compare
from companion.vision.cards.close_up.limits import LENIENT, Limits, Pair, worst_of
from companion.vision.cards.finding import search
from companion.vision.cards.finding.face import Face
from companion.vision.cards.finding.index import Index
from companion.vision.cards.scene import Mirroring, Scene

_PAIRS_A_FACE = 4


def pairs_with(index: Index, face: Face, mirrored: bool = False) -> list[Pair]:
    """How a face differs from those of an index that are most like it."""
    scene = Scene(face.picture(), Mirroring((mirrored,), known=True))
    guesses = index.by_regions(scene, face.frames(scene), 24)
    pairs = []
    for guess in search.contenders(index, scene, scene.whole, guesses, _PAIRS_A_FACE):
        fit = search.settle(scene, guess)
        if fit.likeness > 0.65:
            difference = compare(scene, fit.pose, fit.face, 1.5 * LENIENT.allowed(fit.face))
            pairs.append(Pair(face, fit.face, fit.likeness, worst_of(fit.face, difference.maps)))
    return pairs


def differs_in_a_mirror(face: Face, limits: Limits) -> bool:
    """False for a face that, at some turn, passes for itself in a mirror."""
    pairs = pairs_with(Index([face]), face, mirrored=True)
    return not any(pair.likeness > 0.75 and limits.shares(pair).max() < 1 for pair in pairs)
