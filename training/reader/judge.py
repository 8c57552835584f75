"""Fits the judge on reports that the reader did not see, and measures it on hospitals that the fit did not see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import optimize, sparse

from abstractor.codebook.loading import load_codebook
from abstractor.codebook.model import SIDE, Codebook
from abstractor.codebook.values import is_number, number_value, split_sign
from abstractor.extraction.extract import Extractor
from abstractor.extraction.judging.derivations import derive
from abstractor.extraction.judging.verdicts import Options, Weighing, marked
from abstractor.extraction.judging.weights import SURE_ENOUGH, Features, Marking, Weights
from abstractor.extraction.reader.model import Model
from abstractor.extraction.suggestion import Suggestion
from abstractor.similarity.vectors import Vectors
from training.reader.data import CORPUS, Label, Report, hospital

_FOLDS = 4
_OTHER_TRANSCRIPTION = 0.25  # its weight; it may have other pages than the one that was labelled
_SHRINK, _SHRINK_ONE_FIELD = 0.3, 2.0


@dataclass(frozen=True)
class Case:
    """A row as the judge gets it, beside its label."""

    report: Report
    label: Label
    stated: dict[str, Suggestion]
    options: Options
    weight: float

    @property
    def codebook(self) -> Codebook:
        return load_codebook(self.report.codebook)

    @property
    def scored(self) -> list[str]:
        return [key for key in self.options if key not in self.label.get("unsure", ())]

    def is_right(self, key: str, value: str) -> bool:
        """Labels write "at least" as > and "within" as <."""
        wanted = str(self.label["values"].get(key, ""))
        if is_number(wanted):
            wanted = number_value(*split_sign(wanted)[::-1])
        return set(wanted.split("|")) == set(value.replace("≥", ">").replace("≤", "<").split("|"))


def cases_of(reports: Sequence[Report], model: Model) -> tuple[list[Case], dict[str, list[str]]]:
    """Also the fields that the judge will know: those of the model that the bundled codebooks have."""
    fields = {}
    for name in sorted({report.codebook for report in reports}):
        read = {question.key for question in model.questions[name]} - {SIDE}
        fields[name] = [field.key for field in load_codebook(name).fields if field.key in read]
    unfitted = Weights(fields, {}, {}, {})
    extractors = {name: Extractor(load_codebook(name), Vectors(), reader=(model, unfitted)) for name in fields}
    cases = []
    for report in reports:
        rows = list(extractors[report.codebook].options(report.text))
        weight = _OTHER_TRANSCRIPTION if report.set == CORPUS else 1
        for label in report.rows:
            own = [row for row in rows if row[0] == label.get("side") or len(rows) == len(report.rows) == 1]
            cases += [Case(report, label, stated, options, weight) for _, stated, options in own]
    return cases, fields


def fitted(cases: Sequence[Case], fields: dict[str, list[str]]) -> Weights:
    """The chances are fitted on choices that were made without the case's own hospital."""
    cells = []
    for known, unseen in _folds(cases):
        weights = Weights(fields, _fit_options(known), {}, {})
        for case in unseen:
            weighing = Weighing(case.codebook, case.stated, case.options, weights)
            rights = ((key, case.is_right(key, weighing.final[key].value)) for key in case.scored)
            cells += [([weighing.cells[key]], 0 if is_right else None, case.weight) for key, is_right in rights]
    return Weights(fields, _fit_options(cases), _fit(cells), {})


def measured(cases: Sequence[Case], weights: Weights) -> Iterator[tuple[Case, dict[Marking, dict[str, Suggestion]]]]:
    """Each case's suggestions at each level, chosen by a judge that did not see its hospital."""
    for known, unseen in _folds(cases):
        blind = replace(weights, options=_fit_options(known))
        for case in unseen:
            stated = Weighing(case.codebook, case.stated, case.options, blind).with_verdicts()
            derived = derive(case.codebook, stated, {})
            yield case, {level: marked(derived, stated, level) for level in SURE_ENOUGH}


def with_levels(cases: Sequence[Case], weights: Weights) -> Weights:
    """With what each level marks and leaves on the real reports."""
    tallies = {level: Counter[str]() for level in SURE_ENOUGH}
    for case, levels in measured(cases, weights):
        for level, found in levels.items() if case.report.is_real else ():
            for key in case.scored:
                is_marked, is_wrong = bool(found[key].reasons_to_check), not case.is_right(key, found[key].value)
                facts = {"cells": True, "marked": is_marked, "wrong and unmarked": is_wrong and not is_marked}
                tallies[level].update({name: case.weight * holds for name, holds in facts.items()})
    levels = {
        level: {name: round(tally[name] / tally["cells"], 4) for name in ("marked", "wrong and unmarked")}
        for level, tally in tallies.items()
    }
    return replace(weights, levels=levels)


def _folds(cases: Sequence[Case]) -> Iterator[tuple[list[Case], list[Case]]]:
    sizes, folds, fold_of = Counter(hospital(case.report.name) for case in cases), [0] * _FOLDS, {}
    for name, size in sizes.most_common():
        fold_of[name] = folds.index(min(folds))
        folds[fold_of[name]] += size
    for fold in range(_FOLDS):
        is_unseen = [fold_of[hospital(case.report.name)] == fold for case in cases]
        yield tuple([c for c, own in zip(cases, is_unseen, strict=True) if own == wanted] for wanted in (False, True))


def _fit_options(cases: Iterable[Case]) -> Features:
    contests = []
    for case in cases:
        for key in case.scored:
            own = case.options[key]
            right = next((at for at, each in enumerate(own) if case.is_right(key, each.suggestion.value)), None)
            contests.append(([each.features for each in own], right, case.weight))
    return _fit(contests)


def _fit(contests: Sequence[tuple[Sequence[Features], int | None, float]]) -> Features:
    """A conditional logit. Each contest has its options, the right one or None, and its weight."""
    index: dict[str, int] = {}
    options = [features for own, _, _ in contests for features in own]
    entries = [(x, at, index.setdefault(name, len(index))) for at, own in enumerate(options) for name, x in own.items()]
    amounts, *places = zip(*entries, strict=True)
    table = sparse.csr_matrix((np.array(amounts, dtype=float), places))
    contest = np.repeat(np.arange(len(contests)), [len(own) for own, _, _ in contests])
    is_right = np.array([at == right for own, right, _ in contests for at in range(len(own))])
    weight = np.array([each for _, _, each in contests])
    shrink = np.array([_SHRINK_ONE_FIELD if ":" in name else _SHRINK for name in index])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        odds = np.exp(np.minimum(scores, 50))
        totals = 1 + np.bincount(contest, odds)
        value = weight @ np.log(totals) - (weight[contest] * is_right) @ scores + shrink @ weights**2 / 2
        return value, table.T @ (weight[contest] * (odds / totals[contest] - is_right)) + shrink * weights

    best = optimize.minimize(loss, np.zeros(len(index)), jac=True, method="L-BFGS-B").x
    return {name: round(float(best[at]), 3) for name, at in sorted(index.items())}
