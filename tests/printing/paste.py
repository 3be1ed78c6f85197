"""What a family does with a printed kit, done to its pixels: find the marks, trim, and join."""

import itertools

import cv2
import numpy as np
import pypdfium2

PER_MM = 4


def rasterise(pdf, numbers, per_mm=PER_MM):
    """Pages by their printed number, as B, G, R."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [
            document[number - 1].render(per_mm * 25.4 / 72).to_numpy()[..., :3].copy() for number in numbers
        ]


def trim_box(page, per_mm):
    """Left, top, right and bottom, where the black trim marks point."""
    dark = (page.max(axis=2) < 150).astype(np.uint8)
    _, _, stats, _ = cv2.connectedComponentsWithStats(dark)
    ticks = [box for box in stats[1:, :4] / per_mm if abs(max(box[2:]) - 4) < 0.6 and min(box[2:]) < 0.6]
    xs = [x + width / 2 for x, _, width, height in ticks if width < height]
    ys = [y + height / 2 for _, y, width, height in ticks if width > height]
    return tuple(round(mm * per_mm) for mm in (min(xs), min(ys), max(xs), max(ys)))


def join_marks(page, start, end, per_mm):
    """The centres of the two round marks on one edge of a sheet."""
    reach, fine = round(2 * per_mm), 8
    y, x = np.mgrid[: (2 * reach + 1) * fine, : (2 * reach + 1) * fine] / fine - reach - 0.5 + 0.5 / fine
    shape = (reach * 2 + 1, reach * 2 + 1)
    diamond = cv2.resize(np.float32(abs(x) + abs(y) > 1.8 * per_mm), shape, interpolation=cv2.INTER_AREA)
    inside = np.float32(np.hypot(*(np.mgrid[: shape[0], : shape[1]] - reach)) < 1.7 * per_mm)
    left, top = start[0] - 2 * reach, start[1] - 2 * reach
    strip = np.float32(page[top : end[1] + 2 * reach, left : end[0] + 2 * reach].min(axis=2))
    scores = np.nan_to_num(cv2.matchTemplate(strip, diamond, cv2.TM_CCOEFF_NORMED, mask=inside), posinf=0)
    marks = []
    for _ in range(2):
        _, best, _, (x, y) = cv2.minMaxLoc(scores)
        assert best > 0.8, "a join mark is missing"
        marks.append((left + x + reach, top + y + reach))
        cv2.circle(scores, (x, y), 3 * reach, 0, -1)
    return np.array(sorted(marks, key=sum), float)


def paste_board(pages, columns, per_mm=PER_MM):
    """The board, and the worst gap in mm that is left between the halves of a join mark.

    Each sheet is placed by its marks alone: nothing here knows where the kit meant it to go.
    """
    boxes = [trim_box(page, per_mm) for page in pages]

    def marks(index, side):
        left, top, right, bottom = boxes[index]
        ends = {
            "left": ((left, top), (left, bottom)),
            "right": ((right, top), (right, bottom)),
            "top": ((left, top), (right, top)),
            "bottom": ((left, bottom), (right, bottom)),
        }
        return join_marks(pages[index], *ends[side], per_mm)

    shifts, worst = [-np.array(boxes[0][:2], float)], 0
    for index in range(1, len(pages)):
        seams = [(index - 1, "right", "left")] * (index % columns > 0)
        seams += [(index - columns, "bottom", "top")] * (index >= columns)
        pulls = np.vstack(
            [marks(other, flap) + shifts[other] - marks(index, cut) for other, flap, cut in seams]
        )
        shifts.append(pulls.mean(axis=0))
        worst = max(worst, np.abs(pulls - shifts[-1]).max() / per_mm)
    size = np.round(shifts[-1] + boxes[-1][2:]).astype(int)
    board = np.full((size[1], size[0], 3), 255, np.uint8)
    for page, (left, top, right, bottom), shift in zip(pages, boxes, shifts, strict=True):
        move = np.float32([[1, 0, round(shift[0]) + left], [0, 1, round(shift[1]) + top]])
        sheet = page[top:bottom, left:right]
        cv2.warpAffine(sheet, move, tuple(size), board, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
    return board, worst


def cut_cards(pages, mm, per_mm=PER_MM):
    """The face and the back of each fold-over card, found from the dashes that stand out of its row."""
    side = mm * per_mm
    for page in pages:
        dark = page.max(axis=2) < 200
        middle = page.shape[1] // 2
        ends = slice(round(middle - 2 * side - 6 * per_mm), round(middle - 2 * side - 4.5 * per_mm))
        lines = np.flatnonzero(dark[:, ends].mean(axis=1) > 0.85)
        for fold, column in itertools.product(lines[np.diff(lines, prepend=0) > per_mm], range(4)):
            left = round(middle + (column - 2) * side)
            face, back = (
                page[fold : fold + side, left : left + side],
                page[fold - side : fold, left : left + side],
            )
            if face.mean() < 250:
                yield face, back[::-1, ::-1]


def lay(board, thing, x, y, angle, per_mm):
    """Put a B, G, R or B, G, R, A picture, already at scale, on the board."""
    thing = thing if thing.shape[2] == 4 else cv2.cvtColor(np.ascontiguousarray(thing), cv2.COLOR_BGR2BGRA)
    reach = max(thing.shape)
    left, top = max(0, round(x * per_mm) - reach), max(0, round(y * per_mm) - reach)
    under = board[top : top + 2 * reach, left : left + 2 * reach]
    centre = np.array(thing.shape[1::-1]) / 2
    move = cv2.getRotationMatrix2D(tuple(centre), -angle, 1)
    move[:, 2] += np.array([x * per_mm - left, y * per_mm - top]) - centre
    over = cv2.warpAffine(thing, move, under.shape[1::-1])
    alpha = over[..., 3:] / 255
    under[:] = over[..., :3] * alpha + under * (1 - alpha)


def photograph(board, turn):
    """The board on a brown table, seen a little askew at 1920 x 1080."""
    board = np.ascontiguousarray(np.rot90(board, turn))
    board = cv2.resize(
        board, None, fx=1000 / board.shape[0], fy=1000 / board.shape[0], interpolation=cv2.INTER_AREA
    )
    height, width = board.shape[:2]
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    seen = corners + np.float32([[470, 70], [350, 40], [420, 10], [400, 45]])
    move = cv2.getPerspectiveTransform(corners, seen)
    return cv2.GaussianBlur(
        cv2.warpPerspective(board, move, (1920, 1080), borderValue=(70, 110, 150)), (0, 0), 0.7
    )
