"""The reports that a draft is tried on."""

from collections.abc import Callable, Sequence
from itertools import islice
from threading import Event, Lock

from abstractor.codebook.model import Codebook
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import codebook_of
from abstractor.learning.applying import apply_lessons
from abstractor.learning.lesson import Lesson
from abstractor.learning.reports import Report, Reports
from abstractor.similarity.vectors import Vectors
from abstractor.ui.widgets.lanes import until

MOST_REPORTS = 100


class Sample:
    """`reports` and `taught` are slow, and are for a job's thread."""

    def __init__(self, reports: Reports, lessons: Callable[[], Sequence[Lesson]], vectors: Vectors) -> None:
        self.vectors = vectors
        self.type_name = ""  # the codebook whose reports these are; empty for those with no type
        self._reports = reports
        self._lessons = lessons
        self._fetching = Lock()
        self._fetched: dict[str, list[Report]] = {}

    def reports(self, cancelled: Event) -> list[Report]:
        name = self.type_name
        with self._fetching:
            if name not in self._fetched:
                fetched = list(until(cancelled, islice(self._reports(name), MOST_REPORTS)))
                if cancelled.is_set():
                    return []
                self._fetched[name] = fetched
            return self._fetched[name]

    def taught(self, codebook: Codebook | Settings) -> Codebook:
        return apply_lessons(codebook if isinstance(codebook, Codebook) else codebook_of(codebook), self._lessons())
