"""The namer: it tries the faces that a caller proposes, and names one only if no other has a claim.

A scanner's picture is large and in any light, and one from above is small and in a measured light. So each
has its own way to align and compare, in `close_up` and `from_above`. The verdict is the same for both.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, NamedTuple, Protocol, TypeVar

import cv2
import numpy as np

from companion.vision.cards import tuning
from companion.vision.cards.scene import Array, Pose, Scene, same_place, to_square

MAPS = LINES, TONE, HUE, PRINT, CAST, SHADE, TEXTURE, MARKS = range(8)
"""The kinds of difference. A picture from above shows only the first three."""
_OBJECTIONS = dict.fromkeys((TONE, HUE, CAST), "other-colour") | dict.fromkeys((SHADE, TEXTURE), "other-fill")


class Labelled(Protocol):
    @property
    def label(self) -> str: ...


F = TypeVar("F", bound=Labelled)


class Fit(NamedTuple, Generic[F]):
    """A face, where it may lie, and how well the picture correlates with it there."""

    face: F
    pose: Pose
    likeness: float


class Trial(NamedTuple, Generic[F]):
    fit: Fit[F]
    distance: float
    """The worst difference as a share of its limit: over 1, it is another card."""
    shares: Array
    """A map of each kind of difference, in the same unit."""
    hidden: float
    """The share of the face's detail that lies under fingers or glare, or outside the picture."""

    @property
    def label(self) -> str:
        return self.fit.face.label

    @property
    def objection(self) -> str:
        """Why it failed."""
        worst = self.shares.max(axis=(1, 2))
        if self.hidden > tuning.MOST_HIDDEN or (
            self.hidden > tuning.LEAST_HIDDEN and tuning.CLEAR_DISTANCE < worst.max() <= 1
        ):
            return "hidden"
        return _OBJECTIONS.get(int(worst.argmax()), "poor-fit") if worst.max() > 1 else "poor-fit"


class Namer(ABC, Generic[F]):
    """The faces that have been compared with one picture."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.trials: list[Trial[F]] = []
        self.best: Trial[F] | None = None

    @abstractmethod
    def _align(self, guess: Fit[F]) -> Fit[F]: ...

    @abstractmethod
    def _compare(self, fit: Fit[F]) -> Trial[F] | None:
        """None for a face that is not worth the work."""

    @abstractmethod
    def _is_due(self, best: Trial[F], guess: Fit[F], behind: float) -> bool:
        """Whether a face is so like the best one that it must be tried, however many have been."""

    @property
    def passed(self) -> bool:
        return self.best is not None and self.best.distance <= 1

    def consider(self, guesses: Iterable[Fit[F]], lead: float, most: int) -> None:
        """Try up to `most` guesses, and the best one's look-alikes. `lead` is their best likeness."""
        for guess in guesses:
            behind, best = lead - guess.likeness, self.best
            wanted = most > 0 and self._is_promising(guess, behind)
            if (wanted or (best and self._is_due(best, guess, behind))) and not self._was_tried(guess):
                most -= 1
                self._try(self._align(guess))

    def verdict(self, trials: list[Trial[F]]) -> tuple[Trial[F], str | None]:
        """The best of some trials and, unless it is surely that card, one of `REASONS`."""
        best = min(trials, key=lambda trial: trial.distance)
        if best.distance > 1:
            lead = max(trial.fit.likeness for trial in trials)
            alike = [trial for trial in trials if trial.fit.likeness > lead - tuning.SAME_DRAWING]
            best = min(alike, key=lambda trial: trial.distance)
            return best, best.objection
        rivals = (other for other in trials if other.label != best.label)
        return best, None if all(self._beats(best, other) for other in rivals) else "two-alike"

    def _try(self, fit: Fit[F]) -> None:
        if not self._was_tried(fit) and (trial := self._compare(fit)):
            self.trials.append(trial)
            self.best = min(self.trials, key=lambda trial: trial.distance)

    def _was_tried(self, fit: Fit[F]) -> bool:
        return any(t.fit.face is fit.face and same_place(t.fit.pose, fit.pose, 0.03) for t in self.trials)

    def _is_doubtful(self, trial: Trial[F]) -> bool:
        """A poor fit, or one in which fingers could be hiding just what tells two cards apart."""
        return trial.distance > tuning.CLEAR_DISTANCE or trial.hidden > tuning.LEAST_HIDDEN

    def _is_promising(self, guess: Fit[F], behind: float) -> bool:
        best = self.best
        if best is None or best.distance > 1:
            return behind < tuning.FAR_BEHIND
        doubt = (
            best.distance > tuning.CLEAR_DISTANCE
            if guess.face.label == best.label
            else self._is_doubtful(best)
        )
        return doubt and behind < tuning.CLOSE_BEHIND

    def _beats(self, best: Trial[F], other: Trial[F]) -> bool:
        """Whether the picture sides with the best face at the places where the two part."""
        far = max(tuning.BEATEN_DISTANCE, tuning.BEATEN_RATIO * best.distance)
        if other.distance > min(far, best.distance + tuning.BEATEN_GAP):
            return True
        size, other_size = best.shares.shape[:0:-1], other.shares.shape[:0:-1]
        across = np.linalg.inv(other.fit.pose @ to_square(*other_size)) @ best.fit.pose @ to_square(*size)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        lead = [cv2.warpPerspective(plane, across, size, flags=flags) for plane in other.shares] - best.shares
        return bool(lead.max() > max(tuning.LEAST_LEAD, -tuning.BEATEN_RATIO * lead.min()))
