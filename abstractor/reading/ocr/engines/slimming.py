"""The published networks, made two to three times as fast in memory, as they load."""

import string
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from abstractor.reading.layout.signs import TICK_SIGNS
from abstractor.reading.ocr.engines.graph import RUNTIME, Graph, Node, node

_ALPHABET = {*string.printable, *"×≤≥°±µ½¼¾²³•–—’“”✓√àáâäçèéêëìíîïñòóôöùúûüßÀÄÇÈÉÖÜ", *TICK_SIGNS}
_MIXER = ["Conv", "Add", "Div", "Erf", "Add", "Mul", "Mul", "Conv", "Add"]  # 1x1 convolution, GELU, 1x1 convolution
# Without VNNI, x86 adds each pair of products in 16 bits. 2 * 255 * 63 fits there, and 2 * 255 * 127 would not.
_WEIGHT_LEVELS = 63
_CHANNELS_LAST, _CHANNELS_FIRST = [0, 2, 3, 1], [0, 3, 1, 2]


def slim_detector(path: Path) -> bytes:
    graph = Graph(path)
    _take_grey(graph)
    return _speed_up(graph)


def slim_recogniser(path: Path, weights: Mapping[str, NDArray[np.float16]]) -> tuple[bytes, list[str]]:
    """The network, with `weights` in place of its own, and its alphabet."""
    graph = Graph(path)
    alphabet = trim_recogniser(graph)
    graph.weights |= {name: array.astype(np.float32) for name, array in weights.items()}
    _allow_any_height(graph)
    return _speed_up(graph), alphabet


def trim_recogniser(graph: Graph) -> list[str]:
    """To grey print in Latin letters. Gives the character that each output stands for; the first stands for none."""
    characters = ["", *graph.notes["character"].split("\n"), " "]
    kept = [index for index, character in enumerate(characters) if not index or character in _ALPHABET]
    for name, array in graph.weights.items():
        if array.shape[-1:] == (len(characters),):  # the output layer, which is mostly Chinese
            graph.weights[name] = array[..., kept]
    _take_grey(graph)
    return [characters[index] for index in kept]


def _take_grey(graph: Graph) -> None:
    colours = graph.nodes[0].input[1]
    graph.weights[colours] = graph.weights[colours].astype(np.float32).sum(axis=1, keepdims=True)


def _speed_up(graph: Graph) -> bytes:
    _pool_in_place(graph)
    _mix_in_integers(graph)
    return graph.to_bytes()


def _allow_any_height(graph: Graph) -> None:
    """Only one layer ties it to strips of 48 rows: the pooling that averages the three rows left of them."""
    at, pooling = next((at, step) for at, step in enumerate(graph.nodes) if step.op_type == "AveragePool")
    graph.nodes[at : at + 1] = [
        node("ReduceMean", [pooling.input[0]], "rows", axes=[2]),
        node("AveragePool", ["rows"], pooling.output[0], kernel_shape=[1, 2], strides=[1, 2]),
    ]


def _pool_in_place(graph: Graph) -> None:
    """The same mean, by the operator for which onnxruntime need not rearrange its memory."""
    for at, step in enumerate(graph.nodes):
        if step.op_type == "ReduceMean" and any(list(attribute.ints) == [2, 3] for attribute in step.attribute):
            graph.nodes[at] = node("GlobalAveragePool", [step.input[0]], step.output[0])


def _mix_in_integers(graph: Graph) -> None:
    """Only the channel mixers are quantised: they are most of the work, and the other layers do not bear it."""
    for at in reversed(range(len(graph.nodes) - len(_MIXER))):
        *mixer, following = graph.nodes[at : at + len(_MIXER) + 1]
        if [step.op_type for step in mixer] != _MIXER:
            continue
        source, name = mixer[0].input[0], mixer[-1].output[0]
        steps = [
            node("Transpose", [source], f"{name}.in", perm=_CHANNELS_LAST),
            _multiply(graph, f"{name}.in", mixer[0], mixer[1], f"{name}.wide"),
            node("Gelu", [f"{name}.wide"], f"{name}.bent", RUNTIME),
            _multiply(graph, f"{name}.bent", mixer[-2], mixer[-1], f"{name}.out"),
        ]
        if following.op_type == "Add" and source in following.input:  # a shortcut, which is cheaper on this side
            steps.append(node("Add", [f"{name}.in", f"{name}.out"], f"{name}.sum"))
            mixer.append(following)
        back = node("Transpose", [steps[-1].output[0]], mixer[-1].output[0], perm=_CHANNELS_FIRST)
        graph.nodes[at : at + len(mixer)] = [*steps, back]


def _multiply(graph: Graph, source: str, convolution: Node, addition: Node, target: str) -> Node:
    matrix = graph.weights[convolution.input[1]][:, :, 0, 0].T.astype(np.float32)
    scales = np.maximum(np.abs(matrix).max(axis=0), 1e-8) / np.float32(_WEIGHT_LEVELS)
    graph.weights[f"{target}.matrix"] = np.round(matrix / scales).astype(np.int8)
    graph.weights[f"{target}.scales"] = scales
    graph.weights[f"{target}.bias"] = graph.weights[addition.input[1]].ravel()
    inputs = [source, f"{target}.matrix", f"{target}.scales", "", f"{target}.bias"]
    return node("DynamicQuantizeMatMul", inputs, target, RUNTIME)
