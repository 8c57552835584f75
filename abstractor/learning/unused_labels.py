"""The labels that a study's reports keep using and no field reads."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from abstractor.codebook.dates import date_readings
from abstractor.codebook.model import Codebook
from abstractor.extraction.matching.tokens import is_word, phrase_words
from abstractor.learning.generality import Generality
from abstractor.learning.printed_labels import Printed, as_words, printed_labels
from abstractor.learning.reports import Report, extractor_for
from abstractor.similarity.vectors import Vectors

_MOST_CHOICES = 8
_RECORD_NUMBER = re.compile(r"[\d -]{6}")


@dataclass(slots=True)
class UnusedLabel:
    label: str
    reports: int = 0
    answers: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)
    wordings: dict[str, str] = field(default_factory=dict)  # answers that are no patient's own, by lower case

    @property
    def kind(self) -> str:
        return self.kinds.most_common(1)[0][0]

    @property
    def is_identifier(self) -> bool:
        """Names and record numbers head every report, and would head the list."""
        if self.kind == "number":
            return all(_RECORD_NUMBER.match(answer) for answer in self.answers)
        return self.kind == "choice" and not self.wordings

    @property
    def choices(self) -> list[str]:
        return list(self.wordings.values())[:_MOST_CHOICES]


def unused_labels(codebook: Codebook, reports: Iterable[Report], vectors: Vectors) -> list[UnusedLabel]:
    """The most frequent first. One that only a single report has is left out, unless that is the only report."""
    extractor, generality = extractor_for(codebook, vectors), Generality(codebook)
    found: dict[frozenset[str], UnusedLabel] = {}
    used: set[frozenset[str]] = set()
    count = 0
    for report in reports:
        count += 1
        rows = extractor.extract(report.text)
        evidence = {span for row in rows for stated in row.stated.values() for span in stated.evidence}
        seen = set()
        for printed in printed_labels(report.text, extractor.vocabulary):
            key = frozenset(filter(is_word, phrase_words(printed.label)))
            if not (key and printed.answer and printed.statement.explicit):
                continue
            signpost = printed.statement.signpost
            if (printed.statement.fields and signpost and signpost.fit == "exact") or (
                not printed.statement.fields and any(map(printed.overlaps, evidence))
            ):
                used.add(key)  # a margin or a count is read without a signpost
            elif key not in seen and generality.holds_for(printed.label, report.text):
                seen.add(key)
                unused = found.setdefault(key, UnusedLabel(printed.label))
                unused.reports += 1
                unused.answers[printed.answer] += 1
                unused.kinds[_kind(printed, codebook)] += 1
                if generality.holds_for(words := as_words(printed.answer), report.text):
                    unused.wordings.setdefault(words.casefold(), words)
    frequent = [unused for key, unused in found.items() if key not in used and unused.reports >= min(count, 2)]
    return sorted((unused for unused in frequent if not unused.is_identifier), key=lambda unused: -unused.reports)


def _kind(printed: Printed, codebook: Codebook) -> str:
    passage, start = printed.statement.passage, printed.statement.answer_from
    if date_readings(printed.answer, codebook.language.months):
        return "date"
    if passage.named("length", start):
        return "length"
    return "number" if printed.answer[0].isdecimal() else "choice"
