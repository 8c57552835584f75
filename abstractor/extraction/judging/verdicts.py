"""Weighs the rules' values against the reader's, and gives each cell its chance of being right."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log

from abstractor.codebook.model import Codebook
from abstractor.codebook.values import display
from abstractor.extraction.judging.derivations import derive
from abstractor.extraction.judging.options import Option
from abstractor.extraction.judging.weights import SURE_ENOUGH, Marking, Weights
from abstractor.extraction.suggestion import Rival, Suggestion, Verdict
from abstractor.reasons import How, Why

Options = Mapping[str, Sequence[Option]]
_LEAST_SHARE = 1e-4
_WORTH_SHOWING = 0.03
_AGAINST_SURE_RULES = 0.7  # so that a value which the rules had no doubt of is never replaced unseen, at any level
# The rules' doubts of their own reading, which the reader can settle. Doubts of the scan or of the report always mark.
_LEFT_TO_THE_CHANCE = (
    *(Why.ONLY_IN, Why.NOT_CODED, Why.NO_ANSWER, Why.ANSWERS_SLIPPED, Why.IMPLIED, Why.ONLY_DISTANCE),
    *(Why.UNCLEAR_SUBJECT, Why.SEVERAL_NUMBERS, Why.COUNTS_ADDED, Why.COUNT_MISSING, Why.COUNTED_APART),
)
_VAGUE = (Why.MAY_NOT_MEAN, Why.MAY_BE_MISSED)  # said only where nothing else is


class Weighing:
    """Of one row. `stated` ends as what is to be stated, and `cells` as what tells whether each cell is right."""

    def __init__(
        self, codebook: Codebook, stated: Mapping[str, Suggestion], options: Options, weights: Weights
    ) -> None:
        self._codebook, self._options, self._weights = codebook, options, weights
        self._ranked = {
            key: sorted(zip(weights.shares([each.features for each in own]), own, strict=True), key=lambda p: -p[0])
            for key, own in options.items()
        }
        self.stated = self._overruled(stated)
        self.final = derive(codebook, self.stated, {})
        self._shares = {key: self._share(key) for key in options}
        self.cells = {key: dict(self._features(key)) for key in options}

    def with_verdicts(self) -> dict[str, Suggestion]:
        return self.stated | {key: self._judged(key) for key in self._options}

    def _overruled(self, ruled: Mapping[str, Suggestion]) -> dict[str, Suggestion]:
        best = {
            key: next(each for _, each in self._ranked[key] if each.may_win or each is own[0]).suggestion
            for key, own in self._options.items()
        }
        changed = {key: each for key, each in best.items() if each is not self._options[key][0].suggestion}
        if not changed:
            return dict(ruled)
        values = self._values({**ruled, **changed})
        changed |= {key: each for key, each in best.items() if each.value and not values[key]}  # it lost its source
        stated = {**ruled, **changed}
        values = self._values(stated)
        # A value that follows from others is left to follow, so that a person's correction carries through.
        for key in dict.fromkeys(rule.field for rule in self._codebook.derivations):
            if key in changed and changed[key].value and self._values(stated | {key: Suggestion()}) == values:
                stated[key] = Suggestion()
        return stated

    def _values(self, stated: Mapping[str, Suggestion]) -> dict[str, str]:
        return {key: found.value for key, found in derive(self._codebook, stated, {}).items()}

    def _share(self, key: str) -> float:
        own = (share for share, each in self._ranked[key] if each.suggestion.value == self.final[key].value)
        return min(max(next(own, 0), _LEAST_SHARE), 1 - _LEAST_SHARE)

    def _features(self, key: str) -> Iterator[tuple[str, float]]:
        final, stated, share = self.final[key], self.stated.get(key, Suggestion()), self._shares[key]
        ruled = self._options[key][0].suggestion
        yield "any", 1
        yield "share", log(share / (1 - share)) / 3
        yield "filled", bool(final.value)
        yield "overruled", final.value != ruled.value
        yield "cross-check", bool(set(final.reasons_to_check) - set(stated.reasons_to_check))
        if final.value != stated.value:
            sources = [self._shares[each] for each in sources_of(self._codebook, key) if each in self._options]
            yield "follows", 1
            yield "follows, share", log(share / (1 - share)) / 3
            yield "follows, sources", log(min(sources, default=1))
        conditions = (each for each in self._codebook.field(key).only_if if each in self._options)
        yield "conditions", log(min(map(self._shares.__getitem__, conditions), default=1))
        yield "row", log(1 + len(self._shares) - sum(self._shares.values()))

    def _judged(self, key: str) -> Suggestion:
        field, final, stated = self._codebook.field(key), self.final[key], self.stated.get(key, Suggestion())
        ruled = self._options[key][0].suggestion
        others = [(share, each.suggestion) for share, each in self._ranked[key] if each.suggestion.value != final.value]
        shown = [each for share, each in others if each.value and (share > _WORTH_SHOWING or each is ruled)]
        rivals = tuple(Rival(each.value, each.evidence, each.rule) for each in shown)
        is_whole = self._options[key][0].may_win
        lesser = tuple(each for each in stated.reasons_to_check if is_whole and each.code in _LEFT_TO_THE_CHANCE)
        kept = tuple(each for each in stated.reasons_to_check if each not in lesser)
        is_explained = not is_whole and bool(final.reasons_to_check)
        if shown and (shown[0] is others[0][1] or shown[0] is ruled) and not is_explained:
            may_mean = Why.MAY_MEAN_CHOICE if field.kind == "choice" else Why.MAY_MEAN
            reasons = (may_mean(display(field, shown[0].value)), *lesser)
        elif lesser or not is_whole:  # in a few words out of context, the reader overlooks much
            reasons = lesser
        else:
            reasons = (Why.MAY_NOT_MEAN() if final.value else Why.MAY_BE_MISSED(),)
        chance = self._weights.chance(self.cells[key])
        if ruled.value not in ("", final.value) and not ruled.reasons_to_check:
            chance = min(chance, _AGAINST_SURE_RULES)
        verdict = Verdict(final.value, chance, reasons, rivals)
        return replace(stated, reasons_to_check=kept, verdict=verdict)


def marked(
    derived: Mapping[str, Suggestion], stated: Mapping[str, Suggestion], marking: Marking
) -> dict[str, Suggestion]:
    """With the verdicts' marks and rivals. A verdict lapses where a person's correction has changed the value."""
    found = dict(derived)
    for key, own in derived.items():
        if not (verdict := stated[key].verdict if key in stated else None):
            continue
        if verdict.value != own.value:
            found[key] = replace(own, verdict=None)
            continue
        doubts = verdict.reasons if verdict.chance < SURE_ENOUGH[marking] else ()
        reasons = own.reasons_to_check + tuple(r for r in doubts if not (own.reasons_to_check and r.code in _VAGUE))
        named = verdict.rivals[:1] if doubts else ()  # the one in the reason takes the first key
        offered = [rival for rival in verdict.rivals if reasons or not _is_the_readers(rival)]  # or they are noise
        rivals = tuple({rival.value: rival for rival in (*named, *own.rivals, *offered)}.values())
        found[key] = replace(own, verdict=verdict, rivals=rivals, reasons_to_check=tuple(dict.fromkeys(reasons)))
    return found


def _is_the_readers(rival: Rival) -> bool:
    return rival.rule is not None and How.READER() in (rival.rule, *rival.rule.args)


def sources_of(codebook: Codebook, key: str) -> Iterator[str]:
    """The fields from which this one can be worked out."""
    for rule in codebook.derivations:
        if rule.field == key:
            yield from (*rule.when, *rule.sum, *filter(None, [rule.same_as]))
