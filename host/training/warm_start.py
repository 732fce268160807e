"""Starts a network from the weights of an exported one, which may have fewer blocks and outputs.

An export has its batch normalisation folded into the convolutions. It is unfolded here with the
statistics of one batch, so that the network begins by computing what the export does.
"""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from rolltray.errors import RolltrayError

FILTER_RMS = 0.05  # about where weight decay holds a filter


def _layers(path: Path) -> list[tuple[Tensor, Tensor]]:
    """Each layer's weights and biases, in the order in which they run."""
    if not path.is_file():
        raise RolltrayError(f"{path} is missing: give --start-from a folder of the reader's models")
    graph = onnx.load(path).graph
    stored = {
        each.name.removesuffix(".16"): torch.tensor(onnx.numpy_helper.to_array(each)).float()
        for each in graph.initializer
    }
    nodes = (node for node in graph.node if node.op_type in ("Conv", "Gemm"))
    return [(stored[node.input[1]], stored[node.input[2]]) for node in nodes]


def start_from(path: Path, network: nn.Module, batch: Tensor) -> None:
    """A layer that the export lacks is left alone: a new residual block changes nothing."""
    layers = _layers(path)
    folded: list[tuple[Tensor, Tensor]] = []

    def fill(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            spread, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
            layer.running_mean.copy_(mean)
            layer.running_var.copy_(spread)
            if folded:
                scale, bias = folded.pop()
                layer.weight.copy_((spread + layer.eps).sqrt() * scale)
                layer.bias.copy_(mean * scale + bias)
            return
        weights, bias = (each.to(batch.device) for each in layers[0])
        if layer.bias is None and weights.shape == layer.weight.shape:
            scale = weights.flatten(1).square().mean(dim=1).sqrt().clamp(min=1e-6) / FILTER_RMS
            layer.weight.copy_(weights / scale[:, None, None, None])
            folded.append((scale, bias))
            layers.pop(0)
        elif layer.bias is not None and weights.shape[1:] == layer.weight.shape[1:]:
            layer.weight.mul_(0.3)
            layer.weight[: len(weights)], layer.bias[: len(bias)] = weights, bias
            layers.pop(0)

    kinds = nn.Conv2d, nn.Linear, nn.BatchNorm2d
    hooks = [e.register_forward_pre_hook(fill) for e in network.modules() if isinstance(e, kinds)]
    with torch.no_grad():
        network(batch)
    for hook in hooks:
        hook.remove()
    if layers:
        raise RolltrayError(f"{path} has other layers than this reader: leave out --start-from")
