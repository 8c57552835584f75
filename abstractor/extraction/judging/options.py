"""The values that a cell might have, "empty" among them, and what speaks for each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

from abstractor.codebook.model import Field
from abstractor.codebook.values import SIGNS
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.judging.derivations import derive
from abstractor.extraction.judging.judge import is_admissible, suggestion_of, unless_unchosen
from abstractor.extraction.judging.weights import Features
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import leading_answers
from abstractor.extraction.matching.coding import can_hold
from abstractor.extraction.reader.beliefs import Belief, Beliefs, stated_beliefs, summed_beliefs
from abstractor.extraction.reader.outputs import NODE_TOTALS
from abstractor.extraction.suggestion import Suggestion
from abstractor.reasons import How

_WORTH_WEIGHING = 0.02
_MOST_FROM_READER = 4
_LEAST_CHANCE = 1e-4
_LONGEST_HISTORY = 80  # words
_SHORT = 100  # words; the reader learnt from whole reports


@dataclass(frozen=True, slots=True)
class Option:
    suggestion: Suggestion
    features: Features
    may_win: bool = True


def options_by_field(
    document: Document, fields: Sequence[Field], stated: Mapping[str, Suggestion], candidates: Sequence[Candidate]
) -> dict[str, list[Option]]:
    """`stated` is what the codebook's rules chose. The value that follows from that is each field's first option."""
    candidates = _without_unanswered(_without_history(candidates, document), stated)
    own: dict[str, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        own[candidate.field].append(candidate)
    mentions = [candidate for candidate in candidates if candidate.is_addend]
    views = {field.key: _views(field, own[field.key], mentions, document) for field in fields}
    likeliest = {key: max(each[-1], key=lambda value: each[-1][value].chance) for key, each in views.items()}
    read = derive(document.codebook, {key: Suggestion(value) for key, value in likeliest.items()}, {})
    ruled = derive(document.codebook, stated, {})
    filled = [key for key in views if ruled[key].value]
    is_short = sum(statement.size for statement in document.statements) < _SHORT
    found = {}
    for field in fields:
        key = field.key
        cell = _Cell(document, field, stated.get(key, Suggestion()), ruled[key], own[key], views[key], read[key].value)
        found[key] = [replace(each, may_win=each.may_win and not is_short) for each in cell.options()]
    # How well each of the two copes with this report says how far to trust it on any one field.
    answers = sum("rules answer" in found[key][0].features for key in filled) / max(len(filled), 1)
    doubts = sum(bool(ruled[key].reasons_to_check) for key in views) / len(views)
    wavering = sum(1 - each[-1][likeliest[key]].chance for key, each in views.items()) / len(views)
    for ruled_option, *_ in found.values():
        ruled_option.features.update({"form": answers, "rules' doubts": 3 * doubts, "reader's doubts": 5 * wavering})
    return found


def _without_history(candidates: Sequence[Candidate], document: Document) -> Sequence[Candidate]:
    """A history states nothing. One that is very long has probably run on over a heading that was not recognised."""
    if sum(statement.size for statement in document.stated if statement.section.historical) > _LONGEST_HISTORY:
        return candidates
    field = document.codebook.field
    return [c for c in candidates if not c.statement.section.historical or is_admissible(field(c.field), c)]


def _without_unanswered(candidates: Sequence[Candidate], stated: Mapping[str, Suggestion]) -> list[Candidate]:
    """After "cannot be assessed", "pending" or the like, the reader may only agree with the rules, as on NX."""
    labelled = {c.statement for c in candidates if c.odds and c.statement.answer_from}
    unanswered = {own for own in labelled if "no_answer" in leading_answers(own.passage, own.answer_from)}
    ruled = {(key, found.value) for key, found in stated.items()}
    return [c for c in candidates if not c.odds or c.statement not in unanswered or (c.field, c.value) in ruled]


def _views(field: Field, own: Sequence[Candidate], mentions: Sequence[Candidate], document: Document) -> list[Beliefs]:
    """The reader's beliefs. For nodes: in a stated total, in the sum of the specimens, and in both together."""
    read = [each for each in own if each.odds and not each.is_addend]
    least = _WORTH_WEIGHING * max((each.odds for each in read if not field.several), default=1)
    stated = stated_beliefs(field, [unless_unchosen(field, c, document) if c.odds > least else c for c in read])
    if field.key not in NODE_TOTALS:
        return [stated]
    summed = {v: b for v, b in summed_beliefs(field.key, mentions).items() if not v or can_hold(field, v)}
    unread = max(1 - sum(belief.chance for belief in stated.values()), 0)
    both = {}
    for value in {**stated, **summed}:
        total, parts = stated.get(value, Belief(0)), summed.get(value, Belief(0))
        chance = (total.chance + parts.chance * (1 + unread * bool(value))) / 2
        both[value] = Belief(chance, (total if total.chance > parts.chance else parts).places)
    return [stated, summed, both]


@dataclass(frozen=True)
class _Cell:
    document: Document
    field: Field
    stated: Suggestion
    ruled: Suggestion
    candidates: Sequence[Candidate]
    views: Sequence[Beliefs]
    read: str  # what the reader's likeliest values give, once derivations have run

    def options(self) -> Iterator[Option]:
        beliefs, ruled = self.views[-1], self.ruled
        likely = sorted(beliefs, key=lambda value: -beliefs[value].chance)[:_MOST_FROM_READER]
        found = {ruled.value: ruled}
        for value in likely:
            if value and beliefs[value].chance > _WORTH_WEIGHING:
                found.setdefault(value, self._pointed_at(value, beliefs[value].places))
        for rival in ruled.rivals:
            found.setdefault(rival.value, Suggestion(rival.value, "", rival.evidence, rival.rule))
        found.setdefault("", Suggestion(rule=How.READER_FINDS_NONE()))
        for value, suggestion in found.items():
            places = beliefs.get(value, Belief(0)).places
            features = dict(self._by_rules(value)) | dict(self._by_reader(value, places))
            may_win = value == ruled.value or not value or (bool(suggestion.raw_text) and not self._outranks(places))
            yield Option(suggestion, features, may_win)

    def _pointed_at(self, value: str, places: Sequence[Candidate]) -> Suggestion:
        misread = self.document.misread.reasons_on(span for place in places for span in place.value_spans)
        doubts = [*(doubt for place in places for doubt in place.doubts), *misread]
        return suggestion_of(value, places, self.document.text, (), doubts)

    @cached_property
    def _statement(self) -> Statement | None:
        """Where the rules found their value."""
        is_stated = self.stated.value and self.stated.value == self.ruled.value and self.stated.evidence
        where = self.document.locate(self.stated.evidence[0]) if is_stated else None
        return where.statement if where else None

    def _rank(self, statement: Statement) -> int:
        order = [*self.field.sections, *(section.key for section in self.document.codebook.sections)]
        return order.index(statement.section.key)

    def _outranks(self, places: Sequence[Candidate]) -> bool:
        """Any value stands against history, and an addendum or a form's answer against a lesser section."""
        own = self._statement
        if own and not any(is_admissible(self.field, place) for place in places):
            return True
        if not own or self.field.across_sections or not (self._rank(own) == 0 or own.is_answer_to(self.field.key)):
            return False
        return own.section.trust == "full" and all(self._rank(own) < self._rank(place.statement) for place in places)

    def _by_rules(self, value: str) -> Iterator[tuple[str, float]]:
        key, ruled, stated = self.field.key, self.ruled, self.stated
        yield ("filled" if value else "empty"), 1
        yield f"{key}: {'filled' if value else 'empty'}", 1
        found = [each for each in self.candidates if not each.odds and each.value and each.value in value.split("|")]
        yield "rules' places", log(1 + len({each.statement for each in found})) / len(value.split("|"))
        if value != ruled.value:
            yield "rules' rival", any(rival.value == value for rival in ruled.rivals)
            yield "other sign", bool(value) and value.lstrip(SIGNS) == ruled.value.lstrip(SIGNS)
            yield "more choices", bool(ruled.value) and set(value.split("|")) > set(ruled.value.split("|"))
            return
        statement = self._statement
        if statement:
            how = "answer" if statement.is_answer_to(key) else "prose"
            yield "rules in a form", statement.section.synoptic
            yield "rules in a weak section", statement.section.trust == "weak"
        else:
            how = "derived" if value else "answered empty" if stated.evidence else "ruled out" if ruled.rule else "none"
        yield "rules", 1
        yield f"rules {how}, reader", log(max(self.views[-1].get(value, Belief(0)).chance, _LEAST_CHANCE)) / 3
        yield from ((f"rules' doubt: {each.code.name}", 1) for each in ruled.reasons_to_check)
        yield f"rules {how}", 1
        yield f"{key}: rules {'filled' if value else 'empty'}", 1
        yield f"rules {'filled' if value else 'empty'} doubted", bool(stated.reasons_to_check)
        yield f"rules {'filled' if value else 'empty'} marked", bool(ruled.reasons_to_check)
        yield "rules contested", bool(ruled.rivals)

    def _by_reader(self, value: str, places: Sequence[Candidate]) -> Iterator[tuple[str, float]]:
        *parts, chance = (max(view.get(value, Belief(0)).chance, _LEAST_CHANCE) for view in self.views)
        for name, part in zip(("stated total", "summed total"), parts, strict=False):
            yield f"reader {name}", log(part) / 3
        yield "reader chance", chance
        yield "reader", log(chance) / 3
        yield f"reader {'filled' if value else 'empty'}", log(chance) / 3
        yield f"{self.field.key}: reader", log(chance) / 3
        yield "reader sure", -log(max(1 - chance, _LEAST_CHANCE)) / 3
        yield "reader derived", value == self.read
        if places and value != self.ruled.value:
            statement, own = places[0].statement, self._statement
            yield "reader aside", statement.is_aside
            yield "reader inadmissible", not is_admissible(self.field, places[0])
            yield "reader in a weak section", statement.section.trust == "weak"
            yield "reader in the rules' statement", statement is own
