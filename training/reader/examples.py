"""Labelled reports as what the network reads and should answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz

from abstractor.codebook.loading import load_codebook
from abstractor.codebook.model import SIDE
from abstractor.codebook.values import is_number, split_sign
from abstractor.extraction.judging.verdicts import sources_of
from abstractor.extraction.reader.inputs import GAP, LINE, Inputs, WordList, inputs_of
from abstractor.extraction.reader.outputs import EXAMINED, NODE_TOTALS, POSITIVE, UNREADABLE, Question, amounts
from training.reader.data import FOR_THE_JUDGE, Label, Report

Flags = NDArray[np.bool_]
_HIGHEST_SCORE = 5  # scores and grades up to this are choices, since words state them too
_SAME_WORDS = 75


@dataclass(frozen=True)
class Target:
    """One row's answers. A contest is a field, or one choice of a field of several."""

    own: Flags  # the tokens of this row's side
    right: Flags  # by token and row of the last layer
    evidence: Flags  # by token and contest
    filled: Flags  # by contest
    scored: Flags


@dataclass(frozen=True)
class Example:
    report: Report
    codes: NDArray[np.int64]
    lines: NDArray[np.int64]  # each token's line or sentence
    legal: Flags  # by token and row of the last layer
    targets: list[Target]
    mentions: (
        list[tuple[NDArray[np.int64], NDArray[np.int64]]] | None
    )  # for each count, the tokens and tags that say it
    is_number: Flags


def questions_of(reports: Iterable[Report]) -> dict[str, list[Question]]:
    """Each codebook's fields and choices, as far as the labels use them."""
    seen: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for report in reports:
        for row in report.rows:
            for key, value in _values(row).items():
                seen[report.codebook][key].add(value)
    return {name: [_question(*field) for field in sorted(fields.items())] for name, fields in sorted(seen.items())}


def contests(questions: Sequence[Question]) -> NDArray[np.int64]:
    """The contest of each row of the last layer."""
    found: list[int] = []
    for question in questions:
        first = found[-1] + 1 if found else 0
        found += range(first, first + question.size) if question.kind == "several" else [first] * question.size
    return np.array(found)


def example_of(report: Report, questions: Sequence[Question], words: WordList) -> Example:
    inputs = inputs_of(report.text, words)
    pointed, everywhere = amounts(inputs), np.ones(len(inputs.tokens), dtype=bool)
    legal = np.column_stack(
        [c for q in questions for c in [everywhere] * len(q.choices) + [~np.isnan(pointed[u]) for u, _ in q.pointers]]
    )
    sides = _sides(report, inputs)
    targets = [
        _target(row, own, report.codebook, questions, inputs) for row, own in zip(report.rows, sides, strict=True)
    ]
    stops = np.array([False, *(token.word == "." for token in inputs.tokens[:-1])])
    breaks = inputs.codes[:, GAP] >= LINE
    lines = np.cumsum(breaks if breaks.mean() > 0.02 else stops)
    return Example(report, inputs.codes, lines, legal, targets, _mentions(report, inputs), ~np.isnan(inputs.numbers))


def retold(report: Report, text: str) -> Report:
    """The report's labels on another transcription of it, with the evidence that can be found again."""
    plain = text.lower().replace("\n", " ")

    def moved(spans: list[list[int]]) -> list[list[int]]:
        quotes = (" ".join(report.text[start:end].lower().split()) for start, end in spans)
        found = (fuzz.partial_ratio_alignment(quote, plain, score_cutoff=_SAME_WORDS) for quote in quotes)
        return [[each.dest_start, each.dest_end] for each in found if each]

    rows = [
        row
        | {"evidence": {key: moved(spans) for key, spans in row["evidence"].items()}}
        | {"node_counts": [count | {"evidence": moved(count["evidence"])} for count in row.get("node_counts", ())]}
        if "evidence" in row
        else row
        for row in report.rows
    ]
    return replace(report, text=text, rows=rows)


def _values(row: Label) -> dict[str, str]:
    side = {SIDE: row["side"]} if row.get("side") not in (None, "unknown") else {}
    return {key: str(value) for key, value in row["values"].items()} | side


def _question(key: str, values: set[str]) -> Question:
    if key.endswith("_mm"):
        return Question(key, "length", (UNREADABLE,))
    if all(map(is_number, values)) and (
        "0" in values or "count" in key or max(split_sign(v)[1] for v in values) > _HIGHEST_SCORE
    ):
        return Question(key, "number", (UNREADABLE, "0", "1"))
    choices = tuple(sorted({choice for value in values for choice in value.split("|")}))
    return Question(key, "several" if any("|" in value for value in values) else "choice", choices)


def _within(spans: Iterable[Sequence[int]], inputs: Inputs) -> Flags:
    starts = np.array([token.start for token in inputs.tokens])
    inside = np.zeros(len(starts), dtype=bool)
    for start, end in spans:
        inside |= (start <= starts) & (starts < end)
    return inside


def _sides(report: Report, inputs: Inputs) -> list[Flags]:
    """Of two rows, each has the tokens that lie no further from its evidence than from the other's."""
    places = np.arange(len(inputs.tokens))
    distances = []
    for row in report.rows:
        stated = places[_within((span for spans in row.get("evidence", {}).values() for span in spans), inputs)]
        distances.append(np.abs(places[:, None] - stated).min(axis=1, initial=len(places)))
    return [distance == np.min(distances, axis=0) for distance in distances]


def _evidence(row: Label, key: str, codebook: str, steps: int = 2) -> list[list[int]]:
    """A value that was worked out has the lines of those that it follows from."""
    counted = [span for count in row.get("node_counts", ()) for span in count["evidence"] if key in NODE_TOTALS]
    own = [*row.get("evidence", {}).get(key, ()), *counted]
    if own or not steps or key not in row["values"] or codebook not in FOR_THE_JUDGE:
        return own
    sources = dict.fromkeys(sources_of(load_codebook(codebook), key))
    return [span for source in sources for span in _evidence(row, source, codebook, steps - 1)]


def _target(row: Label, own: Flags, codebook: str, questions: Sequence[Question], inputs: Inputs) -> Target:
    values, pointed = _values(row), amounts(inputs)
    right, evidence, filled, scored = [], [], [], []
    for question in questions:
        key, value = question.key, values.get(question.key, "")
        lines = _within(_evidence(row, key, codebook), inputs)
        lines = lines if (lines & own).any() else own
        columns = [np.full(len(own), choice in value.split("|")) for choice in question.choices]
        if question.pointers:
            sign, amount = split_sign(value) if value else ("", np.nan)
            columns += [(pointed[unit] == amount) & (s == sign) for unit, s in question.pointers]
            if value and not (np.any(columns, axis=0) & lines & own).any():
                columns[question.choices.index(UNREADABLE)] = own
        right += columns
        is_scored = key not in row.get("unsure", ()) and bool(value or not row.get("partial"))
        for is_filled in [c in value.split("|") for c in question.choices] if question.kind == "several" else [value]:
            evidence.append(lines)
            filled.append(bool(is_filled))
            scored.append(is_scored)
    return Target(own, np.column_stack(right), np.column_stack(evidence), np.array(filled), np.array(scored))


def _mentions(report: Report, inputs: Inputs) -> list[tuple[NDArray[np.int64], NDArray[np.int64]]] | None:
    """None where the labels do not say which words give each specimen's count."""
    found = []
    for row in report.rows:
        counts = row.get("node_counts", ())
        if "evidence" not in row or set(NODE_TOTALS) & set(row.get("unsure", ())):
            return None
        if not counts and row["values"].get("nodes_examined", "0") != "0":
            return None
        for count in counts:
            lines = _within(count["evidence"], inputs)
            positive, examined = count["count"].removesuffix("s").split("/")
            kind = "sentinel " * count["count"].endswith("s")
            said = [(examined, [EXAMINED.index(kind + tag) for tag in ("number", "one", "uncounted")])]
            if positive not in ("0", "?"):
                said.append((positive, [len(EXAMINED) + POSITIVE.index(tag) for tag in POSITIVE]))
            for amount, tags in said:
                if amount == "0":
                    continue
                numbers = lines & (inputs.numbers == (np.nan if amount == "?" else int(amount)))
                way = 0 if numbers.any() else {"1": 1, "?": 2}.get(amount)
                if way is None or not lines.any():
                    return None
                tokens = np.flatnonzero(lines if way else numbers)
                found.append((tokens, np.full(len(tokens), tags[way])))
    return found
