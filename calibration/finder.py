"""Finding a board in a picture: a first guess, then exactly by landmarks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from calibration import limits
from calibration.fitting import fit
from calibration.geometry import Array, Calibration, at_most, half_diagonal, size_of
from calibration.grid import GridGuesser
from calibration.guesses import FeatureGuesser, MarkerGuesser, consensus, outline_guesses
from calibration.landmarks import Landmarks
from calibration.light import LightMeter
from calibration.overlay import Likeness, Overlay
from calibration.prints import Prints
from calibration.target import Target
from hardware.frames import Image

SMALLEST_PICTURE = 64
OVERLAY_PIXELS = 1280 * 720
MOST_RIVALS = 10


class Fix(NamedTuple):
    """A board that was found."""

    calibration: Calibration
    blur: float
    """A Gaussian's sigma, in millimetres on the board."""
    share: float
    """How many of the landmarks are in sight and in place, from 0 to 1."""
    twin: "Fix | None" = None
    """The mirror image, where the art alone cannot rule it out."""
    is_other_print: bool = False
    """True where the board in the picture is that of `BoardFinder.other_print`."""


class _Trial(NamedTuple):
    likeness: Likeness
    fix: Fix


class BoardFinder:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.landmarks = Landmarks(target)
        self.meter = LightMeter(target)
        self._markers, self._features = MarkerGuesser(target), FeatureGuesser(target)

    @cached_property
    def other_print(self) -> "BoardFinder":
        target = self.target
        assert target.other_print is not None
        other = BoardFinder(target._replace(art=target.other_print, other_print=target.art))
        other.other_print = self
        return other

    def find(self, image: Image, last: Calibration | None = None) -> Fix | None:
        """The board at any rotation, also in a mirror, or None.

        Knowing where it last was saves the search, and tells how a board that looks the same turned lies.
        """
        if min(image.shape[:2]) < SMALLEST_PICTURE or len(self.landmarks.centres) < limits.FEWEST_LANDMARKS:
            return None
        last = last if last and last.board_mm == self.target.mm else None
        return self._by_markers(image, last) if self.target.markers else self._by_art(image, last)

    def confirm(self, image: Image, calibration: Calibration) -> Fix | None:
        """A calibration taken as it is, if a few landmarks show that the board is there."""
        if not calibration.is_plausible():
            return None
        is_other = self._prints.shows_other(image, calibration)
        landmarks = (self.other_print if is_other else self).landmarks
        matches = landmarks.match(image, calibration, 4)
        if len(matches.mm) < max(3, len(landmarks.centres) / 8):
            return None
        share = len(matches.mm) / len(landmarks.centres)
        return Fix(calibration, landmarks.blur(matches), share, is_other_print=is_other)

    def _by_markers(self, image: Image, last: Calibration | None) -> Fix | None:
        grey, size = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), size_of(image)
        start = last and last.resized(size)
        best = self._settle_either(grey, start) if start else None
        if best and best.share > limits.SURE_FROM_LAST:
            return best
        slack = half_diagonal(size) / 50
        for mm, pixels in self._markers.corners(grey, bool(last and last.mirrored)):
            guess = consensus(mm, pixels, size)
            start = None if guess is None else self._calibration(size, guess)
            rough = start and fit(start, mm, pixels, (slack, slack / 2, slack / 4, 2))
            fix = rough and self._settle_either(grey, rough)
            if fix and (best is None or fix.share > best.share):
                best = fix
            if best and best.share > limits.SURE_FROM_MARKERS:
                break
        return best

    def _by_art(self, image: Image, last: Calibration | None) -> Fix | None:
        small, scale = at_most(image, OVERLAY_PIXELS)
        size, best = size_of(small), None
        for start in self._starts(small, last):
            trial = self._try(small, start)
            if trial and (best is None or trial.likeness > best.likeness):
                best = trial
            if best and best.likeness.closely > limits.SURE_LIKENESS:
                break
        if best is None:
            return None
        # Landmarks are as content a whole square away, so every place that is nearly as good gets its turn.
        trials = [best]
        places = self._overlay.places(small, best.fix.calibration.to_pixels())
        for place in places[:MOST_RIVALS]:
            start = self._calibration(size, place.to_pixels)
            if place.likeness > limits.RIVAL * places[0].likeness and not self._is_at(
                start, best.fix.calibration
            ):
                trials += filter(None, [self._try(small, replace(start, lens=best.fix.calibration.lens))])
        fix = self._choose(trials, last)
        if fix is None or scale == 1:
            return fix
        fix, twin = (
            each and self._settle(image, replace(each.calibration, size=size_of(image)))
            for each in (fix, fix.twin)
        )
        return fix and fix._replace(twin=twin)

    def _starts(self, image: Image, last: Calibration | None) -> Iterator[Calibration]:
        """Where the board last was; then the best place near each guess, the cheapest guesses first."""
        if start := last and last.resized(size_of(image)):
            yield start
        for guesses in (
            self._grid.guesses(image),
            outline_guesses(image, self.target.mm),
            self._features.guesses(image),
        ):
            for guess in guesses:
                if self._calibration(size_of(image), guess).is_plausible():
                    place = self._overlay.places(image, guess)[0]
                    if place.likeness > limits.WORTH_SETTLING:
                        yield self._calibration(size_of(image), place.to_pixels)

    def _try(self, image: Image, start: Calibration) -> _Trial | None:
        # The parts of the art go free only once the whole is in place, or each would take its own square.
        whole = self._settle(image, replace(start, sheets=np.zeros((1, 1, 3))), 12)
        flat = np.zeros((*self.target.grid[::-1], 3))
        fix = whole and self._settle(image, replace(whole.calibration, sheets=flat), 5)
        return fix and _Trial(self._overlay.likeness(image, fix.calibration), fix)

    def _choose(self, trials: list[_Trial], last: Calibration | None) -> Fix | None:
        """Among the ways that look the same: the nearest to how the board last lay, or else to upright."""
        top, best = max(trials, key=lambda trial: trial.likeness)
        turns = [trial for trial in trials if self._covers(trial.fix.calibration, best.calibration)]
        close = [trial for trial in trials if trial.likeness.closely > limits.SAME_PLACE * top.closely]
        if top.closely < limits.LEAST_LIKENESS or not set(close) <= set(turns):
            return None
        alike = [t for t in turns if t.likeness.at_a_glance >= limits.SAME_AT_A_GLANCE * top.at_a_glance]
        heading, mirrored = (last.heading(), last.mirrored) if last else (np.eye(2), False)

        def nearness(trial: _Trial) -> tuple[bool, float]:
            calibration = trial.fix.calibration
            return calibration.mirrored == mirrored, float(np.vdot(calibration.heading(), heading))

        ranked = sorted(alike, key=nearness, reverse=True)
        fix = next(trial.fix for trial in ranked if last or not self._outdoes(_Trial(top, best), trial))
        twins = [trial for trial in alike if trial.fix.calibration.mirrored != fix.calibration.mirrored]
        return fix._replace(twin=max(twins, key=nearness).fix if twins else None)

    def _outdoes(self, best: _Trial, other: _Trial) -> bool:
        """Whether the picture shows a fair share of the difference that the art makes between two turns."""
        lead = 1 - other.likeness.closely / best.likeness.closely
        if lead < limits.LEAST_LEAD:
            return False
        art, per_mm = self.target.art, self.target.per_mm
        turn = np.linalg.inv(best.fix.calibration.to_pixels()) @ other.fix.calibration.to_pixels()
        turned = self._try(art, self._calibration(size_of(art), np.diag([per_mm, per_mm, 1]) @ turn))
        return turned is None or lead > limits.DIFFERENCE_SHOWN * (1 - turned.likeness.closely)

    def _is_at(self, one: Calibration, other: Calibration) -> bool:
        apart = np.abs(
            other.unproject(replace(one, lens=other.lens).corners()) - other.unproject(other.corners())
        )
        return bool(apart.max() < 0.03 * max(self.target.mm))

    def _covers(self, one: Calibration, other: Calibration) -> bool:
        """Whether the two are the same place, at whatever turn."""
        middle = np.divide(self.target.mm, 2)
        return bool(np.abs(other.unproject(one.project(middle)) - middle).max() < 0.03 * max(self.target.mm))

    def _settle_either(self, grey: Image, calibration: Calibration) -> Fix | None:
        """A guess that is a little off can mistake the print, so the settled place has the last word."""

        def settle(start: Calibration, is_other: bool) -> Fix | None:
            fix = (self.other_print if is_other else self)._settle(grey, start)
            return fix and fix._replace(is_other_print=is_other)

        if not calibration.is_plausible():
            return None
        fix = settle(calibration, self._prints.shows_other(grey, calibration))
        if fix and fix.is_other_print != self._prints.shows_other(grey, fix.calibration):
            return settle(fix.calibration, not fix.is_other_print)
        return fix

    def _settle(self, image: Image, calibration: Calibration, reach: int = 7) -> Fix | None:
        """Match landmarks and fit again until the fit stops moving: each round reaches further."""
        centres = self.landmarks.centres
        if not calibration.is_plausible():
            return None
        for _ in range(4):
            matches = self.landmarks.match(image, calibration, reach)
            if len(matches.mm) < limits.FEWEST_LANDMARKS:
                return None
            before, pixel = calibration.project(centres), calibration.per_mm / self.landmarks.per_mm
            fitted = fit(calibration, matches.mm, matches.pixels, (4 * pixel, 2 * pixel, pixel, pixel / 2))
            if fitted is None:
                return None
            calibration = fitted
            if np.abs(calibration.project(centres) - before).max() < 3 * pixel:
                break
        errors = np.linalg.norm(calibration.project(matches.mm) - matches.pixels, axis=1)
        placed = int((errors < (1.5 if calibration.sheets.size > 3 else 3) * pixel).sum())
        needed = limits.LEAST_IN_PLACE * self.landmarks.uncovered, limits.LEAST_IN_AGREEMENT * len(errors)
        slide = np.abs(calibration.sheets[..., :2]).max() / self.target.cell_mm
        if placed < max(limits.FEWEST_LANDMARKS, *needed) or slide > limits.MOST_SLIDE:
            return None
        return Fix(calibration, self.landmarks.blur(matches), placed / len(centres))

    def _calibration(self, size: tuple[int, int], to_pixels: Array) -> Calibration:
        return Calibration.from_homography(size, self.target.mm, to_pixels, self.target.grid)

    @cached_property
    def _prints(self) -> Prints:
        return Prints(self.target)

    @cached_property
    def _grid(self) -> GridGuesser:
        return GridGuesser(self.target)

    @cached_property
    def _overlay(self) -> Overlay:
        return Overlay(self.target)
