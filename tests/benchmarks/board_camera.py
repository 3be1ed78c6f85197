"""A second overhead camera, for the figures. It shares no optics with the practice table or the fit.

It traces rays through an off-centre division lens. Half its pictures mix light linearly and print with
dot gain; the others are cruder, with white glare that burns out, smear, and pale, tinted inks.
"""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.art.raster import pixels
from companion.games import find_game
from companion.games.editions import open_edition
from companion.vision.board import board_model

PER_MM = 3
BORDER_MM = 60
SKINS = ((190, 210, 245), (150, 185, 230), (120, 160, 210), (90, 130, 185), (60, 90, 140), (40, 55, 85))
PLAIN_SLEEVES = ((245, 245, 245), (25, 25, 25), (128, 128, 128))


class Shot(NamedTuple):
    jpeg: bytes
    truth: dict
    covered: dict
    """The share of each cell that lies under the hand."""

    def image(self):
        return cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)


@cache
def box(game_id):
    """Our edition of a game, its art and its model."""
    game = find_game(game_id)
    edition = open_edition(game)
    art = game.art(edition, "en")
    return edition, art, board_model(edition, art)


@cache
def studio(game_id):
    edition, art, _ = box(game_id)
    return Studio(edition.board, art)


def wrong_cells(shot, cells):
    """Any answer that is not the truth, and any answer at all for a cell that is mostly hidden."""
    return [
        (cell, answer)
        for cell, answer in cells.items()
        if answer is not None and (answer != shot.truth[cell] or shot.covered[cell] > 0.7)
    ]


class Studio:
    def __init__(self, board, art):
        self.board, self.art = board, art
        self.paper = pixels(art.board, PER_MM)[..., :3]
        self.things = {name: pixels(thing.picture, PER_MM) for name, thing in art.things.items()}

    def deal(self, random):
        """Cards: some gone, and from a few to half face up. Cars: all out, often nose to tail."""
        cells = [str(cell) for cell in random.permutation(self.art.cells)]
        box = [name for name, thing in self.art.things.items() if name != "down" for _ in range(thing.copies)]
        box = [str(name) for name in random.permutation(box)]
        if "down" in self.things:
            up, gone = random.integers(3, len(cells) // 2), random.integers(0, len(cells) // 4)
            return dict(zip(cells[gone:], box[:up] + ["down"] * len(cells), strict=False))
        near = sorted(cells, key=lambda cell: np.hypot(*np.subtract(*self._centres([cell, cells[0]]))))
        return dict(zip(dict.fromkeys(near[: random.integers(1, 6)] + cells), box, strict=False))

    def shoot(self, seed, hand=None, size=None, layout=None):
        """`hand` is None, `arm`, or `fingers`: two dozen of them, many in the colour of what they hide."""
        crude = seed // 2 % 2
        random = np.random.default_rng(seed)
        size = size or ((1920, 1080), (2304, 1296))[seed % 2]
        layout = self.deal(random) if layout is None else layout
        scale = random.choice([1, 1, 0.94])
        table, places = self._lay_table(
            random, (_pale_printer if crude else _printer)(random), layout, random.choice([1, 1 / scale])
        )
        shade, covered = np.ones(table.shape[:2], np.float32), dict.fromkeys(places, 0.0)
        if hand:
            mask, shade = (self._reach_in if hand == "arm" else self._poke)(random, table)
            half = round(self.board.cell_mm / 2 * PER_MM)
            for cell, (x, y) in places.items():
                covered[cell] = float((mask[y - half : y + half, x - half : x + half] > 0).mean())
        rays = self._rays(random, size)
        seen = cv2.remap(cv2.GaussianBlur(table, (0, 0), 0.8), rays, None, 1, borderMode=cv2.BORDER_REPLICATE)
        shade = cv2.remap(shade, rays, None, 1, borderMode=cv2.BORDER_REPLICATE)
        truth = {cell: layout.get(cell, "empty") for cell in self.art.cells}
        return Shot((_expose_crudely if crude else _expose)(random, seen, shade), truth, covered)

    def _centres(self, cells):
        return [self.board.cells[cell][:2] for cell in cells]

    def _lay_table(self, random, ink, layout, thing_scale):
        border = BORDER_MM * PER_MM
        height, width = self.paper.shape[:2]
        table = np.empty((height + 2 * border, width + 2 * border, 3), np.uint8)
        cv2.rectangle(table, (0, 0), table.shape[1::-1], random.integers(30, 235, 3).tolist(), -1)
        paper, askew = ink(self.paper), 0 if self.board.traced else random.choice([0, 1, 2.5])
        across, down, moves = width // 3, height // 2, {}
        for column, row in np.ndindex(3, 2):
            sheet = paper[row * down : (row + 1) * down, column * across : (column + 1) * across]
            centre = np.array([(column + 0.5) * across, (row + 0.5) * down])
            shift, turn = random.uniform(-askew, askew, 2) * PER_MM, random.uniform(-askew, askew) / 3
            _paste(table, cv2.cvtColor(sheet, cv2.COLOR_BGR2BGRA), centre + shift + border, turn)
            moves[column, row] = (
                cv2.getRotationMatrix2D(centre, -turn, 1) + np.c_[np.zeros((2, 2)), shift + border]
            )
        places = {}
        for name in self.art.cells:
            cell = self.board.cells[name]
            x, y = cell.x * PER_MM, cell.y * PER_MM
            place = moves[min(int(x // across), 2), min(int(y // down), 1)] @ (x, y, 1)
            places[name] = place.round().astype(int)
            if name in layout:
                square = cell.angle + 90 * random.integers(4) + random.uniform(-15, 15)
                angle = square if "down" in self.things else random.uniform(0, 360)
                thing = self.things[layout[name]]
                printed = np.dstack([ink(thing[..., :3]), thing[..., 3]])
                _paste(table, printed, place + random.uniform(-3, 3, 2) * PER_MM, angle, thing_scale)
        return table, places

    def _reach_in(self, random, table):
        """Draw a hand and an arm. Sleeves are often the very colour of a part of the board."""
        mask = np.zeros(table.shape[:2], np.uint8)
        tip = (random.uniform(0.15, 0.85, 2) * (self.board.width, self.board.height) + BORDER_MM) * PER_MM
        heading, grown = random.uniform(0, 2 * np.pi), random.uniform(0.75, 1.15) * PER_MM
        along, aside = (
            np.array([[np.cos(heading), np.sin(heading)], [-np.sin(heading), np.cos(heading)]]) * grown
        )
        shading = random.choice([0, 0.25])

        def limb(start, end, mm, colour):
            ends = [(tip + a * along + b * aside).astype(int).tolist() for a, b in (start, end)]
            cv2.line(mask, *ends, 255, int(mm * grown))
            for share in (1, 0.85, 0.6) if shading else (1,):
                paint = (np.array(colour) * (1 - shading * share**2)).tolist()
                cv2.line(table, *ends, paint, int(mm * grown * share))

        skin = SKINS[random.integers(len(SKINS))]
        spread = random.uniform(1, 1.8)
        for side, short in ((-27, 10), (-9, 0), (9, 6), (27, 24), (-55, 70)):
            limb((short, side * spread), (110, side * 0.7), 16, skin)
        limb((110, 0), (135, 0), 76, skin)
        limb((135, 0), (900, 0), 54, skin)
        x, y = (np.array(self._centres([random.choice(self.art.cells)])[0]) * PER_MM).astype(int)
        sleeves = [self.paper[y, x], random.integers(0, 256, 3), PLAIN_SLEEVES[random.integers(3)], skin]
        limb((random.uniform(200, 300), 0), (900, 0), 80, sleeves[random.integers(4)])
        if random.random() < 0.25:
            stripe = random.integers(0, 256, 3)
            for at in range(300, 900, random.integers(12, 50)):
                limb((at, -36), (at, 36), 6, stripe)
        offset = np.c_[np.eye(2), random.uniform(-30, 30, 2) * PER_MM / 4]
        small = cv2.resize(mask, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA) / np.float32(255)
        shadow = cv2.warpAffine(small, offset, small.shape[::-1])
        shadow = cv2.resize(cv2.GaussianBlur(shadow, (0, 0), random.uniform(1.5, 9)), mask.shape[::-1])
        return mask, 1 - np.float32(random.uniform(0.3, 0.7)) * shadow * (mask == 0)

    def _poke(self, random, table):
        mask = np.zeros(table.shape[:2], np.uint8)
        for number in range(26):
            centre = np.array(self._centres([random.choice(self.art.cells)])[0])
            x, y = ((centre + np.array([0, 7])) * PER_MM).astype(int)
            camouflage = self.paper[y, x] * random.uniform(0.8, 1.1)
            colour = random.normal(SKINS[number % 6], 8) if number > 3 and number % 5 else camouflage
            width = int((random.uniform(11, 19) if number > 3 else random.uniform(30, 70)) * PER_MM)
            heading, tip = random.uniform(0, 2 * np.pi), random.normal(centre, 4) + BORDER_MM
            along = np.array([np.cos(heading), np.sin(heading)])
            ends = [((tip + mm * along) * PER_MM).astype(int).tolist() for mm in (-random.uniform(0, 6), 60)]
            cv2.line(mask, *ends, 255, width)
            cv2.line(table, *ends, (colour * random.choice([1, 0.7])).tolist(), width)
            cv2.line(table, *ends, colour.tolist(), width - 8)
        return mask, np.ones(mask.shape, np.float32)

    def _rays(self, random, size):
        """For each pixel, the point of the table's picture that it shows."""
        turn = np.radians(90 * random.integers(4) + random.uniform(-15, 15))
        towards, tilt = random.uniform(0, 2 * np.pi), np.radians(random.uniform(0, 25))
        rotation = cv2.Rodrigues(np.array([np.cos(towards), np.sin(towards), 0]) * tilt)[0]
        rotation = rotation @ cv2.Rodrigues(np.array([0, 0, turn]))[0]
        half = np.array([self.board.width, self.board.height]) / 2
        to_camera = np.c_[rotation[:, :2], (0, 0, random.uniform(1.1, 2.2) * 2 * half[0])]
        corners = cv2.perspectiveTransform(half * [[[-1, -1], [1, -1], [1, 1], [-1, 1]]], to_camera)[0]
        focal = random.uniform(0.6, 0.95) * size[1] / np.ptp(corners[:, 1])
        room = (size - focal * np.ptp(corners, axis=0)) / 2
        shift = random.uniform(-0.8, 0.8, 2) * room - focal * (corners.max(0) + corners.min(0)) / 2
        grid = np.stack(np.meshgrid(*(np.arange(3.5, side, 8) - side / 2 for side in size)), -1)
        axis = random.uniform(-0.015, 0.015, 2) * size
        square = (((grid - axis) / (np.hypot(*size) / 2)) ** 2).sum(-1, keepdims=True)
        straight = axis + (grid - axis) / (1 - random.uniform(0.02, 0.2) * square)
        mm = cv2.perspectiveTransform((straight - shift) / focal, np.linalg.inv(to_camera))
        return cv2.resize(((mm + half + BORDER_MM) * PER_MM - 0.5).clip(-1e4, 1e4).astype(np.float32), size)


def _printer(random):
    """Inks spread, stain one another, and never reach black."""
    spread, stain, black = (
        random.uniform(0.75, 1.1, 3),
        random.uniform(0, 0.14, (3, 3)),
        random.uniform(0.05, 0.17),
    )
    mix = stain + np.diag(1 - stain.sum(1))
    curve = 255 * (1 - (1 - black) * np.linspace(1, 0, 256)[:, None] ** spread) * random.uniform(0.93, 1, 3)
    return lambda art: cv2.LUT(cv2.transform(np.ascontiguousarray(art), mix), curve.astype(np.uint8)[None])


def _pale_printer(random):
    vivid, black = random.uniform(0.6, 0.95), random.uniform(15, 50)
    mix = vivid * np.eye(3) + (1 - vivid) / 3 + random.normal(0, 0.04, (3, 3))
    mix /= mix.sum(1, keepdims=True)
    gamma = random.uniform(0.8, 1.35) * random.uniform(0.92, 1.08, 3)
    curve = black + (random.uniform(228, 252, 3) - black) * np.linspace(0, 1, 256)[:, None] ** gamma
    return lambda art: cv2.LUT(cv2.transform(np.ascontiguousarray(art), mix), curve.astype(np.uint8)[None])


def _paste(table, picture, centre, angle, scale=1.0):
    height, width = picture.shape[:2]
    warp = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -angle, scale)
    reach = np.abs(warp[:, :2]) @ (width, height) / 2 + 2
    left, top = (centre - reach).astype(int)
    warp[:, 2] += centre - (left, top) - (width / 2, height / 2)
    under = table[top : top + int(2 * reach[1]), left : left + int(2 * reach[0])]
    solid = cv2.warpAffine(picture[..., :3], warp, under.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    opacity = cv2.warpAffine(picture[..., 3], warp, under.shape[1::-1]) / np.float32(255)
    under[:] = cv2.blendLinear(solid, under, opacity, 1 - opacity)


def _expose(random, seen, shade):
    size = seen.shape[1::-1]
    x, y = np.meshgrid(np.linspace(-16 / 9, 16 / 9, 160), np.linspace(-1, 1, 90))
    towards, warmth = random.uniform(0, 2 * np.pi), random.uniform(-0.35, 0.35)
    # The gradient is 2:1 in the picture's levels, which is over 4:1 in light.
    lamp = 4.6 ** ((x * np.cos(towards) + y * np.sin(towards)) / 2.4 * random.uniform(0.5, 1))
    lamp *= 1 - random.uniform(0, 0.1) * (x * x + y * y)
    lamp *= random.uniform(0.5, 1.15) / lamp[:, 45:115].max()
    spot = np.hypot(x - random.uniform(-0.7, 0.7), y - random.uniform(-0.7, 0.7)) / random.uniform(0.06, 0.22)
    glare = random.uniform(0.15, 0.6) * np.exp(-(spot**2) / 2) * lamp
    lamp, glare = (
        cv2.resize((part[..., None] * (1 - warmth, 1, 1 + warmth)).astype(np.float32), size)
        for part in (lamp, glare)
    )
    linear = cv2.LUT(seen, (np.linspace(0, 1, 256) ** 2.2).astype(np.float32))
    linear = (linear * lamp + glare) * cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR)
    picture = cv2.pow(cv2.GaussianBlur(linear, (0, 0), random.uniform(0.5, 1.5)), 1 / 2.2) * 255
    return _develop(random, picture, noise=7, sharpen=0.8, quality=60)


def _expose_crudely(random, seen, shade):
    size = seen.shape[1::-1]
    x, y = np.meshgrid(np.linspace(-16 / 9, 16 / 9, 160), np.linspace(-1, 1, 90))
    towards, warmth = random.uniform(0, 2 * np.pi), random.uniform(-0.22, 0.22)
    lamp = np.clip(0.75 + (x * np.cos(towards) + y * np.sin(towards)) / random.uniform(3.2, 6.4), 0.5, 1)
    lamp = (lamp * random.uniform(0.8, 1.25) * (1 - 0.06 * (x * x + y * y)))[..., None]
    spot = np.hypot(x - random.uniform(-0.5, 0.5), y - random.uniform(-0.6, 0.6)) / random.uniform(0.05, 0.2)
    glare = random.uniform(50, 140) * np.exp(-(spot**2) / 2)[..., None]
    lamp, glare = (
        cv2.resize(part.astype(np.float32), size)
        for part in (lamp * (1 - warmth, 1, 1 + warmth), glare * (1, 1, 1))
    )
    picture = np.minimum(seen * lamp * cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR) + glare, 255)
    picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.5, 1.9))
    picture = cv2.blur(picture, (random.choice([1, 1, 4]), 1))
    return _develop(random, picture, noise=10, sharpen=1.2, quality=50)


def _develop(random, picture, noise, sharpen, quality):
    """Noise, sharpening and JPEG, each at worst as given."""
    height, width = picture.shape[:2]
    grain = random.standard_normal((height // 4, width // 4, 3), np.float32)
    picture += np.tile(grain * np.float32(random.uniform(2, noise)), (4, 4, 1))
    sharpen *= random.integers(2)
    soft = cv2.GaussianBlur(picture, (0, 0), 1.5)
    picture = cv2.addWeighted(picture, 1 + sharpen, soft, -sharpen, 0, dtype=cv2.CV_8U)
    quality = int(random.integers(quality, 93))
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
