"""What the judge has learnt: two linear models over named features, and the levels of marking."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp
from typing import Literal

from abstractor.extraction.reader.model import bundled_folder

FILE = "judge.json"
Features = dict[str, float]
Marking = Literal["light", "standard", "careful"]
STANDARD: Marking = "standard"
SURE_ENOUGH: dict[Marking, float] = {"light": 0.75, "standard": 0.88, "careful": 0.97}  # a cell below is marked


@dataclass(frozen=True)
class Weights:
    fields: Mapping[str, Sequence[str]]  # by codebook, those that it was fitted on
    options: Features  # which of a cell's options is right
    cells: Features  # whether the value that a cell ends with is right
    levels: Mapping[Marking, Mapping[str, float]]  # the shares of cells that each marked, and left wrong and unmarked

    def shares(self, options: Sequence[Features]) -> list[float]:
        """They add up to less than 1, since all may be wrong."""
        odds = [exp(_score(self.options, features)) for features in options]
        return [own / (1 + sum(odds)) for own in odds]

    def chance(self, cell: Features) -> float:
        return 1 / (1 + exp(-_score(self.cells, cell)))


@cache
def bundled_weights() -> Weights:
    return Weights(**json.loads(bundled_folder().joinpath(FILE).read_text("utf-8")))


def _score(weights: Features, features: Features) -> float:
    return sum(weights.get(name, 0) * amount for name, amount in features.items())
