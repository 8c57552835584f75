"""An ONNX network, open for changes."""

from importlib.metadata import distribution
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import onnx as schema
else:  # only the file format: the whole `onnx` package would add half a second to each worker's start
    _spec = spec_from_file_location("onnx_ml_pb2", distribution("onnx").locate_file("onnx/onnx_ml_pb2.py"))
    _spec.loader.exec_module(schema := module_from_spec(_spec))

RUNTIME = "com.microsoft"  # the domain of onnxruntime's own operators

Node = schema.NodeProto

_TYPES: dict[int, type[np.generic]] = {1: np.float32, 3: np.int8, 6: np.int32, 7: np.int64}
_CODES = {kind: code for code, kind in _TYPES.items()}


class Graph:
    """It has one input, "x", and one output, that of its last node."""

    def __init__(self, path: Path) -> None:
        model = schema.ModelProto.FromString(path.read_bytes())
        self._versions = model.ir_version, model.opset_import[0].version
        self.notes = {entry.key: entry.value for entry in model.metadata_props}
        self.weights: dict[str, NDArray[np.generic]] = {
            tensor.name: np.frombuffer(tensor.raw_data, _TYPES[tensor.data_type]).reshape(tensor.dims)
            for tensor in model.graph.initializer
        }
        sources: dict[str, str] = {}
        for step in model.graph.node:
            step.input[:] = [sources.get(name, name) for name in step.input]
            if step.op_type == "Identity":
                sources[step.output[0]] = step.input[0]
        self.nodes = [step for step in model.graph.node if step.op_type != "Identity"]

    def to_bytes(self) -> bytes:
        model = schema.ModelProto(ir_version=self._versions[0])
        model.opset_import.add(version=self._versions[1])
        model.opset_import.add(domain=RUNTIME, version=1)
        model.graph.node.extend(self.nodes)
        picture = model.graph.input.add(name="x").type.tensor_type
        picture.elem_type = _CODES[np.float32]
        for size in (1, 1, None, None):
            picture.shape.dim.add(dim_value=size)
        model.graph.output.add(name=self.nodes[-1].output[0]).type.tensor_type.elem_type = _CODES[np.float32]
        for name in sorted({name for step in self.nodes for name in step.input} & self.weights.keys()):
            array = self.weights[name]
            code = _CODES[array.dtype.type]
            model.graph.initializer.add(name=name, dims=array.shape, data_type=code, raw_data=array.tobytes())
        return bytes(model.SerializeToString())


def node(operator: str, inputs: list[str], output: str, domain: str = "", **attributes: list[int]) -> Node:
    made = Node(op_type=operator, input=inputs, output=[output], domain=domain)
    for name, values in attributes.items():
        made.attribute.add(name=name, ints=values, type=schema.AttributeProto.INTS)
    return made
