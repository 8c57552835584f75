"""Values that a sentence states in passing."""

from collections.abc import Iterator

from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.layout.topics import subjects_of
from abstractor.extraction.matching.assertion import (
    Assertion,
    assertion_on,
    leading_answers,
    may_be_denied,
    opens_denied_list,
)
from abstractor.extraction.matching.coding import core, field_matches, stage_matches, under_assertion
from abstractor.extraction.matching.matcher import Match
from abstractor.reasons import How, Why

_SHORT_ANSWER = 2
_ROLES = ("phrases", "shared_phrases", "hints")


class ProseFinder:
    def __init__(self, codebook: Codebook) -> None:
        self._staged = {key for key, field in codebook.fields_and_clues.items() if any(c.stages for c in field.choices)}

    def find(self, document: Document) -> Iterator[Candidate]:
        for statement in document.stated:
            names = (name for own in statement.passage.of_fields.values() for name in own)
            mentioned = {name[1] for name in names if name[2] not in ("answers", "exceptions")}
            for key in sorted(mentioned.union(self._staged if "stage" in statement.passage.matches else ()) - {SIDE}):
                if not statement.is_answer_to(key):
                    yield from _phrases(field := document.codebook.field(key), statement, document)
                    yield from _mentions(field, statement)


def _mentions(field: Field, statement: Statement) -> Iterator[Candidate]:
    if statement.section.trust == "full" and not statement.is_heading:
        for match in statement.passage.named(("field", field.key, "topics", ""))[:1]:
            assertion = statement.assertion_on(match)
            if assertion and not assertion.unreal and not (assertion.past and not field.counts_history):
                yield Candidate(field.key, "", statement, match, How.MENTIONED(), (Why.NO_VALUE(),), weak=True)


def _phrases(field: Field, statement: Statement, document: Document) -> Iterator[Candidate]:
    passage, vocabulary = statement.passage, document.vocabulary
    in_form = statement.answer_from or (statement.section.synoptic and not passage.subjects)
    measures_other = in_form and (statement.is_about_something_else or statement.topic & vocabulary.margins)
    for match in [] if field.kind == "length" and measures_other else field_matches(field, passage, _ROLES):
        assertion = statement.assertion_on(match)
        subjects = subjects_of(statement, core(match), vocabulary) if match.name == "shared_phrases" else None
        if subjects is not None and subjects.isdisjoint(field.about):
            unclear = subjects <= {*vocabulary.codebook.vague_subjects} and statement.section.trust == "full"
            if unclear and field.kind == "choice" and assertion == Assertion():
                yield Candidate(field.key, "", statement, match, How.MENTIONED(), (Why.UNCLEAR_SUBJECT(),), weak=True)
            continue
        if (
            match.end <= statement.answer_from
            and statement.signpost
            and statement.signpost.is_subordinate
            and not statement.fields
        ):
            continue  # "Margins / X: negative" does not deny X
        if assertion and match.captures and passage.depth(core(match).start) > passage.depth(match.start):
            assertion = assertion._replace(negated=False)  # "no X (3)" scores the lack of X
        if assertion and field.kind != "choice":
            assertion = assertion._replace(negated=assertion.negated and field.kind == "number")
        if assertion and (coded := under_assertion(field, match.value, assertion)):
            value, doubts = coded
            if match.name == "hints":
                doubts += (Why.IMPLIED(),)
            if field.polar("yes") and _is_unanswered_label(statement, match):
                doubts += (Why.MAY_BE_LABEL(),)
            is_unsure = may_be_denied(passage, match) or (not field.about and opens_denied_list(passage, match))
            if value == field.polar("yes") and is_unsure:
                doubts += (Why.MAY_BE_DENIED(),)
            rule = How.DENIED_PHRASE() if assertion.negated else How.PHRASE()
            answered = statement.explicit and match.end <= statement.answer_from and _is_plainly_answered(statement)
            yield Candidate(field.key, value, statement, match, rule, doubts, answered, weak=match.name == "hints")
        elif any(own.span.contains(passage.span(match.start, match.end)) for own in document.options(field, statement)):
            # Only the first of its options, such as "Not performed / Performed", denied it.
            yield Candidate(
                field.key, "", statement, match, How.PHRASE(), (Why.NONE_CHOSEN(),), readings=(match.value,)
            )
    for match in stage_matches(field, passage):
        if not (said := assertion_on(passage, match, statement.answer_from, match.end)).past:
            yield Candidate(field.key, match.value, statement, match, How.STAGE_CODE(), weak=said.unreal)


def _is_plainly_answered(statement: Statement) -> bool:
    return any(
        statement.passage.words[match.end : match.end + 1] in ([], [","], ["("])
        for match in leading_answers(statement.passage, statement.answer_from).values()
    )


def _is_unanswered_label(statement: Statement, match: Match) -> bool:
    start = statement.answer_from
    return (
        match.end <= start and statement.size - start <= _SHORT_ANSWER and not leading_answers(statement.passage, start)
    )
