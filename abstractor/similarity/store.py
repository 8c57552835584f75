"""The installed model's file: words in sorted order beside their vectors, so that it is searched without being read."""

import os
import shutil
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_data_path

from abstractor.errors import AbstractorError
from abstractor.similarity.entities import EntityFinder, has_scispacy
from abstractor.similarity.vectors import Vectors, WordVectors
from abstractor.system.files import replacing


class DamagedModelError(AbstractorError):
    pass


def models_folder() -> Path:
    return Path(os.environ.get("ABSTRACTOR_MODELS") or user_data_path("Abstractor", appauthor=False) / "models")


def installed_files() -> list[Path]:
    """Newest first. A file is named after its model."""
    return sorted(models_folder().glob("*.vectors"), key=lambda file: file.stat().st_mtime_ns, reverse=True)


def store(name: str, word_vectors: WordVectors) -> None:
    """Makes this the installed model. The one before it goes only once this one is whole."""
    rows = [(word, word_vectors[word]) for word in sorted(word_vectors)]
    columns = [("word", f"U{max(map(len, word_vectors))}"), ("vector", np.float32, rows[0][1].shape)]
    path = models_folder() / f"{name}.vectors"
    with replacing(path) as file:
        np.save(file, np.array(rows, dtype=columns))
    for other in installed_files():
        if not other.samefile(path):
            other.unlink()


def entities_folder(name: str) -> Path:
    return models_folder() / f"{name}.entities"


def store_entities(name: str, model: Path | None) -> None:
    """The folder takes its name only once it is whole. Those of other models go."""
    for earlier in models_folder().glob("*.entities*"):
        shutil.rmtree(earlier)
    if model:
        partial = shutil.copytree(model, models_folder() / f"{name}.entities-partial")
        partial.rename(entities_folder(name))


class StoredVectors(Mapping[str, NDArray[np.float32]]):
    def __init__(self, file: Path) -> None:
        table = np.asarray(np.load(file, mmap_mode="r"))
        self._words, self._vectors = table["word"], table["vector"]

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        row = bisect_left(self._words, word)  # np.searchsorted would copy the column, reading the whole file
        if row == len(self) or self._words[row] != word:
            raise KeyError(word)
        return np.array(self._vectors[row])

    def __iter__(self) -> Iterator[str]:
        return map(str, self._words)

    def __len__(self) -> int:
        return len(self._words)


def load_vectors() -> Vectors:
    """The installed model's vectors, or character n-grams where there is none."""
    files = installed_files()
    if not files:
        return Vectors()
    folder = entities_folder(files[0].stem)
    entities = EntityFinder(folder) if folder.is_dir() and has_scispacy() else None
    try:
        return Vectors(files[0].stem + (", with entities" if entities else ""), StoredVectors(files[0]), entities)
    except (OSError, EOFError, ValueError, IndexError) as error:
        raise DamagedModelError(
            f"The vectors in {files[0]} cannot be read. Run `abstractor models install` again, or delete that file."
        ) from error
