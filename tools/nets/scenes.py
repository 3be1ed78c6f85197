"""Small pictures of a table, with dice and with whatever might pass for one."""

from dataclasses import replace
from random import Random

import clutter
import cubes
import cv2
import numpy as np
import photographs
from clutter import SIDE, lay, pick, towards
from cubes import colour, smooth_noise

from companion.art.picture import EMOJI_FOLDERS, emoji
from companion.art.raster import pixels
from companion.games import GAME_IDS, find_game
from companion.games.editions import open_edition
from companion.practice.overhead import OverheadRig, Piece
from companion.practice.toys import Die, toy_box


class Props:
    def __init__(self, rng, packages, shapes):
        self.dice = [list(cubes.sprites(rng)) for _shape in range(shapes)]
        self.pieces = [clutter.turned_piece(rng) for _shape in range(shapes)]
        self.photographs, self.objects = photographs.textures(packages), photographs.objects(packages)
        self.boards, self.cards = [], []
        for game in map(find_game, GAME_IDS):
            art = game.art(open_edition(game, None), "en")
            self.boards += [pixels(board, 3)[..., :3].copy() for board in (art.board, art.low_ink)]
            things = {
                thing.picture for kind in (art.things, art.cards, art.pieces) for thing in kind.values()
            }
            self.cards += [pixels(picture, 160 / max(picture.mm)) for picture in sorted(things)]
        names = sorted({file.stem for folder in EMOJI_FOLDERS for file in folder.glob("*.svg")})
        self.emoji = [pixels(emoji(name), 8) for name in names + ["game-die"] * 4]


def our_tables(rng, count):
    """Pieces of the practice table's frames, which hold all our art."""
    for seed in range(count):
        game = find_game(GAME_IDS[seed % 2])
        edition = open_edition(game, game.first if seed % 6 > 3 else None)
        art = game.art(edition, pick(rng, ["en", "fr"]))
        art = replace(art, board=art.low_ink) if seed % 10 > 7 else art
        layout = {
            cell: pick(rng, list(art.things)) for cell in art.cells if rng.random() < 0.15 + 0.8 * art.dealt
        }
        rig = OverheadRig(edition.board, art, int(rng.integers(10**3, 10**9)), (1920, 1080))
        rig.arrange(layout, {}, pick(rng, list(art.cards)))
        dice = _strew(rng, rig, edition.board, art, with_dice=seed % 4 > 1)
        frame = rig.film()
        for _piece in range(100):
            side = round(SIDE * np.exp(rng.uniform(-0.45, 1)))
            middle = rig.to_frame(*rng.uniform(0, (1.2 * edition.board.width, edition.board.height)))
            if len(dice):
                side = round(SIDE * dice[:, 2].mean() / rng.uniform(19, 33))
                middle = (pick(rng, dice)[:2] + rng.uniform(-0.4, 0.4, 2) * side).tolist()
            piece = cv2.getRectSubPix(frame, (side, side), middle)
            rows = dice.copy()
            rows[:, :3] = (rows[:, :3] - (*middle, 0)) * SIDE / side + ((SIDE - 1) / 2, (SIDE - 1) / 2, 0)
            whole = abs(rows[:, :2] - SIDE / 2).max(1) < SIDE / 2 - 0.4 * rows[:, 2]
            yield cv2.resize(piece, (SIDE, SIDE), interpolation=cv2.INTER_AREA), rows[whole]


def _strew(rng, rig, board, art, with_dice):
    """Toys, pawns and perhaps dice, all over the table. Gives the dice's rows."""
    toys = toy_box(list("abcdefgh"), rng.uniform(18, 25), Random(int(rng.integers(10**9))))
    things, dice = [*[*toys.values()] * 3, *(piece.picture for piece in art.pieces.values())], []
    for number, (x, y) in enumerate(
        np.mgrid[-40 : board.width + 60 : 70, 15 : board.height : 70].T.reshape(-1, 2)
    ):
        x, y = (x, y) + rng.uniform(-15, 15, 2)
        is_die = with_dice and rng.random() < 0.7 and rig.has_room_for_die(x, y)
        if is_die or rng.random() < 0.5:
            thing = Die(int(rng.integers(1, 7))) if is_die else pick(rng, things)
            if is_die or max(thing.mm) < 40:
                rig.pieces["strewn", str(number)] = Piece(3, thing, x, y, rng.uniform(0, 360))
        if is_die:
            base, middle, beside = rig.pixels_of(np.array([(x, y, 0), (x, y, 8), (x + 16, y, 8)]))
            foot = np.arctan2(*(base - middle)[::-1])
            dice.append((*middle, np.hypot(*(beside - middle)), thing.value, foot))
    return np.float32(dice).reshape(-1, 5)


def scene(rng, props, with_dice):
    """The picture, and a row for each die: x, y, side, value, and the angle towards the camera's foot.

    A look-alike has a row too, with the value 0.
    """
    table, others = backdrop(rng, props), []
    exposure = rng.uniform(0.2, 0.55) if rng.random() < 0.15 else np.exp(rng.normal(-0.05, 0.2))
    for _thing in range(rng.integers(0, 3) if with_dice else rng.integers(2, 7)):
        others += pick(rng, clutter.ALL)(rng, props, table)
    if not with_dice and rng.random() < 0.55:  # last, since half a domino with the rest hidden is a die
        others += clutter.dominoes(rng, props, table)
    dice = _throw(rng, props, table, exposure) if with_dice else []
    others = [
        (x, y, side, 0, 0)
        for x, y, side in others
        if 13 < side < 50
        and 8 < min(x, y) <= max(x, y) < SIDE - 8
        and all(np.hypot(x - die[0], y - die[1]) > die[2] for die in dice)
    ]
    return photographed(rng, table, exposure), np.float32(dice + others).reshape(-1, 5)


def backdrop(rng, props):
    kind = rng.random()
    if kind < 0.55:
        view = _view(rng, pick(rng, props.boards if kind < 0.17 else props.photographs))
        if kind > 0.38:  # its grain alone, in any colour, as cloth or carpet
            grain = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY) + 20
            grain = (grain / grain.mean()) ** np.float32(rng.uniform(0.3, 1.2))
            return cv2.merge([grain * level for level in colour(rng)])
        return view
    if kind < 0.63:  # a chessboard, a check, or squared paper
        cell, ruled = rng.integers(6, 50), rng.random() < 0.4
        y, x = np.indices((256, 256))
        mask = (x % cell < 2) | (y % cell < 2) if ruled else (x // cell + y // cell) % 2
        return _view(
            rng, clutter.inked(rng.uniform(150, 240) - rng.uniform(0, 50, 3), colour(rng), np.float32(mask))
        )
    base = colour(rng) if kind < 0.82 else np.float32(rng.uniform(110, 245) + rng.uniform(-8, 8, 3))
    grain = rng.standard_normal((rng.integers(2, 120), rng.integers(2, 120)), np.float32)
    grain = 1 + cv2.resize(grain, (SIDE, SIDE)) * np.float32(0.2 * rng.random() ** 3)
    table = cv2.merge([grain * level for level in base])
    if rng.random() < 0.2:  # the rim of a tray
        radius = int(rng.uniform(60, 300))
        centre = (SIDE / 2 + towards(rng.uniform(0, 7)) * (radius - rng.uniform(0, 70))).astype(int).tolist()
        cv2.circle(table, centre, radius, colour(rng).tolist(), int(rng.integers(4, 30)))
    return table


def _view(rng, source):
    zoom, centre = np.exp(rng.uniform(-1.4, 0.5)), rng.uniform(0, source.shape[1::-1])
    move = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), max(zoom, 0.5))
    side = round(SIDE * max(0.5 / zoom, 1))
    move[:, 2] += side / 2 - centre
    view = cv2.warpAffine(source, move, (side, side), borderMode=cv2.BORDER_REFLECT)
    return cv2.resize(view, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)


def _throw(rng, props, table, exposure):
    """Dice alone, in heaps, and in rows with their walls pressed together."""
    dice, layings, usual = [], [], np.exp(rng.uniform(np.log(17), np.log(33)))
    ground, alike = np.float32(cv2.mean(table)[:3]), rng.random() < 0.5
    paint = cubes.paint(rng, ground, exposure)
    for _attempt in range(rng.integers(6, 18)):
        side, shape = usual * rng.uniform(0.85, 1.17), pick(rng, props.dice)
        lean, at, turn = (
            shape[0].lean,
            rng.uniform(side * 0.7, SIDE - side * 0.7, 2),
            rng.uniform(0, 2 * np.pi),
        )
        if dice and rng.random() < 0.35:
            x, y, other = pick(rng, dice)[:3]
            at = (x, y) + towards(rng.uniform(0, 2 * np.pi)) * (side + other) * rng.uniform(0.55, 0.7)
        tilted, mirror = rng.random() < 0.45, pick(rng, (-1, 1))
        squash = 1 / np.hypot(1, lean * rng.uniform(0.7, 1)) if tilted else rng.uniform(0.94, 1.06)
        axes, group = clutter.placing(side, turn, squash, mirror), []
        flat = clutter.pipped(rng, 1) if lean == 0 and exposure > 0.5 and rng.random() < 0.4 else None
        for place in _row(rng, 0 if flat else shape[0].turn) if rng.random() < 0.25 else [np.zeros(2)]:
            here = at + axes @ place
            apart = (np.hypot(*(here - die[:2])) > (side + die[2]) * (0.54 + lean * 0.15) for die in dice)
            if all(apart) and side * 0.55 < here.min() <= here.max() < SIDE - side * 0.55:
                group.append(here)
        if group and rng.random() < 0.04:
            _fingers(rng, table, at, side)
        for here in group:
            if rng.random() < (0.15 if alike or len(group) > 1 else 1):
                paint = cubes.paint(rng, ground, exposure)
            sprite, askew = pick(rng, shape), rng.normal(0, 0.035)
            if flat:
                face, cover = (
                    cv2.resize(layer, (30, 30), interpolation=cv2.INTER_AREA) for layer in flat(sprite.value)
                )
            else:
                face, cover = cubes.painted(rng, sprite, paint)
            if len(group) > 1:  # little light gets into the crack between two dice
                face *= cv2.merge([1 - (1 - cv2.blur(cover, (3, 3))) * np.float32(rng.uniform(0.1, 1))] * 3)
            face = cv2.cvtColor(face, cv2.COLOR_BGR2BGRA)
            layings.append((face, cover, here, side / cubes.FACE, turn + askew, squash, 0, mirror))
            anywhere = lean < 0.7 and rng.random() < 0.6
            foot = rng.uniform(0, 2 * np.pi) if anywhere else turn + np.pi / 2 + rng.normal(0, 0.25)
            dice.append((*here, side, sprite.value, foot))
    layer = np.zeros((SIDE, SIDE, 4), np.float32)
    for laying in layings:
        lay(rng, layer, *laying)
    cover = layer[..., 3].copy()
    table *= cv2.merge([_shadow(rng, cover, usual) * (1 - cover)] * 3)
    table += layer[..., :3]
    if dice and rng.random() < 0.1:  # what a finger half hides has no value
        at, side, way = np.array(dice[-1][:2]), dice[-1][2], towards(rng.uniform(0, 2 * np.pi))
        tip, root = at + way * side * rng.uniform(0.3, 0.55), at + way * side * 2
        _finger(table, tip, root, side, _skin(rng))
        gaps = [np.hypot(*(np.linspace(tip, root, 5) - die[:2]).T).min() / side for die in dice]
        dice = [(*die[:3], 0, 0) if gap < 0.8 else die for die, gap in zip(dice, gaps, strict=True)]
    return dice


def _row(rng, turn):
    """Places in sides, the farthest from the camera first, since the nearer hide its wall."""
    along, across = towards(turn), towards(turn + np.pi / 2)
    step, slip = 1 + 0.12 * rng.random() ** 2, pick(rng, [0.02, 0.05, 0.25])
    places = [
        along * step * number + across * rng.normal(0, slip) for number in range(-1, rng.integers(1, 4))
    ]
    if slip < 0.1 and rng.random() < 0.4:
        shift = across * (step + slip) + along * pick(rng, [0, rng.uniform(-0.5, 0.5)])
        places += [place + shift for place in places[: rng.integers(1, 4)]]
    return sorted(places, key=lambda place: place[1])


def _shadow(rng, cover, side):
    """The light that is left: a little less all round each die, and much less behind it."""
    light = 1 - cv2.blur(cover, (int(side / 4),) * 2) * np.float32(rng.uniform(0, 0.6))
    for _lamp in range(pick(rng, [0, 1, 1, 1, 2])):
        reach = rng.normal(0, side * pick(rng, [0.15, 0.5]), 2)
        steps = [
            cv2.warpAffine(cover, np.c_[np.eye(2), reach * part], (SIDE, SIDE)) for part in (0.33, 0.67, 1)
        ]
        cast = cv2.blur(np.max(steps, 0), (int(rng.uniform(2, side / 2)),) * 2)
        light *= 1 - cast * np.float32(rng.uniform(0.1, 0.8))
    return light


def _skin(rng):
    return np.array([0.58, 0.72, 1]) * rng.uniform(70, 245) * rng.uniform(0.9, 1.1, 3)


def _finger(table, tip, root, side, skin):
    for width, light in ((1, 0.75), (0.8, 0.9), (0.5, 1)):
        ends = (tuple(map(int, end)) for end in (tip, root))
        cv2.line(table, *ends, (skin * light).tolist(), int(side * width))


def _fingers(rng, table, at, side):
    skin, way = _skin(rng), rng.uniform(0, 2 * np.pi)
    for angle in (way, way + np.pi + rng.normal(0, 0.3)):
        tip = at + towards(angle) * side * 0.85
        _finger(table, tip, tip + towards(way + 1.5) * side * rng.uniform(1, 2.5), side, skin)


def photographed(rng, table, exposure):
    light = exposure * (1 + smooth_noise(rng, 3, SIDE) * rng.uniform(0, 0.17))
    if rng.random() < 0.15:  # the edge of a shadow
        light *= 1 - (smooth_noise(rng, 3, SIDE) * rng.uniform(2, 20)).clip(0, 1) * rng.uniform(0.2, 0.55)
    tints = np.exp(rng.normal(0, 0.05, 3) + np.array([-1, 0, 0.6]) * rng.normal(0.04, 0.12))
    table = table * cv2.merge([np.float32(light * tint) for tint in tints])
    table = cv2.GaussianBlur(table, (0, 0), 0.3 + 1.15 * rng.random() ** 3)
    if rng.random() < 0.08:  # the camera shakes
        streak, (x, y) = np.zeros((5, 5), np.float32), rng.integers(-2, 3, 2).tolist()
        cv2.line(streak, (2 - x, 2 - y), (2 + x // 2, 2 + y // 2), 1)
        table = cv2.filter2D(table, -1, streak / streak.sum())
    if rng.random() < 0.5:  # a phone sharpens
        table += (table - cv2.GaussianBlur(table, (0, 0), 1.3)) * np.float32(rng.uniform(0, 1.1))
    table += rng.standard_normal(table.shape, np.float32) * np.float32(8 * exposure**0.5 * rng.random() ** 3)
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2 * min(exposure, 1)))
    picture = cv2.LUT(table.clip(0, 255).astype(np.uint8), curve.round().astype(np.uint8))
    if rng.random() < 0.7:
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, [1, int(rng.uniform(60, 98))])[1], 1)
    return picture
