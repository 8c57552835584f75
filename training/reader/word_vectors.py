"""Word vectors from the corpus: how much likelier than chance each word is beside each other, factorised."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from abstractor.extraction.matching.tokens import tokenize
from abstractor.extraction.reader.inputs import plain_word
from training.reader.data import hospital

WIDTH = 128
_FEWEST_HOSPITALS = 5  # so that no patient's or doctor's name is among the words
_FEWEST_USES = 10
_CONTEXTS = 3000
_REACH = 5


def word_vectors(reports: Iterable[tuple[str, str]], seed: int) -> tuple[list[str], NDArray[np.float32]]:
    """The words, commonest first, after the two that `inputs` reserves."""
    plain = cache(plain_word)
    texts = {}
    for name, text in reports:
        if name not in texts:
            texts[name] = [plain(token.word) for token in tokenize(text)]
    uses, hospitals = Counter[str](), defaultdict(set)
    for name, own in texts.items():
        uses.update(own)
        for word in set(own):
            hospitals[word].add(hospital(name))
    common = [w for w, n in uses.most_common() if n >= _FEWEST_USES and len(hospitals[w]) >= _FEWEST_HOSPITALS]
    words = ["<unknown>", "<edge>", *common]
    index = {word: at for at, word in enumerate(words)}
    stream = np.array([index.get(word, 0) for own in texts.values() for word in own], dtype=np.int32)
    before, after = _beside(stream, len(words), [-1, -2]), _beside(stream, len(words), [1, 2])
    topical = stream[np.array([word.isalpha() and at > 30 for at, word in enumerate(words)])[stream]]
    around = _beside(topical, len(words), [step for step in range(-_REACH, _REACH + 1) if step])
    left, strengths, _ = randomized_svd(
        sparse.hstack([before, after, around]).tocsr(), WIDTH, n_iter=3, random_state=seed
    )
    vectors = left * np.sqrt(strengths)
    vectors -= vectors.mean(axis=0)
    vectors *= np.sqrt(WIDTH) / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors[:2] = 0
    return words, vectors.astype(np.float32)


def _beside(stream: NDArray[np.int32], words: int, steps: list[int]) -> sparse.csr_matrix:
    counts = sparse.csr_matrix((words, _CONTEXTS), dtype=np.float32)
    for step in steps:
        other = np.roll(stream, -step)
        kept = other < _CONTEXTS
        weights = np.full(kept.sum(), abs(step) ** -0.5, dtype=np.float32)
        counts += sparse.csr_matrix((weights, (stream[kept], other[kept])), shape=counts.shape)
    pairs = counts.tocoo()
    rows, columns = np.asarray(counts.sum(1)).ravel(), np.asarray(counts.sum(0)).ravel() ** 0.75
    pairs.data = np.log1p(pairs.data * columns.sum() / rows[pairs.row] / columns[pairs.col])
    return pairs.tocsr()
