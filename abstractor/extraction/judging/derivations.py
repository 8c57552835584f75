"""Derived values, fields that do not apply, and cross-checks."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from abstractor.codebook.model import Codebook
from abstractor.codebook.rules import Check, Derivation, holds
from abstractor.codebook.values import choice_value, display, number_value, split_sign
from abstractor.extraction.matching.coding import can_hold
from abstractor.extraction.suggestion import Rival, Suggestion
from abstractor.reasons import How, Reason, Why
from abstractor.spans import Span

_Values = Mapping[str, str]


def derive(codebook: Codebook, stated: Mapping[str, Suggestion], decided: Mapping[str, str]) -> dict[str, Suggestion]:
    """The suggestions that follow from those stated and from a person's values, which are given oldest first.

    A value that agrees with its suggestion replaces nothing. Rules read a field before it is derived or ruled out, so
    its final value in that place would change what they give.

    >>> stated = {"nodes_micro": Suggestion("1"), "nodes_macro": Suggestion("2")}
    >>> derive(breast.codebook, stated, {"nodes_macro": "4"})["nodes_positive"].value
    '5'
    """
    changing = {rule.field for rule in codebook.derivations} | {field.key for field in codebook.fields if field.only_if}
    sheet = _Sheet(codebook, stated, decided, {key: value for key, value in decided.items() if key not in changing})
    made: list[str] = []
    for key in filter(changing.__contains__, decided):
        made.append(key)
        while differing := [key for key in made if sheet.values[key] != decided[key]]:
            sheet = _Sheet(codebook, stated, decided, {**sheet.corrected, differing[0]: decided[differing[0]]})
    return {field.key: sheet.suggestions[field.key] for field in codebook.fields}


class _Sheet:
    def __init__(
        self, codebook: Codebook, stated: Mapping[str, Suggestion], decided: _Values, corrected: _Values
    ) -> None:
        self.codebook, self.decided, self.corrected = codebook, decided, corrected
        self.suggestions = {key: stated.get(key) or Suggestion() for key in codebook.fields_and_clues}
        self.values = {key: corrected.get(key, suggestion.value) for key, suggestion in self.suggestions.items()}
        for derivation in codebook.derivations:
            (self._add if derivation.adds else self._fill)(derivation)
        self._clear_inapplicable()
        for check in codebook.checks:
            self._check(check)

    def _set(self, key: str, suggestion: Suggestion) -> None:
        self.suggestions[key] = suggestion
        self.values[key] = self.corrected.get(key, suggestion.value)

    def _mark(self, key: str, reasons: Iterable[Reason]) -> None:
        suggestion = self.suggestions[key]
        if (merged := tuple(dict.fromkeys((*suggestion.reasons_to_check, *reasons)))) != suggestion.reasons_to_check:
            self.suggestions[key] = replace(suggestion, reasons_to_check=merged)

    def _inherited_doubts(self, keys: Iterable[str]) -> list[Reason]:
        shown = {field.key for field in self.codebook.fields}
        doubtful = [
            key for key in keys if self.decided.get(key) != self.values[key] and self.suggestions[key].reasons_to_check
        ]
        return [
            Why.RESTS_ON(self.codebook.field(key).label) if key in shown else self.suggestions[key].reasons_to_check[0]
            for key in doubtful
        ]

    def _fill(self, derivation: Derivation) -> None:
        key, field = derivation.field, self.codebook.field(derivation.field)
        parts = (derivation.same_as,) if derivation.same_as else derivation.sum
        if not holds(derivation.when, self.values) or not all(self.values[part] for part in parts):
            return
        value = self.values[derivation.same_as] if derivation.same_as else derivation.value
        value = value or number_value(sum(split_sign(self.values[part])[1] for part in parts))
        stated = self.suggestions[key]
        if not can_hold(field, value) or (stated.value and derivation.only_if_empty):
            return
        sources = [source for source in dict.fromkeys((*parts, *derivation.when)) if self.values[source]]
        account = How.SOURCES(*map(self._describe, sources))
        evidence = tuple(dict.fromkeys(span for source in sources for span in self.suggestions[source].evidence))
        doubts = (*self._inherited_doubts(sources), *derivation.warnings)
        derived = Suggestion(value, "", evidence, How.WORKED_OUT(account), (), doubts)
        if not stated.value:
            unsure = stated.reasons_to_check if stated.rivals else ()  # an answer that could be read in several ways
            rivals = tuple(rival for rival in stated.rivals if rival.value != value)
            self._set(key, replace(derived, rivals=rivals, reasons_to_check=(*unsure, *doubts)))
        elif stated.value == value:
            if derivation.overrules and not doubts:
                self._set(key, replace(stated, reasons_to_check=()))
        elif derivation.overrules:
            are_opposed = {stated.value, value} == {field.polar("yes"), field.polar("no")}
            differs = (Why.STATED_DIFFERS(display(field, stated.value)),) if are_opposed else ()
            overruled = Rival(stated.value, stated.evidence, stated.rule)
            self._set(key, replace(derived, rivals=(overruled,), reasons_to_check=doubts + differs))
        else:
            rivals = (*(rival for rival in stated.rivals if rival.value != value), Rival(value, evidence, derived.rule))
            self._set(key, replace(stated, rivals=rivals))
            self._mark(key, [Why.DERIVED_DIFFERS(account, display(field, value))])
            for source in derivation.sum:
                self._mark(source, [Why.WRONG_SUM(field.label)])

    def _add(self, derivation: Derivation) -> None:
        """A source in doubt marks the field either way: corrected, it may give the value or take it away."""
        key, field = derivation.field, self.codebook.field(derivation.field)
        self._mark(key, self._inherited_doubts(f.key for f in self.codebook.fields if f.key in derivation.when))
        before = self.suggestions[key]
        if not holds(derivation.when, self.values) or (before.value and derivation.only_if_empty):
            return
        causes = [
            (source, choice)
            for source, test in derivation.when.items()
            for choice in filter(None, self.values[source].split("|"))
            if test.passes(choice) and not derivation.only_if_empty
        ]
        evidence = [span for source, choice in causes for span in self._evidence_of(source, choice)]
        named = How.CHOICES(*(display(self.codebook.field(source), choice) for source, choice in causes))
        added = display(field, derivation.value)
        rule = How.ADDED_FROM(added, named) if causes else How.ADDED_AS_DEFAULT(added)
        found = replace(
            before,
            value=choice_value(field, [*before.value.split("|"), derivation.value]),
            evidence=tuple(dict.fromkeys((*before.evidence, *evidence))),
            rule=How.STEPS(before.rule, rule) if before.rule else rule,
        )
        self._set(key, found)
        self._mark(key, derivation.warnings)

    def _evidence_of(self, key: str, choice: str) -> tuple[Span, ...]:
        suggestion = self.suggestions[key]
        own = (span for part in suggestion.by_choice if part.value == choice for span in part.evidence)
        return tuple(own) if suggestion.by_choice else suggestion.evidence

    def _describe(self, key: str) -> Reason:
        field = self.codebook.field(key)
        return How.FIELD_VALUE(field.label, display(field, self.values[key]))

    def _clear_inapplicable(self) -> None:
        for field in self.codebook.fields:
            if holds(field.only_if, self.values):
                continue
            stated = self.suggestions[field.key]
            failed = [key for key, test in field.only_if.items() if not test.passes(self.values[key])]
            rivals = (Rival(stated.value, stated.evidence, stated.rule),) if stated.value else ()
            label = self.codebook.field(failed[0]).label
            doubts = self._inherited_doubts(failed) if stated.value or any(self.values[key] for key in failed) else []
            if stated.value and not (stated.reasons_to_check or self.values[failed[0]] or failed[0] in self.decided):
                doubts.append(Why.GATE_NOT_FOUND(label))
            rule = How.NOT_APPLICABLE(label)
            self._set(field.key, Suggestion(rule=rule, rivals=rivals, reasons_to_check=tuple(doubts)))

    def _check(self, check: Check) -> None:
        amounts = [split_sign(self.values[key])[1] for key in check.ascending if self.values[key]]
        passes = holds(check.expect, self.values) and all(low <= high for low, high in pairwise(amounts))
        if holds(check.when, self.values) and not passes:
            for key in check.marks or (*check.when, *check.expect, *check.ascending):
                self._mark(key, [check.failure])
