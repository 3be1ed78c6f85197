"""Rewrites Kokoro's graph so that the script is recorded in two thirds of the time.

Long convolutions are done block by block through the Fourier transform, which gives the same sound to
within rounding.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

BLOCK = 32


def transforms(taps):
    """Real matrices for the signal, the kernel and the result, with three products for each complex one."""
    signal, kernel, result = [], [], []
    for bin_ in range(BLOCK // 2 + 1):
        angle = 2 * np.pi * bin_ * np.arange(BLOCK) / BLOCK
        cos, sin = np.cos(angle), np.sin(angle)
        if bin_ in (0, BLOCK // 2):
            signal, kernel, result = [*signal, cos], [*kernel, cos], [*result, cos / 2]
        else:
            signal += [cos - sin, cos, -sin]
            kernel += [cos, sin - cos, cos + sin]
            result += [cos - sin, -sin, -cos]
    return np.array(signal), np.array(kernel)[:, :taps], np.array(result).T[: BLOCK - taps + 1] * 2 / BLOCK


class Builder:
    def __init__(self, graph):
        self.graph, self.nodes = graph, []

    def op(self, kind, *inputs, output=None, **attributes):
        """An input is the name of a value, or a constant."""
        names = [one if isinstance(one, str) else self._constant(np.asarray(one)) for one in inputs]
        output = output or f"quicker/{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, value):
        name = f"quicker/constant-{len(self.graph.initializer)}"
        value = value.astype(np.float32 if value.dtype.kind == "f" else np.int64)
        self.graph.initializer.append(numpy_helper.from_array(value, name))
        return name


def convolve_by_blocks(build, node, weights):
    op, (channels, _, taps) = build.op, weights.shape
    gap = next(attribute.ints[0] for attribute in node.attribute if attribute.name == "dilations")
    signal, kernel, result = transforms(taps)
    stride = gap * len(result)
    length = op("Shape", node.input[0], start=2)
    rows = op("Transpose", op("Reshape", node.input[0], [channels, -1]))
    rows = op("Pad", rows, [gap * (taps // 2), 0, gap * BLOCK, 0])
    starts = op("Reshape", op("Range", 0, op("Squeeze", length), stride), [1, -1, 1])
    places = op("Add", starts, gap * np.arange(BLOCK)[:, None, None] + np.arange(gap))
    spectra = op("MatMul", signal, op("Reshape", op("Gather", rows, places), [BLOCK, -1]))
    mixing = np.ascontiguousarray((weights @ kernel.T.astype(np.float32)).T)
    mixed = op("MatMul", op("Reshape", spectra, [len(signal), -1, channels]), mixing)
    blocks = op("MatMul", result, op("Reshape", mixed, [len(signal), -1]))
    rows = op("Transpose", op("Reshape", blocks, [len(result), -1, gap * channels]), perm=[1, 0, 2])
    rows = op("Add", op("Slice", op("Reshape", rows, [-1, channels]), [0], length), node.input[2])
    op("Unsqueeze", op("Transpose", rows), [0], output=node.output[0])


def quicker(model):
    graph, build = model.graph, Builder(model.graph)
    constants = {constant.name: constant for constant in graph.initializer}
    for node in graph.node:
        weights = constants.get(node.input[1]) if node.op_type == "Conv" else None
        if weights and weights.dims[0] == weights.dims[1] and weights.dims[2] >= 7:
            convolve_by_blocks(build, node, numpy_helper.to_array(weights))
        else:
            build.nodes.append(node)
    nodes = [onnx.NodeProto.FromString(node.SerializeToString()) for node in build.nodes]
    del graph.node[:]
    graph.node.extend(nodes)
    return model
