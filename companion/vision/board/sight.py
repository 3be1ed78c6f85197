"""Reading the cells of a board that has been found."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from calibration.finder import Fix
from calibration.geometry import Windows
from companion.vision.board.likeness import compare, correlation, prefers
from companion.vision.board.model import BoardModel
from companion.vision.board.stencil import Placed, Stencil, blurred, capped
from hardware.frames import Image

EMPTY = "empty"
DOWN = "down"
SMOOTHING = 0.6
CLOSE_UP = 192
BATCH = 8


class BoardReading(NamedTuple):
    found: bool
    cells: Mapping[str, str | None]
    """A thing's id, `empty`, or None where the cell is hidden or in doubt."""


def read_board(model: BoardModel, image: Image) -> BoardReading:
    """Read one picture on its own, with no earlier set-up."""
    fix = model.finder.find(image)
    if fix is None:
        return BoardReading(False, dict.fromkeys(model.cells))
    answers = Sight(model, fix, image).read(image, range(len(model.cells)))
    return BoardReading(True, dict(zip(model.cells, answers, strict=True)))


class _Patch(NamedTuple):
    index: int
    seen: Image
    background: Image


class _Bare(NamedTuple):
    likely: bool
    sure: bool


class _Trial(NamedTuple):
    thing: str
    placed: Placed
    fitted: Image
    wrong: float
    """The share of the thing that does not look as it should."""


class Sight:
    """A board as one camera sees it in one light. Good until either changes."""

    def __init__(self, model: BoardModel, fix: Fix, image: Image) -> None:
        self.model = model
        self.fix = fix
        self.shapes = model.shapes
        self.windows = Windows(fix.calibration, model.centres, model.angles, model.side, model.per_mm)
        self.light = model.finder.meter.measure(image, fix.calibration, fix.blur)
        self._white = self.light.white(model.centres)
        self._noise = (0.5 * self.light.noise / self._white.mean(1)).astype(np.float32)
        self._blur = float(np.hypot(fix.blur * model.per_mm, SMOOTHING))
        self._stencils: dict[str, Stencil] = {}
        distance = np.abs(np.arange(model.side) - (model.side - 1) / 2) / (model.cell_mm * model.per_mm)
        inside = np.flatnonzero(distance < 0.54)
        self._crop = (slice(max(0, inside[0] - 3), inside[-1] + 4),) * 2
        self._square = (np.maximum(distance, distance[:, None]) < 0.54).astype(np.float32)[self._crop]
        self._core = (np.hypot(distance, distance[:, None]) < 0.27).astype(np.float32)[self._crop]

    def read(self, image: Image, cells: Sequence[int]) -> list[str | None]:
        answers = []
        for start in range(0, len(cells), BATCH):
            patches = [self._patch(image, index) for index in cells[start : start + BATCH]]
            for patch, bare in zip(patches, self._bare(patches), strict=True):
                answers.append(EMPTY if bare.sure else self._identify(patch, bare.likely))
        return answers

    def close_up(self, image: Image, index: int) -> Image:
        """A cell and a little of its surroundings, upright."""
        model, one = self.model, slice(index, index + 1)
        per_mm = CLOSE_UP / (1.3 * model.cell_mm)
        return Windows(self.fix.calibration, model.centres[one], model.angles[one], CLOSE_UP, per_mm).cut(image, 0)

    def _patch(self, image: Image, index: int) -> _Patch:
        white = self._white[index]
        seen = cv2.transform(self.windows.cut(image, index).astype(np.float32), np.diag(1 / white))
        art = blurred(self.light.printed(self.model.backgrounds[index]), self._blur)
        return _Patch(index, blurred(seen, SMOOTHING), capped(art, 255 / white))

    def _bare(self, patches: Sequence[_Patch]) -> list[_Bare]:
        """For each patch, whether it shows the board's own art with nothing on it."""
        seen = np.concatenate([patch.seen[self._crop] for patch in patches])
        expected = np.concatenate([patch.background[self._crop] for patch in patches])
        zone = np.tile(self._square, (len(patches), 1))
        noise = np.repeat(self._noise[[patch.index for patch in patches]], len(self._square))[:, None]
        misfit = compare(seen, expected, zone, noise).misfit
        agreed, _ = correlation(seen, expected, zone * (misfit < 1))
        rows = misfit.reshape(len(patches), -1)
        in_core, in_square = ((rows > 1) @ part.ravel() / part.sum() for part in (self._core, self._square))
        doubt = (rows * rows) @ self._core.ravel() / self._core.sum()
        self.debug = (in_core, in_square, agreed, doubt)
        likely = (in_core < 0.06) & (in_square < 0.25) & (agreed > 0.7)
        return [_Bare(*verdict) for verdict in zip(likely, likely & (doubt < 0.2), strict=True)]

    def _identify(self, patch: _Patch, likely_empty: bool) -> str | None:
        # Most cards lie face down, and a back is like no face: this saves the search among them.
        if DOWN in self.shapes.looks and not likely_empty:
            trials = self._trials(patch, (DOWN,), 0.7)
            if trials and trials[0].placed.score > 0.9 and trials[0].wrong < 0.05:
                return DOWN
        trials = self._trials(patch, tuple(self.shapes.looks), 0.45)
        self.trace += ([(t.thing, round(t.placed.score, 2), round(t.wrong, 2)) for t in trials],)
        if not trials or trials[0].wrong > 0.3:
            return EMPTY if likely_empty or self._bare_nearby(patch) else None
        best, *rivals = trials
        seen, zone, noise = best.placed.seen, best.placed.zone, float(self._noise[patch.index])
        nothing = compare(seen, best.placed.behind, zone, noise).fitted
        if prefers(seen, nothing, best.fitted, zone):
            return EMPTY if likely_empty else None
        others = [nothing]
        for rival in rivals:
            drawn = rival.placed.as_seen_by(best.placed)
            others.append(compare(seen, drawn, zone, noise).fitted)
        clear = all(prefers(seen, best.fitted, other, zone) for other in others)
        return best.thing if clear and best.wrong < 0.1 and best.placed.score > 0.75 else None

    def _trials(self, patch: _Patch, things: tuple[str, ...], least: float) -> list[_Trial]:
        """The things that could be what the patch shows, each drawn in place and compared. Best first."""
        guesses = self.shapes.guesses(patch.seen, things, 5)
        self.trace = ([(g.thing, round(g.score, 2)) for g in guesses],)
        placements = []
        for guess in guesses:
            if guess.score < max(least, guesses[0].score - 0.18):
                break
            if guess.thing not in self._stencils:
                look = self.shapes.looks[guess.thing]
                self._stencils[guess.thing] = Stencil(look, self.light, self._blur, self.model.photographed)
            ceiling = 255 / self._white[patch.index]
            placed = self._stencils[guess.thing].place(patch.seen, patch.background, guess.warp, ceiling)
            if self._on_cell(placed):
                placements.append((guess.thing, placed))
        placements.sort(key=lambda pair: -pair[1].score)
        trials = []
        for thing, placed in placements:
            if placed.score > max(0.6, placements[0][1].score - 0.15):
                fitted, misfit = compare(placed.seen, placed.drawn, placed.zone, float(self._noise[patch.index]))
                trials.append(_Trial(thing, placed, fitted, float(placed.zone[misfit > 1].sum() / placed.zone.sum())))
        return sorted(trials, key=lambda trial: trial.wrong - trial.placed.score)

    def _on_cell(self, placed: Placed) -> bool:
        off = np.abs(placed.centre - (self.model.side - 1) / 2).max() / self.model.per_mm
        scales = self.shapes.scales
        return bool(off < 0.4 * self.model.cell_mm) and 0.85 * scales[0] < placed.scale < 1.17 * scales[-1]

    def _bare_nearby(self, patch: _Patch) -> bool:
        """Whether the cell is empty but a little out of place, as where the paper curls."""
        reach = 4
        art, seen = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (patch.background, patch.seen))
        scores = cv2.matchTemplate(seen, art[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        if best < 0.6 or x == y == reach:
            return False
        return self._bare([patch._replace(seen=np.roll(patch.seen, (reach - y, reach - x), (0, 1)))])[0].sure
