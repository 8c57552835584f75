"""The network: a BiLSTM over nearby words, one over the whole report in blocks, and one over both."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from abstractor.extraction.reader import inputs
from abstractor.extraction.reader.outputs import EXAMINED, POSITIVE, Question

WIDTH = 256
WINDOW = 128  # tokens that training runs at once, which is far quicker than whole reports
GUESSED_WORDS = 1500
_OWN_VECTORS = 2500  # the commonest words also learn a vector of their own
_SHAPES = (8, 8, 32, 32, inputs.STAGES)


class Encoder(nn.Module):
    def __init__(self, vectors: NDArray[np.float32]) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.from_numpy(vectors).half())
        self.register_buffer("offsets", torch.tensor(np.cumsum((0, *_SHAPES[:-1]))))
        self.words, self.stems = nn.Embedding(_OWN_VECTORS, 32), nn.Embedding(inputs.STEMS, 32)
        self.shapes = nn.Embedding(sum(_SHAPES), 48)
        for table, spread in ((self.words, 0.1), (self.stems, 0.1), (self.shapes, 0.5)):
            nn.init.normal_(table.weight, std=spread)
        self.enter = nn.Linear(vectors.shape[1] + 32 + 48, 128)
        self.beside = nn.Linear(3 * 128, 128)
        self.near = nn.LSTM(128, WIDTH // 2, bidirectional=True)
        self.whole = nn.LSTM(WIDTH, 64, bidirectional=True)
        self.join, self.spread = nn.Linear(WIDTH, 128), nn.Linear(128, 128)
        self.both = nn.LSTM(128, WIDTH // 2, bidirectional=True)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for width in (128, 128, WIDTH))
        with torch.no_grad():
            for layer in (self.near, self.whole, self.both):
                for name, bias in layer.named_parameters():
                    if name.startswith("bias_ih"):  # start by remembering
                        bias[layer.hidden_size : 2 * layer.hidden_size] = torch.linspace(0, 3, layer.hidden_size)

    def forward(self, codes: Tensor) -> Tensor:
        word = codes[:, inputs.WORD]
        own = self.words(word * (word < _OWN_VECTORS)) + self.stems(codes[:, inputs.STEM])
        shape = self.shapes(codes[:, inputs.CASE :] + self.offsets).sum(1)
        x = self.enter(self._thinned(torch.cat([self.vectors[word].float(), own, shape], 1), 0.15))
        padded = functional.pad(x, (0, 0, 1, 1))
        x = self.norms[0](x + functional.relu(self.beside(torch.cat([padded[:-2], x, padded[2:]], 1))))
        near = self._run(self.near, self._thinned(x, 0.1), 0)
        thinned = self._thinned(near, 0.2)
        blocks = thinned.reshape(-1, inputs.BLOCK, WIDTH).amax(1)
        whole = self.spread(self._thinned(self.whole(blocks[:, None])[0][:, 0], 0.2))
        if self.training:  # so that nearby words are read, and a report is not known by its outline
            whole = whole * (torch.rand(len(whole) // 16, 1) > 0.2).repeat_interleave(16, 0) / 0.8
        joined = (self.join(thinned).reshape(-1, inputs.BLOCK, 128) + whole[:, None]).reshape(-1, 128)
        both = self._run(self.both, self.norms[1](joined + 0.5 * x), WINDOW // 2)
        return self._thinned(self.norms[2]((both + near).float()), 0.2)

    def _run(self, layer: nn.LSTM, x: Tensor, shift: int) -> Tensor:
        if not self.training:
            return layer(x[:, None])[0][:, 0]
        windows = x.roll(shift, 0).reshape(-1, WINDOW, x.shape[1]).transpose(0, 1)
        return layer(windows)[0].transpose(0, 1).reshape(len(x), -1).roll(-shift, 0)

    def _thinned(self, x: Tensor, share: float) -> Tensor:
        """Dropout with one mask for 32 tokens: drawing one for each takes as long as a layer."""
        if not self.training:
            return x
        runs = x.reshape(-1, min(32, len(x) // 16), x.shape[1])
        mask = (torch.rand(len(runs), 1, x.shape[1]) > share).to(x.dtype) / (1 - share)
        return (runs * mask).reshape(x.shape)


class Network(nn.Module):
    """A row of the last layer is a sum of parts, so that fields and choices of one name teach each other."""

    def __init__(self, vectors: NDArray[np.float32], questions: Mapping[str, Sequence[Question]]) -> None:
        super().__init__()
        self.encoder = Encoder(vectors)
        index: dict[tuple[str, ...], int] = {}
        self.parts_of = {
            name: torch.tensor([[index.setdefault(p, len(index)) for p in row] for q in own for row in _parts(name, q)])
            for name, own in questions.items()
        }
        self.parts = nn.Embedding(len(index), WIDTH + 1)
        nn.init.normal_(self.parts.weight, std=0.01)
        self.tags = nn.Linear(WIDTH, len(EXAMINED) + len(POSITIVE))
        nn.init.constant_(self.tags.bias, -8)
        self.guess = nn.Linear(WIDTH, GUESSED_WORDS)

    def last_layer(self, codebook: str) -> tuple[Tensor, Tensor]:
        rows = self.parts(self.parts_of[codebook]).sum(1)
        return rows[:, :-1], rows[:, -1] - 8  # among a thousand tokens, "empty" starts level


def _parts(codebook: str, question: Question) -> list[list[tuple[str, ...]]]:
    key = question.key
    chosen = [[(key,), ("choice", c), (key, c), (codebook, key, c)] for c in question.choices]
    return chosen + [[(key,), ("unit", u), ("sign", s), (codebook, key, "sign", s)] for u, s in question.pointers]
