"""Small pictures of a table, with dice and with whatever might pass for one."""

import string
from dataclasses import replace
from pathlib import Path

import cubes
import cv2
import numpy as np
from cubes import colour, ink_on, smooth_noise

from companion.art.picture import EMOJI_FOLDERS, emoji
from companion.art.raster import pixels
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.practice.overhead import OverheadRig

SIDE = 160
PHOTOGRAPHS = "astronaut.png brick.png camera.png chelsea.png coffee.png coins.png grass.png gravel.png"
"""Those of scikit-image's samples that are CC0 or in the public domain."""


class Props:
    def __init__(self, rng, samples: Path, shapes: int):
        self.dice = [sprite for _shape in range(shapes) for sprite in cubes.sprites(rng)]
        self.photographs = [cv2.imread(str(samples / name)) for name in PHOTOGRAPHS.split()]
        self.boards, self.cards = [], []
        for game in map(find_game, GAME_IDS):
            art = game.art(open_edition(game, None), "en")
            self.boards += [pixels(board, 3)[..., :3].copy() for board in (art.board, art.low_ink)]
            things = {
                thing.picture for kind in (art.things, art.cards, art.pieces) for thing in kind.values()
            }
            self.cards += [pixels(picture, 160 / max(picture.mm)) for picture in sorted(things)]
        names = sorted({file.stem for folder in EMOJI_FOLDERS for file in folder.glob("*.svg")})
        self.emoji = [pixels(emoji(name), 8) for name in names + ["game-die"] * 10]


def our_tables(rng, count):
    """Pieces of the practice table's frames, which hold all our art and no die."""
    for seed in range(count):
        game = find_game(GAME_IDS[seed % 2])
        edition = open_edition(game, game.first if seed % 6 > 3 else None)
        art = game.art(edition, pick(rng, ["en", "fr"]))
        art = replace(art, board=art.low_ink) if seed % 10 > 7 else art
        layout = {
            cell: pick(rng, list(art.things)) for cell in art.cells if rng.random() < 0.15 + 0.8 * art.dealt
        }
        rig = OverheadRig(edition.board, art, 1000 + seed, (1920, 1080))
        frame = rig.frame(layout, {}, laid=pick(rng, list(art.cards)))
        for _piece in range(100):
            side = round(SIDE * np.exp(rng.uniform(-0.45, 1)))
            x, y = rig.to_frame(*rng.uniform(0, (1.2 * edition.board.width, edition.board.height)))
            piece = cv2.resize(
                cv2.getRectSubPix(frame, (side, side), (x, y)), (SIDE, SIDE), interpolation=cv2.INTER_AREA
            )
            yield piece, np.zeros((0, 5), np.float32)


def pick(rng, items):
    return items[rng.integers(len(items))]


def scene(rng, props, with_dice):
    """The picture, and a row for each die: x, y, side, value, and the angle towards the camera's foot."""
    table = backdrop(rng, props)
    for _thing in range(rng.integers(0, 4) if with_dice else rng.integers(3, 10)):
        pick(rng, CLUTTER)(rng, props, table)
    dice = _throw(rng, props, table) if with_dice else []
    return photographed(rng, table), np.float32(dice).reshape(-1, 5)


def backdrop(rng, props):
    kind = rng.random()
    if kind < 0.4:
        source = pick(rng, props.boards if kind < 0.28 else props.photographs)
        zoom = np.exp(rng.uniform(-1.6, 0.4))
        centre = rng.uniform(0, source.shape[1::-1])
        move = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), max(zoom, 0.5))
        side = round(SIDE * max(0.5 / zoom, 1))
        move[:, 2] += side / 2 - centre
        view = cv2.warpAffine(source, move, (side, side), borderMode=cv2.BORDER_REFLECT)
        return cv2.resize(view, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    base = colour(rng) if kind < 0.62 else np.float32(rng.uniform(110, 245) + rng.uniform(-8, 8, 3))
    grain = rng.standard_normal((rng.integers(2, 90), rng.integers(2, 90)), np.float32)
    grain = 1 + cv2.resize(grain, (SIDE, SIDE)) * np.float32(0.13 * rng.random() ** 3)
    return cv2.merge([grain * level for level in base])


def _lay(rng, table, face, cover, at, zoom, turn=None, squash=1.0, shadow=0.0):
    """`turn` is in radians. The sprite is squashed from top to bottom before it is turned."""
    turn = rng.uniform(0, 2 * np.pi) if turn is None else turn
    reach = int(max(cover.shape) * zoom * 0.62 + shadow) + 2
    left, top = (max(int(value) - reach, 0) for value in at)
    part = table[top : max(int(at[1]) + reach, 0), left : max(int(at[0]) + reach, 0)]
    if not part.size:
        return
    cos, sin = np.cos(turn), np.sin(turn)
    linear = np.array([[cos, -sin], [sin, cos]]) @ np.diag([zoom * rng.choice([-1, 1]), zoom * squash])
    move = np.c_[linear, at - np.array([left, top]) - linear @ ((np.array(cover.shape[::-1]) - 1) / 2)]
    if zoom < 0.7:
        face, cover = (cv2.GaussianBlur(layer, (0, 0), 0.35 / zoom) for layer in (face, cover))
    size = part.shape[1::-1]
    face, cover = cv2.warpAffine(face, move, size, borderMode=1), cv2.warpAffine(cover, move, size)
    if shadow:
        shift = np.c_[np.eye(2), rng.normal(0, shadow * 0.55, 2)]
        cast = cv2.blur(cv2.warpAffine(cover, shift, size), (int(rng.uniform(1, 2 + shadow * 1.3)),) * 2)
        part *= cv2.merge([1 - cast * np.float32(rng.uniform(0, 0.6))] * 3)
    part[:] = cv2.blendLinear(face, part, cover, 1 - cover)


def _throw(rng, props, table):
    dice, layings, usual = [], [], np.exp(rng.uniform(np.log(17), np.log(33)))
    for _attempt in range(rng.integers(6, 22)):
        side, sprite = usual * rng.uniform(0.82, 1.2), pick(rng, props.dice)
        at = rng.uniform(side * 0.7, SIDE - side * 0.7, 2)
        if dice and rng.random() < 0.35:
            x, y, other = pick(rng, dice)[:3]
            way = rng.uniform(0, 2 * np.pi)
            at = (x, y) + np.array([np.cos(way), np.sin(way)]) * (side + other) * rng.uniform(0.55, 0.7)
        apart = (np.hypot(*(at - die[:2])) > (side + die[2]) * (0.55 + sprite.lean * 0.15) for die in dice)
        if not all(apart) or at.min() < side * 0.6 or at.max() > SIDE - side * 0.6:
            continue
        turn, tilted = rng.uniform(0, 2 * np.pi), sprite.lean < 0.75 and rng.random() < 0.4
        squash = 1 / np.hypot(1, sprite.lean) if tilted else rng.uniform(0.93, 1.07)
        if rng.random() < 0.04:
            _fingers(rng, table, at, side)
        layings.append((*cubes.painted(rng, sprite), at, side / cubes.FACE, turn, squash, side * 0.3))
        foot = turn + np.pi / 2 + rng.normal(0, 0.2)
        anywhere = sprite.lean < 0.75 and rng.random() < 0.6
        dice.append((*at, side, sprite.value, rng.uniform(0, 2 * np.pi) if anywhere else foot))
    for laying in layings:
        _lay(rng, table, *laying)
    return dice


def _fingers(rng, table, at, side):
    skin = np.array([0.58, 0.72, 1]) * rng.uniform(70, 245) * rng.uniform(0.9, 1.1, 3)
    way = rng.uniform(0, 2 * np.pi)
    for angle in (way, way + np.pi + rng.normal(0, 0.3)):
        tip = at + np.array([np.cos(angle), np.sin(angle)]) * side * 0.85
        root = tip + np.array([np.cos(way + 1.5), np.sin(way + 1.5)]) * side * rng.uniform(1, 2.5)
        for width, light in ((1, 0.75), (0.8, 0.9), (0.5, 1)):
            ends = (tuple(map(int, end)) for end in (tip, root))
            cv2.line(table, *ends, (skin * light).tolist(), int(side * width))


def _anywhere(rng):
    return rng.uniform(10, SIDE - 10, 2)


def _picture(rng, props, table):
    picture = pick(rng, pick(rng, [props.cards, props.emoji])).astype(np.float32)
    zoom = np.exp(rng.uniform(np.log(16), np.log(130))) / max(picture.shape)
    _lay(rng, table, picture[..., :3].copy(), picture[..., 3] / 255, _anywhere(rng), zoom, shadow=2)


def _sign(rng, side):
    """A mark that no die bears, as a mask."""
    mask, middle, kind = np.zeros((side, side), np.uint8), side // 2, rng.integers(7)
    if kind < 2:
        letter, scale = pick(rng, string.ascii_uppercase + string.digits + "+?#"), side / rng.uniform(32, 55)
        (width, height), _ = cv2.getTextSize(letter, 0, scale, 2)
        cv2.putText(mask, letter, (middle - width // 2, middle + height // 2), 0, scale, 255, 2, cv2.LINE_AA)
    elif kind < 4:
        points, waist = pick(rng, [3, 4, 4, 5, 8]), pick(rng, [0.35, 0.5, 0.7])
        angles = np.arange(2 * points) * np.pi / points + pick(rng, [0, np.pi / 4])
        radii = np.tile([1, waist], points) * side * rng.uniform(0.27, 0.46)
        star = middle + np.c_[np.cos(angles), np.sin(angles)] * radii[:, None]
        cv2.fillPoly(mask, [star.round().astype(np.int32)], 255, cv2.LINE_AA)
    elif kind == 4:
        cv2.circle(
            mask, (middle, middle), int(side * rng.uniform(0.3, 0.47)), 255, pick(rng, [-1, -1, 2]), 16
        )
    elif kind == 5:
        for _bar in range(rng.integers(1, 4)):
            start = rng.integers(3, side // 2, 2)
            end = start + rng.permutation([rng.integers(side // 3, side // 2), rng.integers(2, side // 2)])
            cv2.rectangle(mask, start.tolist(), end.tolist(), 255, -1)
    return mask.astype(np.float32) / 255


def rounded(width, height, radius):
    y, x = np.indices((height, width), np.float32)
    out = [np.maximum(abs(v - (n - 1) / 2) - (n / 2 - 1 - radius), 0) for v, n in ((x, width), (y, height))]
    return (radius + 0.5 - np.hypot(*out)).clip(0, 1).astype(np.float32)


def _inked(ground, ink, mask):
    return cv2.merge([mask * np.float32(b - a) + np.float32(a) for a, b in zip(ground, ink, strict=True)])


def _tiles(rng, props, table):
    """A few square tiles or round counters in a row."""
    ground, side, turn, at = colour(rng), rng.uniform(14, 42), rng.uniform(0, 2 * np.pi), _anywhere(rng)
    cover, step = rounded(36, 36, pick(rng, [1, 2, 4, 7, 17])), side * rng.uniform(1, 1.3)
    for _tile in range(rng.integers(1, 4)):
        face = _inked(ground, ink_on(rng, ground), _sign(rng, 36))
        _lay(rng, table, face, cover, at, side / 34, turn, shadow=3)
        at = at + step * np.array([np.cos(turn), np.sin(turn)])


def _dominoes(rng, props, table):
    ground = np.float32(rng.uniform(190, 255) - rng.uniform(0, [50, 15, 8]))
    ground = ground if rng.random() < 0.8 else colour(rng)
    ink, side, turn, at = ink_on(rng, ground), rng.uniform(15, 36), rng.uniform(0, 2 * np.pi), _anywhere(rng)
    spread, radius, bar = rng.uniform(7, 10), rng.uniform(2.3, 3.9), rng.integers(1, 7)
    cover, rim = rounded(66, 34, rng.uniform(1, 5)), rng.uniform(0.2, 1)
    for _piece in range(rng.integers(1, 5)):
        mask = np.zeros((34, 66), np.uint8)
        for middle in (16.5, 48.5):
            for v, u in cubes.LAYOUTS.get(rng.integers(7), []):
                centre = (round((middle + u * spread) * 16), round((16.5 + v * spread) * 16))
                cv2.circle(mask, centre, round(radius * 16), 255, -1, cv2.LINE_AA, 4)
        mask[bar:-bar, 32 : 33 + (bar % 2)] = rng.uniform(130, 255)
        if bar == 3:
            cv2.circle(mask, (32, 16), 2, 170, -1)
        face = _inked(ground, ink, mask.astype(np.float32) / 255)
        face *= cv2.merge([np.float32(rim) + np.float32(1 - rim) * cv2.blur(cover, (3, 3)) ** 2] * 3)
        _lay(rng, table, face, cover, at, side / 32, turn, rng.uniform(0.85, 1.15), pick(rng, [0, 3, 6]))
        along, across = pick(rng, [(2.05, 0), (1.55, 0.5), (1.55, 0), (1, 1.05), (0, 1.05)])
        shift = complex(along, across) * np.exp(1j * turn) * side
        at, turn = at + np.array([shift.real, shift.imag]), turn + (np.pi / 2 if along == 1.55 else 0)


def _brick(rng, props, table):
    sprite, marks = pick(rng, props.dice), np.zeros((cubes.SIZE, cubes.SIZE), np.float32)
    left = (cubes.SIZE - cubes.FACE) // 2
    top = left - round(sprite.lean * cubes.FACE / 2)
    marks[top : top + cubes.FACE, left : left + cubes.FACE] = _sign(rng, cubes.FACE)
    layers = sprite.layers.copy()
    layers[..., 3], layers[..., 4] = 170 - layers[..., 5] * rng.uniform(0.1, 0.35), 0  # no dents
    face, cover = cubes.painted(rng, sprite._replace(layers=layers), marks)
    _lay(rng, table, face, cover, _anywhere(rng), rng.uniform(0.6, 1.3), shadow=7)


def _pawn(rng, props, table):
    """Pawns, beads and buttons: round, with a glint or a head where a die has its one."""
    y, x = np.indices((48, 48), np.float32) - 23.5
    body, head = colour(rng), rng.normal(0, 5, 2).clip(-12, 12).astype(np.float32)
    foot, gap = np.hypot(x, y), np.hypot(x - head[0], y - head[1])
    top = (rng.uniform(5, 11) - gap).clip(0, 1)
    shade = (1 - (foot / 16) ** 2 * rng.uniform(0, 0.45)) * (1 - top) + top * rng.uniform(0.7, 1.3)
    spot = (rng.uniform(0, 5) - gap).clip(0, 1) * rng.uniform(0.3, 1)
    face = _inked(body, ink_on(rng, body), spot.astype(np.float32)) * cv2.merge([np.float32(shade)] * 3)
    cover = np.maximum((16 - foot).clip(0, 1), top).astype(np.float32)
    _lay(rng, table, face, cover, _anywhere(rng), rng.uniform(0.5, 1.3), squash=rng.uniform(0.7, 1), shadow=5)


def _spots(rng, props, table):
    """Dots with no die round them, ruled lines and writing."""
    ink, at, step = colour(rng).tolist(), _anywhere(rng), rng.uniform(5, 22)
    radius, turn = step * rng.uniform(0.2, 0.45), np.exp(1j * rng.uniform(0, np.pi))
    layer = np.zeros((SIDE, SIDE), np.uint8)
    kind = rng.integers(4)
    if kind < 2:
        places = cubes.LAYOUTS[rng.integers(1, 7)] if kind else rng.integers(-3, 4, (30, 2))
        for u, v in places:
            centre = complex(*at) + complex(u, v) * turn * step
            cv2.circle(layer, (int(centre.real), int(centre.imag)), round(radius), 255, -1, cv2.LINE_AA)
    elif kind == 2:
        for _line in range(3):
            ends = rng.integers(-40, SIDE + 40, (2, 2)).tolist()
            cv2.line(layer, *ends, 255, int(rng.integers(1, 14)), cv2.LINE_AA)
    else:
        word = "".join(rng.choice(list(string.ascii_letters + string.digits + "::..%"), 6))
        cv2.putText(layer, word, (int(at[0]) - 40, int(at[1])), 0, step / 12, 255, 2, cv2.LINE_AA)
    cover = layer.astype(np.float32) / 255
    table[:] = cv2.blendLinear(_inked(ink, ink, cover), table, cover, 1 - cover)


def _marker(rng, props, table):
    family = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    code = np.pad(cv2.aruco.generateImageMarker(family, int(rng.integers(50)), 36), 6, constant_values=255)
    face = _inked((20, 20, 20), (240, 240, 240), code.astype(np.float32) / 255)
    _lay(rng, table, face, np.ones((48, 48), np.float32), _anywhere(rng), rng.uniform(0.35, 1.6))


CLUTTER = [_picture] * 4 + [_tiles] * 3 + [_dominoes] * 2 + [_brick, _pawn, _spots, _marker]


def photographed(rng, table):
    light = np.exp(rng.normal(-0.1, 0.2)) * (1 + smooth_noise(rng, 3, SIDE) * rng.uniform(0, 0.15))
    table = table * cv2.merge([np.float32(light * tint) for tint in np.exp(rng.normal(0, 0.06, 3))])
    table = cv2.GaussianBlur(table, (0, 0), 0.3 + 1.25 * rng.random() ** 2.2)
    if rng.random() < 0.5:  # a phone sharpens
        table += (table - cv2.GaussianBlur(table, (0, 0), 1.3)) * np.float32(rng.uniform(0, 1.1))
    table += rng.standard_normal(table.shape, np.float32) * np.float32(8 * rng.random() ** 3)
    picture = table.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.8:
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, [1, int(rng.uniform(55, 97))])[1], 1)
    return picture
