"""Naming a card or a piece that the overhead camera sees, on a cell or in a hand."""

from collections.abc import Callable, Sequence

from companion.vision.cards import tuning
from companion.vision.cards.from_above.shortlist import same_turn
from companion.vision.cards.from_above.template import Template
from companion.vision.cards.namer import Fit, Namer, Trial
from companion.vision.cards.scene import Scene


class FromAbove(Namer[Template]):
    def __init__(
        self, scene: Scene, blur: float, flat: bool, possible: Callable[[Fit[Template]], bool]
    ) -> None:
        """`blur` is the camera's, in the templates' pixels. What does not lie `flat` is in a hand.

        `possible` says whether a thing could lie so, as far as the caller knows.
        """
        super().__init__(scene)
        self._blur, self._flat, self._possible = blur, flat, possible
        self._alone: set[str] = set()
        """The first guess, if nothing else in the box is anything like the picture."""
        self._aligned = 0.0
        """The best likeness, at a glance, of a thing that has passed."""

    def name(
        self, guesses: Sequence[Fit[Template]], again: Callable[[Fit[Template]], Sequence[Fit[Template]]]
    ) -> tuple[Trial[Template] | None, str | None]:
        """The thing that fits best and, unless it is surely that, one of `REASONS`.

        The first guesses are rough. Once one is in place, `again` ranks the others there.
        """
        guesses = [guess for guess in guesses if guess.likeness > tuning.LEAST_GUESS]
        near = {
            each.face.label for each in guesses if each.likeness > guesses[0].likeness - tuning.FAR_BEHIND
        }
        self._alone = near if len(near) == 1 else set()
        if guesses:
            self.consider(guesses, guesses[0].likeness, tuning.TRIALS_FROM_ABOVE)
        nearest = max((trial.fit for trial in self.trials), key=lambda fit: fit.likeness, default=None)
        if nearest is None or not (self.passed or nearest.likeness > tuning.CARD_LIKE):
            return None, "no-card"
        if self.best and self._is_doubtful(self.best) and (others := again(nearest)):
            self.consider(others, others[0].likeness, tuning.TRIALS_FROM_ABOVE)
        return self.verdict(self.trials)

    def _align(self, guess: Fit[Template]) -> Fit[Template]:
        return Fit(guess.face, *guess.face.align(self.scene, guess.pose, self._blur, self._flat))

    def _compare(self, fit: Fit[Template]) -> Trial[Template] | None:
        least = self._aligned - tuning.ALIGNED_BEHIND
        if fit.likeness < max(least, tuning.LEAST_LIKENESS) or not self._possible(fit):
            return None
        maps, hidden, likeness = fit.face.compare(self.scene, fit.pose, self._blur, self._flat)
        face = fit.face
        eased = tuning.EASED_ALONE if face.label in self._alone else tuning.AMONG_LOOK_ALIKES
        eased = eased if face.is_photograph else 1
        shares = maps / (eased * tuning.FROM_ABOVE[face.kind, :, None, None])
        unlike = (1 - likeness) * face.contrast / (eased * tuning.MOST_UNLIKE_FROM_ABOVE[face.is_photograph])
        distance = max(
            float(shares.max()), unlike, 1.01 * (hidden > tuning.MOST_FINGERED[face.is_photograph])
        )
        self._aligned = max(self._aligned, fit.likeness * (distance <= 1))
        return Trial(fit._replace(likeness=likeness), distance, shares, hidden)

    def _beats(self, best: Trial[Template], other: Trial[Template]) -> bool:
        """In a known light, the picture as a whole has a say too."""
        ours, theirs = (1 - trial.fit.likeness + tuning.LEAST_UNLIKE for trial in (best, other))
        if other.distance < tuning.BEATEN_DISTANCE and theirs < ours:
            return False
        return theirs > tuning.UNLIKE_RATIO * ours or super()._beats(best, other)

    def _is_due(self, best: Trial[Template], guess: Fit[Template], behind: float) -> bool:
        return self.passed and guess.face.label != best.label and behind < tuning.CLOSE_BEHIND

    def _was_tried(self, fit: Fit[Template]) -> bool:
        return any(t.fit.face is fit.face and same_turn(t.fit.pose, fit.pose) for t in self.trials)
