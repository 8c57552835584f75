"""The pretrained model that training starts from: a folder, or a name on the model hub."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

from abstractor.errors import AbstractorError

DEFAULT_MODEL = "distilbert/distilbert-base-uncased"
NEEDS_PYTORCH = 'PyTorch is not installed. Install Abstractor with its extra for training: pip install ".[train]"'
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?", re.ASCII)
_FILES = ["config.json", "model*.safetensors*", "tokenizer*.json", "special_tokens_map.json", "vocab.*", "merges.txt"]

# The hub's client reads these when it loads.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["DO_NOT_TRACK"] = "1"


class ModelError(AbstractorError):
    pass


def has_pytorch() -> bool:
    """Without loading it."""
    return bool(find_spec("torch") and find_spec("transformers"))


def model_folder(base: str | Path) -> Path:
    """A name is downloaded, unless it has been before. Nothing else in training uses the network."""
    folder = base if isinstance(base, Path) else _downloaded(base)
    if not (folder / "config.json").is_file():
        raise ModelError(f"{base} has no config.json. Choose the folder that holds a pretrained model's files.")
    if not any(folder.glob("model*.safetensors")):
        raise ModelError(f"{base} has no model.safetensors. Other weight files can run code, so choose another model.")
    return folder


def _downloaded(name: str) -> Path:
    from huggingface_hub import snapshot_download

    if not _HUB_NAME.fullmatch(name):
        raise ModelError(f"“{name}” is neither a folder nor a model's name, such as {DEFAULT_MODEL}.")
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # the client's errors, and those of its HTTP library, have no common class
        raise ModelError(
            f"{name} could not be downloaded. Check the name and the connection, or copy the model's files "
            "from another computer and choose their folder."
        ) from error
