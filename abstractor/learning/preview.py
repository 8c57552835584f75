"""What a lesson or an edit would change, before it is kept."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from abstractor.codebook.model import SIDE, Codebook
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.learning.lesson import Lesson
from abstractor.learning.reports import Report, extractor_for, row_for
from abstractor.similarity.vectors import Vectors
from abstractor.spans import quoted


class Change(NamedTuple):
    report: str
    side: str
    field: str
    before: Suggestion
    after: Suggestion
    decided: str | None  # a person's value, which stands either way
    words: str  # those behind the new value, or else its rule

    @property
    def contradicts(self) -> bool:
        return self.decided is not None and self.decided != self.after.value


def comparisons(before: Codebook | None, after: Codebook, report: Report, vectors: Vectors) -> Iterator[Change]:
    """Every field of every row under both codebooks, changed or not."""
    new = extractor_for(after, vectors).extract(report.text)
    old: Sequence[Row] = []
    if before:
        old = new if before.source == after.source else extractor_for(before, vectors).extract(report.text)
    if len(old) == len(new) == 1:
        pairs = [(new[0].key, old[0].suggestions, new[0].suggestions)]
    else:
        olds, news = ({row.key: row.suggestions for row in rows} for rows in (old, new))
        pairs = [(side, olds.get(side, {}), news.get(side, {})) for side in news | olds]
    for side, was, now in pairs:
        decided = next((v for own, v in report.decided.items() if (r := row_for(own, new)) and r.key == side), {})
        for field in after.fields:
            earlier, later = was.get(field.key, Suggestion()), now.get(field.key, Suggestion())
            words = quoted(report.text, later.evidence) if later.raw_text else str(later.rule or "")
            yield Change(report.name, side, field.key, earlier, later, decided.get(field.key), words)


def changes(before: Codebook, after: Codebook, reports: Iterable[Report], vectors: Vectors) -> Iterator[list[Change]]:
    """One list for each report, empty where nothing changes, so that a caller can count and stop."""
    for report in reports:
        found = [c for c in comparisons(before, after, report, vectors) if c.before.value != c.after.value]
        yield sorted(found, key=lambda change: change.field != SIDE)


def likely_first(reports: Iterable[Report], lessons: Sequence[Lesson]) -> Iterator[Report]:
    """Reports with a lesson's words come first. The others still follow: a label can match by nearness."""
    wanted = [lesson.words.casefold().split() for lesson in lessons]
    others = []
    for report in reports:
        text = report.text.casefold()
        if any(all(word in text for word in words) for words in wanted):
            yield report
        else:
            others.append(report)
    yield from others
