"""Training a keyword model on a study's reviewed reports."""

import hashlib
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from abstractor.codebook.keywords import Keywords
from abstractor.codebook.model import Codebook
from abstractor.codebook.values import keyword_form
from abstractor.extraction.keywords.reader import KeywordSpecimen
from abstractor.extraction.keywords.tags import model_words, tagged_keywords, tags_for
from abstractor.learning.base_models import NEEDS_PYTORCH, ModelError, has_pytorch, model_folder
from abstractor.study.batches import Watcher, reviews
from abstractor.study.review.blinding import is_blind
from abstractor.study.review.report import Review
from abstractor.study.storage.database import timestamp
from abstractor.study.study import Study
from abstractor.study.tables import history, keyword_models
from abstractor.study.tables.caches import progress
from abstractor.study.tables.keyword_models import FieldScore, Outcome
from abstractor.study.training.keyword_tagging import specimen_states

if TYPE_CHECKING:
    from abstractor.learning.keyword_model import KeywordModel

FEWEST_REPORTS = 20
_UNSEEN_SHARE = 0.2
_EXAMPLES_SHOWN = 2400  # about this many, over all epochs
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 20


class _Example(NamedTuple):
    report_id: int
    text: str
    specimen: KeywordSpecimen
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
    return study.database.run(history.reports_with_decided, codebook.name, keys)


def train(study: Study, codebook: Codebook, base: str | Path, watcher: Watcher, epochs: int = 0) -> Outcome | None:
    """None if it was cancelled. The model is kept only if it beats the rules in some field."""
    if is_blind(study.analyst):
        raise ModelError("A second reader's file shows no suggestions. Train in the main study.")
    if not has_pytorch() or not (keywords := codebook.keywords):
        raise ModelError(NEEDS_PYTORCH)
    reviewed = reviews(study, reviewed_reports(study, codebook))
    seen, unseen = _parted([example for review in reviewed for example in _examples(study, review)])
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
    if not model.fit([(model_words(each.specimen, each.text), tags) for each, tags in tagged], epochs, go_on):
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
        keyword_models.store_model(study.database, codebook.name, outcome, model.files(), report_ids)
    return outcome


def _examples(study: Study, review: Review) -> Iterator[_Example]:
    for specimen, states in specimen_states(study, review):
        if all(state.decision and not state.is_postponed for state in states):
            yield _Example(
                review.report_id, review.text.body, specimen, {state.field.key: state.value for state in states}
            )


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
        if (tags := model.tag(model_words(each.specimen, each.text)))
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
    keyword_models.drop_models(study.database, codebook_name)
    with study.database.transaction() as db:
        progress.outdate_counts(db, keyword_models.drop_tags(db, codebook_name))


def account_of(outcome: Outcome) -> str:
    """What came of training, in a sentence or two."""
    used = [score.label for score in outcome.scores if score.is_used]
    if not used:
        return "The model did not beat the rules on reports that it had not seen, so it was not kept."
    return f"The model beat the rules on reports that it had not seen, and now suggests: {', '.join(used)}."
