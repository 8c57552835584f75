"""Node counts added up over a row's specimens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from abstractor.codebook.model import NodeCounting
from abstractor.extraction.finders.candidate import Candidate, NodeCount, NodeMention
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match
from abstractor.reasons import How, Reason, Why

_Mentions = Mapping[Statement, NodeMention]


def node_totals(nodes: NodeCounting, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """For each section, its stated totals and the sum of its specimens, as candidates for the fields."""
    sections: dict[str, dict[Statement, NodeMention]] = {}
    for candidate in candidates:
        if candidate.nodes and candidate.field == nodes.examined and not candidate.weak:
            sections.setdefault(candidate.statement.section.key, {})[candidate.statement] = candidate.nodes
    for mentions in sections.values():
        counts: list[NodeCount] = []
        is_incomplete = False
        for specimen, part in groupby(mentions, key=lambda statement: statement.specimen):
            own, is_nodes = {s: mentions[s] for s in part}, bool(specimen and specimen.kind == nodes.specimen)
            found = _specimen_counts(own) or (_implied_count(own) if is_nodes else [])
            counts += found
            unread = (mention for s, mention in own.items() if not (found or s.is_heading or s.fields))
            is_incomplete |= any(is_nodes or None not in (mention.is_singular, mention.result) for mention in unread)
        for total in (count for count in counts if count.is_total):
            yield from _sums(nodes, [total], mentions, ())
        if parts := [count for count in counts if not count.is_total]:
            yield from _sums(nodes, parts, mentions, (Why.COUNT_MISSING(),) * is_incomplete)


def _sums(
    nodes: NodeCounting, counts: Sequence[NodeCount], mentions: _Mentions, doubts: tuple[Reason, ...]
) -> Iterator[Candidate]:
    doubts += tuple(count.doubt for count in counts if count.doubt)
    own = [count for count in counts if not count.is_included]
    columns = {nodes.examined: [(c, c.examined) for c in own], nodes.positive: [(c, c.positive) for c in own]}
    for subset in nodes.subsets:
        columns[subset] = [(count, count.examined) for count in counts if subset in count.subsets]
    kinds = [(count, _deposits(count, mentions[count.statement])) for count in own if count.positive]
    if kinds and all(len(named) == 1 for _, named in kinds):
        for kind in nodes.kinds_of_positive:
            columns[kind] = [(count, count.positive if kind in named else 0) for count, named in kinds]
    for field, column in columns.items():
        known = [(count, number) for count, number in column if number is not None]
        if not known or (field == nodes.positive and counts[0].examined == 0 and len(counts) == 1):
            continue
        first = known[0][0]
        more = tuple(span for c, _ in known[1:] for span in c.statement.passage.spans(c.place.start, c.place.end))
        rule = How.ADDED_UP(*(number for _, number in known)) if more else How.COUNT()
        lacking = (Why.COUNT_INCOMPLETE(),) if len(known) < len(column) else ()
        total = str(sum(number for _, number in known))
        yield Candidate(field, total, first.statement, first.place, rule, doubts + lacking, more_evidence=more)


def _deposits(count: NodeCount, mention: NodeMention) -> frozenset[str]:
    """One word for several positive nodes says too little."""
    return mention.deposits if count.positive == 1 or not mention.is_one_deposit else frozenset()


def _specimen_counts(mentions: _Mentions) -> list[NodeCount]:
    """A specimen is often counted twice, in words and as a ratio; only different kinds of node add up."""
    counts = [count for mention in mentions.values() for count in mention.counts if not count.is_rest]
    rest = next((count for mention in mentions.values() for count in mention.counts if count.is_rest), None)
    ratios = {(count.positive, count.is_total) for count in counts if count.is_ratio}
    by_kind: dict[tuple[frozenset[str], bool], list[NodeCount]] = {}
    for count in counts:
        if count.is_ratio or not (count.positive and (count.positive, count.is_total) in ratios):
            by_kind.setdefault((count.subsets, count.is_total), []).append(count)
    results = {mention.result for mention in mentions.values()}
    counts = [count for same in by_kind.values() for count in _distinct(same, results)]
    return _with_rest(counts, rest) if rest and counts else counts


def _with_rest(counts: list[NodeCount], rest: NodeCount) -> list[NodeCount]:
    """The remaining nodes add to counts that all have the other result. Any other count should have them in it."""
    if all(not c.is_ratio and c.positive == (0 if rest.positive else c.examined) for c in counts):
        return [*counts, rest]
    positive = sum(count.positive or 0 for count in counts)
    expected = positive if rest.positive else sum(count.examined or 0 for count in counts) - positive
    return counts if rest.examined in (None, expected) else [c._replace(doubt=Why.COUNT_NOT_ADDED()) for c in counts]


def _distinct(counts: list[NodeCount], results: set[bool | None]) -> list[NodeCount]:
    complete = [count for count in counts if count.is_ratio] or [c for c in counts if c.positive is not None] or counts
    different = list({(count.examined, count.positive): count for count in reversed(complete)}.values())[::-1]
    if len(different) > 1:
        return [count._replace(doubt=Why.COUNTS_ADDED()) for count in different]
    count = different[0]
    if count.doubt == Why.UNCLEAR_SUBJECT() and False in results:  # involved by something, but with no metastasis
        return [count._replace(positive=0)]
    whole = max(other.examined or 0 for other in counts)
    if count.positive and not count.is_ratio and whole > count.positive:  # "Twelve nodes. Two nodes are positive."
        return [count._replace(examined=whole, doubt=Why.COUNTED_APART())]
    if any(_is_listed_with(count, other) for other in counts):
        count = count._replace(doubt=Why.COUNT_NOT_ADDED())
    if count.positive is None and count.examined and count.statement.specimen:
        if True in results:
            return [count._replace(positive=1 if count.examined == 1 else None)]
        return [count._replace(positive=0 if False in results else None)]
    return [count]


def _is_listed_with(count: NodeCount, other: NodeCount) -> bool:
    first, second = sorted((count.place, other.place), key=lambda match: match.start)
    return other.statement is count.statement and "and" in count.statement.passage.words[first.end : second.start]


def _implied_count(mentions: _Mentions) -> list[NodeCount]:
    """A heading in the singular, with a result below it, counts as one."""
    (heading, first), *rest = mentions.items()
    results = {mention.result for _, mention in rest} - {None}
    forms = {mention.is_singular for mention in mentions.values()} - {None}
    if not (heading.is_heading and results and forms):
        return []
    examined = 1 if all(forms) else None
    positive = examined if True in results else 0
    return [NodeCount(heading, Match("heading", 0, heading.size), examined, positive, first.subsets)]
