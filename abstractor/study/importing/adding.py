"""Adding reports that have been read. A commit takes longer than analysing a text does, so several share one."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection

from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.extraction.matching.matcher import TangledPhrasesError
from abstractor.pipeline import report_type
from abstractor.reading.batch import ReadFile
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page import Method
from abstractor.study.review.analysis import Analysis
from abstractor.study.study import Study

_SECONDS_BETWEEN_SAVES = 0.2
_MOST_WAITING = 25  # saving more would hold up a key press


@dataclass(frozen=True, slots=True)
class _Waiting:
    read: ReadFile
    codebook: Codebook | None
    analysis: Analysis
    on_failure: Callable[[str], object]
    save_too: Callable[[Connection, int], object]


class Adder:
    """`on_saved` hears of a report only once it is in the file. End with `save`."""

    def __init__(self, study: Study, types: list[Codebook], on_saved: Callable[[int], object]) -> None:
        self._study, self._types, self._on_saved = study, types, on_saved
        self._waiting: list[_Waiting] = []
        self._next_save = 0.0

    def add(
        self,
        read: ReadFile,
        on_failure: Callable[[str], object],
        save_too: Callable[[Connection, int], object] = lambda db, report_id: None,
    ) -> None:
        try:
            codebook = report_type(CorrectedText(read.pages).text, self._types)
            analysis = self._study.analyse_new(read.pages, codebook)
        except Exception as error:
            on_failure(_cause(error))
            return
        self._waiting.append(_Waiting(read, codebook, analysis, on_failure, save_too))
        if len(self._waiting) >= _MOST_WAITING or any(page.method is not Method.TEXT for page in read.pages):
            self.save()
        else:
            self.save_if_due()

    def report_holding(self, content: bytes) -> str | None:
        if any(each.read.file.data == content for each in self._waiting):
            self.save()
        return self._study.report_holding(content)

    def save_if_due(self) -> None:
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting:
            self._save_together(waiting)
            self._next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES

    def _save_together(self, group: list[_Waiting]) -> None:
        saved = []
        try:
            with self._study.database.transaction() as db:
                for each in group:
                    read = each.read
                    review = self._study.add_report(read.path, read.file.data, read.pages, each.codebook, each.analysis)
                    each.save_too(db, review.report_id)
                    saved.append(review.report_id)
        except Exception as error:
            cause = _cause(error)
            group.pop(len(saved)).on_failure(cause)
            self._save_together(group)
        else:
            for report_id in saved:
                self._on_saved(report_id)


def _cause(error: Exception) -> str:
    """One odd report must not cost the rest of a night's import."""
    if isinstance(error, TangledPhrasesError):
        return str(error)
    if isinstance(error, AbstractorError):
        raise error  # the study cannot be saved to, so no other file would fare better
    return f"a fault in Abstractor ({type(error).__name__}) stopped it being read. Please report that."
