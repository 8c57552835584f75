"""Clauses to specimens: which of them head one, and which findings stand under each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from abstractor.codebook.keywords import Keywords
from abstractor.extraction.layout.numbering import series
from abstractor.extraction.matching.roles import FINDINGS, Clause, Run
from abstractor.spans import Span

_LONGEST_BARE_HEADING = 10
LONGEST_HEADING = 45


@dataclass(slots=True, eq=False)
class SpecimenText:
    first: Clause
    headings: list[Run] = field(default_factory=list)
    findings: list[Run] = field(default_factory=list)
    prose: Run | None = None  # a sentence that is heading and finding in one
    borrowed: list[Run] = field(default_factory=list)  # what another section calls it
    shares_findings: bool = False
    is_doubtful: bool = False  # it may be a part of the specimen above

    @property
    def naming(self) -> list[Run]:
        """The words that say what it is."""
        return [*self.headings, *filter(None, [self.prose])]

    @property
    def runs(self) -> list[Run]:
        own = [*self.naming, *(() if self.shares_findings else self.findings)]
        return [run for run in own if run]

    @property
    def span(self) -> Span:
        tokens = [token for run in self.runs for token in (run.tokens[0], run.tokens[-1])] or self.first.passage.tokens
        return Span(min(token.start for token in tokens), max(token.end for token in tokens))

    @property
    def number(self) -> str:
        """The "b" of "Part B:"."""
        return "".join(re.findall(r"\w+", self.first.number)[-1:]).casefold()

    @property
    def is_complete(self) -> bool:
        is_headed = bool(self.headings) and self.names("sites") and self.names("procedures")
        return is_headed and any(run.has(*FINDINGS) for run in self.findings[:1])

    def names(self, role: str) -> bool:
        return any(run.has(role) for run in self.naming)


def split_specimens(clauses: Sequence[Clause], keywords: Keywords) -> list[SpecimenText]:
    """Those of the diagnosis. A report without such a section is all diagnosis, up to its first note."""
    has_diagnosis = any(clause.section.key in keywords.diagnosis_sections for clause in clauses)
    found, listed = _Splitter(), _Splitter()
    is_resumed = False
    for at, clause in enumerate(clauses):
        section = clause.section
        if at and section is not clauses[at - 1].section:
            is_resumed = False
            if section.key in keywords.listing_sections:
                listed.close()
            if section.key in keywords.diagnosis_sections and clauses[at - 1].section.key in keywords.listing_sections:
                found.close()
        if section.interjection or section.one_paragraph:
            is_resumed = is_resumed or (found.is_resumed_by(clause) and (bool(found.specimens) or not has_diagnosis))
        if section.key in keywords.diagnosis_sections or is_resumed or (section.opening and not has_diagnosis):
            found.read(clause)
        elif section.opening or section.key in keywords.listing_sections:
            listed.read(clause, is_listing=not section.opening)
    specimens = _without_strays(found.specimens)
    if whole := [each for each in listed.specimens if each.first.section.opening and each.is_complete]:
        return [*whole, *(each for each in specimens if each.is_complete)]
    if not specimens:
        for clause in (clause for clause in clauses if clause.section.trust == "full" and not clause.section.opening):
            found.read(clause)
        specimens = _without_strays(found.specimens)
    if not specimens:
        return _without_strays(listed.specimens)
    _borrow_headings(specimens, [each for each in listed.specimens if each.naming])
    _share_findings(specimens)
    return specimens


def _without_strays(specimens: Sequence[SpecimenText]) -> list[SpecimenText]:
    """A letterhead is no specimen."""
    named = any(each.naming for each in specimens)
    return [
        each
        for each in specimens
        if each.naming
        or (any(run.has(*FINDINGS) for run in each.findings) and not (named and each.first.section.opening))
    ]


def _borrow_headings(specimens: Sequence[SpecimenText], listed: Sequence[SpecimenText]) -> None:
    for at, specimen in enumerate(specimens):
        if specimen.names("sites") and specimen.names("procedures"):
            continue
        start, since = specimen.span.start, specimens[at - 1].span.end if at else 0
        same = [other for other in listed if specimen.number and other.number == specimen.number]
        above = [other for other in listed if since <= other.span.start < start and not other.number]
        unnumbered = [other for other in listed if not other.number]
        lenders = (*same, *(above or (unnumbered if len(specimens) == 1 or same else ())))
        lenders = lenders or (tuple(listed) if len(specimens) == 1 else ())
        specimen.borrowed = [run for other in lenders for run in other.naming]


def _share_findings(specimens: Sequence[SpecimenText]) -> None:
    """Headings that follow each other directly have one diagnosis."""
    for at in range(len(specimens) - 2, -1, -1):
        specimen, following = specimens[at], specimens[at + 1]
        if not (specimen.findings or specimen.prose or following.first.after_blank):
            specimen.findings, specimen.shares_findings = following.findings, True


class _Splitter:
    def __init__(self) -> None:
        self.specimens: list[SpecimenText] = []
        self._current: SpecimenText | None = None

    def close(self) -> None:
        self._current = None

    def is_resumed_by(self, clause: Clause) -> bool:
        """Whether a note has ended, and the next specimen begins."""
        head, _ = parted(clause.whole)
        has_separator = clause.whole.separator() is not None or clause.after_blank
        return clause.starts_line and has_separator and is_full_heading(head) and head.has("sites")

    def read(self, clause: Clause, is_listing: bool = False) -> None:
        run, current = clause.whole, self._current
        head, rest = parted(run)
        if head.has("diagnosis_labels") and head.is_all("diagnosis_labels", "fillers") and rest:
            self._add_finding(run)
        elif head and head.is_all("part_names") and rest:  # "Procedure: punch biopsy"
            self._add_heading(rest, rest.since(rest.end))
        elif is_full_heading(head) or self._is_bare_heading(head, clause, is_listing):
            self._add_heading(head, rest)
        elif self._opens_in_prose(run):
            self._open(clause).prose = run
        else:
            if clause.number and not (current and current.naming and not self._is_next(clause)):
                self._open(clause)
            self._add_finding(run)

    def _open(self, clause: Clause) -> SpecimenText:
        self._current = SpecimenText(clause)
        self.specimens.append(self._current)
        return self._current

    def _add_finding(self, run: Run) -> None:
        (self._current or self._open(run.clause)).findings.append(run)

    def _add_heading(self, head: Run, rest: Run) -> None:
        current, clause = self._current, head.clause
        if current and current.headings and not (current.findings or clause.number):
            lacks_procedure = head.has("procedures") and not current.names("procedures")
            completes = lacks_procedure or (not current.names("sites") and not head.has("procedures"))
        else:
            completes = False
        specimen = current if current and completes else self._open(clause)
        specimen.is_doubtful = bool(current and current.names("procedures") and not specimen.headings) and not (
            head.has("procedures") or clause.number
        )
        specimen.headings.append(head)
        inner, after = parted(rest)
        adds_procedure = not head.has("procedures") and is_full_heading(inner)  # "Skin: punch biopsy: …"
        adds_site = bool(after) and not head.has("sites") and inner.has("sites") and not inner.has(*FINDINGS)
        if adds_procedure or adds_site:
            specimen.headings.append(inner)
            rest = after
        if rest:
            specimen.findings.append(rest)

    def _is_next(self, clause: Clause) -> bool:
        """Whether it is numbered as the specimens are, and not as a list under one."""
        first = self._current.first if self._current else None
        if not (first and first.number and series(first.number) == series(clause.number)):
            return False
        return clause.indent <= first.indent + 1 and _follows(first.number, clause.number)

    def _is_bare_heading(self, head: Run, clause: Clause, is_listing: bool) -> bool:
        """One that names no procedure."""
        current, has_separator = self._current, head.end < len(clause.roles)
        if not head or head.word_count > (LONGEST_HEADING if has_separator else _LONGEST_BARE_HEADING):
            return False
        states = [match for match in head.matches(*FINDINGS) if not head.plays(match.start, "targets")]
        if head.has("verbs", "hedges") or states or (head.has(*FINDINGS) and not (has_separator or is_listing)):
            return False
        if clause.number and has_separator and self._is_next(clause):
            return True
        if not head.has("sites") or head.has("details"):
            return False
        if not current or not current.naming:
            return True
        if clause.number:
            return self._is_next(clause) or (not current.first.number and not current.names("procedures"))
        if not current.findings and not current.prose:
            return is_listing or not (current.names("sites") or current.first.indent < clause.indent)
        is_level = clause.indent <= current.first.indent and (not clause.bulleted or current.first.bulleted)
        if not is_level or current.first.number:
            return False
        under = current.findings[0].clause if current.findings else current.first
        is_apart = clause.after_blank or under is current.first or under.indent > clause.indent
        return has_separator and (is_apart or not current.names("procedures"))

    def _opens_in_prose(self, run: Run) -> bool:
        current, clause = self._current, run.clause
        procedures, sites = stated_procedures(run), run.matches("sites")
        if not (procedures or sites):
            return False
        if not current or not current.naming:
            return bool(procedures) or run.has(*FINDINGS, "verbs")
        if clause.number:
            return self._is_next(clause)
        if current.headings:
            is_level = clause.after_blank and clause.indent <= current.first.indent and not clause.bulleted
            return is_level and bool(current.findings and procedures and sites) and run.has(*FINDINGS)
        stated = [match for match in run.matches(*FINDINGS) if not run.assertion(match).negated]
        if not stated or not (current.findings or (current.prose and current.prose.has(*FINDINGS))):
            return bool(procedures and sites) and current.names("procedures")
        is_subject = bool(sites) and any(sites[0].start < verb.start < stated[0].start for verb in run.matches("verbs"))
        return bool(procedures) or (is_subject and not run.until(stated[0].start).has("details"))


def _follows(number: str, following: str) -> bool:
    earlier, later = (re.findall(r"\b\d+", each) for each in (number, following))
    return [*map(int, later)] > [*map(int, earlier)] if earlier else number != following


def stated_procedures(run: Run) -> list[int]:
    """Where it names a procedure that was done, and not an earlier or a recommended one."""
    said = ((match, run.until(match.end).assertion(match), run.assertion(match)) for match in run.matches("procedures"))
    return [match.start for match, before, whole in said if not (before.past or whole.negated or whole.unreal)]


def parted(run: Run) -> tuple[Run, Run]:
    """What may be a heading, and what follows it. Without a colon, a heading ends with its procedure."""
    at = run.separator()
    if at is not None:
        colon = run.start + run.words.index(":") if ":" in run.words else at
        if colon > at and not run.until(at).has("procedures") and not run.until(colon).has(*FINDINGS):
            at = colon if run.until(colon).has("procedures") else at  # semicolons part the heading itself
        return run.until(at), _after(run, at)
    procedures = run.matches("procedures")
    stated = [m for m in run.matches(*FINDINGS) if procedures and m.start >= procedures[0].end]
    if stated and not run.until(stated[0].start).has("verbs"):
        end = max(match.end for match in procedures if match.end <= stated[0].start)
        if run.until(end).has("sites") and run.since(end).words[0] in (",", ")"):
            return run.until(end), _after(run, end)
    return run, run.since(run.end)


def _after(run: Run, at: int) -> Run:
    rest = run.since(at + 1)
    return rest.since(rest.trimmed().start)


def is_full_heading(head: Run) -> bool:
    """One that names a procedure."""
    procedures = stated_procedures(head)
    if not procedures or head.word_count > LONGEST_HEADING:
        return False
    has_separator = head.end < len(head.clause.roles)
    segments = head.segments()
    if head.has("verbs") and not (has_separator and not head.has(*FINDINGS)):
        return False
    if segments[0].has("details") and not segments[0].has("sites") and len(segments) == 1:
        return False
    states = [m for m in head.matches(*FINDINGS) if not head.plays(m.start, "targets")]
    if not has_separator and segments[0].has(*FINDINGS) and not segments[0].has("sites", "procedures"):
        return segments[0].is_all("targets", "subsites")
    if not states:
        return has_separator or not head.since(procedures[-1]).has(*FINDINGS)
    # A heading may name the lesion that was taken, as in "Skin, lipoma, excision".
    return has_separator or (not segments[0].has(*FINDINGS) and states[-1].start < procedures[-1])
