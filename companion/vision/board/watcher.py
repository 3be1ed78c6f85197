"""Following a board from frame to frame, with work only where something changed."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.finder import Fix
from calibration.geometry import Array, Calibration, size_of
from calibration.landmarks import HALF
from companion.vision.board import limits
from companion.vision.board.cell_reader import CellReader
from companion.vision.board.changes import Probes, differing, faintly_differing
from companion.vision.board.model import EMPTY, BoardModel
from companion.vision.board.reading import Look, first_look
from companion.vision.board.unsure import Unsure, told
from hardware.frames import Image
from hardware.motion import thumbnail

UPSET = 0.5
"""With this share of the landmarks changed, the board, the camera or the light has moved."""
SECOND_LOOKS = (2, 4, 7, 14, 30)
"""After so many frames with no change, a cell that is unsure is read again."""
FRESH_LOOK = 10
"""After so many still frames with a cell unsure, the board and its light are measured again, once."""
LONGEST_WAIT = 8
"""Frames between two searches for a lost board, while the picture keeps changing."""


class BoardWatcher:
    """A cell's reading changes once two frames agree on it, and is None while they do not."""

    def __init__(self, model: BoardModel, calibration: Calibration | None = None) -> None:
        self._model = model
        self.calibration = calibration
        """Where the board is, or was last seen."""
        self._by_hand = calibration if calibration and calibration.by_hand else None
        self._unadjusted: Array | None = None
        self._cells: dict[str, str | Unsure] = dict.fromkeys(model.cells, Unsure.NO_BOARD)
        self._latest = dict(self._cells)
        self._track: _Track | None = None
        self._searched: Image | None = None
        self._glimpse: Image | None = None
        self._waited = self._searches = 0

    @property
    def found(self) -> bool:
        return self._track is not None

    @property
    def reasons(self) -> Mapping[str, str]:
        """For each cell that `see` last gave as None: a key of `REASONS`."""
        return told(self._cells)[1]

    @property
    def reader(self) -> CellReader | None:
        """The board in the light that was last measured."""
        return self._track.reader if self._track else None

    def see(self, frame: Image, under_arm: Array | None = None) -> Mapping[str, str | None]:
        """Each cell's steady reading: a thing, `empty`, or None while it is hidden or in doubt.

        A cell that is `under_arm` is not worth reading.
        """
        if self._track is None:
            self._search(frame)
        elif self._track.reader.fix.calibration.size != size_of(frame):
            self._locate(frame)
        else:
            self._follow(self._track, frame, under_arm)
        return told(self._cells)[0]

    def accounts_for(self, x: float, y: float, radius: float) -> bool:
        """Whether a change at a place of the frame is only play: a cell's own card, a car or a pawn."""
        if self._track is None:
            return False
        model = self._model
        point, rim = self._track.reader.fix.calibration.unproject(np.array([(x, y), (x + radius, y)]))
        size = np.linalg.norm(rim - point) / model.cell_mm
        off = np.abs(model.centres - point).max(1).min() / model.cell_mm
        return bool(off < 0.3 or (off < 1 and size < 0.38) if model.dealt else off < 2 and size < 1.3)

    def _search(self, frame: Image) -> None:
        """Look for a lost board: at once when a new picture comes to rest, and otherwise seldom."""
        self._waited += 1
        before, small = self._glimpse, thumbnail(frame, (48, 27), 4, blend=True)
        self._glimpse = small
        if self._searched is not None and before is not None:
            new, moving = (differing(small, other, 12).any() for other in (self._searched, before))
            wait = min(self._searches, LONGEST_WAIT) * (1 if new else 4)
            if self._waited < wait and (moving or not new):
                return
        self._searched, self._waited = small, 0
        self._searches += 1
        self._locate(frame)

    def _locate(self, frame: Image, has_moved: bool = True) -> None:
        look = self._look(frame, has_moved)
        track = self._track
        if look:
            self._model, self.calibration = look.reader.model, look.reader.fix.calibration
            self._track, self._searched, self._searches = _Track(look.reader, frame), None, 0
            self._take(self._track, look.answers, not has_moved)
        elif track and not track.upset and track.reader.fix.calibration.size == size_of(frame):
            # The first frame of a bump is smeared, and the board may be back in the next.
            track.upset = True
            self._suspend(track, np.ones(len(self._cells), bool))
        else:
            self._track = None
            self._cells = dict.fromkeys(self._cells, Unsure.NO_BOARD)
            self._latest = dict(self._cells)

    def _look(self, frame: Image, has_moved: bool) -> Look | None:
        model = self._model
        fix = self._adjusted(model.finder.find(frame, self.calibration), frame)
        if fix is None:
            return self._under_the_cards(frame) if model.finder.target.is_all_cells else None
        reader = self._reader(fix, frame)
        reader.taken = _taken(dict(enumerate(self._cells.values())))
        return first_look(reader, frame, np.flatnonzero(self._unsure() | has_moved | bool(fix.twin)).tolist())

    def _under_the_cards(self, frame: Image) -> Look | None:
        """A board that its cards hide is where it was, as long as they are read on their cells."""
        last = self.calibration and self.calibration.resized(size_of(frame))
        if last is None or last.board_mm != self._model.finder.target.mm or not last.is_plausible():
            return None
        look = first_look(self._reader(Fix(last, 1 / last.per_mm, 0), frame), frame, range(len(self._cells)))
        return look if len(_taken(look.answers)) >= limits.LEAST_DEALT * len(self._cells) else None

    def _reader(self, fix: Fix, frame: Image) -> CellReader:
        """In the light that was measured while the board could be seen."""
        light = self._track.reader.known_light if self._track and self._model.is_hidden(fix) else None
        return CellReader(self._model, fix, frame, light)

    def _unsure(self) -> Array:
        return np.array([isinstance(reading, Unsure) for reading in self._cells.values()])

    def _adjusted(self, fix: Fix | None, frame: Image) -> Fix | None:
        """Corners that were set by hand hold until the board or the camera moves."""
        chosen = self._by_hand and self._by_hand.resized(size_of(frame))
        if chosen is None or chosen.board_mm != self._model.finder.target.mm:
            return fix
        if fix is None:
            return self._model.finder.confirm(frame, chosen)
        corners = fix.calibration.corners()
        millimetre = np.linalg.norm(corners[1] - corners[0]) / chosen.board_mm[0]
        reference, slack = (chosen.corners(), 6) if self._unadjusted is None else (self._unadjusted, 2)
        if np.abs(corners - reference).max() > slack * millimetre:
            self._by_hand = None
            return fix
        self._unadjusted = corners if self._unadjusted is None else self._unadjusted
        return fix._replace(calibration=chosen)

    def _follow(self, track: "_Track", frame: Image, under_arm: Array | None) -> None:
        landmarks = track.landmark_probes.take(frame)
        # A camera that sets its own exposure changes it whenever a sleeve comes in.
        exposure = float(np.median((track.landmarks.sum((1, 2)) + 1) / (landmarks.sum((1, 2)) + 1)))
        exposure = min(max(exposure, 0.8), 1.25)
        landmarks = cv2.convertScaleAbs(landmarks, alpha=exposure)
        if differing(landmarks, track.landmarks, track.levels).mean() > UPSET:
            self._locate(frame)
            return
        track.upset = False
        now = cv2.convertScaleAbs(track.cell_probes.take(frame), alpha=exposure)
        changed = track.differing(now, track.as_read)
        moving = track.differing(now, track.previous)
        track.previous = now
        track.age = (track.age + 1) * ~changed
        track.restless = (track.restless + 1) * moving
        track.stirred |= bool(changed.any())
        for index in np.flatnonzero(track.unconfirmed & ~changed):
            name = self._model.cells[index]
            self._cells[name], track.unconfirmed[index] = self._latest[name], False
        unsure = self._unsure()
        if track.stirred and track.age.min() == FRESH_LOOK and unsure.any():
            self._locate(frame, has_moved=False)
            return
        # What changed in this very frame is most often a hand on its way, and can wait for the next.
        due = (changed & (track.restless != 1)) | (unsure & (track.age[:, None] == SECOND_LOOKS).any(1))
        if under_arm is not None:
            due &= ~under_arm
        self._suspend(track, changed & ~due)
        track.as_read[due] = now[due]
        self._read(track, frame, np.flatnonzero(due & ~moving).tolist(), True)
        self._read(track, frame, np.flatnonzero(due & moving).tolist(), False)

    def _read(self, track: "_Track", frame: Image, cells: list[int], still: bool) -> None:
        self._take(track, dict(zip(cells, track.reader.read(frame, cells), strict=True)), still)

    def _take(self, track: "_Track", answers: Mapping[int, str | Unsure], still: bool) -> None:
        for index, answer in answers.items():
            name = self._model.cells[index]
            settled = still or isinstance(answer, Unsure) or answer == self._latest[name]
            self._cells[name] = answer if settled else Unsure.CHANGING
            self._latest[name] = answer
            track.unconfirmed[index] = not settled

    def _suspend(self, track: "_Track", cells: Array) -> None:
        """A cell that looks different is unknown. Its reading comes back if its look does."""
        track.unconfirmed |= cells
        self._cells |= {self._model.cells[index]: Unsure.CHANGING for index in np.flatnonzero(cells)}


def _taken(answers: Mapping[int, str | Unsure]) -> set[int]:
    return {cell for cell, answer in answers.items() if isinstance(answer, str) and answer != EMPTY}


class _Track:
    """What is remembered while the board stays where it is."""

    def __init__(self, reader: CellReader, frame: Image) -> None:
        model, calibration = reader.model, reader.fix.calibration
        marks = model.finder.landmarks
        self.reader = reader
        self.levels = max(
            0.07 * float(np.median(reader.light.white(model.centres))), 3 * reader.light.noise, 6
        )
        self.landmark_probes = Probes(calibration, marks.centres, 2 * HALF / marks.per_mm, 5)
        self.landmarks = self.landmark_probes.take(frame)
        self.cell_probes = Probes(calibration, model.centres, model.cell_mm, model.shapes.length // 4)
        self.previous = self.cell_probes.take(frame)
        self.as_read = self.previous.copy()
        self.age = np.zeros(len(model.cells), int)
        self.restless = np.zeros(len(model.cells), int)
        self.unconfirmed = np.zeros(len(model.cells), bool)
        self.upset = False
        self.stirred = False

    def differing(self, now: Image, before: Image) -> Array:
        """For each cell, whether it has changed. A piece of its own colour barely changes it."""
        changed = differing(now, before, self.levels)
        if self.reader.model.pieces_may_blend:
            changed |= faintly_differing(now, before)
        return changed
