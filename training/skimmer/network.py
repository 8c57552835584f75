"""The published recogniser in PyTorch, so that its convolutions can be thinned and trained further."""

from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from abstractor.reading.ocr.engines.graph import Graph, Node

_HEADS = 8


class Recogniser:
    """The layers after the pooling know the language, and stay as they are."""

    def __init__(self, graph: Graph) -> None:
        end = next(at for at, step in enumerate(graph.nodes) if step.op_type == "AveragePool")
        self._steps = graph.nodes[:end]
        self._weights = {name: torch.tensor(array) for name, array in graph.weights.items() if array.size > 5}
        self._fixed = [self._weights[name] for name in self._names(graph.nodes[end:])]

    def trainable(self) -> dict[str, Tensor]:
        return {name: self._weights[name] for name in self._names(self._steps)}

    def _names(self, steps: list[Node]) -> list[str]:
        return [name for step in steps for name in step.input if name in self._weights]

    def __call__(self, strips: Tensor, watch: Callable[[int, Tensor], object] = lambda at, hidden: None) -> Tensor:
        """Scores by strip, place and character. `watch` sees each mixer's hidden layer."""
        made = {"x": strips, **self._weights}
        steps = enumerate(self._steps)
        for at, step in steps:
            inputs = [made[name] for name in step.input if name in made]
            if step.op_type == "Conv":
                step = next(steps)[1]  # adds the bias
                result = _convolve(self._steps[at], *inputs, made[step.input[1]].flatten())
            elif step.op_type == "Div":  # the first of the five steps of a GELU
                step = [next(steps)[1] for _ in range(4)][-1]
                watch(at, result := functional.gelu(inputs[0]))
            else:
                result = _STEPS[step.op_type](*inputs)
            made[step.output[0]] = result
        return _spell(functional.avg_pool2d(result, (result.shape[2], 2)), iter(self._fixed))

    def thin(self, strips: Tensor, share: float) -> None:
        """Keeps so much of each mixer's hidden layer, and has what is kept stand in for the rest."""
        layers: dict[int, Tensor] = {}
        self(strips, layers.__setitem__)
        for at, layer in layers.items():
            widen, widen_bias, narrow, narrow_bias = self._names(self._steps[at - 2 : at + 7])
            hidden, matrix = layer.movedim(1, 0).flatten(1).double(), self._weights[narrow].flatten(1).double()
            mean, spread = hidden.mean(1), hidden.cov()
            spread += 1e-4 * spread.diag().mean() * torch.eye(len(spread))
            kept = _most_telling(spread, matrix, round(len(spread) * share / 16) * 16)
            fitted = torch.linalg.solve(spread[kept][:, kept], spread[kept] @ matrix.T).T
            self._weights[narrow_bias] += (matrix @ mean - fitted @ mean[kept]).view(1, -1, 1, 1)
            self._weights[narrow] = fitted.float()[:, :, None, None].contiguous()
            self._weights[widen] = self._weights[widen][kept]
            self._weights[widen_bias] = self._weights[widen_bias][:, kept]


def _most_telling(spread: Tensor, matrix: Tensor, count: int) -> list[int]:
    """One by one, the unit that explains most of the output that is still unexplained."""
    spread, output, kept = spread.clone(), matrix @ spread, []
    for _ in range(count):
        gains = output.square().sum(0) / spread.diag()
        gains[kept] = -np.inf
        kept.append(best := int(gains.argmax()))
        explained = spread[best] / spread[best, best]
        output -= output[:, best].outer(explained)
        spread -= spread[:, best].outer(explained)
    return sorted(kept)


def _convolve(step: Node, source: Tensor, kernel: Tensor, bias: Tensor) -> Tensor:
    settings = {attribute.name: list(attribute.ints) or attribute.i for attribute in step.attribute}
    if "pads" not in settings:
        return functional.conv2d(functional.pad(source, (0, 1, 0, 1)), kernel, bias)
    return functional.conv2d(source, kernel, bias, settings["strides"], settings["pads"][:2], groups=settings["group"])


_STEPS: dict[str, Callable[..., Tensor]] = {
    "Add": torch.add,
    "Mul": torch.mul,
    "Relu": torch.relu,
    "HardSigmoid": functional.hardsigmoid,
    "Concat": lambda *parts: torch.cat(parts, 1),
    "ReduceMean": lambda source: source.mean((2, 3), keepdim=True),
    "MaxPool": lambda source: functional.max_pool2d(functional.pad(source, (0, 1, 0, 1)), 2, 1),
}


def _spell(pooled: Tensor, weights: Iterator[Tensor]) -> Tensor:
    """`weights` come in the order of their use."""

    def convolve(source: Tensor) -> Tensor:
        kernel, scale, bias, mean, variance = (next(weights) for _ in range(5))
        groups, padding = source.shape[1] // kernel.shape[1], (0, kernel.shape[3] // 2)
        convolved = functional.conv2d(source, kernel, padding=padding, groups=groups)
        return functional.silu(functional.batch_norm(convolved, mean, variance, scale, bias))

    def normalise(source: Tensor) -> Tensor:
        return functional.layer_norm(source, source.shape[-1:], next(weights), next(weights))

    def project(source: Tensor) -> Tensor:
        return functional.linear(source, next(weights).T, next(weights))

    shortcut, local = convolve(pooled), convolve(pooled)
    places = (local + convolve(local))[:, :, 0].mT
    for _ in range(2):
        query, key, value = project(normalise(places)).unflatten(2, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4)
        attention = (query @ key.mT / query.shape[-1] ** 0.5).softmax(-1)
        places = places + project((attention @ value).transpose(1, 2).flatten(2))
        places = places + project(functional.silu(project(normalise(places))))
    return project(normalise(places) + shortcut[:, :, 0].mT)
