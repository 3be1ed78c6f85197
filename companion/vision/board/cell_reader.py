"""Reading the cells of a board that has been found."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.finder import Fix
from calibration.geometry import Array, Windows
from calibration.light import FULL, Light
from companion.vision.board import limits
from companion.vision.board.bare import BareTest, Verdict
from companion.vision.board.clearing import is_clear
from companion.vision.board.model import EMPTY, MARGIN, BoardModel, Patch, grids
from companion.vision.board.relief import Relief
from companion.vision.board.things import ThingTest
from companion.vision.board.unsure import Unsure
from companion.vision.pixels import blurred
from hardware.frames import Image

BATCH = 8
FINER = 1.5
CURL_PIXELS = 4


class CellReader:
    """A board as one camera sees it in one light. Good until either changes."""

    def __init__(self, model: BoardModel, fix: Fix, image: Image, light: Light | None = None) -> None:
        if fix.is_other_print and model.other_print:
            model, fix = model.other_print(), fix._replace(is_other_print=False)
        self.model = model
        self.fix = fix
        self.known_light = light
        """None where the light could be measured on cards alone."""
        self.light = light = light or model.finder.meter.measure(image, fix.calibration, fix.blur)
        if not model.is_hidden(fix):
            self.known_light = light
        self._windows = Windows(fix.calibration, model.centres, model.angles, model.side, model.per_mm)
        self._white = light.white(model.centres)
        self._noise = (0.5 * light.noise / self._white.mean(1)).tolist()
        points = grids(model.centres, model.angles, model.side / model.per_mm, 6)
        self._glare = light.reflected(points) / self._white[:, None, None]
        # A sharp camera often sharpens too, and the rings that this draws must be smoothed away.
        self._smoothing = float(np.sqrt(max(1.2 - (fix.blur * model.per_mm) ** 2, 0.36)))
        self._blur = float(np.hypot(fix.blur * model.per_mm, self._smoothing))
        self._bare = BareTest(model)
        self._things = ThingTest(model, light, fix.blur)
        centres = fix.calibration.project(model.centres)
        self._in_view = np.asarray(((centres >= 0) & (centres < fix.calibration.size)).all(1))
        self._is_crowded = model.dealt and bool(model.photographed)
        self._relief = None
        if model.pieces_may_blend:
            cells = range(len(model.cells))
            self._relief = Relief(
                model, [self._patch(self._windows.cut(image, cell), cell) for cell in cells]
            )
        self.taken: set[int] = set()
        """The cells that hold a thing, which may hang over a neighbour's edge."""

    @property
    def proof(self) -> float:
        """How well all the things that were named fitted their pictures."""
        return self._things.proof

    def read(self, image: Image, cells: Sequence[int]) -> list[str | Unsure]:
        """For each of these cells of the model: a thing, `empty`, or why it is unsure."""
        answers: dict[int, str | Unsure] = {}
        spoilt: dict[int, Verdict] = {}
        for start in range(0, len(cells), BATCH):
            windows = {cell: self._windows.cut(image, cell) for cell in cells[start : start + BATCH]}
            patches = [self._patch(window, cell) for cell, window in windows.items()]
            for patch, verdict in zip(patches, self._bare.judge(patches), strict=True):
                answer = self._answer(image, patch, verdict)
                bare = answer == EMPTY or isinstance(answer, Verdict)
                if not self._in_view[patch.cell] and (bare or isinstance(answer, Unsure)):
                    answer = Unsure.OUT_OF_VIEW
                elif bare and self.known_light is None:
                    answer = Unsure.COVERED
                elif patch.ceiling is not None and self._is_burnt_out(windows[patch.cell], bare):
                    answer = Unsure.BURNT_OUT
                if isinstance(answer, Verdict):
                    spoilt[patch.cell], answer = answer, Unsure.EDGE_COVERED
                answers[patch.cell] = answer
        things = [cell for cell, answer in answers.items() if isinstance(answer, str) and answer != EMPTY]
        self.taken = self.taken.difference(cells).union(things)
        answers |= {cell: EMPTY for cell in spoilt if self._bare.in_full_view(cell, spoilt[cell], self.taken)}
        return [answers[cell] for cell in cells]

    def _answer(self, image: Image, patch: Patch, verdict: Verdict) -> str | Unsure | Verdict:
        """A verdict where the middle is bare, and it depends on the neighbours whether the edge is."""
        found = (
            EMPTY
            if verdict.sure
            else self._things.identify(self.as_art(image, patch.cell), patch, verdict.likely)
        )
        if isinstance(found, str) and found != EMPTY:
            return found
        relief = self._relief.of(patch) if self._relief else 0
        suspect = relief > limits.SUSPECT_RELIEF or not verdict.likely
        if suspect and (thing := self._things.by_outline(patch)):
            return thing if relief > limits.NAMEABLE_RELIEF or not verdict.likely else Unsure.FAINT
        if relief > 1:
            return found if isinstance(found, Unsure) else Unsure.FAINT if verdict.likely else Unsure.COVERED
        if found == EMPTY and not verdict.clean:
            verdict = self._nearby(patch) or verdict
        if (found == EMPTY and verdict.clean) or (self._is_crowded and is_clear(self.model, patch)):
            return EMPTY
        return found if isinstance(found, Unsure) else verdict if verdict.likely else Unsure.COVERED

    def thing_at(self, image: Image, centre: Array) -> str | None:
        """One of the box's things, at any place: the top of a tall one shows beside its cell."""
        thing = self._things.identify(self._as_art(image, centre, 0))
        return thing if isinstance(thing, str) and thing != EMPTY else None

    def as_art(self, image: Image, cell: int) -> Image:
        """A cell's square, finer than its patch, in the colours that art would need to look like it here."""
        return self._as_art(image, self.model.centres[cell], self.model.angles[cell])

    def _as_art(self, image: Image, centre: Array, angle: float) -> Image:
        model, place = self.model, (centre[None], np.array([angle]))
        side = round(FINER * model.side)
        window = Windows(self.fix.calibration, *place, side, model.per_mm * side / model.side).cut(image, 0)
        return self.light.as_art(window, grids(*place, model.side / model.per_mm, 6)[0])

    def _patch(self, window: Image, cell: int) -> Patch:
        white = self._white[cell]
        seen = cv2.transform(window.astype(np.float32), np.diag(1 / white))
        art = blurred(self.light.printed(self.model.backgrounds[cell]), self._blur)
        glare = cv2.resize(self._glare[cell], window.shape[:2], interpolation=cv2.INTER_CUBIC)
        ceiling = 255 / white - glare if window.max() > FULL - 10 else None
        background = art if ceiling is None else cv2.min(art, ceiling)
        return Patch(cell, blurred(seen - glare, self._smoothing), background, ceiling, self._noise[cell])

    def _is_burnt_out(self, window: Image, seems_empty: bool) -> bool:
        """Where the sensor is full, every thing fits, and so does none."""
        if not _is_lighter(window[MARGIN:-MARGIN, MARGIN:-MARGIN], limits.BURNT, channels=2):
            return False
        # A pale square may just be brightly lit: a thing would show on it, as the dark lines round it do.
        return not seems_empty or _is_lighter(window, self.model.tolerances.dark_in_glare, channels=3)

    def _nearby(self, patch: Patch) -> Verdict | None:
        """An empty cell may be a little out of place, as where the paper curls."""
        art, seen = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (patch.background, patch.seen))
        inner = slice(CURL_PIXELS, -CURL_PIXELS)
        _, best, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(seen, art[inner, inner], cv2.TM_CCOEFF_NORMED))
        if best < limits.CURLED_SCORE or x == y == CURL_PIXELS:
            return None
        moved = np.roll(patch.seen, (CURL_PIXELS - y, CURL_PIXELS - x), (0, 1))
        [verdict] = self._bare.judge([patch._replace(seen=moved)])
        return verdict if verdict.clean else None


def _is_lighter(picture: Image, level: int, channels: int) -> bool:
    """Whether nearly every pixel passes the level in so many channels."""
    passing = cv2.transform((picture > level).view(np.uint8), np.ones((1, 3)))
    return bool(np.count_nonzero(passing >= channels) > limits.BURNT_SHARE * passing.size)
