"""Naming the thing on a cell: guess, lay the picture over it, and demand proof."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.light import Light
from companion.vision.board.likeness import agreement, blurred, compare, evenly_lit, prefers
from companion.vision.board.model import DOWN, EMPTY, BoardModel, Patch
from companion.vision.board.shapes import Guess
from companion.vision.board.stencil import Placed, Stencil
from companion.vision.board.unsure import Unsure
from hardware.frames import Image

SHORTLIST = 5
_RIM = np.ones((7, 7), np.uint8)


class _Trial(NamedTuple):
    thing: str
    placed: Placed
    fitted: Image
    wrong: float
    """The share of the thing that does not look as it should."""


def _beats(best: _Trial, rival: _Trial, noise: float) -> bool:
    _, seen, _, drawn, zone, _ = best.placed
    other = rival.placed.as_seen_by(best.placed)
    fitted = compare(seen, other, zone, noise).fitted
    if prefers(seen, best.fitted, fitted, zone, 0.4):
        return True
    # Enough glare would make a red car pink, but it would light the street round the car too.
    evenly = prefers(seen, evenly_lit(seen, drawn), evenly_lit(seen, other), zone, 0.4)
    return evenly and prefers(seen, best.fitted, fitted, zone, 0.9)


class ThingTest:
    def __init__(self, model: BoardModel, light: Light, blur: float) -> None:
        self._model, self._light, self._blur = model, light, blur
        self._stencils: dict[str, Stencil] = {}

    def identify(self, patch: Patch, likely_empty: bool) -> str | Unsure:
        """Here `empty` says only that no thing of ours is in sight."""
        things = tuple(self._model.shapes.looks)
        # Most cards lie face down, and a back is like no face: this saves the search among them.
        if DOWN in things and not likely_empty:
            for back in self._trials(patch, (DOWN,), 0.7):
                if back.placed.score > 0.9 and back.wrong < 0.03:
                    return DOWN
        trials = self._trials(patch, things, 0.35)
        if not trials or trials[0].wrong > 0.3:
            return EMPTY
        best, *rivals = trials
        seen, zone = best.placed.seen, best.placed.zone
        nothing = compare(seen, best.placed.behind, zone, patch.noise).fitted
        if prefers(seen, nothing, best.fitted, zone, 0.7):
            return EMPTY
        if likely_empty and best.placed.score < 0.9:
            return EMPTY if prefers(seen, nothing, best.fitted, zone, 1) else Unsure.FAINT
        if not prefers(seen, best.fitted, nothing, zone, 0.4):
            return Unsure.FAINT
        if not all(_beats(best, rival, patch.noise) for rival in rivals):
            return Unsure.TWO_ALIKE
        return best.thing if self._convincing(best, patch.noise) else Unsure.POOR_FIT

    def _convincing(self, trial: _Trial, noise: float) -> bool:
        """To be the best of the things we know is not enough: it may be a finger, or another game's card."""
        _, seen, _, drawn, zone, score = trial.placed
        if self._model.has_cards:
            agreed = agreement(blurred(seen, 0.7), blurred(drawn, 0.7), cv2.erode(zone, _RIM))
            return score > 0.82 and trial.wrong < 0.22 and agreed - trial.wrong > 0.74
        if score > 0.94 and trial.wrong < 0.02:
            return True
        # A blurred yellow car is much like a fingertip, but a finger goes on beyond it.
        around = float((compare(seen, drawn, np.ones_like(zone), noise).misfit > 1).mean())
        agreed = agreement(seen, drawn, zone)
        return score > 0.78 and trial.wrong < 0.06 and agreed - 2.5 * min(around, 0.09) > 0.65

    def _trials(self, patch: Patch, things: tuple[str, ...], least: float) -> list[_Trial]:
        """The things that the patch could show, each drawn in place and compared. Best first."""
        guesses = self._model.shapes.guesses(patch.seen, things, SHORTLIST)
        placements: list[tuple[str, Placed]] = []
        for guess in guesses:
            if guess.score >= max(least, guesses[0].score - 0.18) and (placed := self._place(patch, guess)):
                placements.append((guess.thing, placed))
        top = max((placed.score for _, placed in placements), default=0)
        trials = []
        for thing, placed in placements:
            if placed.score > max(0.6, top - 0.15):
                fitted, misfit = compare(placed.seen, placed.drawn, placed.zone, patch.noise)
                wrong = float(placed.zone[misfit > 1].sum() / placed.zone.sum())
                trials.append(_Trial(thing, placed, fitted, wrong))
        return sorted(trials, key=lambda trial: trial.wrong - trial.placed.score)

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
        """A car half way between two squares stands on neither."""
        model, scales = self._model, self._model.shapes.scales
        off = np.abs(placed.centre - (model.side - 1) / 2).max() / model.per_mm
        return bool(off < 0.4 * model.cell_mm) and 0.85 * scales[0] < placed.scale < 1.17 * scales[-1]
