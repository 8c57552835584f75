"""The trained network as the files that the program reads."""

import json
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path

import numpy as np
import torch

from abstractor.extraction.reader import inputs, model
from abstractor.extraction.reader.outputs import Question
from training.reader.network import Network


def export(network: Network, words: Sequence[str], questions: Mapping[str, Sequence[Question]], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    network.eval()
    warnings.filterwarnings("ignore", module="torch.onnx")  # of batches, which the encoder does not have
    torch.onnx.export(
        network.encoder,
        (torch.zeros((4 * inputs.BLOCK, len(inputs.COLUMNS)), dtype=torch.int64),),
        folder / model.ENCODER,
        input_names=["codes"],
        output_names=["features"],
        dynamic_axes={"codes": {0: "tokens"}, "features": {0: "tokens"}},
        opset_version=17,
        dynamo=False,  # the newer exporter unrolls an LSTM to one length
    )
    layers = {name: network.last_layer(name) for name in questions}
    layers[model.NODE_TAGS] = network.tags.weight, network.tags.bias
    arrays = {name: torch.column_stack(layer).detach().numpy().astype(np.float16) for name, layer in layers.items()}
    np.savez(folder / model.LAYERS, **arrays)
    index = {"questions": {name: [*map(astuple, own)] for name, own in questions.items()}, "words": list(words)}
    (folder / model.INDEX).write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")
