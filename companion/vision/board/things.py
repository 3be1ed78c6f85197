"""Naming the thing on a cell: guess, lay the picture over it, and demand proof."""

import cv2
import numpy as np

from calibration.light import Light
from companion.vision.board import limits
from companion.vision.board.align import Placed, Stencil
from companion.vision.board.colours import Palette, nearest
from companion.vision.board.likeness import agreement, blurred, compare, prefers
from companion.vision.board.model import DOWN, EMPTY, BoardModel, Patch
from companion.vision.board.outlines import blank_outline, goes_on, is_blank, solid_outline
from companion.vision.board.rivals import Trial, winner_of
from companion.vision.board.shapes import Guess
from companion.vision.board.unsure import Unsure

SHORTLIST = 5
_RIM = np.ones((7, 7), np.uint8)


class ThingTest:
    def __init__(self, model: BoardModel, light: Light, blur: float) -> None:
        self._model, self._light, self._blur = model, light, blur
        self._stencils: dict[str, Stencil] = {}
        self.proof = 0.0
        looks = model.shapes.looks
        photographed = [thing for thing in looks if thing in model.photographed]
        self._by_colour = [thing for thing in photographed if not model.dealt or is_blank(looks[thing])]
        self._palette = Palette(model, light, self._by_colour)

    def by_outline(self, patch: Patch) -> str | None:
        """A photographed thing whose picture cannot be matched, if it alone has that size and colour."""
        model = self._model
        if not self._by_colour:
            return None
        outline = (blank_outline if model.dealt else solid_outline)(model, patch)
        if outline is None:
            return None
        things = nearest(self._palette.distances(patch, patch.seen, outline))
        if len(things) != 1:
            return None
        size = (outline.sum() / model.shapes.looks[things[0]][..., 3].sum()) ** 0.5
        return things[0] if limits.SOLID_SIZE[0] < size < limits.SOLID_SIZE[1] else None

    def identify(self, patch: Patch, likely_empty: bool) -> str | Unsure:
        """Here `empty` says only that no thing of ours is in sight."""
        model, things = self._model, tuple(self._model.shapes.looks)
        # Most cards lie face down, and a back is like no face: this saves the search among them.
        if DOWN in things and not likely_empty:
            for back in self._trials(patch, model.shapes.guesses(patch.seen, (DOWN,), 1), limits.BACK_GUESS):
                if back.placed.score > limits.BACK_SCORE and back.wrong < limits.BACK_WRONG:
                    return DOWN
        guesses = model.shapes.guesses(patch.seen, things, SHORTLIST)
        trials = self._trials(patch, guesses, limits.LEAST_GUESS)
        if not trials or trials[0].wrong > limits.MOST_WRONG:
            return EMPTY
        winner = winner_of(trials, patch.noise)
        best = winner or trials[0]
        seen, zone = best.placed.seen, best.placed.zone
        nothing = compare(seen, best.placed.behind, zone, patch.noise).fitted
        if prefers(seen, nothing, best.fitted, zone, limits.RATHER):
            return EMPTY
        if likely_empty and best.placed.score < limits.SCORE_OVER_BARE:
            return EMPTY if prefers(seen, nothing, best.fitted, zone, 1) else Unsure.FAINT
        if not prefers(seen, best.fitted, nothing, zone, limits.CLEARLY):
            return Unsure.FAINT
        if winner is None or self._has_untried_rival(best, trials, guesses):
            return Unsure.TWO_ALIKE
        if not self._convincing(best, patch.noise) or self._is_a_finger(patch, best):
            return Unsure.POOR_FIT
        self.proof += best.placed.score - limits.CARD_SCORE
        return best.thing

    def _has_untried_rival(self, best: Trial, trials: list[Trial], guesses: list[Guess]) -> bool:
        """A shadow that spoils a photographed card's fit may have kept the true face from fitting at all."""
        if not self._model.dealt or best.thing not in self._model.photographed:
            return False
        scores, tried = {guess.thing: guess.score for guess in guesses}, {trial.thing for trial in trials}
        likely = {thing for thing in scores if scores[thing] > scores[best.thing] - limits.PHOTO_GUESS_BEHIND}
        return best.placed.score < limits.PHOTO_SCORE and not likely <= tried

    def _is_a_finger(self, patch: Patch, trial: Trial) -> bool:
        """A photographed piece may be as plain as a fingertip, and of its colour."""
        if self._model.dealt or trial.thing not in self._model.photographed:
            return False
        outline = cv2.warpAffine(trial.placed.zone, trial.placed.warp, patch.seen.shape[:2]) > 0.5
        return goes_on(self._model, patch, outline)

    def _convincing(self, trial: Trial, noise: float) -> bool:
        """To be the best of the things we know is not enough: it may be a finger, or another game's card."""
        _, seen, _, drawn, zone, score, tint = trial.placed
        if self._model.dealt:
            agreed = agreement(blurred(seen, 0.7), blurred(drawn, 0.7), cv2.erode(zone, _RIM))
            return (
                score > limits.CARD_SCORE
                and tint < limits.MOST_CARD_TINT
                and trial.wrong < limits.CARD_WRONG
                and agreed - trial.wrong > limits.CARD_AGREEMENT
            )
        if score > limits.SURE_PIECE_SCORE and trial.wrong < limits.SURE_PIECE_WRONG:
            return True
        # A blurred yellow car is much like a fingertip, but a finger goes on beyond it.
        around = float((compare(seen, drawn, np.ones_like(zone), noise).misfit > 1).mean())
        agreed = agreement(seen, drawn, zone)
        return (
            score > limits.PIECE_SCORE
            and trial.wrong < limits.PIECE_WRONG
            and agreed - 2.5 * min(around, 0.09) > limits.PIECE_AGREEMENT
        )

    def _trials(self, patch: Patch, guesses: list[Guess], least: float) -> list[Trial]:
        """The things that the patch could show, each drawn in place and compared. Best first."""
        placements: list[tuple[str, Placed]] = []
        for guess in guesses:
            if guess.score >= max(least, guesses[0].score - limits.GUESS_BEHIND) and (
                placed := self._place(patch, guess)
            ):
                placements.append((guess.thing, placed))
        placements = [pair for pair in placements if self._has_its_colour(patch, *pair)]
        top = max((placed.score for _, placed in placements), default=0)
        trials = []
        for thing, placed in placements:
            if placed.score > max(limits.LEAST_SCORE, top - limits.SCORE_BEHIND):
                fitted, misfit = compare(placed.seen, placed.drawn, placed.zone, patch.noise)
                wrong = float(placed.zone[misfit > 1].sum() / placed.zone.sum())
                trials.append(Trial(thing, placed, fitted, wrong))
        return sorted(trials, key=lambda trial: trial.wrong - trial.placed.score)

    def _has_its_colour(self, patch: Patch, thing: str, placed: Placed) -> bool:
        """A score is blind to lightness, and a photograph is relit to fit. A blank card needs its edge."""
        if thing not in self._by_colour:
            return True
        if self._model.dealt and blank_outline(self._model, patch) is None:
            return False
        return thing in nearest(self._palette.distances(patch, placed.seen, placed.zone > 0))

    def _place(self, patch: Patch, guess: Guess) -> Placed | None:
        if guess.thing not in self._stencils:
            self._stencils[guess.thing] = Stencil(self._model, guess.thing, self._light, self._blur)
        tried = []
        for warp in guess.warps:
            tried.append(self._stencils[guess.thing].place(patch, warp))
            if not 0.65 < tried[-1].score < 0.93:  # hopeless, or good enough
                break
        return max(filter(self._on_cell, tried), key=lambda placed: placed.score, default=None)

    def _on_cell(self, placed: Placed) -> bool:
        model, scales = self._model, self._model.shapes.scales
        least, most = limits.SIZE_SLACK
        off = np.abs(placed.centre - (model.side - 1) / 2).max() / model.per_mm
        return (
            bool(off < limits.MOST_OFF_CENTRE * model.cell_mm)
            and least * scales[0] < placed.scale < most * scales[-1]
        )
