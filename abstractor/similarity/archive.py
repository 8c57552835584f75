"""Takes the few data files that hold a spaCy model's vectors and entity recogniser out of its archive or folder.

Nothing in the archive is run, and none of its names becomes a path on this machine.
"""

import gzip
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, cast

from abstractor.errors import AbstractorError

MODEL_FILES = ("meta.json", "vocab/strings.json", "vocab/key2row", "vocab/vectors")
_ENTITY_FILES = (
    *("config.cfg", "tokenizer", "vocab/lookups.bin", "vocab/vectors.cfg"),
    *("ner/cfg", "ner/model", "ner/moves", "tok2vec/cfg", "tok2vec/model"),
)
_LARGEST_FILE = 2 * 1024**3  # the largest scispaCy model has 600,000 vectors, under 0.5 GB
_REMEDY = "Give the file of a model with word vectors, such as en_core_sci_md."


class NotAModelError(AbstractorError):
    pass


def unpack_model(source: Path, scratch: Path) -> Path:
    """A folder in `scratch` that holds the model's `MODEL_FILES`, and those of its entity recogniser if it has one."""
    folders: dict[PurePosixPath, Path] = {}
    try:
        for name, size, content in _model_members(source):
            if size > _LARGEST_FILE:
                raise NotAModelError(f"{source.name} holds a file too large to be word vectors. {_REMEDY}")
            part = _part(name)
            folder = folders.setdefault(name.parents[part.count("/")], scratch / str(len(folders)))
            (folder / part).parent.mkdir(parents=True, exist_ok=True)
            with (folder / part).open("wb") as file:
                shutil.copyfileobj(content, file)
    except (gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise NotAModelError(
            f"{source.name} is damaged, or is not a .tar.gz, .whl or .zip file. Download it again."
        ) from error
    models = [folder for folder in folders.values() if all((folder / part).exists() for part in MODEL_FILES)]
    if len(models) != 1:
        raise NotAModelError(f"{source.name} holds {'several spaCy models' if models else 'no spaCy model'}. {_REMEDY}")
    return models[0]


def _part(name: PurePosixPath) -> str:
    return next((part for part in (*MODEL_FILES, *_ENTITY_FILES) if name.match(part)), "")


def _model_members(source: Path) -> Iterator[tuple[PurePosixPath, int, IO[bytes]]]:
    if source.is_dir():
        for path in source.rglob("*"):
            if _part(name := PurePosixPath(path.as_posix())) and path.is_file():
                with path.open("rb") as file:
                    yield name, path.stat().st_size, file
    elif source.suffix.lower() in (".whl", ".zip"):
        with zipfile.ZipFile(source) as archive:
            for entry in archive.infolist():
                if _part(name := PurePosixPath(entry.filename)) and not entry.is_dir():
                    with archive.open(entry) as member_file:
                        yield name, entry.file_size, member_file
    else:
        with gzip.open(source) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                if _part(name := PurePosixPath(member.name)) and member.isfile():
                    yield name, member.size, cast(IO[bytes], tar.extractfile(member))
            while stream.read(1024**2):  # gzip verifies its checksum only at the very end, which tarfile does not reach
                pass
