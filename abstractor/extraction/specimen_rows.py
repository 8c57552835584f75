"""A row for each specimen, and which of a report's values are that specimen's."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from abstractor.codebook.model import Codebook
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.clause import Run
from abstractor.extraction.specimen_key import SpecimenKey
from abstractor.extraction.statement import Specimen, Statement
from abstractor.extraction.suggestion import Suggestion
from abstractor.spans import Span


class FoundSpecimen(NamedTuple):
    key: SpecimenKey
    span: Span
    keywords: Mapping[str, Suggestion]
    mark: str = ""  # the letter or number by which other sections go through it again
    runs: Sequence[Run] = ()  # all that a keyword can be made of, in text order

    def holds(self, statement: Statement) -> bool:
        tokens = statement.passage.tokens
        is_within = bool(tokens) and self.span.overlaps(Span(tokens[0].start, tokens[-1].end))
        mark = statement.specimen.number if statement.specimen else statement.part
        return is_within or (bool(self.mark) and statement.section.by_part and mark.casefold() == self.mark)


def headed_specimens(statements: Sequence[Statement], text: str) -> list[FoundSpecimen]:
    """For a codebook without keywords: those that its `specimens` setting finds, in the best section with any."""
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
    return found or [FoundSpecimen(SpecimenKey(1), Span(0, len(text)), {})]


def candidates_by_specimen(
    specimens: Sequence[FoundSpecimen], candidates: Sequence[Candidate], codebook: Codebook
) -> list[list[Candidate]]:
    shares: list[list[Candidate]] = [[] for _ in specimens]
    for candidate in candidates:
        is_for_all = len(specimens) == 1 or codebook.field(candidate.field).whole_patient
        paired = zip(shares, specimens, strict=True)
        owners = [own for own, specimen in paired if is_for_all or specimen.holds(candidate.statement)]
        doubt = "The report does not say which specimen this is about."
        shared = candidate if owners else replace(candidate, doubts=(*candidate.doubts, doubt), weak=True)
        for own in owners or shares:
            own.append(shared)
    return shares
