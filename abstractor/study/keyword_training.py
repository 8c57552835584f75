"""Training a keyword model on a study's reviewed reports, and letting it read the others."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abstractor.codebook.keywords import Keywords
from abstractor.codebook.model import Codebook
from abstractor.codebook.values import keyword_form
from abstractor.extraction.keyword_tags import MODEL_RULE, Tagged, digest_of, tagged_keywords, tags_for, words_of
from abstractor.extraction.specimen_rows import FoundSpecimen
from abstractor.learning.base_models import NEEDS_PYTORCH, ModelError, has_pytorch, model_folder
from abstractor.study import keyword_store, progress
from abstractor.study.batches import Watcher
from abstractor.study.blinding import is_blind
from abstractor.study.collection import ReportRemoved
from abstractor.study.database import timestamp
from abstractor.study.field_state import FieldState
from abstractor.study.keyword_store import FieldScore, Outcome, StoredModel
from abstractor.study.review import Review
from abstractor.study.study import Study

if TYPE_CHECKING:
    from abstractor.learning.keyword_model import KeywordModel

FEWEST_REPORTS = 20
_UNSEEN_SHARE = 0.2
_EXAMPLES_SHOWN = 2400  # about this many, over all epochs
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 20


class _Example(NamedTuple):
    report_id: int
    text: str
    specimen: FoundSpecimen
    decided: dict[str, str]


def keyword_codebook(study: Study, name: str = "") -> Codebook:
    """The one with keywords that the study's reports have."""
    found = [each for each in study.codebooks_in_use() if each.keywords and name in ("", each.name)]
    if not found:
        raise ModelError(f"No report of this study has the type {name or 'Specimen keywords'}. Give some that type.")
    if len(found) > 1:
        raise ModelError(f"Name the codebook to train for: {' or '.join(each.name for each in found)}.")
    return found[0]


def reviewed_reports(study: Study, codebook: Codebook) -> list[int]:
    """Those with a specimen whose three keywords are all decided."""
    keys = codebook.keywords.field_keys if codebook.keywords else ()
    with study.database.transaction() as db:
        found = db.execute(
            "SELECT DISTINCT reports.id FROM decisions JOIN actions_in_force a ON a.id = action_id "
            "JOIN report_rows r ON r.id = decisions.row_id JOIN listed_reports reports ON reports.id = r.report_id "
            "WHERE reports.codebook = ?1 AND r.codebook = ?1 AND field IN (?2, ?3, ?4) "
            "GROUP BY r.id HAVING count(DISTINCT field) = 3",
            (codebook.name, *keys),
        )
        return [report_id for (report_id,) in found]


def train(study: Study, codebook: Codebook, base: str | Path, watcher: Watcher, epochs: int = 0) -> Outcome | None:
    """None if it was cancelled. The model is kept only if it beats the rules in some field."""
    if is_blind(study.analyst):
        raise ModelError("A second reader's file shows no suggestions. Train in the main study.")
    if not has_pytorch() or not (keywords := codebook.keywords):
        raise ModelError(NEEDS_PYTORCH)
    seen, unseen = _parted([e for report in reviewed_reports(study, codebook) for e in _examples(study, report)])
    tagged = [(each, tags) for each in seen if (tags := tags_for(each.specimen, each.decided, keywords))]
    if not tagged:
        raise ModelError(
            "No reviewed keyword is made of its report's own words. Select them in the text as you review."
        )
    if not (folder := model_folder(base, watcher.cancel)):
        return None
    from abstractor.learning.keyword_model import KeywordModel

    def go_on(done: int, total: int) -> bool:
        watcher.on_progress(done, total, done / total)
        return not watcher.cancel.is_set()

    model = KeywordModel.from_folder(folder)
    epochs = epochs or min(max(math.ceil(_EXAMPLES_SHOWN / len(tagged)), _FEWEST_EPOCHS), _MOST_EPOCHS)
    if not model.fit([(words_of(each.specimen, each.text), tags) for each, tags in tagged], epochs, go_on):
        return None
    report_ids = {each.report_id for each, _ in tagged}
    outcome = Outcome(
        base=base.name if isinstance(base, Path) else base,
        trained_at=timestamp(),
        reports=len(report_ids),
        specimens=len(tagged),
        unseen_reports=len({each.report_id for each in unseen}),
        unseen_specimens=len(unseen),
        scores=tuple(_scores(model, unseen, codebook, keywords)),
    )
    if watcher.cancel.is_set():
        return None
    if outcome.used:
        keyword_store.store_model(study.database, codebook.name, outcome, model.files(), report_ids)
    return outcome


def _specimens(study: Study, review: Review) -> Iterator[tuple[FoundSpecimen, list[FieldState]]]:
    """Each that has a row, with the state of its keywords."""
    reader = study.analyst.extractor(review.codebook).keywords if review.codebook else None
    if reader and review.codebook and review.codebook.keywords:
        rows = {row.extracted.key: row for row in review.rows}
        for specimen in reader.read(review.text.body):
            if specimen.runs and (row := rows.get(str(specimen.key))):
                yield specimen, [row.fields[key] for key in review.codebook.keywords.field_keys]


def _examples(study: Study, report_id: int) -> Iterator[_Example]:
    try:
        review = study.review(report_id)
    except ReportRemoved:
        return
    for specimen, states in _specimens(study, review):
        if all(state.decision and not state.is_postponed for state in states):
            yield _Example(report_id, review.text.body, specimen, {state.field.key: state.value for state in states})


def _parted(examples: Sequence[_Example]) -> tuple[list[_Example], list[_Example]]:
    """By a hash of the words, so that two reports which read the same are never on both sides."""

    def lot(example: _Example) -> bytes:
        return hashlib.sha256(" ".join(example.text.casefold().split()).encode(errors="replace")).digest()

    lots = sorted(set(map(lot, examples)))
    if len(lots) < FEWEST_REPORTS:
        raise ModelError(
            f"Training needs {FEWEST_REPORTS} different reports with reviewed keywords, and there are {len(lots)}. "
            "Review more; a few hundred give a useful model."
        )
    first_seen = lots[round(_UNSEEN_SHARE * len(lots))]
    return [each for each in examples if lot(each) >= first_seen], [each for each in examples if lot(each) < first_seen]


def _scores(
    model: "KeywordModel", unseen: Sequence[_Example], codebook: Codebook, keywords: Keywords
) -> Iterator[FieldScore]:
    ruled = [each.specimen.keywords for each in unseen]
    modelled = [
        tagged_keywords(each.specimen, tags, keywords, each.text)
        if (tags := model.tag(words_of(each.specimen, each.text)))
        else each.specimen.keywords
        for each in unseen
    ]
    for key in keywords.field_keys:
        rules, right = (
            sum(
                keyword_form(own[key].value) == keyword_form(e.decided[key])
                for own, e in zip(found, unseen, strict=True)
            )
            for found in (ruled, modelled)
        )
        yield FieldScore(key=key, label=codebook.field(key).label, rules=rules, model=right)


def remove_model(study: Study, codebook_name: str) -> None:
    """The rules suggest again."""
    keyword_store.drop_models(study.database, codebook_name)
    with study.database.transaction() as db:
        progress.outdate_counts(db, keyword_store.drop_tags(db, codebook_name))


class Tagging:
    """Loads a model when it first has something to read, and keeps it for the next report."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._loaded: tuple[int, KeywordModel] | None = None

    def models(self) -> dict[str, StoredModel]:
        with self._study.database.transaction() as db:
            return keyword_store.stored_models(db)

    def waiting(self) -> list[int]:
        """The reports that their codebook's model has not read."""
        with self._study.database.transaction() as db:
            return [each for model in self.models().values() for each in keyword_store.untagged_reports(db, model)]

    def read(self, report_ids: Sequence[int], watcher: Watcher) -> int:
        """Returns how many it got through."""
        for done, report_id in enumerate(report_ids):
            if watcher.cancel.is_set():
                return done
            watcher.on_progress(done, len(report_ids), done / len(report_ids))
            try:
                if self._read(self._study.review(report_id)):
                    self._study.review(report_id)
                    watcher.on_report(report_id)
            except ReportRemoved:
                continue
        return len(report_ids)

    def _read(self, review: Review) -> bool:
        """Whether its tags changed. A reviewed specimen keeps those it has, or its decisions would be reopened."""
        if not (stored := self.models().get(review.codebook.name if review.codebook else "")):
            return False
        with self._study.database.transaction() as db:
            before = keyword_store.tags_of(db, review.report_id)
            is_current = keyword_store.has_read(db, stored, review.report_id)
        known, tags = {each.digest: each for each in before}, []
        for specimen, states in _specimens(self._study, review):
            digest = digest_of(words := words_of(specimen, review.text.body))
            decisions = [state.decision for state in states if state.decision]
            is_reviewed = len(decisions) == len(states)
            if digest in known and (is_current or is_reviewed):
                tags.append(known[digest])
            elif not is_reviewed or any(decision.seen.rule == MODEL_RULE for decision in decisions):
                own = self._model(stored).tag(words)
                tags += [Tagged(digest, own, stored.outcome.used)] if own else []
        with self._study.database.transaction() as db:
            if (not is_current or tuple(tags) != before) and self.models().get(stored.codebook) == stored:
                keyword_store.keep_tags(db, review.report_id, stored.id, tags)
        return tuple(tags) != before

    def _model(self, stored: StoredModel) -> "KeywordModel":
        if not has_pytorch():
            raise ModelError(NEEDS_PYTORCH)
        from abstractor.learning.keyword_model import KeywordModel

        if not self._loaded or self._loaded[0] != stored.id:
            self._loaded = (
                stored.id,
                KeywordModel.from_files(keyword_store.model_files(self._study.database, stored.id)),
            )
        return self._loaded[1]


def read_with_models(study: Study, watcher: Watcher) -> list[str]:
    """For scripts, after an import. Returns what the user should be told."""
    tagging = Tagging(study)
    if (waiting := tagging.waiting()) and not has_pytorch():
        return ["The study's keyword model needs PyTorch. Without it, the rules have read the new reports."]
    tagging.read(waiting, watcher)
    return []


def account_of(outcome: Outcome) -> str:
    """What came of training, in a sentence or two."""
    used = [score.label for score in outcome.scores if score.is_used]
    if not used:
        return "The model did not beat the rules on reports that it had not seen, so it was not kept."
    return f"The model beat the rules on reports that it had not seen, and now suggests: {', '.join(used)}."
