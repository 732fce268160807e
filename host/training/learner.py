"""One network with its optimisers, and the running average of its weights."""

import copy
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn

from training import warm_start
from training.examples.batches import Batch
from training.losses import LOSSES
from training.networks import NETWORKS

RATE = 2e-3
WEIGHT_DECAY = 0.04
AVERAGING = 0.003  # the newest step's share of the average


class Muon(torch.optim.Optimizer):
    """Momentum whose step is made orthogonal. PyTorch's own takes no convolutions, and works in
    bfloat16, which most CPUs emulate slowly.
    """

    def __init__(self, weights: list[nn.Parameter], rate: Tensor) -> None:
        super().__init__(weights, {"lr": rate})
        for weight in weights:
            self.state[weight]["momentum"] = torch.zeros_like(weight)

    def step(self) -> None:
        (group,) = self.param_groups
        kept = 1 - group["lr"] * WEIGHT_DECAY
        for weight in group["params"]:
            momentum = self.state[weight]["momentum"].lerp_(weight.grad, 0.08)
            step = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
            step /= step.norm() + 1e-7
            for _ in range(4):  # Newton-Schulz, with Keller Jordan's coefficients
                gram = step @ step.T
                gram = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                step = torch.addmm(step, gram, step, beta=3.4445)
            weight.data.mul_(kept).addcmul_(
                step.reshape(weight.shape), group["lr"], value=-0.2 * max(step.shape) ** 0.5
            )


def _numbers(network: nn.Module) -> list[Tensor]:
    return [each for each in network.state_dict().values() if each.is_floating_point()]


class Learner:
    def __init__(self, name: str, draw: Callable[[], Batch], device: torch.device) -> None:
        self.name, self._draw, self._on_gpu = name, draw, device.type == "cuda"
        self.network = NETWORKS[name]().to(device, memory_format=torch.channels_last)
        self.average = copy.deepcopy(self.network)
        self.rate = torch.zeros((), device=device)
        self.losses: dict[str, Tensor] = {}
        """Each term's running average."""
        weights = list(self.network.parameters())
        hidden = [each for each in weights if each.dim() > 1 and min(each.shape[:2]) >= 24]
        rest = [each for each in weights if not any(each is other for other in hidden)]
        adam = partial(torch.optim.AdamW, fused=True, capturable=self._on_gpu)
        self._optimisers = Muon(hidden, self.rate), adam(rest, self.rate, (0.9, 0.98))
        # A CPU with no instructions for 16-bit floats would emulate them slowly.
        self._halved = self._on_gpu or torch.cpu._is_avx512_bf16_supported()
        self._graph: torch.cuda.CUDAGraph | None = None
        self._stream = torch.cuda.Stream() if self._on_gpu else None

    def step(self) -> None:
        """On a GPU this only queues the step, on a stream of its own."""
        if self._stream is None:
            self._step()
            return
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            if self._graph is None:
                # A step is a thousand small kernels, which take longer to launch than to run.
                for _ in range(3):
                    self._step()
                self._graph = torch.cuda.CUDAGraph()
                with torch.cuda.graph(self._graph, stream=self._stream):
                    self._step()
            self._graph.replay()

    def _step(self) -> None:
        self.network.zero_grad()
        inputs, wanted = self._draw()
        with torch.autocast(inputs.device.type, torch.bfloat16, self._halved, cache_enabled=False):
            outputs = self.network(inputs.contiguous(memory_format=torch.channels_last))
        terms = LOSSES[self.name](tuple(each.float() for each in outputs), wanted)
        torch.stack(list(terms.values())).sum().backward()
        for optimiser in self._optimisers:
            optimiser.step()
        torch._foreach_lerp_(_numbers(self.average), _numbers(self.network), AVERAGING)
        for term, loss in terms.items():
            self.losses.setdefault(term, loss.detach().clone()).lerp_(loss.detach(), 0.02)

    def start_from(self, models: Path) -> None:
        """Batch normalisation keeps its statistics from here on, since those of small batches
        would jolt a network that has already settled.
        """
        batch = torch.cat([self._draw()[0] for _ in range(4)])
        self.network.eval()
        warm_start.start_from(models / f"{self.name}.onnx", self.network, batch)
        self.average.load_state_dict(self.network.state_dict())

    def state(self) -> dict[str, dict[str, Tensor]]:
        """The optimisers' momentum is left out, since a few steps rebuild it."""
        return {"network": self.network.state_dict(), "average": self.average.state_dict()}

    def restore(self, state: dict[str, dict[str, Tensor]]) -> None:
        self.network.load_state_dict(state["network"])
        self.average.load_state_dict(state["average"])


def checkpoint_of(work: Path) -> Path:
    return work / "networks.pt"


def trained(work: Path, name: str) -> nn.Module:
    """The running average of a checkpoint's weights, which reads better than its last step."""
    network = NETWORKS[name]()
    network.load_state_dict(torch.load(checkpoint_of(work), "cpu")[name]["average"])
    return network.eval()
