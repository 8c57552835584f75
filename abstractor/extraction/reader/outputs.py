"""What the last layer's rows stand for. Each token scores every row, and a field's rows compete with "empty"."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from abstractor.extraction.reader.inputs import Inputs

UNREADABLE = "?"  # the report gives the field, but no one number of it is the value
SIGNS = ("", "<", ">")
UNITS = {"written": 1.0, "mm": 1.0, "cm": 10.0}  # the last two for a number that has none
EXAMINED = ("number", "one", "uncounted", "sentinel number", "sentinel one", "sentinel uncounted")
POSITIVE = ("number", "one")
NODES_EXAMINED, SENTINEL_NODES, NODES_POSITIVE = "nodes_examined", "sentinel_nodes_examined", "nodes_positive"
NODE_TOTALS = NODES_EXAMINED, SENTINEL_NODES, NODES_POSITIVE


@dataclass(frozen=True)
class Question:
    """A field as the reader knows it. Its rows are one for each choice, then one for each way to take a number."""

    key: str
    kind: Literal["choice", "several", "number", "length"]
    choices: tuple[str, ...]

    @cached_property
    def pointers(self) -> tuple[tuple[str, str], ...]:
        units = {"length": tuple(UNITS), "number": ("",)}.get(self.kind, ())
        return tuple((unit, sign) for unit in units for sign in SIGNS)

    @property
    def size(self) -> int:
        return len(self.choices) + len(self.pointers)


def amounts(inputs: Inputs) -> dict[str, NDArray[np.float64]]:
    """For each unit of a pointer, the amount that each token would give; NaN where it gives none."""
    bare = np.where(np.isnan(inputs.lengths), inputs.numbers, np.nan)
    return {"": inputs.numbers} | {
        unit: np.round((inputs.lengths if unit == "written" else bare) * size, 4) for unit, size in UNITS.items()
    }
