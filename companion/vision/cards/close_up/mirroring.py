"""Whether a card can be told from its own mirror image."""

from companion.vision.cards.close_up.compare import compare
from companion.vision.cards.close_up.limits import Limits
from companion.vision.cards.finding import search
from companion.vision.cards.finding.face import Face
from companion.vision.cards.finding.index import Index
from companion.vision.cards.scene import Mirroring, Scene

_TRIES = 4


def differs_in_a_mirror(face: Face, limits: Limits) -> bool:
    """False for a face that, at some turn, passes for itself in a mirror."""
    scene = Scene(face.picture(), Mirroring((True,), known=True))
    index, allowed = Index([face]), limits.allowed(face)
    guesses = index.by_regions(scene, face.frames(scene), 24)
    for guess in search.contenders(index, scene, scene.whole, guesses, _TRIES):
        fit = search.settle(scene, guess)
        if fit.likeness > 0.75 and (compare(scene, fit.pose, face, allowed).maps < allowed).all():
            return False
    return True
