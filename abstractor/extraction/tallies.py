"""Counts of things examined and found positive, added up over the specimens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from abstractor.codebook.model import Tally
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.matcher import Mark, longest
from abstractor.extraction.prose import current_stance, stance_in
from abstractor.extraction.stance import Stance
from abstractor.extraction.statement import Statement

_NUMBERS_IN = {"ratios": 2, "counts": 1, "positives": 1, "wholes": 1}
_FEW = 2


@dataclass(frozen=True, slots=True)
class Count:
    statement: Statement
    place: Mark
    examined: int | None
    positive: int | None
    subsets: frozenset[str]
    is_ratio: bool = False
    is_total: bool = False
    doubt: str = ""


def tally_candidates(tally: Tally, statements: Sequence[Statement]) -> Iterator[Candidate]:
    """The statements are those of one side."""
    for key in dict.fromkeys(statement.section.key for statement in statements):
        in_section = [statement for statement in statements if statement.section.key == key]
        counts: list[Count] = []
        unread: list[Statement] = []
        for specimen, part in groupby(in_section, key=lambda statement: statement.specimen):
            own = list(part)
            found = _part_counts(tally, own, bool(specimen and specimen.kind == tally.specimen))
            counts += found
            unread += [] if found else [s for s in own if _is_uncounted(tally, s)]
        totals = [count for count in counts if count.is_total]
        parts = [count for count in counts if not count.is_total]
        for total in totals:
            yield from _candidates(tally, [total], ())
        if parts:
            yield from _candidates(tally, parts, ("One specimen's count was not found.",) if unread else ())


def _is_uncounted(tally: Tally, statement: Statement) -> bool:
    if statement.is_heading or statement.fields:
        return False
    own_specimen = statement.specimen and statement.specimen.kind == tally.specimen
    return bool(own_specimen) or (
        tally.thing in statement.passage.marks and _result(tally, statement, 0, statement.size) is not None
    )


def _candidates(tally: Tally, counts: Sequence[Count], doubts: tuple[str, ...]) -> Iterator[Candidate]:
    doubts += tuple(count.doubt for count in counts if count.doubt)
    columns = {tally.examined: [(c, c.examined) for c in counts], tally.positive: [(c, c.positive) for c in counts]}
    for subset in tally.subsets:
        columns[subset] = [(count, count.examined) for count in counts if subset in count.subsets]
    kinds = [(count, _kinds(tally, count)) for count in counts if count.positive]
    if kinds and all(len(own) == 1 for _, own in kinds):
        for kind in tally.kinds_of_positive:
            columns[kind] = [(count, count.positive if kind in own else 0) for count, own in kinds]
    for field, column in columns.items():
        known = [(count, number) for count, number in column if number is not None]
        if not known or (field == tally.positive and counts[0].examined == 0 and len(counts) == 1):
            continue
        first = known[0][0]
        more = tuple(span for c, _ in known[1:] for span in c.statement.passage.spans(c.place.start, c.place.end))
        rule = f"Added up ({' + '.join(str(number) for _, number in known)})" if more else "A count"
        lacking = ("One specimen's count is incomplete.",) if len(known) < len(column) else ()
        total = str(sum(number for _, number in known))
        yield Candidate(field, total, first.statement, first.place, rule, doubts + lacking, more_evidence=more)


def _kinds(tally: Tally, count: Count) -> set[str]:
    """What the count's sentence calls its positive things. One word for several of them says too little."""
    statement = count.statement
    named = {
        kind: [
            mark
            for mark in _without_exceptions(tally, statement, statement.passage.named(("subset", kind)))
            if _is_affirmed(statement, mark)
        ]
        for kind in tally.kinds_of_positive
    }
    speaks_for_all = count.positive == 1 or not any(
        _is_singular(statement, m) for marks in named.values() for m in marks
    )
    return {kind for kind, marks in named.items() if marks and speaks_for_all}


def _part_counts(tally: Tally, statements: Sequence[Statement], own_specimen: bool) -> list[Count]:
    """A specimen is often counted twice, in words and as a ratio; only different kinds of thing add up."""
    counts = [count for s in statements if not s.is_heading for count in _counts(tally, s, own_specimen)]
    if not counts:
        return _implied_count(tally, statements) if own_specimen else []
    ratios = {(count.positive, count.is_total) for count in counts if count.is_ratio}
    counts = [c for c in counts if c.is_ratio or not (c.positive and (c.positive, c.is_total) in ratios)]
    by_kind: dict[tuple[frozenset[str], bool], list[Count]] = {}
    for count in counts:
        by_kind.setdefault((count.subsets, count.is_total), []).append(count)
    return [count for same in by_kind.values() for count in _distinct(same, tally, statements)]


def _distinct(counts: list[Count], tally: Tally, statements: Sequence[Statement]) -> list[Count]:
    complete = [count for count in counts if count.is_ratio] or [c for c in counts if c.positive is not None] or counts
    different = list({(count.examined, count.positive): count for count in reversed(complete)}.values())[::-1]
    if len(different) > 1:
        return [replace(count, doubt="Several counts in one specimen were added up.") for count in different]
    count = different[0]
    if any(_is_listed_with(count, other) for other in counts):
        count = replace(count, doubt="The sentence has another count, which was not added.")
    if count.positive is None and count.examined and count.statement.specimen:
        results = {_result(tally, statement, 0, statement.size) for statement in statements}
        if True in results:
            return [replace(count, positive=1 if count.examined == 1 else None)]
        return [replace(count, positive=0 if False in results else None)]
    return [count]


def _is_listed_with(count: Count, other: Count) -> bool:
    first, second = sorted((count.place, other.place), key=lambda mark: mark.start)
    return other.statement is count.statement and "and" in count.statement.passage.words[first.end : second.start]


def _implied_count(tally: Tally, statements: Sequence[Statement]) -> list[Count]:
    """A heading in the singular, with a result below it, counts as one."""
    heading = statements[0]
    things = [mark for statement in statements for mark in statement.passage.named(tally.thing)]
    results = {_result(tally, statement, 0, statement.size) for statement in statements[1:]} - {None}
    if not heading.is_heading or not results or not things:
        return []
    singular = all(_is_singular(s, mark) for s in statements for mark in s.passage.named(tally.thing))
    positive = 0 if True not in results else 1 if singular else None
    place = Mark("heading", 0, heading.size)
    return [Count(heading, place, 1 if singular else None, positive, _subsets(tally, heading, 0, heading.size))]


def _is_singular(statement: Statement, thing: Mark) -> bool:
    return not statement.passage.tokens[thing.end - 1].is_plural


def _marks(tally: Tally, statement: Statement, role: str) -> list[Mark]:
    marks = statement.passage.named(("tally", tally.thing, role))
    if numbers := _NUMBERS_IN.get(role):  # a codebook may have left one out
        marks = [mark for mark in marks if len(mark.captures) == numbers]
    return _without_exceptions(tally, statement, marks)


def _without_exceptions(tally: Tally, statement: Statement, marks: Sequence[Mark]) -> list[Mark]:
    exceptions = statement.passage.named(("tally", tally.thing, "exceptions"))
    return [m for m in marks if not any(_rules_out(exception, m) for exception in exceptions)]


def _rules_out(exception: Mark, mark: Mark) -> bool:
    if len(mark.captures) > 1 and mark.start == exception.start and mark.captures[-1].end < exception.end < mark.end:
        return False  # "1 of 5 level II nodes" is more than "1 of 5 levels"
    return any(exception.covers(own) for own in mark.captures or [mark])


def _counts(tally: Tally, statement: Statement, own_specimen: bool) -> Iterator[Count]:
    passage = statement.passage
    totals = _marks(tally, statement, "totals")
    named = tally.thing in passage.marks or any(
        t.overlaps(m) for t in totals for m in _marks(tally, statement, "ratios")
    )
    named |= bool(statement.answer_from) and tally.thing in statement.topic and not statement.fields
    answered = {tally.examined, tally.positive, *tally.subsets} & set(statement.fields)
    if answered == {tally.positive} and (_marks(tally, statement, "ratios") or _marks(tally, statement, "none")):
        answered = set()  # such an answer also says how many were examined
    if answered or statement.is_about_something_else or not (named or own_specimen):
        return
    if none := _marks(tally, statement, "none"):
        if statement.section.trust == "full":
            yield Count(statement, none[0], 0, 0, _subsets(tally, statement, 0, statement.size))
        return
    ratios = longest(m for m in _marks(tally, statement, "ratios") if _is_ratio(m) and current_stance(statement, m))
    by_number = {mark.captures[0]: mark for mark in longest(_marks(tally, statement, "counts"))}
    plain = [mark for number, mark in by_number.items() if number.value.isdecimal()]
    plain = [mark for mark in plain if current_stance(statement, mark)]
    if shared := _out_of_whole(tally, statement, plain, ratios):
        yield shared
        return
    repeats = [second for first, second in pairwise(ratios) if _repeats(statement, first, second)]
    marks = [mark for mark in ratios if mark not in repeats] or plain
    is_total = not own_specimen and any(len(marks) == 1 or not passage.depth(total.start) for total in totals)
    positives = [mark for mark in _marks(tally, statement, "positives") if _is_affirmed(statement, mark)]
    for index, mark in enumerate(marks):
        start = 0 if index == 0 else _clause_start(statement, marks[index - 1], mark)
        end = statement.size if index + 1 == len(marks) else _clause_start(statement, mark, marks[index + 1])
        result = _result(tally, statement, start, end)
        numbers = [int(capture.value) for capture in mark.captures]
        subsets = _subsets(tally, statement, start, end)
        apart = [other.captures[0] for other in positives if not any(map(other.captures[0].overlaps, [mark, *repeats]))]
        # As in "twelve nodes, three positive".
        if apart and result and len(marks) == 1 and apart[0].value.isdecimal():
            yield Count(statement, mark, numbers[-1], int(apart[0].value), subsets, True, is_total)
        elif ratios:
            positive = 0 if result is False else numbers[0]
            disagrees = result is False and 0 < numbers[0] < numbers[1] and not _is_excused(tally, statement)
            doubt = "The ratio and its wording disagree." if disagrees else ""
            yield Count(statement, mark, numbers[1], positive, subsets, True, is_total, doubt)
        elif result and not own_specimen and len(marks) == 1 and statement.section.synoptic:
            yield Count(statement, mark, None, numbers[0], subsets, is_total=True)
        else:
            found = None if result is None else numbers[0] * result
            doubt = "The words may not mean that all are positive." if found and found > _FEW else ""
            yield Count(statement, mark, numbers[0], found, subsets, is_total=is_total, doubt=doubt)


def _out_of_whole(tally: Tally, statement: Statement, plain: list[Mark], ratios: list[Mark]) -> Count | None:
    """Positive things in groups, and one number for all examined: "in 2 low and 1 high node, of 14 examined"."""
    wholes = {m.captures[0]: m for m in _marks(tally, statement, "wholes") if m.captures[0].value.isdecimal()}
    if len(wholes) != 1:
        return None
    [(number, whole)] = wholes.items()
    groups = [mark for mark in plain if mark.captures[0] != number]
    if not groups or (ratios and (len(groups) == 1 or any(ratio.captures[1] != number for ratio in ratios))):
        return None
    edges = [0, *(_clause_start(statement, *pair) for pair in pairwise(groups)), statement.size]
    results = [_result(tally, statement, start, end) for start, end in pairwise(edges)]
    positive = sum(int(m.captures[0].value) for m, result in zip(groups, results, strict=True) if result is not False)
    if True not in results or positive > int(number.value):
        return None
    subsets = frozenset.intersection(*(_subsets(tally, statement, start, end) for start, end in pairwise(edges)))
    doubt = "The positive ones and the number examined are counted apart."
    return Count(statement, whole, int(number.value), positive, subsets, is_ratio=True, doubt=doubt)


def _repeats(statement: Statement, first: Mark, second: Mark) -> bool:
    """As in "one of three nodes positive (1/3)"."""
    passage = statement.passage
    return (
        [number.value for number in first.captures] == [number.value for number in second.captures]
        and passage.depth(second.start) > passage.depth(first.start)
        and {";", "and"}.isdisjoint(passage.words[first.end : second.start])
    )


def _is_excused(tally: Tally, statement: Statement) -> bool:
    """Whether what was found in some of them is a lesion that does not count."""
    return any(
        subject.covers(mark) for mark in _marks(tally, statement, "clear") for subject in statement.passage.subjects
    )


def _is_ratio(mark: Mark) -> bool:
    first, second = (capture.value for capture in mark.captures)
    return first.isdecimal() and second.isdecimal() and int(first) <= int(second) and 0 < int(second) < 100


def _is_affirmed(statement: Statement, mark: Mark) -> bool:
    return stance_in(statement, mark) == Stance()


def _clause_start(statement: Statement, first: Mark, second: Mark) -> int:
    """Where the words of one count end and those of the next begin."""
    words = statement.passage.words
    stops = [at for at in range(first.end, second.start) if words[at] in (";", ",", "and")]
    return stops[-1] if stops else second.start


def _result(tally: Tally, statement: Statement, start: int, end: int) -> bool | None:
    """Whether the words call the things positive; None where they do not say."""
    involved = set(_marks(tally, statement, "involved"))
    results = set()
    marks = [mark for mark in longest([*involved, *_marks(tally, statement, "clear")]) if start <= mark.start < end]
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if following and following not in involved and statement.passage.words[mark.end : following.start] == ["for"]:
            continue  # "positive for" a lesion that does not count
        if stance := current_stance(statement, mark):
            results.add(mark in involved and not stance.negated)
    return max(results, default=None)


def _subsets(tally: Tally, statement: Statement, start: int, end: int) -> frozenset[str]:
    """By the statement's own words, else by its specimen's heading."""
    own = statement.passage
    heading = statement.specimen.heading if statement.specimen and statement.specimen.kind == tally.specimen else None
    subsets = set()
    for subset in tally.subsets:
        for passage, low, high in ((own, start, end), *([(heading, 0, None)] if heading else [])):
            exceptions = passage.named(("tally", tally.thing, "exceptions"), low, high)
            if marks := passage.named(("subset", subset), low, high):
                if any(not any(other.covers(mark) for other in exceptions) for mark in marks):
                    subsets.add(subset)
                break
    return frozenset(subsets)
