"""Faults that show only when a codebook's parts are read together."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook, Field, vocabulary
from abstractor.codebook.phrases import DEEPEST, MOST_WORDINGS, QUANTITIES, count_wordings, parse_phrase
from abstractor.codebook.rules import Condition

MOST_WORDINGS_IN_ALL = 100_000
_TERM = re.compile(r"<(\w+)>")
_CAPTURE = re.compile(r"\{(\w+)\}")


def faults(codebook: Codebook) -> Iterator[str]:
    yield from _repeated("field", (field.key for field in (*codebook.fields, *codebook.clues)))
    yield from _repeated("section", (section.key for section in codebook.sections))
    yield from _repeated("term or subject", (*codebook.terms, *codebook.subjects, *QUANTITIES))
    if not codebook.fields:
        yield "it has no fields"
    if sum(section.opening for section in codebook.sections) != 1:
        yield "exactly one section must have 'opening: true'"
    side = codebook.fields_and_clues.get(SIDE)
    if codebook.rows == "side" and not (side and UNKNOWN_SIDE in (choice.key for choice in side.choices)):
        yield f"rows are sides, so it needs a field '{SIDE}' with a choice '{UNKNOWN_SIDE}'"
    for field in codebook.fields_and_clues.values():
        yield from (f"field '{field.key}': {fault}" for fault in _field_faults(field, codebook))
    if keywords := codebook.keywords:
        yield from keywords.faults({key: f.kind for key, f in codebook.fields_and_clues.items()}, codebook.rows)
        yield from _unknown("shown field", keywords.field_keys, [field.key for field in codebook.fields])
        named = (*keywords.diagnosis_sections, *keywords.listing_sections, *keywords.amending_sections)
        yield from _unknown_sections(named, codebook)
    yield from _term_faults(codebook)
    yield from _size_faults(codebook)
    yield from _reference_faults(codebook)
    if codebook.concepts:
        choices = {field.key: [choice.key for choice in field.choices] for field in codebook.fields if field.several}
        yield from codebook.concepts.faults(choices, codebook.terms)


def _field_faults(field: Field, codebook: Codebook) -> Iterator[str]:
    if (field.kind == "choice") != bool(field.choices):
        yield "a choice field needs choices, and no other kind takes them"
    if field.kind == "text":
        amounts = field.unit, field.marker, field.answers, field.phrases, field.shared_phrases
        if any(amounts) or field.pick not in ("first", "all"):
            yield "a text field is found by its signposts. It takes no unit, marker, answers, phrases or ranking pick"
    if field.export_unit != "mm" and field.kind != "length":
        yield "only a length takes an export unit"
    if field.redcap and not codebook.redcap_record_id:
        yield "it names a REDCap variable, so the codebook needs 'redcap_record_id'"
    yield from _repeated("choice", (choice.key for choice in field.choices))
    yield from _repeated("code", (str(choice.code) for choice in field.choices))
    yield from _unknown("subject", field.about, codebook.subjects)
    yield from _unknown("term", filter(None, [field.marker]), codebook.terms)
    yield from _unknown_sections((*field.sections, *field.weak_sections), codebook)
    yield from _unknown("kind of specimen", field.not_in_specimens, codebook.specimens.kinds)
    yield from _unknown("field", filter(None, [field.follows]), codebook.fields_and_clues)
    yield from _condition_faults(field.only_if, codebook)
    for phrase in (*field.answers, *field.phrases, *field.shared_phrases):
        if not _CAPTURE.search(phrase):
            yield f"the phrase '{phrase}' must say where the value stands, as in '{{number}}' or '{{length}}'"


def _term_faults(codebook: Codebook) -> Iterator[str]:
    everything = " ".join(vocabulary(codebook))
    yield from _unknown("term", _TERM.findall(everything), {*codebook.terms, *codebook.subjects, *QUANTITIES})
    yield from _unknown("kind of value", _CAPTURE.findall(everything), QUANTITIES)
    depths: dict[str, int] = {}
    for name, phrases in (*codebook.terms.items(), *codebook.subjects.items()):
        used = dict.fromkeys(_TERM.findall(" ".join(phrases)))
        for later in (term for term in used if term not in depths):
            yield f"'{name}' uses <{later}>, which must be a term that stands above it"
        depths[name] = 1 + max((depths.get(term, 0) for term in used), default=0)
        if depths[name] == DEEPEST + 1:
            yield f"'{name}' has terms in terms more than {DEEPEST} deep"


def _size_faults(codebook: Codebook) -> Iterator[str]:
    """Every wording of a signpost or a concept is written out for the search."""
    lists = [codebook.other_labels, *(codebook.terms.values() if codebook.concepts else ())]
    for field in codebook.fields_and_clues.values():
        lists += [field.signposts, field.shared_signposts]
        lists += [choice.phrases for choice in field.choices if codebook.concepts]
    counts = (min(count_wordings(parse_phrase(phrase)), MOST_WORDINGS) for phrases in lists for phrase in phrases)
    if sum(counts) > MOST_WORDINGS_IN_ALL:
        yield f"its signposts and concepts have more than {MOST_WORDINGS_IN_ALL:,} wordings in all"


def _reference_faults(codebook: Codebook) -> Iterator[str]:
    fields: list[str] = []
    subjects = list(codebook.vague_subjects)
    conditions = list(codebook.main_side)
    for derivation in codebook.derivations:
        fields += [derivation.field, *derivation.sum, *filter(None, [derivation.same_as])]
        conditions.append(derivation.when)
        target = codebook.fields_and_clues.get(derivation.field)
        if target and target.choices and derivation.value:
            yield from _unknown(f"choice of '{target.key}'", [derivation.value], [c.key for c in target.choices])
        elif target and not (derivation.sum or derivation.same_as or _is_plain_value(target, derivation.value)):
            yield f"a derivation of '{target.key}' needs 'sum', 'same_as' or a 'value' that the field can hold"
    for check in codebook.checks:
        fields += [*check.ascending, *check.marks]
        conditions += [check.when, check.expect]
    for margin in codebook.clearances:
        subjects += [margin.edge, margin.any_lesion, *margin.other_lesions]
        for lesion in margin.targets:
            fields += [lesion.status, lesion.distance, lesion.direction]
            subjects.append(lesion.subject)
    for nodes in codebook.tallies:
        fields += [nodes.examined, nodes.positive, *nodes.subsets, *nodes.kinds_of_positive]
        subjects.append(nodes.thing)
    for column in codebook.joined:
        fields += column.field_keys
    yield from _unknown("field", fields, codebook.fields_and_clues)
    added_up = [key for derivation in codebook.derivations for key in derivation.sum]
    for key in dict.fromkeys((*added_up, *(key for check in codebook.checks for key in check.ascending))):
        if key in codebook.fields_and_clues and codebook.field(key).kind == "text":
            yield f"'{key}' is free text, so it cannot be added up or put in order"
    yield from _unknown("subject", subjects, codebook.subjects)
    sections = (key for section in codebook.sections for key in (section.when_long, section.weak_beside) if key)
    yield from _unknown_sections(sections, codebook)
    for condition in conditions:
        yield from _condition_faults(condition, codebook)


def _is_plain_value(field: Field, value: str) -> bool:
    return bool(value) if field.kind == "text" else value.isdecimal()


def _condition_faults(condition: Condition, codebook: Codebook) -> Iterator[str]:
    yield from _unknown("field", condition, codebook.fields_and_clues)
    for key, test in condition.items():
        if (field := codebook.fields_and_clues.get(key)) and field.choices:
            yield from _unknown(f"choice of '{key}'", test.choice_keys(), [choice.key for choice in field.choices])


def _repeated(what: str, names: Iterable[str]) -> Iterator[str]:
    return (f"the {what} '{name}' is defined twice" for name, count in Counter(names).items() if count > 1)


def _unknown_sections(keys: Iterable[str], codebook: Codebook) -> Iterator[str]:
    return _unknown("section", keys, [section.key for section in codebook.sections])


def _unknown(what: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    return (f"there is no {what} named '{name}'" for name in dict.fromkeys(names) if name not in known)
