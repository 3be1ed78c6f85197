"""A lamp's reflection on the paper, as one round spot that fades outwards."""

from typing import NamedTuple

import numpy as np

from calibration.geometry import Array

RADII = (0.045, 0.08, 0.14, 0.24)
"""In half diagonals of the board, as all places here are."""


class Glare(NamedTuple):
    centre: Array = np.zeros(2)
    radius: float = 1
    levels: Array = np.zeros(3)
    """What it adds to each channel at its centre."""

    def at(self, places: Array) -> Array:
        added: Array = self._fade(places)[..., None] * self.levels
        return added

    def refined(self, places: Array, excess: Array, weights: Array) -> "Glare":
        """One Gauss-Newton step towards `excess`, the light that nothing else explains."""
        if not self.levels.any():
            return self
        fade, away = self._fade(places), (places - self.centre) / self.radius
        left = excess - self.at(places)
        terms = np.c_[away, (away * away).sum(1), np.ones(len(away))] * fade[:, None]
        weighted = terms.T * weights
        steps = np.linalg.solve(weighted @ terms + 0.05 * np.eye(4), weighted @ left)
        x, y, wider = np.clip(steps[:3].sum(1) / self.levels.sum(), -0.4, 0.4)
        radius = float(np.clip(self.radius * np.exp(wider), RADII[0] / 2, RADII[-1] * 1.5))
        levels = np.clip(self.levels + steps[3], 1, 400)
        # A reflection is nearly white. Anything more colourful is a sleeve, and should fit badly.
        levels = np.clip(levels, 0.75 * levels.mean(), 1.25 * levels.mean())
        return Glare(self.centre + self.radius * np.array([x, y]), radius, levels)

    def _fade(self, places: Array) -> Array:
        fade: Array = np.exp(((places - self.centre) ** 2).sum(-1) / (-2 * self.radius**2))
        return fade


class GlareSearch:
    """Tries a spot of each size all over the board."""

    def __init__(self, places: Array) -> None:
        self._some = slice(None, None, len(places) // 600 + 1)
        self._spots = []
        for radius in RADII:
            steps = np.arange(-0.77, 0.78, max(1.4 * radius, 0.09))
            self._spots += [Glare(np.array([x, y]), radius, np.ones(1)) for x in steps for y in steps]
        self._fades = np.array([spot.at(places[self._some])[:, 0] for spot in self._spots], np.float32)
        self._fades[self._fades < 1e-3] = 0
        self._sizes = (self._fades**2).sum(1) + 0.3

    def find(self, excess: Array, white: float) -> Glare:
        """The spot that explains most points well. A pale arm is brighter, but fits no spot."""
        lift = (excess[self._some].mean(1) / white).astype(np.float32)
        heights = np.maximum(self._fades @ lift / self._sizes, 0)
        costs = np.minimum(np.abs(lift - heights[:, None] * self._fades), 0.2).sum(1)
        best = int(costs.argmin())
        if np.minimum(np.abs(lift), 0.2).sum() - costs[best] < 0.25:
            return Glare()
        return self._spots[best]._replace(levels=np.full(3, heights[best] * white))
