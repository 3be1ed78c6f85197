"""Makes the die reader's two networks from rendered pictures alone.

It needs torch, onnx and scikit-image, which the app does not. The scenes are kept in FOLDER:

    python tools/nets/dice.py FOLDER scenes finder reader
"""

import argparse
import importlib.util
import pickle
from pathlib import Path

import cv2
import numpy as np
import scenes
import torch
from torch import nn
from torch.nn import functional
from training import layer, train

from companion.vision.dice import nets

SHIPPED = Path(nets.__file__).parent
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
    return picture[..., rng.permutation(3)] if rng.random() < 0.3 else picture


def finder_batch(rng, world, size=32):
    cells = FINDER_PICTURE // nets.STRIDE
    pictures, wanted = [], np.zeros((size, 5, cells, cells), np.float32)
    rows, columns = np.indices((cells, cells))
    for target in wanted:
        picture, dice = scenes.pick(rng, world)
        usual = dice[:, 2].mean() if len(dice) else 23
        side = max(round(scenes.SIDE * nets.FINDER_SIDE / usual * np.exp(rng.uniform(-0.33, 0.33))), 48)
        zoom, corner = side / scenes.SIDE, rng.integers(0, max(side - FINDER_PICTURE, 0) + 1, 2)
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
    heat = functional.binary_cross_entropy_with_logits(maps[:, 0], wanted[:, 0], 1 + 2 * wanted[:, 0])
    return 10 * heat + ((maps[:, 1:] - wanted[:, 1:4]).abs() * wanted[:, 4:]).sum() / wanted[:, 4].sum()


def decoys(rng, world):
    """Wherever the finder sees a die, at any scale, and there is none."""
    found = []
    for picture, dice in world:
        side = scenes.pick(rng, [64, 96, 96, 128, 160])
        small = cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
        for _likelihood, spot in nets.find_spots(small, 0.06):
            x, y, edge = (np.array(spot) + (0.5, 0.5, 0)) * scenes.SIDE / side - (0.5, 0.5, 0)
            close = np.hypot(dice[:, 0] - x, dice[:, 1] - y) < 0.55 * dice[:, 2]
            if not (close & (abs(np.log(dice[:, 2] / edge)) < 0.55)).any():
                found.append((picture, (x, y, edge, 0, 0)))
    return found


class Lessons:
    """The reader's batches. What it last got wrong comes up again more often."""

    def __init__(self, rng, world):
        dice = [(picture, die) for picture, rows in world for die in rows]
        others = decoys(rng, world)
        print(len(dice), "dice and", len(others), "decoys", flush=True)
        self.items, self.drawn, self.count = dice + others, None, 0
        self.errors = np.ones(len(self.items))
        self.floor = np.r_[np.full(len(dice), 0.12), np.full(len(others), 0.04)]

    def batch(self, rng, size=96):
        if self.count % 50 == 0:
            self.ladder = np.cumsum(self.errors.clip(0, 0.7) + self.floor)
        self.count += 1
        self.drawn = np.searchsorted(self.ladder, rng.uniform(0, self.ladder[-1], size))
        crops, wanted = [], []
        for picture, (x, y, side, value, foot) in (self.items[index] for index in self.drawn):
            foot = foot + rng.normal(0, 0.12) if value else rng.uniform(0, 2 * np.pi)
            right, down, growth = rng.normal(0, (0.07, 0.07, 0.1))
            seen, mirrored = side / np.exp(growth), rng.random() < 0.5
            shift = complex(down, right if mirrored else -right) * np.exp(1j * foot) * seen
            spot = nets.Spot(x - shift.real, y - shift.imag, seen)
            crops.append(recoloured(rng, nets.crop(picture, spot, foot, mirrored)))
            wanted.append((value, right, down, growth))
        return nets.levelled(crops), torch.tensor(wanted, dtype=torch.float32)

    def loss(self, answers, wanted):
        errors = functional.cross_entropy(answers[:, :7], wanted[:, 0].long(), reduction="none")
        self.errors[self.drawn] = errors.detach().numpy()
        return errors.mean() + 2 * ((answers[:, 7:] - wanted[:, 1:]).abs() * (wanted[:, :1] > 0)).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("steps", nargs="+", choices=["scenes", "finder", "reader"])
    parser.add_argument("--seed", type=int, default=0, help="each seed adds its own scenes to FOLDER")
    parser.add_argument("--scenes", type=int, default=20000)
    parser.add_argument("--batches", type=int, default=12000, help="for the reader; the finder gets a third")
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--resume", action="store_true", help="start from the networks that are shipped")
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    torch.manual_seed(arguments.seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    if "scenes" in arguments.steps:
        samples = Path(importlib.util.find_spec("skimage").origin).parent / "data"
        props = scenes.Props(rng, samples, arguments.scenes // 12)
        made = [scenes.scene(rng, props, number % 6 > 0) for number in range(arguments.scenes)]
        made += scenes.our_tables(rng, arguments.scenes // 400)
        (arguments.folder / f"{arguments.seed}.scenes").write_bytes(pickle.dumps(made))
    files = sorted(arguments.folder.glob("*.scenes"))
    world = [scene for file in files for scene in pickle.loads(file.read_bytes())]
    if "finder" in arguments.steps:
        steps = arguments.batches // 3
        train(
            SHIPPED / "finder.onnx",
            finder_net(),
            lambda: finder_batch(rng, world),
            finder_loss,
            steps,
            arguments,
        )
    if "reader" in arguments.steps:
        lessons = Lessons(rng, world)
        train(
            SHIPPED / "reader.onnx",
            reader_net(),
            lambda: lessons.batch(rng),
            lessons.loss,
            arguments.batches,
            arguments,
        )


if __name__ == "__main__":
    main()
