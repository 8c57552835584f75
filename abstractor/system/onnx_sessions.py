"""Runs a network on onnxruntime, on one thread and without its telemetry."""

import os
from typing import Any, Protocol

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it reports home by default, and reads this as it loads


class Session(Protocol):
    def run(self, outputs: None, inputs: dict[str, Any], /) -> list[Any]: ...


def open_session(model: bytes) -> Session:
    import onnxruntime  # slow to import, and most commands need none of it

    onnxruntime.disable_telemetry_events()  # the switch for Windows
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # there is a process for each core
    options.log_severity_level = 3
    session: Session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return session
