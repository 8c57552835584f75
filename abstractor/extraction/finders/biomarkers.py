"""Biomarkers' results in running text: "A positive, B negative", "positive for A and B"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from abstractor.codebook.loading import cue_scope
from abstractor.codebook.model import Codebook, Field
from abstractor.codebook.values import split_sign
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import assertion_on
from abstractor.extraction.matching.coding import amounts_between, choices_between, field_matches
from abstractor.extraction.matching.matcher import Match, Name, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.reasons import How, Reason, Why

_RESULT_BEFORE = 4
_RESULT_AFTER = 25
_STATEMENTS_AFTER = 7
_SHORT_RESULT = 12


class BiomarkerFinder:
    def __init__(self, codebook: Codebook) -> None:
        self._fields = [field for field in codebook.fields_and_clues.values() if field.biomarker]
        self._names = sorted({field.biomarker for field in self._fields if field.biomarker})

    def find(self, document: Document) -> Iterator[Candidate]:
        named: set[Name] = set()
        since = 0
        for statement in document.stated:
            if groups := _groups(statement.passage, self._names, document.vocabulary):
                named, since = {match.name for group in groups for match in group}, 0
                for field in self._fields:
                    if field.biomarker in named and field.key not in statement.fields:
                        yield from _beside_name(field, statement, groups)
            elif len(named) == 1 and (since := since + 1) <= _STATEMENTS_AFTER and not statement.fields:
                for field in self._fields:
                    if field.biomarker in named:
                        yield from _below_name(field, statement, since)
        for statement in document.boilerplate:  # which may have a result in it after all
            for field in self._fields:
                for match in statement.passage.named(field.biomarker or "")[:1] if field.critical else ():
                    yield Candidate(field.key, "", statement, match, How.MENTIONED(), (Why.NO_VALUE(),), weak=True)


def _beside_name(field: Field, statement: Statement, groups: Sequence[Sequence[Match]]) -> Iterator[Candidate]:
    passage = statement.passage
    for index, group in enumerate(groups):
        biomarker = next((match for match in group if match.name == field.biomarker), None)
        whole = Match("biomarkers", group[0].start, group[-1].end)
        if biomarker is None or assertion_on(passage, whole, 0, whole.end).unreal:
            continue
        floor = groups[index - 1][-1].end if index else 0
        limit = groups[index + 1][0].start if index + 1 < len(groups) else statement.size
        for result, doubts in _results(field, passage, group, biomarker, floor, limit):
            evidence = passage.spans(biomarker.start, biomarker.end)
            labelled = biomarker.end <= statement.answer_from
            found = Candidate(
                field.key, result.value, statement, result, How.BESIDE_TEST(), doubts, labelled, more_evidence=evidence
            )
            assertion = statement.assertion_on(result)
            is_bound = field.kind == "number" and bool(split_sign(result.value)[0])  # often only a form's threshold
            yield replace(found, weak=is_bound or bool(assertion and assertion.past))


def _below_name(field: Field, statement: Statement, distance: int) -> Iterator[Candidate]:
    """A result on a later line: "Interpretation: negative", or a sentence that opens with one."""
    passage, start = statement.passage, statement.answer_from
    introduced = any(match.start < max(start, 1) for match in passage.named(("result_label",)))
    if field.kind == "choice":
        results = choices_between(field, passage, start, statement.size)[:1]
    else:
        results = [(match, ()) for match in field_matches(field, passage, ("answers",), start)[:1]]
    for result, doubts in results:
        if introduced or (distance <= 2 and not start and (result.start == 0 or statement.size <= _SHORT_RESULT)):
            yield Candidate(field.key, result.value, statement, result, How.BELOW_TEST(), doubts, bool(start))


def _groups(passage: Passage, names: Sequence[str], vocabulary: Vocabulary) -> list[list[Match]]:
    """Biomarkers that are listed together, and so share a result."""
    groups: list[list[Match]] = []
    for biomarker in longest(match for name in names for match in passage.named(name)):
        between = passage.words[groups[-1][-1].end : biomarker.start] if groups else ["."]
        if all(word in vocabulary.conjunctions or word in "()" for word in between):
            groups[-1].append(biomarker)
        else:
            groups.append([biomarker])
    return groups


def _results(
    field: Field, passage: Passage, group: Sequence[Match], biomarker: Match, floor: int, limit: int
) -> list[tuple[Match, tuple[Reason, ...]]]:
    start, end = group[0].start, min(limit, group[-1].end + _RESULT_AFTER)
    is_paired = len(group) > 1 and any(word in cue_scope().pairing for word in passage.words)
    if field.kind != "choice":
        amounts = field_matches(field, passage, ("answers",), group[-1].end, end)
        if is_paired and len(amounts) == len(group):
            return [(amounts[group.index(biomarker)], ())]
        if len({match.name for match in group}) > 1:
            return [(match, (Why.SHARED_FIGURE(),)) for match in amounts[:1]]
        return [(match, ()) for match in amounts_between(field, passage, group[-1].end, end)[:1] if amounts]
    if "for" in passage.words[max(start - 2, floor) : start]:
        before = choices_between(field, passage, max(start - _RESULT_BEFORE, floor), start)
        if before:
            return before[-1:]
    if field.polar("no") and (sign := _fused_sign(passage, group[-1].end, limit)):
        return [(sign._replace(value=field.polar("yes" if sign.value == "+" else "no")), ())]
    after = choices_between(field, passage, group[-1].end, end)
    after = [(match, doubts) for match, doubts in after if not _introduces_next(passage, match, limit)]
    if is_paired and len(after) == len(group):
        return [after[group.index(biomarker)]]
    if is_paired and len(after) > 1:
        return [(after[0][0], (Why.SHARED_FIGURE(),))]
    if not after and field.polar("no") and assertion_on(passage, group[0], max(start - 4, floor), start).negated:
        return [(biomarker._replace(value=field.polar("no")), ())]
    return after[:1]


def _fused_sign(passage: Passage, at: int, limit: int) -> Match | None:
    """The sign of "A+, B-", but not the dash of "A-positive"."""
    name, sign, following = passage.tokens[at - 1], passage.words[at : at + 1], passage.words[at + 1 : limit][:1]
    is_last_of_list = at + 1 == len(passage.words) and "," in passage.words
    fused = sign in (["+"], ["-"]) and (passage.tokens[at].start == name.end or is_last_of_list)
    if fused and at + 1 == limit < len(passage.words):
        fused = passage.tokens[limit].start > passage.tokens[at].end  # "A-B" is a list
    return (
        Match("sign", at, at + 1, sign[0]) if fused and following in ([], [","], [";"], ["/"], [")"], ["and"]) else None
    )


def _introduces_next(passage: Passage, result: Match, next_biomarker: int) -> bool:
    return (
        next_biomarker < len(passage.words)
        and passage.words[result.end : next_biomarker][:1] == ["for"]
        and next_biomarker - result.end <= 2
    )
