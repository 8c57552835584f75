"""The type of a report whose own words do not settle it, by what else the study holds."""

from collections import Counter

from abstractor.codebook.model import Codebook
from abstractor.study.study import Study

_READ_CHARACTERS = 5_000
_SETTLING_REPORTS = 10


def types_to_recognise(study: Study) -> list[Codebook]:
    """In a study of keywords, a colon biopsy is one more specimen, and no report for the colon's own codebook."""
    used = study.codebooks_in_use()
    is_settled = len(used) == 1 and used[0].keywords and len(study.reports_of(used[0].name)) >= _SETTLING_REPORTS
    return used if is_settled else study.codebooks()


def likely_type(study: Study, text: str) -> Codebook | None:
    """Only to be offered: a stray report in a registry's folder must not enter its exports unasked."""
    codebooks = study.codebooks()
    counts = Counter(report.type_title for report in study.summaries())
    for codebook in codebooks:
        # A short diagnosis often names no organ, but it comes among others that do.
        if (codebook.concepts or codebook.keywords) and 2 * counts[codebook.title] >= max(counts.total(), 1):
            return codebook
    return next((codebook for codebook in codebooks if _has_keywords(study, codebook, text)), None)


def _has_keywords(study: Study, codebook: Codebook, text: str) -> bool:
    reader = study.analyst.extractor(codebook).keywords if codebook.keywords else None
    specimens = reader.read(text[:_READ_CHARACTERS]) if reader else []
    return any(sum(bool(k.value and not k.reasons_to_check) for k in each.keywords.values()) > 1 for each in specimens)
