"""A row for each specimen, and which of a report's values are that specimen's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from abstractor.codebook.model import Codebook
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Specimen, Statement
from abstractor.extraction.rows.row import RowCandidates
from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.extraction.suggestion import Suggestion
from abstractor.reasons import Why
from abstractor.spans import Span


@dataclass(frozen=True)
class FoundSpecimen:
    key: SpecimenKey
    span: Span
    keywords: Mapping[str, Suggestion]
    number: str = ""  # the letter or number by which other sections go through it again

    def holds(self, statement: Statement) -> bool:
        tokens = statement.passage.tokens
        is_within = bool(tokens) and self.span.overlaps(Span(tokens[0].start, tokens[-1].end))
        number = statement.specimen.number if statement.specimen else statement.part
        return is_within or (bool(self.number) and statement.section.by_part and number.casefold() == self.number)


def headed_specimens(document: Document) -> list[FoundSpecimen]:
    """For a codebook without keywords: those that its `specimens` setting finds, in the best section with any."""
    statements = document.stated
    groups: dict[Specimen, list[Statement]] = {}
    headings = [statement for statement in statements if statement.is_heading and statement.specimen]
    best = min(headings, key=lambda statement: statement.section.trust != "full", default=None)
    for statement in statements:
        if best and statement.specimen and statement.section.key == best.section.key and statement.size:
            groups.setdefault(statement.specimen, []).append(statement)
    found = []
    for number, (specimen, own) in enumerate(groups.items(), 1):
        findings = (word for statement in own if not statement.is_heading for word in statement.passage.words)
        span = Span(own[0].passage.tokens[0].start, own[-1].passage.tokens[-1].end)
        key = SpecimenKey.of_words(number, specimen.heading.words, findings)
        found.append(FoundSpecimen(key, span, {}, specimen.number.casefold()))
    return found or [FoundSpecimen(SpecimenKey(1), Span(0, len(document.text)), {})]


def specimen_rows(
    specimens: Sequence[FoundSpecimen], candidates: Sequence[Candidate], codebook: Codebook
) -> list[RowCandidates]:
    rows = [RowCandidates(str(specimen.key), [], specimen.keywords) for specimen in specimens]
    for candidate in candidates:
        is_for_all = len(specimens) == 1 or codebook.field(candidate.field).whole_patient
        owners = [row for row, own in zip(rows, specimens, strict=True) if is_for_all or own.holds(candidate.statement)]
        for row in owners or rows:
            row.candidates.append(candidate if owners else candidate.doubted(Why.WHICH_SPECIMEN(), weak=True))
    return rows
