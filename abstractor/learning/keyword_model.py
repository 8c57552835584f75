"""A BERT that tags words. The one module that loads PyTorch, which is an optional extra."""

import json
import math
import os
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import torch
import transformers
from safetensors import SafetensorError
from safetensors.torch import load, save
from tokenizers import Tokenizer

from abstractor.extraction.keywords.tags import TAGS
from abstractor.learning.base_models import ModelError

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
torch.set_num_threads(max(1, min(torch.get_num_threads(), (os.cpu_count() or 2) - 1)))  # one core is the reviewer's

_KINDS = ("bert", "distilbert", "roberta", "xlm-roberta", "electra")
_MOST_PIECES = 256
_MOST_LAYERS = 48
_BATCH = 8
_LEARNING_RATE, _AT_WIDTH = 5e-5, 768  # a narrower network needs a higher rate
_WARMING_UP = 0.1
_SURE = 0.9
_IGNORED = -100
_SEED = 7


class KeywordModel:
    def __init__(self, network: Any, tokenizer: Tokenizer) -> None:
        self._network, self._tokenizer = network, tokenizer
        tokenizer.no_padding()
        self._most_pieces: int = min(_MOST_PIECES, network.config.max_position_embeddings - 2)
        tokenizer.enable_truncation(self._most_pieces)

    @classmethod
    def from_folder(cls, folder: Path) -> Self:
        torch.manual_seed(_SEED)
        try:
            config = _config(json.loads((folder / "config.json").read_bytes()))
            options = {"local_files_only": True, "trust_remote_code": False}
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder, add_prefix_space=True, **options)
            network = transformers.AutoModelForTokenClassification.from_pretrained(
                folder, config=config, use_safetensors=True, ignore_mismatched_sizes=True, **options
            )
        except (OSError, ValueError, SafetensorError) as error:
            raise ModelError(f"The model's files cannot be read ({error}). Download or copy them again.") from error
        return cls(network.float(), tokenizer.backend_tokenizer)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Self:
        try:
            config = _config(json.loads(files["config.json"]))
            weights = load(files["model.safetensors"])
            with torch.device("meta"):  # takes no memory, whatever sizes a damaged file states
                shapes = transformers.AutoModelForTokenClassification.from_config(config).state_dict()
            if {name: own.shape for name, own in shapes.items()} != {name: own.shape for name, own in weights.items()}:
                raise ValueError("the weights do not fit the sizes")
            network = transformers.AutoModelForTokenClassification.from_config(config)
            network.load_state_dict(weights)
            return cls(network, Tokenizer.from_str(files["tokenizer.json"].decode()))
        except (KeyError, ValueError, RuntimeError, SafetensorError) as error:
            raise ModelError("The study's keyword model cannot be loaded. Remove it, or train it again.") from error

    def files(self) -> dict[str, bytes]:
        """In half precision, which halves the study's growth."""
        weights = {name: tensor.half().contiguous() for name, tensor in self._network.state_dict().items()}
        return {
            "config.json": json.dumps(_plain(self._network.config.to_dict())).encode(),
            "tokenizer.json": self._tokenizer.to_str().encode(),
            "model.safetensors": save(weights),
        }

    def fit(
        self, examples: Sequence[tuple[Sequence[str], str]], epochs: int, go_on: Callable[[int, int], bool]
    ) -> bool:
        """Each piece of a word is taught the word's tag. False if `go_on`, given the steps done and in all, said no."""
        steps = epochs * math.ceil(len(examples) / _BATCH)
        # Few words' rows would change, at a third of the cost.
        self._network.get_input_embeddings().requires_grad_(False)
        learnt = [parameter for parameter in self._network.parameters() if parameter.requires_grad]
        optimiser = torch.optim.AdamW(learnt, _LEARNING_RATE * _AT_WIDTH / self._network.config.hidden_size, fused=True)
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, int(_WARMING_UP * steps), steps)
        self._network.train()
        for step, batch in enumerate(_batches(examples, epochs)):
            if not go_on(step, steps):
                return False
            inputs, owners = self._encoded([words for words, _ in batch])
            labels = [
                [_IGNORED if word is None else TAGS.index(tags[word]) for word in own]
                for own, (_, tags) in zip(owners, batch, strict=True)
            ]
            self._network(**inputs, labels=torch.tensor(labels)).loss.backward()
            torch.nn.utils.clip_grad_norm_(learnt, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        self._network.half().float()  # so that what is scored is what is kept
        return True

    def tag(self, words: Sequence[str]) -> str | None:
        """The pieces' outputs are added up for each word. None for a specimen that is too long to read whole."""
        inputs, (owners,) = self._encoded([words])
        if len(owners) >= self._most_pieces:
            return None
        with torch.inference_mode():
            logits = self._network.eval()(**inputs).logits[0]
        pieces = [at for at, word in enumerate(owners) if word is not None]
        own = torch.tensor([owners[at] for at in pieces], dtype=torch.long)
        pooled = torch.zeros(len(words), len(TAGS)).index_add_(0, own, logits[pieces])
        sureness, best = (pooled / own.bincount(minlength=len(words)).clamp(min=1)[:, None]).softmax(-1).max(-1)
        pairs = zip(best.tolist(), sureness.tolist(), strict=True)
        return "".join(TAGS[tag] if sure >= _SURE else TAGS[tag].upper() for tag, sure in pairs)

    def _encoded(self, batch: Sequence[Sequence[str]]) -> tuple[dict[str, Any], list[list[int | None]]]:
        """The network's inputs, and for each piece the word that it is part of."""
        encodings = [self._tokenizer.encode(list(words), is_pretokenized=True) for words in batch]
        for encoding in encodings:
            encoding.pad(max(map(len, encodings)), pad_id=self._network.config.pad_token_id or 0)
        inputs = {
            "input_ids": torch.tensor([encoding.ids for encoding in encodings]),
            "attention_mask": torch.tensor([encoding.attention_mask for encoding in encodings]),
        }
        return inputs, [encoding.word_ids for encoding in encodings]


def _batches(
    examples: Sequence[tuple[Sequence[str], str]], epochs: int
) -> Iterator[Sequence[tuple[Sequence[str], str]]]:
    """Of like length, so that little is spent on padding."""
    shuffler = random.Random(_SEED)
    for _ in range(epochs):
        ordered = sorted(examples, key=lambda example: len(example[0]) * shuffler.uniform(0.7, 1.3))
        batches = [ordered[start : start + _BATCH] for start in range(0, len(ordered), _BATCH)]
        yield from shuffler.sample(batches, len(batches))


def _config(settings: object) -> Any:
    if not isinstance(settings, dict) or settings.get("model_type") not in _KINDS:
        raise ModelError(f"That is not a model of the BERT family. Choose one of these kinds: {', '.join(_KINDS)}.")
    config = transformers.AutoConfig.for_model(**_plain(settings), num_labels=len(TAGS))
    if config.num_hidden_layers > _MOST_LAYERS:
        raise ModelError(f"That model has more than {_MOST_LAYERS} layers. Choose a smaller one.")
    return config


def _plain(settings: Mapping[str, object]) -> dict[str, object]:
    """Sizes and rates only: other settings can name code to fetch, and a study may come from anyone."""
    names = ("model_type", "activation", "hidden_act", "position_embedding_type")
    return {
        name: value
        for name, value in settings.items()
        if name in names or (isinstance(value, int | float) and name[0] != "_" and name != "num_labels")
    }
