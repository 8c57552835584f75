"""What the machine makes of one report, and the cache of it."""

import hashlib
import threading
import zlib
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from importlib.resources.abc import Traversable
from sqlite3 import Connection
from typing import Any

from pydantic import TypeAdapter, ValidationError

from abstractor.codebook.dates import Order
from abstractor.codebook.model import Codebook
from abstractor.extraction.extract import Extractor
from abstractor.extraction.keywords.tags import Tagged
from abstractor.extraction.suggestion import Row
from abstractor.linking.headers.header import Header
from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.regions import read_regions
from abstractor.pipeline import suggest
from abstractor.reading.correction import Corrector
from abstractor.reading.layers import CorrectedText, Replacement
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.file_errors import StorageFailed
from abstractor.study.storage.untrusted import unpack
from abstractor.study.tables.caches import analyses
from abstractor.study.tables.caches.headers import save_headers

_MOST_KEPT = 12
_CACHED = TypeAdapter(tuple[tuple[Replacement, ...], tuple[Row, ...], tuple[Header, ...]])


@dataclass(frozen=True, slots=True)
class Material:
    """All that an analysis is made from."""

    pages: tuple[Page, ...]
    codebook: Codebook | None
    fixes: Mapping[str, str]
    edits: tuple[Replacement, ...] = ()
    date_order: Order | None = None  # as the study has settled it
    tagged: tuple[Tagged, ...] = ()  # by a trained keyword model
    is_one_report: bool = False  # by a person's word, whatever its headers say


@dataclass(frozen=True, slots=True)
class Analysis:
    stamp: str
    text: CorrectedText
    rows: tuple[Row, ...]
    headers: tuple[Header, ...]  # of each page, or part of a shared one


class Analyst:
    """Keeps the correctors and extractors, which are costly to build. Any thread may use it."""

    _extractor_class = Extractor

    def __init__(self, vectors: Vectors) -> None:
        self._vectors = vectors
        self.program = f"{version('abstractor')} {code_fingerprint()} with {vectors.name}"
        self._building = threading.Lock()
        self._extractors: dict[str, Extractor] = {}
        self._correctors: dict[tuple[str, tuple[tuple[str, str], ...]], Corrector] = {}

    def stamp(self, material: Material) -> str:
        source = material.codebook.source if material.codebook else ""
        texts = [page.text for page in material.pages]
        parts = self.program, source, dict(material.fixes), material.edits, material.date_order, texts
        return hashlib.sha256(repr((parts, material.tagged, material.is_one_report)).encode()).hexdigest()

    def analyse(self, material: Material) -> Analysis:
        automatic = self.corrector(material.codebook, material.fixes).correct(material.pages)
        text = CorrectedText(material.pages, [*automatic, *material.edits])
        codebook, headers = material.codebook, read_regions(text)
        mixed = () if material.is_one_report else headers
        doubt = doubt_of_file(mixed)
        rows = suggest(self.extractor(codebook), text, doubt, material.date_order, mixed) if codebook else []
        if material.codebook and material.tagged:
            rows = self.extractor(material.codebook).with_tags(rows, material.tagged, text.body, text.doubts)
        return Analysis(self.stamp(material), text, tuple(rows), headers)

    def extractor(self, codebook: Codebook) -> Extractor:
        with self._building:
            if codebook.source not in self._extractors:
                self._extractors[codebook.source] = self._extractor_class(codebook, self._vectors)
                _drop_oldest(self._extractors)
            return self._extractors[codebook.source]

    def corrector(self, codebook: Codebook | None, fixes: Mapping[str, str]) -> Corrector:
        key = codebook.source if codebook else "", tuple(fixes.items())
        with self._building:
            if key not in self._correctors:
                self._correctors[key] = Corrector(codebook.words() if codebook else (), fixes)
                _drop_oldest(self._correctors)
            return self._correctors[key]


def _drop_oldest(kept: dict[Any, Any]) -> None:
    """Each lesson makes a new codebook."""
    for key in list(kept)[:-_MOST_KEPT]:
        del kept[key]


@cache
def code_fingerprint() -> str:
    """Of the code, words and model behind a suggestion. Two installs from git can differ under one version number."""
    digest = hashlib.sha256()
    code, resources = files("abstractor"), files("abstractor.resources")
    for entry in (
        *_files_in(code, ("codebook", "extraction", "linking", "reading", "similarity")),
        *_files_in(resources, ("lexicon", "reader")),
    ):
        digest.update(entry.read_bytes())
    return digest.hexdigest()[:12]


def _files_in(folder: Traversable, subfolders: Container[str] | None = None) -> Iterator[Traversable]:
    """At any depth. Of the folder's own subfolders, only those named, if any are."""
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_file():
            yield entry
        elif entry.name != "__pycache__" and (subfolders is None or entry.name in subfolders):
            yield from _files_in(entry)


def cached_analysis(db: Connection, report_id: int, stamp: str, pages: Sequence[Page]) -> Analysis | None:
    """None where the cache is missing, out of date, or in a shape that this program does not know."""
    if (packed := analyses.stored(db, report_id, stamp)) is None:
        return None
    try:
        replacements, rows, headers = _CACHED.validate_json(unpack(packed))
    except (StorageFailed, ValidationError):
        return None
    return Analysis(stamp, CorrectedText(pages, replacements), rows, headers)


def cache_analysis(db: Connection, report_id: int, analysis: Analysis) -> None:
    packed = zlib.compress(_CACHED.dump_json((analysis.text.replacements, analysis.rows, analysis.headers)))
    analyses.save(db, report_id, analysis.stamp, packed)
    save_headers(db, report_id, analysis.text, analysis.headers)
