"""What the small networks share: their layers, their training and their export."""

import argparse
import os
import time
from pathlib import Path

import cv2
import numpy as np
import onnx
import photographs
import recipes
import torch
from torch import distributed, nn

WEIGHTED = ("Conv", "Gemm")
STEPS_APART = 25


def layer(inputs, outputs, stride=1, kernel=3, padding=1, dilation=1):
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


@torch.no_grad()
def resume(net, path, pictures):
    """The export folded each normalisation into its convolution. Some pictures give it statistics again."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    weights = ([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type in WEIGHTED)
    signal, bias = torch.from_numpy(pictures).permute(0, 3, 1, 2), None
    for part in net.eval():
        if isinstance(part, nn.Conv2d | nn.Linear):
            part.weight.data, bias = next(weights)
            if part.bias is not None:
                part.bias.data = bias
        elif isinstance(part, nn.BatchNorm2d):
            part.running_var, part.running_mean = torch.var_mean(signal, (0, 2, 3))
            part.weight.data, part.bias.data = (part.running_var + part.eps).sqrt(), part.running_mean + bias
        signal = part(signal)
    net.train()


def options(description, scenes, rate):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, help="where the photographs' packages are unpacked")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--scenes", type=int, default=scenes)
    parser.add_argument("--rate", type=float, default=rate)
    parser.add_argument("--resume", action="store_true", help="start from the network that is shipped")
    return parser


def split(world):
    """Those to learn from, and one in 25 to be scored on."""
    return [scene for number, scene in enumerate(world) if number % 25], world[::25]


def _tensor(pictures):
    return torch.from_numpy(pictures).permute(0, 3, 1, 2)


@torch.no_grad()
def answers(net, pictures):
    return net.eval()(_tensor(pictures))


def mean_loss(net, batch, loss):
    batches = (batch() for _batch in range(30))
    return round(float(np.mean([loss(answers(net, pictures), wanted) for pictures, wanted in batches])), 4)


class Run:
    """One command, on one thread, so that a seed always gives the same sums.

    Under `torchrun` each worker renders scenes of its own, and they average their weights as they go.
    """

    def __init__(self, parser):
        self.arguments = parser.parse_args()
        self._rank, self._workers = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
        if self._workers > 1:
            distributed.init_process_group("gloo")
        self.rng = np.random.default_rng([self.arguments.seed, self._rank])
        torch.manual_seed(self.arguments.seed)
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        cv2.setNumThreads(1)
        self.packages = self.arguments.folder / "packages"
        versions = photographs.fetch(self.packages) if self._rank == 0 else {}
        self._meet()
        python = f"torchrun --standalone --nproc-per-node {self._workers}" if self._workers > 1 else "python"
        self._stage = recipes.stage(f"{python} tools/nets/{parser.prog}", self.arguments, versions)

    def _meet(self):
        if self._workers > 1:
            distributed.barrier()

    def _average(self, net):
        tensors = [tensor for tensor in net.state_dict().values() if tensor.is_floating_point()]
        total = torch.cat([tensor.flatten() for tensor in tensors])
        distributed.all_reduce(total)
        for tensor, part in zip(tensors, total.split([each.numel() for each in tensors]), strict=True):
            tensor.copy_(part.view(tensor.shape) / self._workers)

    def train(self, path, net, batch, loss, steps):
        if self.arguments.resume:
            resume(net, path, np.concatenate([batch()[0] for _batch in range(4)]))
        net = net.to(memory_format=torch.channels_last)
        optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, self.arguments.rate, steps, pct_start=0.08)
        losses = []
        for step in range(1, steps + 1):
            pictures, wanted = batch()
            error = loss(net(_tensor(pictures)), wanted)
            optimiser.zero_grad()
            error.backward()
            optimiser.step()
            schedule.step()
            losses.append(error.item())
            if self._workers > 1 and (step % STEPS_APART == 0 or step == steps):
                self._average(net)
            if step % 250 == 0:
                mean = np.mean(losses[-250:])
                print(f"{path.stem} {step}: {mean:.3f} at {time.process_time():.0f} s", flush=True)
        return net

    def ship(self, path, net, scores):
        """Writes the network and its recipe."""
        if self._rank == 0:
            self._write(path, net, scores)
        self._meet()

    def _write(self, path, net, scores):
        earlier = recipes.stages(path) if self.arguments.resume else []
        free = {0: "count"} if path.stem == "reader" else {2: "height", 3: "width"}
        torch.onnx.export(
            net.eval().to(memory_format=torch.contiguous_format),
            torch.zeros(1, 3, 48, 48),
            path,
            input_names=["picture"],
            dynamic_axes={"picture": free},
            opset_version=13,
            dynamo=False,
        )
        recipes.write(path, earlier, self._stage | {"held_out_scenes": scores})
        print(path.stem, scores, flush=True)
