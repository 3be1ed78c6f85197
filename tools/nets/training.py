"""What the small networks share: their layers, their training and their export."""

import time

import numpy as np
import onnx
import torch
from torch import nn

WEIGHTED = ("Conv", "Gemm")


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


def train(path, net, batch, loss, steps, arguments):
    name = path.stem
    if arguments.resume:
        resume(net, path, batch()[0])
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
