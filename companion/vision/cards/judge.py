"""Naming the card in a picture, or declining to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from companion.vision.cards import focus, search, tuning
from companion.vision.cards.compare import CAST, HALF, HUE, MARKS, SHADE, TEXTURE, TONE, compare
from companion.vision.cards.face import Face
from companion.vision.cards.hands import has_hand
from companion.vision.cards.index import Guess, Index
from companion.vision.cards.limits import Limits, Pair, limits
from companion.vision.cards.scene import Array, Scene, is_mirrored, moved, to_square
from companion.vision.cards.search import Fit

_CONTENDERS = 60
_TRIALS = 6
_ALL_TRIALS = 18
_RELATIVE, _CLOSE_RELATIVE = 0.66, 0.88
_OBJECTIONS = dict.fromkeys((TONE, HUE, CAST), "other-colour") | dict.fromkeys((SHADE, TEXTURE), "other-fill")
_NO_NEED_TO_LOOK_ON = (0.95, 0.95, 0.95, 0.88, 0.88, 0)
"""After each round, the likeness at which later rounds would only find the same untaught card again."""


class Tolerances(NamedTuple):
    """What a deck's own pictures say about how hard it is to tell its cards apart."""

    limits: Limits
    twins: Mapping[str, set[str]]
    """For each card, those so like it that a picture could pass for both."""
    own_share: Mapping[str, float]
    """The share of each card's detail that sets it apart from its nearest relative."""
    large: bool
    """Whether there are enough cards to show how alike two of them can be."""


def tolerances(faces: Sequence[Face], pairs: Sequence[Pair]) -> Tolerances:
    found = limits(faces, pairs)
    twins: dict[str, set[str]] = {}
    own_share: dict[str, float] = {}
    distances = found.distances(np.array([pair.worst for pair in pairs])).tolist()
    for (first, second, likeness, _), distance in zip(pairs, distances, strict=True):
        if first.label != second.label:
            for label, other in ((first.label, second.label), (second.label, first.label)):
                own_share[label] = min(own_share.get(label, 1), 1 - likeness)
                if distance < tuning.TWIN_DISTANCE:
                    twins.setdefault(label, set()).add(other)
    return Tolerances(found, twins, own_share, len({face.label for face in faces}) >= 10)


class Trial(NamedTuple):
    fit: Fit
    distance: float
    """The worst difference as a share of the deck's limit: over 1, it is another card."""
    shares: Array
    hidden: float

    @property
    def label(self) -> str:
        return self.fit.face.label

    @property
    def mirrored(self) -> bool:
        return is_mirrored(self.fit.pose)

    @property
    def objection(self) -> str:
        """Why it failed."""
        worst = self.shares.max(axis=(1, 2))
        if self.hidden > tuning.MOST_HIDDEN or (
            self.hidden > tuning.LEAST_HIDDEN and tuning.CLEAR_DISTANCE < worst.max() <= 1
        ):
            return "hidden"
        return _OBJECTIONS.get(int(worst.argmax()), "poor-fit") if worst.max() > 1 else "poor-fit"


def recognise(scene: Scene, index: Index, tolerances: Tolerances) -> tuple[Fit | None, str | None]:
    """The face that best fits the picture and, unless it is surely that card, one of `REASONS`."""
    verification = _Verification(scene, tolerances)
    nearest: Fit | None = None
    tried: list[Guess] = []
    for enough, guesses in zip(_NO_NEED_TO_LOOK_ON, search.rounds(index, scene), strict=True):
        for found in search.located(scene, guesses, tried):
            if nearest is None or found.likeness > nearest.likeness:
                nearest = found
            verification.examine(found, index, guesses)
            if verification.best and verification.passed:
                return verification.verdict(verification.best, index, guesses)
            if verification.weary:
                break
        if verification.weary or (nearest and nearest.likeness > enough):
            break
    if nearest is None or nearest.likeness <= tuning.CARD_LIKE:
        return None, "no-card"
    return nearest, verification.objection()


class _Verification:
    """The faces that have been compared with one picture."""

    def __init__(self, scene: Scene, tolerances: Tolerances) -> None:
        self._scene = scene
        self._limits, self._twins, self._own_share, self._large = tolerances
        self.trials: list[Trial] = []
        self.best: Trial | None = None

    @property
    def passed(self) -> bool:
        return self.best is not None and self.best.distance <= 1

    @property
    def settled(self) -> bool:
        return self.best is not None and not self._doubtful(self.best) and self.best.label not in self._twins

    @property
    def weary(self) -> bool:
        return len(self.trials) >= _ALL_TRIALS

    def examine(self, found: Fit, index: Index, guesses: list[Guess]) -> None:
        """Compare a face that was found and, unless that settles it, the others that could lie there."""
        only_a_relative = _RELATIVE < found.likeness < 0.9 and found.face.label in self._own_share
        if not only_a_relative:
            self._compare(found)
        if not self.settled and found.likeness > _RELATIVE:
            contenders = search.contenders(index, self._scene, found.pose, guesses, _CONTENDERS)
            self._compare_all(
                contenders, _TRIALS if contenders[0].likeness > _CLOSE_RELATIVE else _TRIALS // 2
            )
            if not self.passed:
                self._compare(found)

    def _doubtful(self, trial: Trial) -> bool:
        """A poor fit, or one in which fingers could be hiding just what tells two cards apart."""
        return trial.distance > tuning.CLEAR_DISTANCE or trial.hidden > max(
            0.01, 0.5 * self._own_share.get(trial.label, 1)
        )

    def _compare(self, fit: Fit) -> None:
        if fit.likeness < tuning.LEAST_LIKENESS or self._compared(fit, 0.03):
            return
        # Fine print can only matter for a card with close relatives, or in a deck too small to tell.
        alone = self._own_share.get(fit.face.label, 1) > 0.2 and self._large
        allowed = self._limits.allowed(fit.face)
        difference = compare(self._scene, fit.pose, fit.face, 1.5 * allowed, 0.15 * alone)
        shares = difference.maps / allowed
        shares[MARKS] /= np.clip((1 - fit.likeness) / (1 - tuning.CRISP_LIKENESS), 1, tuning.MARKS_EASED)
        unlike = (1 - difference.likeness) / tuning.MOST_UNLIKE
        distance = max(float(shares.max()), unlike, 1.01 * (difference.hidden > tuning.MOST_HIDDEN))
        if difference.hidden > max(tuning.LEAST_HIDDEN, self._own_share.get(fit.face.label, 1)):
            # Enough is hidden to make another card of it, so the rest must be clean.
            distance /= tuning.CLEAR_DISTANCE
        trial = Trial(fit, distance, shares, difference.hidden)
        self.trials.append(trial)
        if self.best is None or trial.distance < self.best.distance:
            self.best = trial

    def _compare_all(self, contenders: list[Guess], most: int) -> None:
        """Compare up to `most`, then the best one's twins. Each failure shows where to look at the rest."""
        merits = np.array([guess.likeness for guess in contenders])
        lead, waiting = float(merits.max()), list(range(len(contenders)))
        kin = [n for n in waiting if merits[n] > max(0.8, lead - 0.07)]
        focused = len(self.trials) - bool(self.trials)
        for _ in range(most):
            if self.settled:
                return
            for trial in self.trials[focused:]:
                if len(kin) > _TRIALS // 2 and trial.distance > 1 and trial.fit.likeness > _CLOSE_RELATIVE:
                    scores = focus.agreement(self._scene, [contenders[n] for n in kin], _worst_point(trial))
                    merits[kin] += 0.3 * (scores - scores.max())
                    waiting.sort(key=lambda n: (n not in kin, -merits[n]))
            focused = len(self.trials)
            while waiting and not self._worth_comparing(contenders[waiting[0]], merits[waiting[0]] - lead):
                waiting.pop(0)
            if not waiting:
                return
            self._compare(search.settle(self._scene, contenders[waiting.pop(0)]))
        for number in waiting:
            best, guess = self.best, contenders[number]
            if best is None or self.settled:
                return
            # After a near miss, another photograph of the same card may have had a more similar light.
            retry = guess.face.label == best.label and 1 < best.distance < 1.5
            untried = all(trial.fit.face is not guess.face for trial in self.trials)
            if (retry and untried) or guess.face.label in self._twins.get(best.label, ()):
                self._compare(search.settle(self._scene, guess))

    def _worth_comparing(self, guess: Guess, behind: float) -> bool:
        best, label = self.best, guess.face.label
        if self._compared(Fit(*guess), 0.03):
            return False
        if best is None or best.distance > 1:
            return behind > -0.22
        if label == best.label:
            return best.distance > tuning.CLEAR_DISTANCE and behind > -0.05
        return label in self._twins.get(best.label, ()) or (self._doubtful(best) and behind > -0.05)

    def objection(self) -> str:
        """What is wrong with the best of the faces that are drawn most like the picture."""
        lead = max((trial.fit.likeness for trial in self.trials), default=0)
        alike = [trial for trial in self.trials if trial.fit.likeness > lead - 0.03]
        return min(alike, key=lambda trial: trial.distance).objection if alike else "poor-fit"

    def verdict(self, best: Trial, index: Index, guesses: list[Guess]) -> tuple[Fit, str | None]:
        """The card of a trial that passed, unless another has as good a claim."""
        ways, known = self._scene.hands
        if not (known and best.mirrored == ways[0]):
            for guess in search.reflections(index, self._scene, best.fit, guesses):
                if not self._compared(Fit(*guess), 0.03):
                    self._compare(search.settle(self._scene, guess))
        expected = [trial for trial in self.trials if known and trial.mirrored == ways[0]]
        trusted = expected if any(trial.distance <= 1 for trial in expected) else self.trials
        best = min(trusted, key=lambda trial: trial.distance)
        rivals = [other for other in trusted if other.label != best.label]
        for other in rivals:
            close = other.mirrored != best.mirrored and other.distance < tuning.TWIN_DISTANCE
            if close and has_hand(other.fit.face, self._limits) and has_hand(best.fit.face, self._limits):
                return best.fit, "mirror-twin"
            # The edge of a finger tips the balance between twins more than any print that still shows.
            twin = other.label in self._twins.get(best.label, ())
            if twin and other.distance <= 1 and max(best.hidden, other.hidden) > tuning.LEAST_HIDDEN:
                return best.fit, "two-alike"
        return best.fit, None if all(_beats(best, other) for other in rivals) else "two-alike"

    def _compared(self, fit: Fit, within: float) -> bool:
        return any(
            trial.fit.face is fit.face and search.same_place(trial.fit.pose, fit.pose, within)
            for trial in self.trials
        )


def _worst_point(trial: Trial) -> Array:
    place = cv2.minMaxLoc(trial.shares.max(axis=0))[3]
    return moved(trial.fit.pose @ to_square(HALF, HALF), np.array(place))


def _beats(best: Trial, other: Trial) -> bool:
    """Whether the picture sides with `best` at the places where the two faces part."""
    far = max(tuning.BEATEN_DISTANCE, tuning.BEATEN_RATIO * best.distance)
    if other.distance > min(far, best.distance + tuning.BEATEN_GAP):
        return True
    square = to_square(HALF, HALF)
    across = np.linalg.inv(other.fit.pose @ square) @ best.fit.pose @ square
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    theirs = np.array(
        [cv2.warpPerspective(plane, across, (HALF, HALF), flags=flags) for plane in other.shares]
    )
    lead = theirs - best.shares
    return bool(lead.max() > max(tuning.LEAST_LEAD, -tuning.BEATEN_RATIO * lead.min()))
