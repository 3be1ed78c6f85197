"""What the small networks share: their layers, their training and their export."""

import time

import numpy as np
import torch
from torch import nn


def layer(inputs, outputs, stride=1, kernel=3, padding=1, dilation=1):
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def train(path, net, batch, loss, steps, arguments):
    name = path.stem
    kept = arguments.folder / f"{name}.pt"
    if arguments.resume:
        net.load_state_dict(torch.load(kept))
    net = net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, arguments.rate, steps, pct_start=0.12)
    losses = []
    for step in range(1, steps + 1):
        pictures, wanted = batch()
        error = loss(net(torch.from_numpy(pictures).permute(0, 3, 1, 2)), wanted)
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
        losses.append(error.item())
        if step % 250 == 0:
            print(f"{name} {step}: {np.mean(losses[-250:]):.3f} at {time.process_time():.0f} s", flush=True)
    torch.save(net.state_dict(), kept)
    free = {0: "count"} if name == "reader" else {2: "height", 3: "width"}
    torch.onnx.export(
        net.eval().to(memory_format=torch.contiguous_format),
        torch.zeros(1, 3, 48, 48),
        path,
        input_names=["picture"],
        dynamic_axes={"picture": free},
        opset_version=13,
        dynamo=False,
    )
