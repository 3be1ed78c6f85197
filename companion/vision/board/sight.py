"""Reading the cells of a board that has been found."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from calibration.finder import Fix
from calibration.geometry import Windows
from calibration.light import FULL
from companion.vision.board.bare import BareTest, Verdict
from companion.vision.board.likeness import agreement, compare, prefers
from companion.vision.board.model import DOWN, BoardModel
from companion.vision.board.stencil import Placed, Stencil, blurred
from hardware.frames import Image

EMPTY = "empty"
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
    ceiling: Image | None
    """Where the sensor is full, if it is anywhere."""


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
        # A sharp camera often sharpens too, and the rings that this draws must be smoothed away.
        self._smoothing = float(np.sqrt(max(1.2 - (fix.blur * model.per_mm) ** 2, SMOOTHING**2)))
        self._blur = float(np.hypot(fix.blur * model.per_mm, self._smoothing))
        self._glare = self.light.reflected(model.grids) / self._white[:, None, None]
        self._stencils: dict[str, Stencil] = {}
        self._bare = BareTest(model)
        self._taken: set[int] = set()

    def read(self, image: Image, cells: Sequence[int]) -> list[str | None]:
        things: dict[int, str] = {}
        empty: dict[int, Verdict] = {}
        for start in range(0, len(cells), BATCH):
            patches = [self._patch(image, index) for index in cells[start : start + BATCH]]
            for patch, verdict in zip(patches, self._judge(patches), strict=True):
                found = EMPTY if verdict.sure else self._identify(patch, verdict.likely)
                if found is None:
                    continue
                if found != EMPTY:
                    things[patch.index] = found
                elif settled := verdict if verdict.likely else self._bare_nearby(patch):
                    empty[patch.index] = settled
        self._taken = self._taken.difference(cells).union(things)
        things |= {index: EMPTY for index in empty if self._bare.in_full_view(index, empty[index], self._taken)}
        return [things.get(index) for index in cells]

    def close_up(self, image: Image, index: int) -> Image:
        """A cell and a little of its surroundings, upright."""
        model, one = self.model, slice(index, index + 1)
        per_mm = CLOSE_UP / (1.3 * model.cell_mm)
        return Windows(self.fix.calibration, model.centres[one], model.angles[one], CLOSE_UP, per_mm).cut(image, 0)

    def as_art(self, image: Image, index: int) -> Image:
        """A cell's patch in the colours that art would need, to look like it here."""
        seen = art = self.windows.cut(image, index) / self._white[index]
        for _ in range(6):
            art = np.clip(art + 0.8 * (seen - self.light.printed(art)), 0, 1.2)
        return art

    def _patch(self, image: Image, index: int) -> _Patch:
        white = self._white[index]
        window = self.windows.cut(image, index)
        seen = cv2.transform(window.astype(np.float32), np.diag(1 / white))
        art = blurred(self.light.printed(self.model.backgrounds[index]), self._blur)
        glare = cv2.resize(self._glare[index], window.shape[:2], interpolation=cv2.INTER_CUBIC)
        ceiling = 255 / white - glare if window.max() > FULL - 10 else None
        background = art if ceiling is None else cv2.min(art, ceiling)
        return _Patch(index, blurred(seen - glare, self._smoothing), background, ceiling)

    def _judge(self, patches: Sequence[_Patch]) -> list[Verdict]:
        indices, seen, backgrounds, _ = map(list, zip(*patches, strict=True))
        return self._bare.judge(seen, backgrounds, self._noise[indices])

    def _identify(self, patch: _Patch, likely_empty: bool) -> str | None:
        """A thing, or None in doubt. `empty` here says only that no thing of ours is in sight."""
        # Most cards lie face down, and a back is like no face: this saves the search among them.
        if DOWN in self.shapes.looks and not likely_empty:
            trials = self._trials(patch, (DOWN,), 0.7)
            if trials and trials[0].placed.score > 0.9 and trials[0].wrong < 0.05:
                return DOWN
        trials = self._trials(patch, tuple(self.shapes.looks), 0.35)
        self.trace += ([(t.thing, round(t.placed.score, 2), round(t.wrong, 2)) for t in trials],)
        if not trials or trials[0].wrong > 0.3:
            return EMPTY
        best, *rivals = trials
        seen, zone, noise = best.placed.seen, best.placed.zone, float(self._noise[patch.index])
        nothing = compare(seen, best.placed.behind, zone, noise).fitted
        if prefers(seen, nothing, best.fitted, zone, 0.7):
            return EMPTY
        others = [compare(seen, rival.placed.as_seen_by(best.placed), zone, noise).fitted for rival in rivals]
        clear = all(prefers(seen, best.fitted, other, zone) for other in (nothing, *others))
        return best.thing if clear and self._convincing(best, noise) else None

    def _convincing(self, trial: _Trial, noise: float) -> bool:
        """Being the best of the things we know is not enough: it may be a finger, or a stranger's card."""
        _, seen, _, drawn, zone, score = trial.placed
        if self.model.has_cards:
            agreed = agreement(seen, drawn, cv2.erode(zone, np.ones((7, 7), np.uint8)))
            self.stats = (trial.thing, score, trial.wrong, agreed, True)
            return score > 0.82 and trial.wrong < 0.22 and agreed - trial.wrong > 0.74
        agreed = agreement(seen, drawn, zone)
        if score > 0.94 and trial.wrong < 0.02:
            return True
        around = (compare(seen, drawn, np.ones_like(zone), noise).misfit > 1).mean()
        self.stats = (trial.thing, score, trial.wrong, agreed, True, around)
        # A blurred yellow car is much like a fingertip, but a finger goes on beyond it.
        return bool(score > 0.78 and trial.wrong < 0.06 and agreed - 2.5 * min(around, 0.09) > 0.65)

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
                self._stencils[guess.thing] = Stencil(look, self.light, self._blur, self.model.has_cards, self.model.photographed)
            placed = self._stencils[guess.thing].place(patch.seen, patch.background, guess.warp, patch.ceiling)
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

    def _bare_nearby(self, patch: _Patch) -> Verdict | None:
        """Whether the cell is empty but a little out of place, as where the paper curls."""
        reach = 4
        art, seen = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (patch.background, patch.seen))
        scores = cv2.matchTemplate(seen, art[reach:-reach, reach:-reach], cv2.TM_CCOEFF_NORMED)
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        if best < 0.6 or x == y == reach:
            return None
        [verdict] = self._judge([patch._replace(seen=np.roll(patch.seen, (reach - y, reach - x), (0, 1)))])
        return verdict if verdict.sure else None
