"""`abstractor models install`: the only part of the program that uses the network, and only when asked."""

from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from abstractor.errors import AbstractorError
from abstractor.similarity.archive import NotAModelError, unpack_model
from abstractor.similarity.entities import EntityFinder, UnfitModelError, has_scispacy, without_torch
from abstractor.similarity.store import load_vectors, models_folder, store, store_entities
from abstractor.system.extras import lacking

# As in scispaCy's README. The package of this name on PyPI is not AI2's.
MODEL_URL = "https://s3-us-west-2.amazonaws.com/ai2-s2-scispacy/releases/v0.5.4/en_core_sci_md-0.5.4.tar.gz"
SILENCE_SECONDS = 10  # hospital firewalls drop a connection without a word

Progress = Callable[[int, int | None], object]  # bytes downloaded so far, and their total where the server gives it


class ModelInstallError(AbstractorError):
    pass


def install_model(file: Path | None = None, progress: Progress = lambda done, total: None) -> str:
    """Installs the model in `file`, or AI2's, and returns its name.

    A failure changes nothing, unless it is the entity recogniser's alone: the vectors serve without it.
    """
    if file and not file.exists():
        raise ModelInstallError(f"{file} does not exist. Check its name.")
    try:
        with without_torch():
            from abstractor.similarity.spacy_model import read_name, read_word_vectors
    except ImportError as error:
        raise ModelInstallError(lacking("Installing a model", "spaCy", "scispacy")) from error
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="abstractor-model-") as scratch:
            source = file or _download(Path(scratch), progress)
            model = unpack_model(source, Path(scratch))
            try:
                name, word_vectors = read_name(model), read_word_vectors(model)
            except (ValueError, LookupError, TypeError, AttributeError, EOFError) as error:
                raise NotAModelError(f"The model in {source.name} is damaged. Download it again.") from error
            if not word_vectors:
                raise NotAModelError(f"{name} has no word vectors. Use en_core_sci_md or en_core_sci_lg.")
            has_recogniser = (model / "ner").is_dir()
            failure = _recogniser_failure(model) if has_recogniser and has_scispacy() else ""
            store(name, word_vectors)
            store_entities(name, model if has_recogniser and has_scispacy() and not failure else None)
    except OSError as error:
        raise ModelInstallError(
            f"Cannot install the model: {error}. Close Abstractor's window and check the disk's free space,"
            " or set ABSTRACTOR_MODELS to a folder that you may write to."
        ) from error
    if failure:
        raise ModelInstallError(
            f"Only the word vectors of {name} were installed: its entity recogniser {failure}. "
            "Until a model that works is installed, entities and abbreviations are not found."
        )
    if has_recogniser and not has_scispacy():
        return f"{name}, without entities, which need scispaCy"
    return load_vectors().name


def _recogniser_failure(model: Path) -> str:
    try:
        EntityFinder(model).load()
    except UnfitModelError as error:
        return error.failure
    return ""


def _download(folder: Path, progress: Progress) -> Path:
    path = folder / MODEL_URL.rpartition("/")[2]
    try:
        with urlopen(MODEL_URL, timeout=SILENCE_SECONDS) as response, path.open("wb") as file:
            total = response.length
            while chunk := response.read(256 * 1024):
                file.write(chunk)
                progress(file.tell(), total)
            if response.length:
                raise HTTPException("the connection closed early")
    except (OSError, HTTPException) as error:
        raise ModelInstallError(
            f"Could not download the model ({getattr(error, 'reason', error)}). Fetch {MODEL_URL} with a browser,"
            " on any machine, and run `abstractor models install FILE`."
        ) from error
    return path
