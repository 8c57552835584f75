"""Faults that show only when a codebook's settings are read together."""

import re
from collections.abc import Iterable, Iterator

from abstractor.codebook.faults import Fault, Flaw, repeated, unknown, within
from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook, Field, vocabulary
from abstractor.codebook.phrases import DEEPEST, MOST_WORDINGS, QUANTITIES, count_wordings, parse_phrase
from abstractor.codebook.rules import Check, Condition

MOST_WORDINGS_IN_ALL = 100_000
_TERM = re.compile(r"<(\w+)>")
_CAPTURE = re.compile(r"\{(\w+)\}")


def faults(codebook: Codebook) -> Iterator[Fault]:
    yield from repeated("field", (field.key for field in codebook.fields), "fields")
    shown = dict.fromkeys(field.key for field in codebook.fields)
    yield from repeated("field", (*shown, *(clue.key for clue in codebook.clues)))
    yield from repeated("section", (section.key for section in codebook.sections))
    yield from repeated("term or subject", (*codebook.terms, *codebook.subjects, *QUANTITIES))
    if not codebook.fields:
        yield Fault(Flaw.NO_FIELDS)
    if sum(section.opening for section in codebook.sections) != 1:
        yield Fault(Flaw.NO_OPENING)
    side = codebook.fields_and_clues.get(SIDE)
    if codebook.rows == "side" and not (side and UNKNOWN_SIDE in (choice.key for choice in side.choices)):
        yield Fault(Flaw.NO_SIDE, (SIDE, UNKNOWN_SIDE))
    for holder, fields in (("fields", codebook.fields), ("clues", codebook.clues)):
        for index, field in enumerate(fields):
            yield from within((holder, index), _field_faults(field, codebook))
    for index, check in enumerate(codebook.checks):
        yield from within(("checks", index), _check_faults(check, codebook))
    if keywords := codebook.keywords:
        yield from keywords.faults({key: f.kind for key, f in codebook.fields_and_clues.items()}, codebook.rows)
        yield from unknown("shown field", keywords.field_keys, shown)
        named = (*keywords.diagnosis_sections, *keywords.listing_sections, *keywords.amending_sections)
        yield from _unknown_sections(named, codebook)
    yield from _term_faults(codebook)
    yield from _size_faults(codebook)
    yield from _reference_faults(codebook)
    if codebook.concepts:
        choices = {field.key: [choice.key for choice in field.choices] for field in codebook.fields if field.several}
        yield from codebook.concepts.faults(choices, codebook.terms)


def _field_faults(field: Field, codebook: Codebook) -> Iterator[Fault]:
    if (field.kind == "choice") != bool(field.choices):
        yield Fault(Flaw.CHOICES_AND_KIND)
    if field.kind == "text":
        amounts = field.unit, field.biomarker, field.answers, field.phrases, field.shared_phrases
        if any(amounts) or field.pick not in ("first", "all"):
            yield Fault(Flaw.TEXT_SETTING)
    if field.export_unit != "mm" and field.kind != "length":
        yield Fault(Flaw.EXPORT_UNIT)
    if field.redcap and not codebook.redcap_record_id:
        yield Fault(Flaw.NO_RECORD_ID)
    yield from repeated("choice", (choice.key for choice in field.choices), "choices")
    yield from repeated("code", (str(choice.code) for choice in field.choices), "choices")
    yield from unknown("subject", field.about, codebook.subjects)
    yield from unknown("term", filter(None, [field.biomarker]), codebook.terms)
    yield from _unknown_sections((*field.sections, *field.weak_sections), codebook)
    yield from unknown("kind of specimen", field.not_in_specimens, codebook.specimens.kinds)
    yield from unknown("field", filter(None, [field.follows]), codebook.fields_and_clues)
    yield from _condition_faults(field.only_if, codebook)
    for phrase in (*field.answers, *field.phrases, *field.shared_phrases):
        if not _CAPTURE.search(phrase):
            yield Fault(Flaw.NO_VALUE_IN_PHRASE, (phrase,))


def _check_faults(check: Check, codebook: Codebook) -> Iterator[Fault]:
    yield from unknown("field", (*check.ascending, *check.marks), codebook.fields_and_clues)
    yield from _text_faults(check.ascending, codebook)
    yield from _condition_faults(check.when, codebook)
    yield from _condition_faults(check.expect, codebook)


def _text_faults(numbers: Iterable[str], codebook: Codebook) -> Iterator[Fault]:
    for key in dict.fromkeys(numbers):
        if key in codebook.fields_and_clues and codebook.field(key).kind == "text":
            yield Fault(Flaw.TEXT_AS_NUMBER, (key,))


def _term_faults(codebook: Codebook) -> Iterator[Fault]:
    everything = " ".join(vocabulary(codebook))
    yield from unknown("term", _TERM.findall(everything), {*codebook.terms, *codebook.subjects, *QUANTITIES})
    yield from unknown("kind of value", _CAPTURE.findall(everything), QUANTITIES)
    depths: dict[str, int] = {}
    for name, phrases in (*codebook.terms.items(), *codebook.subjects.items()):
        used = dict.fromkeys(_TERM.findall(" ".join(phrases)))
        for later in (term for term in used if term not in depths):
            yield Fault(Flaw.TERM_ORDER, (name, later))
        depths[name] = 1 + max((depths.get(term, 0) for term in used), default=0)
        if depths[name] == DEEPEST + 1:
            yield Fault(Flaw.TERM_DEPTH, (name, DEEPEST))


def _size_faults(codebook: Codebook) -> Iterator[Fault]:
    """Every wording of a signpost or a concept is written out for the search."""
    lists = [codebook.other_labels, *(codebook.terms.values() if codebook.concepts else ())]
    for field in codebook.fields_and_clues.values():
        lists += [field.signposts, field.shared_signposts]
        lists += [choice.phrases for choice in field.choices if codebook.concepts]
    counts = (min(count_wordings(parse_phrase(phrase)), MOST_WORDINGS) for phrases in lists for phrase in phrases)
    if sum(counts) > MOST_WORDINGS_IN_ALL:
        yield Fault(Flaw.TOO_MANY_WORDINGS, (MOST_WORDINGS_IN_ALL,))


def _reference_faults(codebook: Codebook) -> Iterator[Fault]:
    fields: list[str] = []
    subjects = list(codebook.vague_subjects)
    conditions = list(codebook.main_side)
    for derivation in codebook.derivations:
        fields += [derivation.field, *derivation.sum, *filter(None, [derivation.same_as])]
        conditions.append(derivation.when)
        target = codebook.fields_and_clues.get(derivation.field)
        if target and target.choices and derivation.value:
            yield from unknown(f"choice of '{target.key}'", [derivation.value], [c.key for c in target.choices])
        elif target and not (derivation.sum or derivation.same_as or _is_plain_value(target, derivation.value)):
            yield Fault(Flaw.EMPTY_DERIVATION, (target.key,))
    for margin in codebook.margins:
        subjects += [margin.edge, margin.any_lesion, *margin.other_lesions]
        for lesion in margin.targets:
            fields += [lesion.status, lesion.distance, lesion.direction]
            subjects.append(lesion.subject)
    for nodes in codebook.node_counts:
        fields += [nodes.examined, nodes.positive, *nodes.subsets, *nodes.kinds_of_positive]
        subjects.append(nodes.subject)
    for column in codebook.joined:
        fields += column.field_keys
    yield from unknown("field", fields, codebook.fields_and_clues)
    yield from _text_faults((key for derivation in codebook.derivations for key in derivation.sum), codebook)
    yield from unknown("subject", subjects, codebook.subjects)
    sections = (key for section in codebook.sections for key in (section.when_long, section.weak_beside) if key)
    yield from _unknown_sections(sections, codebook)
    for condition in conditions:
        yield from _condition_faults(condition, codebook)


def _is_plain_value(field: Field, value: str) -> bool:
    return bool(value) if field.kind == "text" else value.isdecimal()


def _condition_faults(condition: Condition, codebook: Codebook) -> Iterator[Fault]:
    yield from unknown("field", condition, codebook.fields_and_clues)
    for key, test in condition.items():
        if (field := codebook.fields_and_clues.get(key)) and field.choices:
            yield from unknown(f"choice of '{key}'", test.choice_keys(), [choice.key for choice in field.choices])


def _unknown_sections(keys: Iterable[str], codebook: Codebook) -> Iterator[Fault]:
    return unknown("section", keys, [section.key for section in codebook.sections])
