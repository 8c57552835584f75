"""The two PP-OCRv6 networks of the built-in engine, from the `rapidocr` wheel, on onnxruntime."""

import os
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports home by default, and reads this as it loads

import onnxruntime

Pixels = NDArray[np.uint8]
Network = Callable[[Pixels], NDArray[np.float32]]


def model_path(job: str) -> Path:
    return Path(str(distribution("rapidocr").locate_file(f"rapidocr/models/PP-OCRv6_{job}_small.onnx")))


def load_network(model: bytes) -> Network:
    onnxruntime.disable_telemetry_events()  # the switch for Windows
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # there is a process for each core
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def run(grey: Pixels) -> NDArray[np.float32]:
        levels = grey.astype(np.float32) / np.float32(127.5) - 1
        output: NDArray[np.float32] = session.run(None, {"x": levels[None, None]})[0][0]
        return output

    return run
