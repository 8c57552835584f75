"""A study's reports extracted in two ways, side by side. Nothing is saved, and no decision is touched."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from abstractor.agreement.pairing import Entry, Pairing, agree
from abstractor.codebook.model import Codebook, Field
from abstractor.extraction.extract import Extractor
from abstractor.learning.applying import apply_lessons
from abstractor.pipeline import suggest
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, reviews
from abstractor.study.study import Study


@dataclass(frozen=True, slots=True)
class Settings:
    codebook: Codebook
    lessons: bool = True
    model: bool = True  # the installed one, where there is one
    threshold: float | None = None  # of similarity, in place of each field's own


class Difference(NamedTuple):
    report_id: int
    row: str  # the report's name, with its side or specimen
    fields: tuple[Field, Field]  # as each run's codebook has it
    values: tuple[str, str]
    decided: str | None


@dataclass(slots=True)
class Comparison:
    extractors: tuple[Extractor, Extractor]
    reports: int = 0
    differences: list[Difference] = field(default_factory=list)
    decided: int = 0  # cells of both runs that a reviewer has decided
    right: Counter[int] = field(default_factory=Counter)  # of those, by run


def extractor_under(study: Study, settings: Settings) -> Extractor:
    codebook = apply_lessons(settings.codebook, study.lessons()) if settings.lessons else settings.codebook
    if settings.threshold is not None:
        fields = tuple(own.model_copy(update={"similarity_threshold": settings.threshold}) for own in codebook.fields)
        written = {name: getattr(codebook, name) for name in Codebook.model_fields}  # a copy would keep cached fields
        codebook = Codebook.model_construct(None, **written | {"fields": fields})
    return Extractor(codebook, study.vectors if settings.model else Vectors())


def compare_runs(study: Study, name: str, first: Settings, second: Settings, watcher: Watcher) -> Comparison | None:
    """Over the reports of the type `name`, in the fields that both codebooks have. None if it was cancelled."""
    comparison = Comparison((extractor_under(study, first), extractor_under(study, second)))
    for review in reviews(study, watcher.through(study.reports_of(name))):
        one, other = (
            [
                Entry(
                    review.report_id, review.name, row.key, {key: each.value for key, each in row.suggestions.items()}
                )
                for row in suggest(extractor, review.text)
            ]
            for extractor in comparison.extractors
        )
        pairing = Pairing()
        pairing.add(first.codebook, one, other)
        _count(comparison, pairing, {row.extracted.key: row.decided for row in review.rows})
    return None if watcher.cancel.is_set() else comparison


def _count(comparison: Comparison, pairing: Pairing, decisions: Mapping[str, Mapping[str, str]]) -> None:
    comparison.reports += 1
    others = comparison.extractors[1].codebook.fields_and_clues
    for row in pairing.rows:
        for pair in row.pairs:
            key, values = pair.field.key, (pair.reference, pair.other)
            decided = decisions.get(row.entry.key, {}).get(key)
            if decided is not None:
                comparison.decided += 1
                comparison.right.update(run for run, value in enumerate(values) if agree(pair.field, value, decided))
            if not pair.agrees:
                fields = pair.field, others.get(key, pair.field)
                comparison.differences.append(Difference(row.entry.report_id, row.name, fields, values, decided))
