"""A study's reports and what the machine makes of them. `Study` adds what people do to them."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePath
from sqlite3 import Connection
from typing import Self, TypeVar

from abstractor.codebook.loading import bundled_codebooks
from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.learning.applying import apply_lessons
from abstractor.learning.lesson import Lesson
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.review import overview
from abstractor.study.review.analysis import Analysis, Material, cache_analysis, cached_analysis
from abstractor.study.review.blinding import analyst_for
from abstractor.study.review.report import Review
from abstractor.study.review.upgrades import current_rows
from abstractor.study.storage.compacting import ask_for_compacting
from abstractor.study.storage.connecting import is_encrypted
from abstractor.study.storage.database import Access, Database, create_file
from abstractor.study.tables import (
    arrangements,
    codebooks,
    documents,
    fixes,
    keyword_models,
    lessons,
    patients,
    reports,
)
from abstractor.study.tables.caches import disputed_values, progress, row_values, search
from abstractor.study.tables.unused_identifiers import forget_unused_identifiers

T = TypeVar("T")
_REPORTS_A_TURN = 250  # at the study's file, so that a long read never holds up a key press


class ReportRemoved(AbstractorError):
    pass


class Collection:
    """Any thread may call it. Slow work is done between transactions, so that one thread never holds up another."""

    def __init__(
        self, path: Path, reviewer: str, vectors: Vectors, passphrase: str | None = None, access: Access = Access.WORK
    ) -> None:
        self.path = path
        self.reviewer = reviewer
        self.vectors = vectors
        self.database = Database(path, reviewer, passphrase, access)
        self.analyst = analyst_for(self.database, vectors)

    @classmethod
    def create(cls, path: Path, reviewer: str, vectors: Vectors, passphrase: str | None = None) -> Self:
        create_file(path, passphrase)
        return cls(path, reviewer, vectors, passphrase)

    def create_beside(self, path: Path, reviewer: str) -> Self:
        """A new study under this one's passphrase."""
        return self.create(path, reviewer, self.vectors, self.database.passphrase)

    def open_beside(self, path: Path) -> Self:
        """Another study, under this one's passphrase if it has one, to be read and left as it is."""
        passphrase = self.database.passphrase if is_encrypted(path) else None
        return type(self)(path, self.reviewer, self.vectors, passphrase, Access.READ)

    def close(self) -> None:
        self.database.close()

    # Files and reports

    def summaries(self, report_id: int | None = None) -> list[progress.ReportSummary]:
        return self.database.run(progress.summaries, report_id)

    def report_holding(self, content: bytes) -> str | None:
        return self.database.run(documents.report_holding, content)

    def analyse_new(self, pages: Sequence[Page], codebook: Codebook | None) -> Analysis:
        """The slow half of adding a report, which saves nothing."""
        with self.database.transaction() as db:
            remembered = fixes.bearing_on(fixes.remembered(db), (page.text for page in pages))
            if codebook:
                codebook = codebooks.stored_codebook(db, codebook.name) or codebook
        taught = apply_lessons(codebook, self.lessons()) if codebook else None
        return self.analyst.analyse(Material(tuple(pages), taught, remembered))

    def add_report(
        self,
        path: PurePath,
        content: bytes,
        pages: Sequence[Page],
        codebook: Codebook | None,
        analysis: Analysis | None = None,
    ) -> Review:
        analysis = analysis or self.analyse_new(pages, codebook)
        with self.database.transaction() as db:
            codebooks.store_if_new(db, codebook)
            report_id = documents.add_report(db, path, content, pages, codebook.name if codebook else None)
            cache_analysis(db, report_id, analysis)
            return self._review(report_id, analysis)

    def remove(self, report_ids: Iterable[int] = (), failure_ids: Iterable[int] = ()) -> None:
        """Takes out reports that were added by mistake, and failed files: all of them, or none."""
        with self.database.transaction() as db:
            for report_id in (removed := list(report_ids)):
                documents.remove_report(db, report_id)
            if removed:
                forget_unused_identifiers(db)
                ask_for_compacting(db)
            for failure_id in failure_ids:
                documents.remove_failure(db, failure_id)

    def page_source(self, report_id: int, position: int) -> documents.PageSource | None:
        return self.database.run(documents.page_source, report_id, position)

    def failed_files(self) -> list[documents.FailedFile]:
        return self.database.run(documents.failed_files)

    def note_failure(self, path: PurePath, cause: str) -> None:
        self.database.run(documents.note_failure, path, cause)

    def note_import(self, paths: Iterable[PurePath], is_over: bool) -> None:
        self.database.run(documents.note_import, paths, is_over)

    def unfinished_imports(self) -> list[Path]:
        """The files and folders of imports that began and never ended."""
        return self.database.run(documents.unfinished_imports)

    # Suggestions

    def codebooks(self) -> list[Codebook]:
        """The study's own, and the bundled ones that it has no copy of. All are as written, without lessons."""
        stored = self.database.run(codebooks.stored_codebooks)
        return list({codebook.name: codebook for codebook in (*bundled_codebooks(), *stored)}.values())

    def codebooks_in_use(self) -> list[Codebook]:
        with self.database.transaction() as db:
            names = reports.types_in_use(db)
            return [codebook for codebook in codebooks.stored_codebooks(db) if codebook.name in names]

    def codebook_versions(self, name: str) -> list[Codebook]:
        return self.database.run(codebooks.stored_versions, name)

    def lessons(self) -> tuple[Lesson, ...]:
        return self.database.run(lessons.in_force)

    def reports_of(self, codebook_name: str | None) -> list[int]:
        return self.database.run(reports.of_type, codebook_name)

    def outdated_reports(self) -> list[int]:
        """Those whose summary may be behind. `review` brings one up to date."""
        return self.database.run(progress.outdated_reports, self.analyst.program)

    def review(self, report_id: int) -> Review:
        return self._review(report_id, None)

    def get_ready(self) -> None:
        """Compiles the codebooks in use, which would otherwise hold up the first decision or edit."""
        for written in self.codebooks_in_use():
            taught = apply_lessons(written, self.lessons())
            self.analyst.extractor(taught)
            self.analyst.corrector(taught, {})

    def values(self, codebook: Codebook) -> list[row_values.RowValues]:
        """Of every report of that type, by name."""
        found = self.in_turns(lambda db, report_ids: row_values.stored_values(db, codebook, report_ids))
        return sorted(found, key=lambda row: (row.report.casefold(), row.row_id))

    def disputed(self) -> list[disputed_values.DisputedValue]:
        """By report name. Those of an outdated report are known once it has been brought up to date."""
        return sorted(self.in_turns(disputed_values.stored_disputed), key=lambda each: each.report.casefold())

    def search(self, words: str) -> list[search.Hit]:
        found = self.in_turns(lambda db, report_ids: search.hits(db, words, report_ids)) if words.strip() else []
        return sorted(found, key=lambda hit: hit.report.casefold())

    def in_turns(self, read: Callable[[Connection, range], Iterable[T]]) -> list[T]:
        """Reads a few reports at a time."""
        ids = self.database.run(reports.all_ids)
        found: list[T] = []
        for start in range(0, len(ids), _REPORTS_A_TURN):
            turn = ids[start : start + _REPORTS_A_TURN]
            with self.database.transaction() as db:
                found += read(db, range(turn[0], turn[-1] + 1))
        return found

    def _review(self, report_id: int, known: Analysis | None) -> Review:
        """Goes round again if the report changed while it was being analysed."""
        fresh = None
        while True:
            with self.database.transaction() as db:
                name, material = _material(db, report_id, known.text.pages if known else None)
                stamp = self.analyst.stamp(material)
                if fresh and fresh.stamp == stamp:
                    cache_analysis(db, report_id, fresh)
                if not known or known.stamp != stamp:
                    known = cached_analysis(db, report_id, stamp, material.pages)
                if known:
                    return self._assemble(db, report_id, name, material.codebook, known)
            known = fresh = self.analyst.analyse(material)

    def _assemble(
        self, db: Connection, report_id: int, name: str, codebook: Codebook | None, analysis: Analysis
    ) -> Review:
        rows, new_rows = current_rows(db, report_id, codebook, analysis, self.analyst) if codebook else ((), ())
        review = Review(report_id, name, codebook, analysis, rows, new_rows)
        progress.save_counts(db, overview.summarise(review), self.analyst.program)
        row_values.save_values(db, report_id, codebook, overview.row_values(review))
        disputed_values.save_disputed(db, report_id, overview.disputed(review))
        search.save_text(db, report_id, overview.searchable_text(review))
        return review


def _material(db: Connection, report_id: int, pages: tuple[Page, ...] | None) -> tuple[str, Material]:
    if not (found := reports.name_and_type(db, report_id)):
        raise ReportRemoved("That report has been removed from the study, or joined to another.")
    if not pages or documents.have_pages_changed(db, report_id):
        pages = documents.report_pages(db, report_id)
    written = codebooks.stored_codebook(db, found[1]) if found[1] else None
    return found[0], Material(
        pages,
        apply_lessons(written, lessons.in_force(db)) if written else None,
        fixes.bearing_on(fixes.remembered(db), (page.text for page in pages)),
        documents.edits_in_force(db, report_id),
        patients.date_order(db, report_id),
        keyword_models.tags_of(db, report_id),
        arrangements.is_kept_whole(db, report_id),
    )
