"""Look-alikes of a die. Each is laid on a table, and says where it looks most like one, and how large."""

import string
from functools import cache

import cubes
import cv2
import numpy as np
from cubes import colour, ink_on
from PIL import Image, ImageDraw, ImageFont

SIDE = 160
FONT = "DejaVuSans.ttf"


def pick(rng, items):
    return items[rng.integers(len(items))]


def towards(angle):
    return np.array([np.cos(angle), np.sin(angle)])


def lay(rng, table, face, cover, at, zoom, turn=None, squash=1.0, shadow=0.0, mirror=None):
    """`turn` is in radians. The sprite is squashed from top to bottom before it is turned."""
    turn = rng.uniform(0, 2 * np.pi) if turn is None else turn
    reach = int(max(cover.shape) * zoom * 0.72 + shadow) + 2
    left, top = (max(int(value) - reach, 0) for value in at)
    part = table[top : max(int(at[1]) + reach, 0), left : max(int(at[0]) + reach, 0)]
    if not part.size:
        return
    linear = placing(zoom, turn, squash, mirror or pick(rng, (-1, 1)))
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


def placing(zoom, turn, squash, mirror):
    cos, sin = np.cos(turn), np.sin(turn)
    return np.array([[cos, -sin], [sin, cos]]) * (zoom * mirror, zoom * squash)


def _anywhere(rng):
    return rng.uniform(15, SIDE - 15, 2)


def _picture(rng, props, table):
    picture, at = pick(rng, pick(rng, [props.cards, props.emoji])).astype(np.float32), _anywhere(rng)
    side = np.exp(rng.uniform(np.log(16), np.log(130)))
    lay(rng, table, picture[..., :3].copy(), picture[..., 3] / 255, at, side / max(picture.shape), shadow=2)
    return [(*at, side * 0.9)]


def _object(rng, props, table):
    """A photograph of a real thing, cut out."""
    picture, at, side = pick(rng, props.objects).astype(np.float32), _anywhere(rng), rng.uniform(22, 75)
    lay(rng, table, picture[..., :3].copy(), picture[..., 3] / 255, at, side / max(picture.shape), shadow=5)
    return [(*at, side * 0.7)]


@cache
def _glyph(letter, size):
    sheet = Image.new("L", (size, size))
    font = ImageFont.truetype(FONT, size * 1.15)
    ImageDraw.Draw(sheet).text((size / 2, size * 0.47), letter, 255, font, "mm")
    return np.array(sheet)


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


def inked(ground, ink, mask):
    return cv2.merge([mask * np.float32(b - a) + np.float32(a) for a, b in zip(ground, ink, strict=True)])


def _tiles(rng, props, table):
    """A few square tiles or round counters in a row."""
    ground, side, turn, at = colour(rng), rng.uniform(14, 42), rng.uniform(0, 2 * np.pi), _anywhere(rng)
    cover, step, places = rounded(36, 36, pick(rng, [1, 2, 4, 7, 17])), side * rng.uniform(1, 1.3), []
    for _tile in range(rng.integers(1, 4)):
        face = inked(ground, ink_on(rng, ground), _sign(rng, 36))
        lay(rng, table, face, cover, at, side / 34, turn, shadow=3)
        places.append((*at, side))
        at = at + step * towards(turn)
    return places


def _squares(rng, props, table):
    """Printed squares with signs: four together look like the pips of a 4."""
    count, cell, at = rng.integers(2, 7), 20, _anywhere(rng)
    grounds, line = [colour(rng) for _ground in range(rng.integers(2, 4))], colour(rng)
    inks, signs = [ink_on(rng, ground) for ground in grounds], pick(rng, ["+×−÷", "0123456789", "★✦+×ABo"])
    kinds = rng.integers(len(grounds), size=(count, count))
    first, block = (count - 1) // 2, rng.integers(1, 4)
    kinds[first : first + block, first : first + block] = 0
    face, size = np.empty((count * cell, count * cell, 3), np.float32), rng.integers(4, 9) * 2
    for (row, column), kind in np.ndenumerate(kinds):
        mask = np.pad(_glyph(pick(rng, signs), size), (cell - size) // 2) * np.float32((kind != 1) / 255)
        square = face[row * cell :, column * cell :][:cell, :cell]
        square[:] = inked(grounds[kind], inks[kind], mask)
        square[0] = square[:, 0] = line
    side, turn = rng.uniform(18, 36), rng.uniform(0, 2 * np.pi)
    zoom = side / cell / min(block, 2)
    lay(rng, table, face, np.ones(face.shape[:2], np.float32), at, zoom, turn, mirror=1)
    middle = first + min(block, count - first) / 2 - count / 2
    return [(*(at + placing(zoom, turn, 1, 1) @ (middle * cell, middle * cell)), side)]


def _playing_card(rng, props, table):
    suit, rank, size = pick(rng, "♠♣♥♦"), pick(rng, [1, 1, 1, *range(2, 11)]), rng.integers(6, 10) * 2
    rows = (-1, -1 / 3, 1 / 3, 1) if rank > 8 else (-1, 0, 1) if rank > 5 else (-1, 1) if rank > 3 else ()
    middles = {1: [0], 2: [-1, 1], 3: [-1, 0, 1], 5: [0], 7: [-0.5], 8: [-0.5, 0.5], 9: [0], 10: [-0.7, 0.7]}
    size += 2 * rng.integers(0, 7) * (rank == 1)
    marks = [(32 + u * 13, 44 + v * 26, suit, size) for u in (-1, 1) for v in rows]
    marks += [(32, 44 + v * 26, suit, size) for v in middles.get(rank, [])]
    mask, index = np.zeros((88, 64), np.uint8), rng.integers(4, 6) * 2
    marks += [(7, 9, "A234567890"[rank - 1], index), (7, 19, suit, 8)]
    marks += [(57, 79, "A234567890"[rank - 1], index), (57, 69, suit, 8)]
    for x, y, letter, wide in marks:
        place = mask[int(y) - wide // 2 :, int(x) - wide // 2 :][:wide, :wide]
        np.maximum(place, _glyph(letter, wide)[:: 1 if y < 45 else -1], out=place)
    ink = rng.uniform(10, 50, 3) + (0, 0, rng.uniform(130, 200) * (suit in "♥♦"))
    face = inked(rng.uniform(190, 255) - rng.uniform(0, 20, 3), ink, mask * np.float32(1 / 255))
    at, side, squash = _anywhere(rng), rng.uniform(16, 42), rng.uniform(0.85, 1.1)
    lay(rng, table, face, rounded(64, 88, rng.uniform(2, 6)), at, side / 64, None, squash, pick(rng, [0, 1]))
    return [(*at, side), (*at, side * 1.15)]


def pipped(rng, halves):
    """Draws flat dice or dominoes of one make, so that nothing but their shape tells the two apart."""
    paint = cubes.paint(rng)
    if rng.random() < 0.55:
        ivory, black = (
            rng.uniform(190, 255) - rng.random() * np.array([60, 15, 8]),
            np.full(3, rng.uniform(5, 50)),
        )
        paint = cubes.Paint(ivory, ivory, black, black)
    spread, width = rng.uniform(7, 10.7), 2 + 32 * halves
    radius, columns = min(rng.uniform(2.3, 4.1), 0.48 * spread), spread * rng.uniform(0.85, 1)
    cover, rim = rounded(width, 34, rng.uniform(1, 7)), np.float32(rng.uniform(0.2, 1.1))
    edge = rim + (1 - rim) * cv2.blur(cover, (pick(rng, (3, 3, 5)),) * 2, borderType=cv2.BORDER_CONSTANT) ** 2
    motley, glint = halves > 1 and rng.random() < 0.25, rng.random() < 0.4
    bar, thick, rivet = rng.uniform(1.5, 6), rng.uniform(0.6, 3), rng.random() < 0.3
    many = [[(u, v) for u in (-1, 0, 1) for v in (-1, 0, 1) if u or v or full] for full in (0, 1)]
    layouts = [[], *cubes.LAYOUTS.values(), *many * motley]
    y, x = np.indices((34, width), np.float32) - np.float32([16.5, width / 2 - 0.5])[:, None, None]

    def draw(value=None):
        face = np.full((34, width, 3), paint.body, np.float32)
        for middle in (-16, 16) if halves > 1 else (0,):
            flip, pips = pick(rng, (-1, 1)), cubes.LAYOUTS[value] if value else pick(rng, layouts)
            gaps = [np.hypot(x - middle - u * spread, y - v * columns * flip) for v, u in pips]
            gap, ink = np.min(gaps or [x * 0 + 99], 0), ink_on(rng, paint.body) if motley else paint.ink
            mask = (radius + 0.5 - gap).clip(0, 1) * (1 - glint * (1.2 - gap).clip(0, 0.6))
            face += (np.float32(ink) - face) * np.float32(mask)[..., None]
        if halves > 1:
            mask = (thick / 2 + 0.5 - abs(x + rng.uniform(-0.5, 0.5))).clip(0, 1) * (abs(y) < 16.5 - bar)
            face += (np.float32(paint.ink) - face) * np.float32(mask)[..., None]
            if rivet:
                cv2.circle(face, (32, 16), 2, (70, 140, 170), -1)
        return face * (edge * (1 + cubes.smooth_noise(rng, 3, width, 34) * 0.03))[..., None], cover

    return draw


def dominoes(rng, props, table):
    draw, side, turn, at = (
        pipped(rng, 2),
        rng.uniform(16, 34),
        rng.uniform(0, 2 * np.pi),
        rng.uniform(40, 120, 2),
    )
    squash, shadow, places, laid = rng.uniform(0.88, 1.1), pick(rng, [0, 3, 6]), [], []
    for _piece in range(rng.integers(2, 9)):
        halves = [at + towards(turn) * side * half for half in (-0.5, 0.5)]
        if all(np.hypot(*(half - other)) > side for half in halves for other in laid):
            lay(rng, table, *draw(), at, side / 32, turn + rng.normal(0, 0.03), squash, shadow)
            places += [*((*half, side) for half in halves), (*at, side * 1.3)]
            laid += halves
        along, across = pick(rng, [(2.05, 0), (1.55, 0.5), (1.55, 0), (1, 1.05), (0, 1.05), (0, 1.4)])
        shift = complex(along, across) * np.exp(1j * turn) * side * pick(rng, (-1, 1)) * rng.uniform(1, 1.1)
        at, turn = at + np.array([shift.real, shift.imag]), turn + (np.pi / 2 if along == 1.55 else 0)
    return places


def _brick(rng, props, table):
    sprite, marks = pick(rng, pick(rng, props.dice)), np.zeros((cubes.SIZE, cubes.SIZE), np.float32)
    left = (cubes.SIZE - cubes.FACE) // 2
    top = left - round(sprite.lean * cubes.FACE / 2)
    marks[top : top + cubes.FACE, left : left + cubes.FACE] = _sign(rng, cubes.FACE)
    layers, at, zoom = sprite.layers.copy(), _anywhere(rng), rng.uniform(0.6, 1.3)
    layers[..., 3], layers[..., 4] = 170 - layers[..., 5] * rng.uniform(0.1, 0.35), 0  # no dents
    face, cover = cubes.painted(rng, sprite._replace(layers=layers), cubes.paint(rng), marks)
    lay(rng, table, face, cover, at, zoom, shadow=7)
    return [(*at, zoom * cubes.FACE)]


def turned_piece(rng):
    """Cover, shade and gloss of a chess piece, pawn or bead: rings and balls, each with its own glints."""
    y, x = np.indices((64, 64), np.float32) - 31.5
    cover, shade, gloss = np.zeros((3, 64, 64), np.float32)
    lamps = [np.float32([*rng.normal(0, 0.45, 2), 1]) for _lamp in range(rng.integers(1, 4))]
    lean, rings, ambient = abs(rng.normal(0, 12)) % 30, rng.integers(1, 6), rng.uniform(0.3, 0.8)
    polish, bright = rng.uniform(15, 120), rng.uniform(0.1, 1)
    for height in np.linspace(0, 1, rings):
        radius = 15 * (1 - height * rng.uniform(0.25, 0.65))
        u, v = x / radius, (y + lean * (height - 0.5) * (rings > 1)) / radius
        here, flat = ((1 - np.hypot(u, v)) * radius + 0.5).clip(0, 1), rng.uniform(0.55, 1)
        normal = np.stack([u * flat, v * flat, np.sqrt((1 - (u * u + v * v) * flat**2).clip(0))])
        facing = [np.tensordot(lamp / np.linalg.norm(lamp), normal, 1).clip(0.3, 1) for lamp in lamps]
        cover = np.maximum(cover, here)
        shade += (ambient + (1 - ambient) * facing[0] * rng.uniform(0.8, 1.2) - shade) * here
        gloss += (sum(each ** min(polish, 70) for each in facing) ** 2 * bright - gloss) * here
    return np.float32([cover, shade / np.maximum(cover, 0.01), gloss.clip(0, 1)])


def _pieces(rng, props, table):
    body, side, at = colour(rng), rng.uniform(14, 34), _anywhere(rng)
    if rng.random() < 0.5:  # wood, light or dark
        body = np.float32((0.6, 0.85, 1) ** rng.uniform(0.3, 2, 1) * pick(rng, [25, 45, 130, 210]))
    turn, way, places = rng.uniform(0, 2 * np.pi), towards(rng.uniform(0, 2 * np.pi)), []
    for _piece in range(rng.integers(1, 5)):
        cover, shade, gloss = pick(rng, props.pieces)
        face = cv2.merge([shade * level + (255 - shade * level) * gloss for level in body])
        lay(rng, table, face, cover, at, side / 30, turn, rng.uniform(0.85, 1.1), side * 0.35)
        places.append((*at, side))
        at = at + way * side * rng.uniform(1, 1.8)
    return places


def _pawn(rng, props, table):
    """Pawns, lamps and eyes: round, with a spot where a die has its one."""
    y, x = np.indices((48, 48), np.float32) - 23.5
    body, head = colour(rng), rng.normal(0, 5, 2).clip(-12, 12).astype(np.float32)
    foot, gap = np.hypot(x, y), np.hypot(x - head[0], y - head[1])
    top = (rng.uniform(5, 11) - gap).clip(0, 1)
    shade = (1 - (foot / 16) ** 2 * rng.uniform(0, 0.45)) * (1 - top) + top * rng.uniform(0.7, 1.3)
    spot = (rng.uniform(0, 5) - gap).clip(0, 1) * rng.uniform(0.3, 1)
    face = inked(body, ink_on(rng, body), spot.astype(np.float32)) * cv2.merge([np.float32(shade)] * 3)
    cover = np.maximum((16 - foot).clip(0, 1), top).astype(np.float32)
    at, zoom = _anywhere(rng), rng.uniform(0.5, 1.3)
    lay(rng, table, face, cover, at, zoom, squash=rng.uniform(0.7, 1), shadow=5)
    return [(*at, 30 * zoom)]


def _studs(rng, props, table):
    """A button with its holes, or a building brick, whose studs have its own colour."""
    body, at, side = colour(rng), _anywhere(rng), rng.uniform(16, 38)
    face = np.full((40, 40, 3), body.clip(0, 255), np.uint8)
    if is_button := rng.random() < 0.5:
        cv2.circle(face, (20, 20), int(rng.integers(12, 17)), (body * 0.7).tolist(), 1, cv2.LINE_AA)
        gap, hole = int(rng.integers(3, 6)), (body * rng.uniform(0, 0.4)).tolist()
        for u, v in cubes.LAYOUTS[pick(rng, (2, 4))]:
            cv2.circle(face, (20 + u * gap, 20 + v * gap), 2, hole, -1, cv2.LINE_AA)
    else:
        for shift, light in (
            (2, rng.uniform(0.4, 0.8)),
            (-1, rng.uniform(1, 1.5)),
            (0, rng.uniform(0.95, 1.1)),
        ):
            for u, v in cubes.LAYOUTS[4]:
                cv2.circle(
                    face, (20 + u * 10 + shift, 20 + v * 10 + shift), 6, (body * light).tolist(), -1, 16
                )
    lay(rng, table, np.float32(face), rounded(40, 40, 19 if is_button else 1), at, side / 38, shadow=4)
    return [(*at, side)]


def _tray(rng, props, table):
    """A shaker or a tray from afar: the dice in it are where a die has its pips."""
    side, radius, rim = rng.uniform(26, 48), pick(rng, [47, 47, 4, 14]), rng.integers(3, 12)
    floor = np.pad(rounded(96 - 2 * rim, 96 - 2 * rim, max(radius - rim, 1)), rim)
    face, paint, at = inked(colour(rng), colour(rng), floor), cubes.paint(rng), _anywhere(rng)
    for _die in range(rng.integers(1, 7)):
        place = 48 + towards(rng.uniform(0, 2 * np.pi)) * (38 - rim) * rng.random() ** 0.3
        die = cubes.painted(rng, pick(rng, pick(rng, props.dice)), paint)
        lay(rng, face, *die, place, rng.uniform(11, 15) / cubes.FACE)
    lay(rng, table, face, rounded(96, 96, radius), at, side / 96, shadow=3)
    return [(*at, side * 0.9)]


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
    table[:] = cv2.blendLinear(inked(ink, ink, cover), table, cover, 1 - cover)
    return [(*at, step * 3.5)]


def _marker(rng, props, table):
    family = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
    code = np.pad(cv2.aruco.generateImageMarker(family, int(rng.integers(50)), 36), 6, constant_values=255)
    face = inked((20, 20, 20), (240, 240, 240), code.astype(np.float32) / 255)
    at, zoom = _anywhere(rng), rng.uniform(0.35, 1.6)
    lay(rng, table, face, np.ones((48, 48), np.float32), at, zoom)
    return [(*at, 36 * zoom), (*at, 48 * zoom)]


NOT_CARDS = [_brick, _pawn, _spots, _marker, _pieces, _pieces, _studs]
ALL = [*NOT_CARDS, _tray, _squares, *[_picture, _object] * 3, *[_tiles, _playing_card] * 2]
