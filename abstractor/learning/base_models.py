"""The pretrained model that training starts from: a folder, or a name on the model hub."""

import os
import re
from concurrent.futures import ThreadPoolExecutor, wait
from importlib.util import find_spec
from pathlib import Path
from threading import Event

from abstractor.errors import AbstractorError
from abstractor.system.extras import lacking

DEFAULT_MODEL = "distilbert/distilbert-base-uncased"
NEEDS_PYTORCH = lacking("Training", "PyTorch", "train")
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)
_PATIENCE = 0.2  # seconds
_FILES = ["config.json", "model*.safetensors*", "tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt"]

# The hub's client reads these when it loads.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["DO_NOT_TRACK"] = "1"


class ModelError(AbstractorError):
    pass


def has_pytorch() -> bool:
    """Without loading it."""
    return bool(find_spec("torch") and find_spec("transformers"))


def check_base(base: str | Path) -> None:
    if isinstance(base, Path):
        _check_files(base, f"The folder “{base}”")
    elif not _HUB_NAME.fullmatch(base):
        raise ModelError(f"“{base}” is neither a folder nor a model's name, such as {DEFAULT_MODEL}.")


def _check_files(folder: Path, called: str) -> None:
    if not (folder / "config.json").is_file():
        raise ModelError(f"{called} has no config.json. Choose the folder that holds a pretrained model's files.")
    if not any(folder.glob("model*.safetensors")):
        raise ModelError(f"{called} has no model.safetensors. Other weights can run code, so choose another model.")


def model_folder(base: str | Path, cancel: Event) -> Path | None:
    """None if cancelled. A name is downloaded, unless it has been before. Nothing else in training uses the network."""
    check_base(base)
    if isinstance(base, Path):
        return base
    executor = ThreadPoolExecutor(1)  # the client cannot be stopped, so a cancelled download is left to end by itself
    download = executor.submit(_downloaded, base)
    executor.shutdown(wait=False)
    while not wait([download], _PATIENCE).done:
        if cancel.is_set():
            return None
    _check_files(download.result(), base)
    return download.result()


def _downloaded(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # the client's errors, and those of its HTTP library, have no common class
        raise ModelError(
            f"{name} could not be downloaded. Check the name and the connection, or copy the model's files "
            "from another computer and choose their folder."
        ) from error
