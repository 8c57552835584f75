"""What each statement says of lymph nodes: how many were examined, and how many are positive."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from abstractor.codebook.model import NodeCounting
from abstractor.extraction.finders.candidate import Candidate, NodeCount, NodeMention
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import Assertion
from abstractor.extraction.matching.matcher import Match, longest
from abstractor.reasons import How, Why

_NUMBERS_IN = {"ratios": 2, "counts": 1, "positives": 1, "wholes": 1}
_FEW = 2
_BY = (["by"], ["for"])
_LARGEST_RATIO = 999  # where the codebook sets no limit; "3/2021" is a date


class NodeFinder:
    def __init__(self, nodes: NodeCounting) -> None:
        self._nodes = nodes

    def find(self, document: Document) -> Iterator[Candidate]:
        """A frozen section counts only where nothing else counts nodes."""
        found = list(self._mentions(document, document.stated))
        if not any(candidate.nodes and candidate.nodes.counts for candidate in found):
            asides = (s for s in document.asides if not s.is_boilerplate)
            found += (c for c in self._mentions(document, [*asides]) if c.nodes and c.nodes.result is not None)
        return iter(found)

    def _mentions(self, document: Document, statements: Sequence[Statement]) -> Iterator[Candidate]:
        nodes = self._nodes
        largest = nodes.largest_ratio or document.codebook.field(nodes.examined).maximum or _LARGEST_RATIO
        for at, statement in enumerate(statements):
            passage, size = statement.passage, statement.size
            own_specimen = bool(statement.specimen and statement.specimen.kind == nodes.specimen)
            counts = () if statement.is_heading else tuple(_counts(nodes, statement, own_specimen, largest))
            result, named = _result(nodes, statement, 0, size), passage.named(nodes.subject)
            opens_specimen = statement.specimen is not statements[at - 1].specimen  # and so ends the one above
            if counts or own_specimen or opens_specimen or result is not None:
                deposits = [
                    (kind, match)
                    for kind in nodes.kinds_of_positive
                    for match in _without_exceptions(nodes, statement, passage.named(("subset", kind)))
                    if _is_affirmed(statement, match)
                ]
                mention = NodeMention(
                    counts,
                    result,
                    all(_is_singular(statement, match) for match in named) if named else None,
                    _subsets(nodes, statement, 0, size),
                    frozenset(kind for kind, _ in deposits),
                    any(_is_singular(statement, match) for _, match in deposits),
                )
                # Placed as an answer at its end, since a count has the side of its whole statement.
                place = Match("", size, size)
                yield Candidate(nodes.examined, "", statement, place, How.COUNT(), labelled=True, nodes=mention)


def _is_singular(statement: Statement, node: Match) -> bool:
    return not statement.passage.tokens[node.end - 1].is_plural


def _matches(nodes: NodeCounting, statement: Statement, role: str) -> list[Match]:
    matches = statement.passage.named(("nodes", nodes.subject, role))
    if not matches:
        return []
    if numbers := _NUMBERS_IN.get(role):  # a codebook may have left one out
        matches = [match for match in matches if len(match.captures) == numbers]
    return _without_exceptions(nodes, statement, matches)


def _without_exceptions(nodes: NodeCounting, statement: Statement, matches: Sequence[Match]) -> list[Match]:
    exceptions = statement.passage.named(("nodes", nodes.subject, "exceptions"))
    return [m for m in matches if not any(_rules_out(exception, m) for exception in exceptions)]


def _rules_out(exception: Match, match: Match) -> bool:
    if (
        len(match.captures) > 1
        and match.start == exception.start
        and match.captures[-1].end < exception.end < match.end
    ):
        return False  # "1 of 5 level II nodes" is more than "1 of 5 levels"
    return any(exception.covers(own) for own in match.captures or [match])


def _counts(nodes: NodeCounting, statement: Statement, own_specimen: bool, largest: int) -> Iterator[NodeCount]:
    passage = statement.passage
    totals = _matches(nodes, statement, "totals")
    named = nodes.subject in passage.matches or any(
        t.overlaps(m) for t in totals for m in _matches(nodes, statement, "ratios")
    )
    named |= bool(statement.answer_from) and nodes.subject in statement.topic and not statement.fields
    answered = {nodes.examined, nodes.positive, *nodes.subsets} & set(statement.fields)
    if answered == {nodes.positive} and (_matches(nodes, statement, "ratios") or _matches(nodes, statement, "none")):
        answered = set()  # such an answer also says how many were examined
    if answered or statement.is_about_something_else or not (named or own_specimen):
        return
    if none := _matches(nodes, statement, "none"):
        if statement.section.trust == "full":
            yield NodeCount(statement, none[0], 0, 0, _subsets(nodes, statement, 0, statement.size))
        return

    def between(low: int, high: int) -> list[NodeCount]:
        return list(_counts_between(nodes, statement, own_specimen, largest, Match("", low, high)))

    counts, size = between(0, statement.size), statement.size
    for rest in longest(passage.named(("nodes", nodes.subject, "remaining")))[:1]:
        start = _clause_start(statement, counts[0].place, rest) if counts else 0
        result = _result(nodes, statement, start, size)
        if result is False or not counts or (result is None and passage.words[-1] == "not"):
            number = next((int(own.value) for own in rest.captures if own.value.isdecimal()), None)
            positive, subsets = number if result else 0, _subsets(nodes, statement, start, size)
            is_alone = not any(count.is_ratio and count.place.end > start for count in counts)
            own = NodeCount(statement, rest, number, positive, subsets, is_rest=True)
            counts = [*between(0, start), own] if is_alone and (result is not None or counts) else counts
    openers = [match.start for match in _matches(nodes, statement, "including")]
    for at in sorted({*openers, *(at for at, word in enumerate(passage.words) if word in "(:")}) if counts else ():
        wholes, parts = between(0, at), between(at, size)
        if at == 0 and at in openers:  # "This includes ..."
            counts = [part._replace(is_included=True) for part in parts if part.subsets]
        elif len(wholes) == 1 and parts and (at in openers or _is_breakdown(wholes[0], parts)):
            counts = _with_included(wholes[0], parts)
            break
        elif len(wholes) == len(parts) == 1 and wholes[0].is_ratio and parts[0].subsets - wholes[0].subsets:
            counts = [count._replace(doubt=Why.COUNTS_ADDED()) for count in counts]
    yield from counts


def _is_breakdown(whole: NodeCount, parts: Sequence[NodeCount]) -> bool:
    return len(parts) > 1 and whole.examined == sum(part.examined or 0 for part in parts)


def _with_included(whole: NodeCount, parts: Sequence[NodeCount]) -> list[NodeCount]:
    """In "12 nodes, including 2 with a metastasis" the parts give the result."""
    if whole.positive is None and all(part.positive is not None for part in parts):
        positive = sum(part.positive or 0 for part in parts)
        whole = whole._replace(positive=positive, is_ratio=True, doubt=Why.COUNTED_APART() if positive else None)
    return [whole, *(part._replace(is_included=True) for part in parts if part.subsets - whole.subsets)]


def _counts_between(
    nodes: NodeCounting, statement: Statement, own_specimen: bool, largest: int, reach: Match
) -> Iterator[NodeCount]:
    def stated(role: str) -> list[Match]:
        return [m for m in _matches(nodes, statement, role) if reach.covers(m) and statement.current_assertion(m)]

    passage, totals = statement.passage, _matches(nodes, statement, "totals")
    ratios = longest(match for match in map(_positive_first, stated("ratios")) if _is_ratio(match, largest))
    by_number = {match.captures[0]: match for match in longest(stated("counts"))}
    plain = [match for number, match in by_number.items() if number.value.isdecimal()]
    if shared := _out_of_whole(nodes, statement, plain, ratios):
        yield shared
        return
    repeats = [second for first, second in pairwise(ratios) if _repeats(statement, first, second)]
    matches = [match for match in ratios if match not in repeats] or plain
    is_total = not own_specimen and any(len(matches) == 1 or not passage.depth(total.start) for total in totals)
    positives = [match for match in stated("positives") if _is_affirmed(statement, match)]
    for index, match in enumerate(matches):
        start = reach.start if index == 0 else _clause_start(statement, matches[index - 1], match)
        end = reach.end if index + 1 == len(matches) else _clause_start(statement, match, matches[index + 1])
        result = _result(nodes, statement, start, end)
        numbers = [int(capture.value) for capture in match.captures]
        subsets = _subsets(nodes, statement, start, end)
        apart = [
            other.captures[0] for other in positives if not any(map(other.captures[0].overlaps, [match, *repeats]))
        ]
        doubt = Why.UNCLEAR_SUBJECT() if result and numbers[0] and _has_unknown_object(nodes, statement) else None
        # As in "twelve nodes, three positive", or "nine nodes negative and three positive".
        if apart and result and len(matches) == 1 and apart[0].value.isdecimal():
            is_next = not ratios and not passage.named("number", match.end, apart[0].start)
            are_others = is_next and _result(nodes, statement, match.start, apart[0].start) is False
            examined = numbers[-1] + int(apart[0].value) * are_others
            yield NodeCount(statement, match, examined, int(apart[0].value), subsets, True, is_total, doubt)
        elif ratios:
            positive = 0 if result is False else numbers[0]
            disagrees = result is False and 0 < numbers[0] < numbers[1] and not _is_excused(nodes, statement)
            doubt = Why.RATIO_DISAGREES() if disagrees else doubt
            yield NodeCount(statement, match, numbers[1], positive, subsets, True, is_total, doubt)
        elif result and not own_specimen and len(matches) == 1 and statement.section.synoptic:
            yield NodeCount(statement, match, None, numbers[0], subsets, is_total=True)
        else:
            found = None if result is None else numbers[0] * result
            doubt = doubt or (Why.ALL_POSITIVE() if found and found > _FEW else None)
            yield NodeCount(statement, match, numbers[0], found, subsets, is_total=is_total, doubt=doubt)


def _out_of_whole(
    nodes: NodeCounting, statement: Statement, plain: list[Match], ratios: list[Match]
) -> NodeCount | None:
    """Positive nodes in groups, and one number for all examined: "in 2 low and 1 high node, of 14 examined"."""
    wholes = {m.captures[0]: m for m in _matches(nodes, statement, "wholes") if m.captures[0].value.isdecimal()}
    if len(wholes) != 1:
        return None
    [(number, whole)] = wholes.items()
    groups = [match for match in plain if match.captures[0] != number]
    if not groups or (ratios and (len(groups) == 1 or any(ratio.captures[1] != number for ratio in ratios))):
        return None
    bounds = [0, *(_clause_start(statement, *pair) for pair in pairwise(groups)), statement.size]
    results = [_result(nodes, statement, start, end) for start, end in pairwise(bounds)]
    positive = sum(int(m.captures[0].value) for m, result in zip(groups, results, strict=True) if result is not False)
    if True not in results or positive > int(number.value):
        return None
    subsets = frozenset.intersection(*(_subsets(nodes, statement, start, end) for start, end in pairwise(bounds)))
    return NodeCount(statement, whole, int(number.value), positive, subsets, is_ratio=True, doubt=Why.COUNTED_APART())


def _repeats(statement: Statement, first: Match, second: Match) -> bool:
    """As in "one of three nodes positive (1/3)"."""
    passage = statement.passage
    return (
        [number.value for number in first.captures] == [number.value for number in second.captures]
        and passage.depth(second.start) > passage.depth(first.start)
        and {";", "and"}.isdisjoint(passage.words[first.end : second.start])
    )


def _is_excused(nodes: NodeCounting, statement: Statement) -> bool:
    """Whether what was found in some of them is a lesion that does not count."""
    return any(subject.covers(m) for m in _matches(nodes, statement, "clear") for subject in statement.passage.subjects)


def _has_unknown_object(nodes: NodeCounting, statement: Statement) -> bool:
    """Nodes "involved by" something that the codebook does not know may have another disease."""
    passage, last = statement.passage, max(_matches(nodes, statement, "involved"), key=lambda match: match.end)
    has_object = passage.words[last.end : last.end + 1] in _BY
    return has_object and not any(own.end >= last.end for own in passage.subjects)


def _positive_first(ratio: Match) -> Match:
    """Words before the numbers may give their order: "examined / positive: 17 / 2"."""
    first, second = ratio.captures
    is_reversed = first.start - ratio.start > 2 and float(first.value) > float(second.value)
    return ratio._replace(captures=(second, first)) if is_reversed else ratio


def _is_ratio(match: Match, largest: int) -> bool:
    first, second = (capture.value for capture in match.captures)
    return first.isdecimal() and second.isdecimal() and int(first) <= int(second) and 0 < int(second) <= largest


def _is_affirmed(statement: Statement, match: Match) -> bool:
    return statement.assertion_on(match) == Assertion()


def _clause_start(statement: Statement, first: Match, second: Match) -> int:
    """Where the words of one count end and those of the next begin."""
    words = statement.passage.words
    stops = [at for at in range(first.end, second.start) if words[at] in (";", ",", "and")]
    return stops[-1] if stops else second.start


def _result(nodes: NodeCounting, statement: Statement, start: int, end: int) -> bool | None:
    """Whether the words call the nodes positive; None where they do not say."""
    involved = set(_matches(nodes, statement, "involved"))
    results = set()
    matches = [m for m in longest([*involved, *_matches(nodes, statement, "clear")]) if start <= m.start < end]
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        if following and following not in involved and statement.passage.words[match.end : following.start] in _BY:
            continue  # "positive for" a lesion that does not count
        if assertion := statement.current_assertion(match):
            results.add(match in involved and not assertion.negated)
    return max(results, default=None)


def _subsets(nodes: NodeCounting, statement: Statement, start: int, end: int) -> frozenset[str]:
    """By the statement's own words, else by its specimen's heading."""
    own = statement.passage
    heading = statement.specimen.heading if statement.specimen and statement.specimen.kind == nodes.specimen else None
    subsets = set()
    for subset in nodes.subsets:
        for passage, low, high in ((own, start, end), *([(heading, 0, None)] if heading else [])):
            exceptions = passage.named(("nodes", nodes.subject, "exceptions"), low, high)
            if matches := passage.named(("subset", subset), low, high):
                if any(not any(other.covers(match) for other in exceptions) for match in matches):
                    subsets.add(subset)
                break
    return frozenset(subsets)
