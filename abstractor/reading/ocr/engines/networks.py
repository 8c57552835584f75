"""The two PP-OCRv6 networks of the built-in engine, from the `rapidocr` wheel, on onnxruntime."""

from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from abstractor.system.onnx_sessions import open_session

Pixels = NDArray[np.uint8]
Network = Callable[[Pixels], NDArray[np.float32]]


def model_path(job: str) -> Path:
    return Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{job}_small.onnx")))


def load_network(model: bytes) -> Network:
    session = open_session(model)

    def run(grey: Pixels) -> NDArray[np.float32]:
        levels = grey.astype(np.float32) / np.float32(127.5) - 1
        output: NDArray[np.float32] = session.run(None, {"x": levels[None, None]})[0][0]
        return output

    return run
