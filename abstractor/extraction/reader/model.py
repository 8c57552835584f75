"""The trained reader's files. The encoder describes each word; the last layer, in plain arrays, scores the fields."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from abstractor.extraction.reader.inputs import Inputs, WordList, framed
from abstractor.extraction.reader.outputs import Question
from abstractor.system.onnx_sessions import Session, open_session

ENCODER, LAYERS, INDEX = "encoder.onnx", "layers.npz", "index.json"
NODE_TAGS = "node tags"
Floats = NDArray[np.float32]
_HIGHEST_SCORE = 30


class Layer(NamedTuple):
    weights: Floats  # a row for each output, with its bias last

    def odds(self, features: Floats) -> Floats:
        """Against "empty", by token and output."""
        by_token = features[:, None, :] @ self.weights[:, :-1].T.copy()  # products too small to start BLAS's threads
        scores = by_token[:, 0] + self.weights[:, -1]
        odds: Floats = np.exp(np.minimum(scores, _HIGHEST_SCORE))
        return odds


@dataclass(frozen=True)
class Model:
    folder: Traversable
    words: WordList
    questions: dict[str, list[Question]]  # by codebook
    layers: dict[str, Layer]  # by codebook, and NODE_TAGS

    @cached_property
    def _encoder(self) -> Session:
        return open_session(self.folder.joinpath(ENCODER).read_bytes())

    def features(self, inputs: Inputs) -> Floats:
        """A row for each token, which has taken in the whole report."""
        rows: Floats = self._encoder.run(None, {"codes": framed(inputs.codes)})[0]
        return rows[1 : len(inputs.tokens) + 1]


def load_model(folder: Traversable) -> Model:
    index = json.loads(folder.joinpath(INDEX).read_text("utf-8"))
    questions = {
        name: [Question(key, kind, tuple(choices)) for key, kind, choices in own]
        for name, own in index["questions"].items()
    }
    with folder.joinpath(LAYERS).open("rb") as file, np.load(file) as arrays:
        layers = {name: Layer(arrays[name].astype(np.float32)) for name in arrays}
    return Model(folder, WordList(index["words"]), questions, layers)


def bundled_folder() -> Traversable:
    return files("abstractor.resources").joinpath("reader")


@cache
def bundled_model() -> Model:
    return load_model(bundled_folder())
