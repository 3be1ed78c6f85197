"""Makes the network that finds cards in the fingers, from rendered scenes.

Its cards bear our faces, emoji, photographs and plain colours. It needs the same as `dice.py`.

    python tools/nets/cards.py FOLDER
"""

import clutter
import cv2
import numpy as np
import scenes
import torch
import training
from clutter import SIDE, pick
from cubes import colour
from torch import nn
from torch.nn import functional
from training import layer

from companion.vision.table import card_net

SMALL = SIDE // 2
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)


def a_face(rng, props, ours):
    """64 pixels square, with its opacity, and whether it is round."""
    kind = rng.random()
    if kind < 0.45:
        face = cv2.resize(pick(rng, ours), (64, 64), interpolation=cv2.INTER_AREA).astype(np.float32)
        return face[..., :3].copy(), face[..., 3] / 255, False
    ground = colour(rng) if rng.random() < 0.5 else 255 - rng.uniform(0, 70, 3)
    face = np.full((64, 64, 3), ground, np.float32)
    if kind < 0.6:
        photo, side = pick(rng, props.photographs), rng.integers(64, 250)
        top, left = (rng.integers(length - side) for length in photo.shape[:2])
        face[:] = cv2.resize(
            photo[top : top + side, left : left + side], (64, 64), interpolation=cv2.INTER_AREA
        )
    elif kind < 0.96:
        side = rng.integers(15, 29) * 2
        picture = cv2.resize(pick(rng, props.emoji), (side, side), interpolation=cv2.INTER_AREA)
        middle = face[32 - side // 2 : 32 + side // 2, 32 - side // 2 : 32 + side // 2]
        middle += (picture[..., :3] - middle) * (picture[..., 3:] / 255)
    is_round = rng.random() < 0.15
    cover = clutter.rounded(64, 64, 31 if is_round else rng.uniform(1, 9))
    if rng.random() < 0.5:
        inner = cv2.erode(cover, np.ones((rng.integers(2, 6) * 2 + 1,) * 2), borderValue=0)[..., None]
        face = face * inner + (1 - inner) * (colour(rng) if rng.random() < 0.5 else 245)
    return np.float32(face), cover, is_round


def lay(rng, layers, face, at, half, tilted):
    """Returns the card's two half axes."""
    colours, cover, _is_round = face
    turn, axis = rng.uniform(0, 2 * np.pi, 2)
    spin = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    along = np.array([np.cos(axis), np.sin(axis)])
    squash = np.eye(2) - np.outer(along, along) * (1 - np.cos(np.radians(rng.uniform(0, 58) * tilted)))
    axes = squash @ spin @ np.diag([half, half * (1 if rng.random() < 0.8 else rng.uniform(0.65, 1))])
    quad = at + SQUARE @ axes.T + rng.normal(0, 0.02 * half * tilted, (4, 2))
    warp = cv2.getPerspectiveTransform(np.float32((SQUARE + 1) * 32 - 0.5), np.float32(quad))
    light = rng.uniform(0.6, 1.15) if tilted else 1
    seen = cv2.warpPerspective(
        np.dstack([colours * cover[..., None] * light, cover]).astype(np.float32), warp, (SIDE, SIDE)
    )
    layers *= 1 - seen[..., 3:]
    layers += seen
    return axes


def limb(layers, start, end, width, paint):
    for share, light in ((1, 0.75), (0.8, 0.9), (0.5, 1)):
        ends = (tuple(map(int, point)) for point in (start, end))
        cv2.line(layers, *ends, (*(paint * light).tolist(), 1), max(1, int(width * share)))


def hand(rng, layers, at, half, way, skin, over):
    """Fingers that pinch a card at `at` from one side, over it or under it."""
    across = np.array([-way[1], way[0]])
    palm = at + way * half * rng.uniform(2.9, 4.2) + across * half * rng.normal(0, 0.6)
    for _finger in range(rng.integers(1, 4) if over else 3):
        reach = rng.uniform(0.55, 1.4) if over else rng.uniform(0, 1.3)
        tip = at + (way * reach + across * rng.normal(0, 0.6)) * half
        limb(layers, tip, palm + across * half * rng.normal(0, 0.5), half * rng.uniform(0.5, 0.85), skin)
    if over:
        limb(layers, palm, palm + way * half * 2, half * rng.uniform(2, 3.2), skin)
        first, second = colour(rng), colour(rng)
        for band in range(8):
            start = palm + way * half * (2.8 + band * 0.7)
            limb(
                layers, start, start + way * half, half * 3, second if band % 2 and skin[0] % 2 < 1 else first
            )


def scene(rng, props, ours):
    """The picture, and for each card that shows: x, y, its two half axes, and whether it is round."""
    table, usual = scenes.backdrop(rng, props), 2 * card_net.CARD_PIXELS / 2
    if rng.random() < 0.5:  # a board at its true scale
        board = pick(rng, props.boards)
        centre = rng.uniform(0, board.shape[1::-1])
        move = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), 2 * 2 * usual / 42 / 3)
        move[:, 2] += SIDE - centre
        view = cv2.warpAffine(board, move, (2 * SIDE, 2 * SIDE), borderValue=colour(rng).tolist())
        table = np.float32(cv2.resize(view, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
    for _thing in range(rng.integers(0, 3)):
        pick(rng, [*clutter.NOT_CARDS, clutter.dominoes])(rng, props, table)
    cards, lying, back = [], np.zeros((SIDE, SIDE, 4), np.float32), a_face(rng, props, ours)
    size = usual * np.exp(rng.normal(0, 0.08))
    for _card in range(rng.integers(0, 12)):
        at = rng.uniform(0, SIDE, 2)
        if all(np.hypot(*(at - other[0])) > 2.3 * size for other in cards):
            cards.append((at, lay(rng, lying, back, at, size, 0), back[2]))
    table = table * (1 - lying[..., 3:]) + lying[..., :3]
    for _hand in range(rng.integers(1, 3)):
        held, at, turn = np.zeros_like(lying), rng.uniform(15, SIDE - 15, 2), rng.uniform(0, 2 * np.pi)
        way, half = np.array([np.cos(turn), np.sin(turn)]), size * rng.uniform(0.95, 1.3)
        skin = np.array([0.58, 0.72, 1]) ** rng.uniform(0.5, 1.6) * rng.uniform(60, 250)
        has_hand, mine = rng.random() < 0.85, []
        if has_hand:
            hand(rng, held, at, half, way, skin, over=False)
        if rng.random() < 0.85:
            face = a_face(rng, props, ours)
            mine = [(at, lay(rng, held, face, at, half, rng.random() < 0.7), face[2])]
        if has_hand:
            hand(rng, held, at, half, way, skin, over=True)
        if rng.random() < 0.35:
            streak, (x, y) = (
                np.zeros((21, 21), np.float32),
                rng.normal(0, 3.5, 2).clip(-10, 10).astype(int).tolist(),
            )
            cv2.line(streak, (10 - x, 10 - y), (10 + x, 10 + y), 1)
            held = cv2.filter2D(held, -1, streak / streak.sum())
        cast = cv2.warpAffine(held[..., 3], np.c_[np.eye(2), rng.normal(0, 12, 2)], (SIDE, SIDE))
        table *= 1 - cv2.blur(cast, (rng.integers(2, 18),) * 2)[..., None] * np.float32(rng.uniform(0, 0.55))
        table = table * (1 - held[..., 3:]) + held[..., :3]
        cards = [card for card in cards if covered(held[..., 3], *card[:2]) < 0.5] + mine
    picture = cv2.resize(
        scenes.photographed(rng, np.float32(table), np.exp(rng.normal(-0.1, 0.2))),
        (SMALL, SMALL),
        interpolation=cv2.INTER_AREA,
    )
    return picture, [((at + 0.5) / 2 - 0.5, axes / 2, is_round) for at, axes, is_round in cards]


def covered(cover, at, axes):
    points = (at + np.r_[SQUARE * 0.7, SQUARE * 0.3, [(0, 0)]] @ axes.T).clip(0, SIDE - 1).astype(int)
    return cover[points[:, 1], points[:, 0]].mean()


def batch(rng, world, size=32):
    cells = SMALL // card_net.STRIDE
    pictures, wanted = [], np.zeros((size, 9, cells, cells), np.float32)
    rows, columns = np.indices((cells, cells))
    for target in wanted:
        picture, cards = pick(rng, world)
        pictures.append(picture[..., rng.permutation(3)] if rng.random() < 0.15 else picture)
        for at, axes, is_round in cards:
            column, row = at / card_net.STRIDE
            gap = (columns - column) ** 2 + (rows - row) ** 2
            target[0] = np.maximum(target[0], np.exp(-((gap / 1.3) ** 2)))
            near = gap < 1.8
            target[1, near], target[2, near] = (column - columns)[near], (row - rows)[near]
            target[3:8, near] = card_net.encoded(axes, is_round)[:, None]
            target[8, near] = 1
    gain = np.exp(rng.normal(0, 0.2, (size, 1, 1, 1))).astype(np.float32)
    return (np.float32(pictures) * gain - 128) / 64, torch.from_numpy(wanted)


def loss(maps, wanted):
    heat = functional.binary_cross_entropy_with_logits(maps[:, 0], wanted[:, 0], 1 + 2 * wanted[:, 0])
    return 12 * heat + ((maps[:, 1:] - wanted[:, 1:8]).abs() * wanted[:, 8:]).sum() / wanted[:, 8].sum()


def card_finder():
    wide = layer(32, 32, padding=2, dilation=2)
    net = nn.Sequential(
        *layer(3, 16, 2, 5, 2), *layer(16, 32, 2), *layer(32, 32), *wide, *layer(32, 32), nn.Conv2d(32, 8, 1)
    )
    net[-1].bias.data[0] = -3
    return net


def main():
    parser = training.options(__doc__, scenes=24000, rate=6e-3)
    parser.add_argument("--batches", type=int, default=8000)
    run = training.Run(parser)
    rng = run.rng
    props = scenes.Props(rng, run.packages, 20)
    ours = [card for card in props.cards if card.shape[0] == card.shape[1] and card[..., 3].mean() > 240]
    world = [scene(rng, props, ours) for _scene in range(run.arguments.scenes)]
    world, held_out = training.split(world)
    net = run.train(card_net.FILE, card_finder(), lambda: batch(rng, world), loss, run.arguments.batches)
    run.ship(card_net.FILE, net, {"loss": training.mean_loss(net, lambda: batch(rng, held_out), loss)})


if __name__ == "__main__":
    main()
