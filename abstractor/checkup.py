"""What works in this installation, and the remedy for what does not. It opens no study and no connection.

Each check imports what it tries, so that one broken library leaves the others to report.
"""

import os
import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from subprocess import SubprocessError
from tempfile import TemporaryDirectory

from abstractor.errors import AbstractorError
from abstractor.system.extras import is_desktop_build, lacking

_TRIAL_LINE = "The trial measures 27 mm"
_TRIAL_SECONDS = 60
_GIGABYTE = 2**30


class State(StrEnum):
    WORKS = "Works"
    ABSENT = "Absent"  # optional
    BROKEN = "Broken"


@dataclass(frozen=True)
class Finding:
    state: State
    detail: str
    remedy: str = ""


def check_installation() -> Iterator[tuple[str, Finding]]:
    for part, check in _CHECKS.items():
        yield part, _tried(check)


def describe_program() -> str:
    import psutil

    kind = "desktop build" if is_desktop_build() else "Python package"
    return (
        f"Abstractor {version('abstractor')}, {kind}, on Python {platform.python_version()}\n"
        f"{platform.system()} {platform.release()}, {platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / _GIGABYTE:.0f} GB of memory"
    )


def describe_finding(part: str, finding: Finding) -> str:
    start = f"{finding.state:8}{part:{max(map(len, _CHECKS)) + 2}}"
    return start + finding.detail + (f"\n{' ' * len(start)}{finding.remedy}" if finding.remedy else "")


def verdict(findings: Sequence[Finding]) -> str:
    if broken := sum(finding.state is State.BROKEN for finding in findings):
        return f"{broken} of these {'is' if broken == 1 else 'are'} broken."
    return "Everything that is needed works. What is absent is optional."


def _tried(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except AbstractorError as error:
        return Finding(State.BROKEN, "It cannot be used.", str(error))
    except Exception as error:  # with no report open, its message can quote none
        return Finding(State.BROKEN, f"{type(error).__name__}: {error}", _mending())


def _mending() -> str:
    if is_desktop_build():
        return "Unpack the whole folder again. If that does not help, ask IT whether security software blocks it."
    return "In Abstractor's source folder, run: pip install --force-reinstall ."


def _built_in_engine() -> Finding:
    """Reads a made-up page as an import would: PDFium draws it, and a second process runs the models."""
    from PIL import Image, ImageDraw, ImageFont

    from abstractor.reading.batch import FailedFile, read_files
    from abstractor.reading.ocr.engines.networks import model_path

    if missing := [path.name for path in map(model_path, ("det", "rec")) if not path.is_file()]:
        return Finding(State.BROKEN, f"Missing: {', '.join(missing)}", _mending())
    picture = Image.new("1", (900, 300), "white")
    ImageDraw.Draw(picture).text((80, 120), _TRIAL_LINE, "black", ImageFont.load_default(36))
    with TemporaryDirectory() as folder:
        picture.convert("L").save(trial := Path(folder, "trial.pdf"), resolution=200)
        (read,) = read_files([trial], workers=1, seconds_a_page=_TRIAL_SECONDS)
    if isinstance(read, FailedFile):
        raise read.error
    page = read.pages[0]
    if page.text.split() != _TRIAL_LINE.split():
        return Finding(State.BROKEN, f"A trial page was not read: {page.problem or repr(page.text)}.", _mending())
    runtime = import_module("onnxruntime").__version__
    return Finding(State.WORKS, f"PP-OCRv6 small, on ONNX Runtime {runtime}. A trial scan was read rightly.")


def _second_engine() -> Finding:
    from abstractor.reading.ocr.engines.tesseract import engine_version

    without = "Very poor scans lose a few more words without it."
    if not find_spec("tesserocr"):
        return Finding(State.ABSENT, without, lacking("Tesseract", "tesserocr", "tesseract"))
    if found := engine_version():
        return Finding(State.WORKS, f"Tesseract {found}")
    remedy = "Install the tesseract program with English, or set TESSDATA_PREFIX to the folder of eng.traineddata."
    return Finding(State.ABSENT, without, remedy)


def _poppler() -> Finding:
    from abstractor.reading.programs import run_program

    try:
        for program in ("pdfinfo", "pdftoppm"):
            run_program([program, "-v"])
    except (OSError, SubprocessError):
        remedy = "Scan such a file again, or put Poppler's pdfinfo and pdftoppm on the path."
        return Finding(State.ABSENT, "Without Poppler, some damaged PDFs are refused.", remedy)
    return Finding(State.WORKS, "Poppler is tried on those that PDFium refuses.")


def _codebooks() -> Finding:
    from abstractor.codebook.loading import bundled_codebooks
    from abstractor.reading.spelling.lexicon import is_strange

    if not (names := [codebook.name for codebook in bundled_codebooks()]) or is_strange("carcinoma weather"):
        return Finding(State.BROKEN, "The codebooks or word lists are missing.", _mending())
    return Finding(State.WORKS, ", ".join(names))


def _studies() -> Finding:
    from abstractor.study.review.analysis import code_fingerprint
    from abstractor.study.storage.connecting import cipher_version
    from abstractor.study.storage.schema import FORMAT_VERSION

    return Finding(
        State.WORKS, f"Format {FORMAT_VERSION}, with SQLCipher {cipher_version()}. Rules {code_fingerprint()}."
    )


def _file_formats() -> Finding:
    names = "openpyxl", "xlsxwriter", "docx", "rdflib"
    return Finding(State.WORKS, ", ".join(f"{name} {import_module(name).__version__}" for name in names))


def _window() -> Finding:
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        if sys.platform != "linux":
            raise
        return Finding(State.BROKEN, str(error), "Install that system library. The command line needs none.")
    return Finding(State.WORKS, f"Qt {import_module('PySide6').__version__} loads.")


def _own_folders() -> Finding:
    from platformdirs import user_config_path, user_data_path

    from abstractor.system.files import partial_file

    for folder in (place("abstractor", appauthor=False) for place in (user_config_path, user_data_path)):
        try:
            with partial_file(next(filter(Path.exists, (folder, *folder.parents)))):
                pass
        except OSError as error:
            remedy = "Ask IT to let you write there. Studies are saved where you choose, and do not need it."
            return Finding(State.BROKEN, f"{folder} cannot be written to: {error.strerror}.", remedy)
    return Finding(State.WORKS, "The folders for settings and the demo can be written to.")


def _word_vectors() -> Finding:
    from abstractor.similarity.store import installed_files, load_vectors, models_folder

    if installed_files():
        vectors = load_vectors()
        if vectors.entities:
            vectors.entities.find("")
        return Finding(State.WORKS, vectors.name)
    if find_spec("spacy"):
        remedy = "Run: abstractor models install"
    elif is_desktop_build():
        remedy = f"Copy the .vectors file from a Python installation that has the model to {models_folder()}"
    else:
        remedy = f"{lacking('Installing the model', 'spaCy', 'scispacy')}, and then: abstractor models install"
    return Finding(State.ABSENT, "Unfamiliar wording is matched by its spelling alone.", remedy)


def _training() -> Finding:
    from abstractor.learning.base_models import NEEDS_PYTORCH, has_pytorch

    if has_pytorch():
        return Finding(State.WORKS, f"PyTorch {version('torch')} and Transformers {version('transformers')} are there.")
    return Finding(State.ABSENT, "Keywords come from rules and lessons alone.", NEEDS_PYTORCH)


_CHECKS = {
    "Reading scans": _built_in_engine,
    "Codebooks": _codebooks,
    "Studies": _studies,
    "Excel, Word, RDF": _file_formats,
    "Window": _window,
    "Settings": _own_folders,
    "Second OCR engine": _second_engine,
    "Damaged PDFs": _poppler,
    "Word vectors": _word_vectors,
    "Training": _training,
}
