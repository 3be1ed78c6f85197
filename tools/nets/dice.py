"""Makes the die reader's two networks from rendered scenes.

It needs Debian's apt-get, and the libraries in `tools/nets/requirements.txt`, which the app does not:

    python tools/nets/dice.py FOLDER
"""

import cv2
import numpy as np
import scenes
import torch
import training
from clutter import SIDE, pick
from torch import nn
from torch.nn import functional
from training import layer

from companion.vision.dice import nets

FINDER_PICTURE = 80


def finder_net():
    body = [*layer(3, 16, 2), *layer(16, 24, 2), *layer(24, 24), *layer(24, 24), *layer(24, 24)]
    net = nn.Sequential(*body, nn.Conv2d(24, 4, 1))
    net[-1].bias.data[0] = -3
    return net


def reader_net():
    near = [*layer(3, 16, 2, 4), *layer(16, 32), *layer(32, 48, 2), *layer(48, 48)]
    far = [*layer(48, 64, 2), *layer(64, 64), *layer(64, 96, 1, 3, 0)]
    return nn.Sequential(*near, *far, nn.Flatten(), nn.Linear(96 * 16, 96), nn.ReLU(), nn.Linear(96, 10))


def recoloured(rng, picture):
    return picture[..., rng.permutation(3)] if rng.random() < 0.2 else picture


def finder_batch(rng, world, size=32):
    cells = FINDER_PICTURE // nets.STRIDE
    pictures, wanted = [], np.zeros((size, 5, cells, cells), np.float32)
    rows, columns = np.indices((cells, cells))
    for target in wanted:
        picture, things = pick(rng, world)
        dice = things[things[:, 3] > 0]
        usual = dice[:, 2].mean() if len(dice) else 23
        side = max(round(SIDE * nets.FINDER_SIDE / usual * np.exp(rng.uniform(-0.33, 0.33))), 48)
        zoom, corner = side / SIDE, rng.integers(0, max(side - FINDER_PICTURE, 0) + 1, 2)
        small = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)[corner[1] :, corner[0] :]
        spare = max(FINDER_PICTURE - side, 0)
        small = cv2.copyMakeBorder(small, 0, spare, 0, spare, cv2.BORDER_REPLICATE)
        pictures.append(recoloured(rng, small[:FINDER_PICTURE, :FINDER_PICTURE]))
        for x, y, edge in dice[:, :3]:
            column, row = ((np.array([x, y]) + 0.5) * zoom - 0.5 - corner) / nets.STRIDE
            gap = (columns - column) ** 2 + (rows - row) ** 2
            target[0] = np.maximum(target[0], np.exp(-((gap / 1.1) ** 2)))
            near = gap < 1.7
            target[1, near], target[2, near] = (column - columns)[near], (row - rows)[near]
            target[3, near], target[4, near] = np.log(edge * zoom / nets.FINDER_SIDE), 1
    gain = np.exp(rng.normal(-0.1, 0.2, (size, 1, 1, 1))).astype(np.float32)
    return (np.float32(pictures) * gain - 128) / 64, torch.from_numpy(wanted)


def finder_loss(maps, wanted):
    heat = functional.binary_cross_entropy_with_logits(maps[:, 0], wanted[:, 0], 1 + 4 * wanted[:, 0])
    return 10 * heat + ((maps[:, 1:] - wanted[:, 1:4]).abs() * wanted[:, 4:]).sum() / wanted[:, 4].sum()


def decoys(rng, world):
    """Each look-alike, and wherever the finder sees a die, at any scale, and there is none."""
    found = []
    for picture, things in world:
        dice, side = things[things[:, 3] > 0], pick(rng, [48, 64, 96, 96, 128, 160])
        found += [(picture, thing) for thing in things[things[:, 3] == 0]]
        small = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
        for _likelihood, spot in nets.find_spots(small, 0.12):
            x, y, edge = (np.array(spot) + (0.5, 0.5, 0)) * SIDE / side - (0.5, 0.5, 0)
            close = np.hypot(dice[:, 0] - x, dice[:, 1] - y) < 0.5 * dice[:, 2]
            if not (close & (abs(np.log(dice[:, 2] / edge)) < 0.62)).any():
                found.append((picture, (x, y, edge, 0, 0)))
    return found


def dice_in(world):
    return [(picture, thing) for picture, things in world for thing in things if thing[3]]


def reader_batch(rng, items):
    crops, wanted = [], []
    for picture, (x, y, side, value, foot) in items:
        foot = foot + rng.normal(0, 0.12) if value else rng.uniform(0, 2 * np.pi)
        right, down, growth = rng.normal(0, (0.055, 0.055, 0.1))
        seen, mirrored = side / np.exp(growth), rng.random() < 0.5
        shift = complex(down, right if mirrored else -right) * np.exp(1j * foot) * seen
        spot = nets.Spot(x - shift.real, y - shift.imag, seen)
        crops.append(recoloured(rng, nets.crop(picture, spot, foot, mirrored)))
        wanted.append((value, right, down, growth))
    return np.array([nets.levelled(crop) for crop in crops]), torch.tensor(wanted, dtype=torch.float32)


def odds_of(net, rng, items):
    batches = (reader_batch(rng, items[start : start + 64])[0] for start in range(0, len(items), 64))
    return torch.cat([training.answers(net, batch)[:, :7].softmax(1) for batch in batches]).numpy()


class HardExamples:
    """The reader's batches. What it last got wrong comes up again more often."""

    def __init__(self, rng, world, resume):
        dice, others = dice_in(world), decoys(rng, world)
        print(len(dice), "dice and", len(others), "decoys", flush=True)
        self.items, self.drawn, self.count = dice + others, None, 0
        self.errors = np.ones(len(self.items))
        self.floor = np.r_[np.full(len(dice), 0.1), np.full(len(others), 0.025)]
        if resume:  # most decoys fool nobody, and a look costs a quarter of a lesson
            net = reader_net()
            training.resume(net, nets.READER, reader_batch(rng, dice[:200])[0])
            self.errors[len(dice) :] = 3 * (1 - odds_of(net, rng, others)[:, 0])

    def batch(self, rng, size=64):
        if self.count % 50 == 0:
            self.ladder = np.cumsum(self.errors.clip(0, 0.6) + self.floor)
        self.count += 1
        self.drawn = np.searchsorted(self.ladder, rng.uniform(0, self.ladder[-1], size))
        return reader_batch(rng, [self.items[index] for index in self.drawn])

    def loss(self, answers, wanted):
        errors = functional.cross_entropy(answers[:, :7], wanted[:, 0].long(), reduction="none")
        self.errors[self.drawn] = (errors.detach().numpy() + self.errors[self.drawn].clip(0, 0.7) / 4) / 1.25
        return errors.mean() + 2 * ((answers[:, 7:] - wanted[:, 1:]).abs() * (wanted[:, :1] > 0)).mean()


def reader_scores(net, rng, world):
    """From one view of each, where the app takes several."""
    dice, others = dice_in(world), decoys(rng, world)
    odds, values = odds_of(net, rng, dice + others), [die[3] for _picture, die in dice + others]
    said = np.where(odds[:, 1:].max(1) > 0.9, odds.argmax(1), 0)
    right, wrong = (said > 0) & (said == values), (said > 0) & (said != values)
    counts = {"right": right, "wrong": wrong[: len(dice)], "invented": wrong[len(dice) :]}
    return {"dice": len(dice), "decoys": len(others)} | {
        name: int(each.sum()) for name, each in counts.items()
    }


def main():
    parser = training.options(__doc__, scenes=30000, rate=4e-3)
    parser.add_argument("--finder", type=int, default=5000, help="batches; 0 leaves it as it is")
    parser.add_argument("--reader", type=int, default=30000, help="the same")
    run = training.Run(parser)
    rng, arguments = run.rng, run.arguments
    props = scenes.Props(rng, run.packages, arguments.scenes // 7)
    world = [scenes.scene(rng, props, number % 3 > 0) for number in range(arguments.scenes)]
    world, held_out = training.split([*world, *scenes.our_tables(rng, arguments.scenes // 600)])
    if arguments.finder:
        net = run.train(
            nets.FINDER, finder_net(), lambda: finder_batch(rng, world), finder_loss, arguments.finder
        )
        loss = training.mean_loss(net, lambda: finder_batch(rng, held_out), finder_loss)
        run.ship(nets.FINDER, net, {"loss": loss})
    if arguments.reader:
        examples = HardExamples(rng, world, arguments.resume)
        net = run.train(
            nets.READER, reader_net(), lambda: examples.batch(rng), examples.loss, arguments.reader
        )
        run.ship(nets.READER, net, reader_scores(net, rng, held_out))


if __name__ == "__main__":
    main()
