"""Pictures of what lies on a traced board, cut out by how they differ from the bare board."""

from dataclasses import replace

import cv2
import numpy as np

from companion.engine.board import Board
from companion.vision.board import board_model
from companion.vision.board.model import DOWN
from companion.workshop.own_edition import OwnEdition
from companion.workshop.tracing import Point
from hardware.frames import Image

_COARSE = 8
_CELL_PIXELS = 96
_WINDOW = 3
"""The side of what is searched round a tap, in cells."""
_DIFFERENT = 26


def seen_flat(own: OwnEdition, frame: Image) -> Image | None:
    """The frame laid over the board's photograph, pixel on pixel. None if the board is not found."""
    board, photo = own.board, own.photo()
    if board is None or photo is None:
        return None
    edition = replace(own.edition, board=board)
    fix = board_model(edition, own.game.art(edition, "en")).finder.find(frame)
    if fix is None:
        return None
    height, width = photo.shape[:2]
    steps = ((np.arange(side // _COARSE) + 0.5) / (side // _COARSE) for side in (width, height))
    grid = np.stack(np.meshgrid(*steps), -1) * (board.width, board.height)
    places = cv2.resize(fix.calibration.project(grid).astype(np.float32), (width, height))
    return cv2.remap(frame, places[..., 0], places[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def teach_piece(own: OwnEdition, seen: Image, point: Point, thing: str) -> bool:
    """`seen` comes from `seen_flat`. False where nothing lies at the point."""
    board, bare = own.board, own.photo()
    if board is None or bare is None:
        return False
    ours = own.game.art(replace(own.edition, cards={}, things={}, board=board), "en").things[thing]
    picture = _cut_out(seen, bare, board, point, thing, max(ours.picture.mm))
    if picture is not None:
        own.set_thing(thing, picture)
    return picture is not None


def _cut_out(seen: Image, bare: Image, board: Board, point: Point, thing: str, mm: float) -> Image | None:
    """The thing under a tap, lying level. `mm` is the length at which the game will draw its picture."""
    per_mm = _CELL_PIXELS / board.cell_mm
    side, scale = _WINDOW * _CELL_PIXELS, per_mm * board.width / bare.shape[1]
    warp = np.c_[np.eye(2) * scale, side / 2 - np.array(point) * per_mm]
    now, before = (
        cv2.warpAffine(picture, warp, (side, side), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        for picture in (seen, bare)
    )
    # In the light of the board's photograph, so that a dark piece can be told from a pale one in dim light.
    now = cv2.transform(now, np.diag(np.median((before + 1.0) / (now + 1.0), axis=(0, 1))))
    outline = _outline(now, before)
    if outline is None:
        return None
    centre, (length, breadth), angle = cv2.minAreaRect(outline)
    if length < breadth:
        length, breadth, angle = breadth, length, angle + 90
    if thing != DOWN:
        opacity = cv2.fillPoly(np.zeros((side, side), np.uint8), [outline], (255,))
        # A small piece gets a clear margin, so that it is looked for at its true size.
        now, length = np.dstack([now, opacity]), max(length, mm * per_mm)
    level = cv2.getRotationMatrix2D(centre, angle, 1)
    level[:, 2] += np.array([length, breadth]) / 2 - centre
    return cv2.warpAffine(now, level, (round(length), round(breadth)))


def _outline(now: Image, before: Image) -> Image | None:
    soft, bare = (cv2.GaussianBlur(picture, (0, 0), 1.5).astype(np.float32) + 1 for picture in (now, before))
    # The two pictures never agree to the pixel, so a colour counts only if it is nowhere near.
    near = np.ones((3, 3), np.uint8)
    beyond = np.maximum(soft - cv2.dilate(bare, near), cv2.erode(bare, near) - soft).max(axis=2)
    changed = (beyond > _DIFFERENT).astype(np.uint8)
    for operation, size in ((cv2.MORPH_OPEN, 3), (cv2.MORPH_CLOSE, 15), (cv2.MORPH_OPEN, 9)):
        changed = cv2.morphologyEx(
            changed, operation, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
        )
    middle = (len(now) / 2, len(now) / 2)
    hulls = map(cv2.convexHull, cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0])
    tapped = [hull for hull in hulls if cv2.pointPolygonTest(hull, middle, True) > -0.3 * _CELL_PIXELS]
    largest = max(tapped, key=cv2.contourArea, default=None)
    return largest if largest is not None and 0.06 < cv2.contourArea(largest) / _CELL_PIXELS**2 < 3 else None
