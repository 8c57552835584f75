"""Letting a study's trained keyword model read its reports."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from abstractor.extraction.keywords.reader import KeywordSpecimen
from abstractor.extraction.keywords.tags import Tagged, digest_of, model_words
from abstractor.learning.base_models import NEEDS_PYTORCH, ModelError, has_pytorch
from abstractor.reasons import How
from abstractor.study.batches import Watcher
from abstractor.study.collection import ReportRemoved
from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import Review
from abstractor.study.study import Study
from abstractor.study.tables import keyword_models
from abstractor.study.tables.keyword_models import StoredModel

if TYPE_CHECKING:
    from abstractor.learning.keyword_model import KeywordModel


def specimen_states(study: Study, review: Review) -> Iterator[tuple[KeywordSpecimen, list[FieldState]]]:
    """Each that has a row, with the state of its keywords."""
    reader = study.analyst.extractor(review.codebook).keywords if review.codebook else None
    if reader and review.codebook and review.codebook.keywords:
        rows = {row.extracted.key: row for row in review.rows}
        for specimen in reader.read(review.text.body):
            if specimen.runs and (row := rows.get(str(specimen.key))):
                yield specimen, [row.fields[key] for key in review.codebook.keywords.field_keys]


class Tagging:
    """Loads a model when it first has something to read, and keeps it for the next report."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._loaded: tuple[int, KeywordModel] | None = None

    def models(self) -> dict[str, StoredModel]:
        return self._study.database.run(keyword_models.stored_models)

    def waiting(self) -> list[int]:
        """The reports that their codebook's model has not read."""
        with self._study.database.transaction() as db:
            return [each for model in self.models().values() for each in keyword_models.untagged_reports(db, model)]

    def read(self, report_ids: Sequence[int], watcher: Watcher) -> int:
        """Returns how many it got through."""
        done = 0
        for report_id in watcher.through(report_ids):
            done += 1
            with suppress(ReportRemoved):
                if self._read(self._study.review(report_id)):
                    self._study.review(report_id)
                    watcher.on_report(report_id)
        return done

    def _read(self, review: Review) -> bool:
        """Whether its tags changed. A reviewed specimen keeps those it has, or its decisions would be reopened."""
        if not (stored := self.models().get(review.codebook.name if review.codebook else "")):
            return False
        with self._study.database.transaction() as db:
            before = keyword_models.tags_of(db, review.report_id)
            is_current = keyword_models.has_read(db, stored, review.report_id)
        known, tags = {each.digest: each for each in before}, []
        for specimen, states in specimen_states(self._study, review):
            digest = digest_of(words := model_words(specimen, review.text.body))
            decisions = [state.decision for state in states if state.decision]
            is_reviewed = len(decisions) == len(states)
            if digest in known and (is_current or is_reviewed):
                tags.append(known[digest])
            elif not is_reviewed or any(How.TRAINED_MODEL().is_among([each.seen.rule]) for each in decisions):
                own = self._model(stored).tag(words)
                tags += [Tagged(digest, own, stored.outcome.used)] if own else []
        with self._study.database.transaction() as db:
            if (not is_current or tuple(tags) != before) and self.models().get(stored.codebook) == stored:
                keyword_models.keep_tags(db, review.report_id, stored.id, tags)
        return tuple(tags) != before

    def _model(self, stored: StoredModel) -> "KeywordModel":
        if not has_pytorch():
            raise ModelError(NEEDS_PYTORCH)
        from abstractor.learning.keyword_model import KeywordModel

        if not self._loaded or self._loaded[0] != stored.id:
            self._loaded = (
                stored.id,
                KeywordModel.from_files(keyword_models.model_files(self._study.database, stored.id)),
            )
        return self._loaded[1]


def read_with_models(study: Study, watcher: Watcher) -> list[str]:
    """For scripts, after an import. Returns what the user should be told."""
    tagging = Tagging(study)
    if (waiting := tagging.waiting()) and not has_pytorch():
        return ["The study's keyword model needs PyTorch. Without it, the rules have read the new reports."]
    tagging.read(waiting, watcher)
    return []
