"""What the rest of a report says about each of its findings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from abstractor.codebook.concepts import Concepts
from abstractor.extraction.concepts.finding import AssertionStatus, Finding
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.reasons import Why

_STATUSES: dict[object, AssertionStatus] = {
    "negates_next": "denied",
    "negates_previous": "denied",
    "unreal_next": "considered",
    "past_next": "past",
}


class Weigher:
    def __init__(self, vocabulary: Vocabulary, concepts: Concepts, names: Mapping[str, str]) -> None:
        codebook = vocabulary.codebook
        self._names = names
        self._deniable = {field.key for field in concepts.fields if field.deniable}
        self._main_section = next(section.weak_beside for section in codebook.sections if section.opening)
        tests = (test for rule in codebook.derivations if rule.field == concepts.labels for test in rule.when.values())
        self._labelling = {key for test in tests if not test.inverted for key in test.choice_keys()}

    def weigh(self, findings: Sequence[Finding], statements: Sequence[Statement]) -> list[Finding]:
        findings = [
            replace(found, status=_STATUSES[found.statement.lead_in.name], doubts=())
            if found.statement.lead_in and found.field in self._deniable
            else found
            for found in findings
        ]
        is_headed = any(statement.section.key == self._main_section for statement in statements)
        main = {found.concept for found in _trusted(findings) if not found.statement.section.interjection}
        findings = [
            self._placed(found, main, is_headed) if found.field in self._deniable else found for found in findings
        ]
        concluded = {found.concept for found in _trusted(findings) if found.statement.section.key == self._main_section}
        if not concluded.isdisjoint(self._labelling):
            findings = [self._beside_conclusion(found, concluded) for found in findings]
        if main.isdisjoint(self._labelling):
            findings = [self._last_word(found, statements[-1]) for found in findings]
        stated = {found.concept for found in _trusted(findings)}
        used = {part.name for found in _trusted(findings) for part in found.parts}
        return [
            replace(found, status="repeated", doubts=()) if _refers_back(found, stated) else found
            for found in findings
            if found.concept or (found.head.name not in used and found.status == "unlinked")
        ]

    def _placed(self, found: Finding, main: set[str], is_headed: bool) -> Finding:
        """A request above the diagnosis diagnoses nothing. A comment mostly discusses what the diagnosis is not."""
        if not found.concept or found.concept in main:
            return found
        section, name = found.statement.section, self._names[found.concept]
        has_label = not main.isdisjoint(self._labelling)
        if found.status == "considered" and found.concept in self._labelling and not has_label:
            return replace(found, doubts=(Why.CONCEPT_CONSIDERED(name),))
        if not found.counts:
            return found
        contests = has_label and found.concept in self._labelling
        if (is_headed and section.trust == "weak") or (section.interjection and contests):
            return replace(found, status="aside", doubts=(Why.CONCEPT_ASIDE_LEFT_OUT(name, section.label),))
        is_doubtful = section.interjection and not has_label
        return replace(found, doubts=(*found.doubts, Why.CONCEPT_ASIDE(name, section.label))) if is_doubtful else found

    def _beside_conclusion(self, found: Finding, concluded: set[str]) -> Finding:
        """A description weighs other diagnoses in more ways than a list of cues can hold."""
        if not found.counts or found.concept in concluded or found.concept not in self._labelling:
            return found
        doubt = Why.CONCEPT_NOT_CONCLUDED(self._names[found.concept], found.statement.section.label)
        return replace(found, doubts=found.doubts or (doubt,))

    def _last_word(self, found: Finding, last: Statement) -> Finding:
        """History is mostly followed by what is found now. Where nothing follows, it may not have been history."""
        is_last = found.statement is last and ":" not in last.passage.words[found.head.end :]
        if found.status == "past" and is_last and found.concept in self._labelling:
            return replace(found, doubts=(Why.CONCEPT_PAST(self._names[found.concept]),))
        return found


def _refers_back(found: Finding, stated: set[str]) -> bool:
    return bool(found.link and (found.counts or found.doubts) and stated.intersection(found.link.unless))


def _trusted(findings: Sequence[Finding]) -> list[Finding]:
    return [found for found in findings if found.counts and found.statement.section.trust == "full"]
