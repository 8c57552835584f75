"""Marks that stand side by side as the options of a form do: "Negative / Positive", "Grade 1  Grade 2"."""

from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from abstractor.extraction.matcher import Mark, longest
from abstractor.extraction.passage import Passage
from abstractor.extraction.stance import cues_on
from abstractor.extraction.tokens import is_word

EITHER = frozenset({"/", "\\", "or", "vs", "x", "✓", "✔", "√"})  # a stray tick may be of either neighbour
_FARTHEST = 12


def alternatives(passage: Passage, marks: Iterable[Mark]) -> list[list[Mark]]:
    """Each run of two or more with different values. A denied list, such as "no A or B", is none."""
    kept = longest(marks)
    starts, runs = {mark.start for mark in kept}, list[list[Mark]]()
    for mark in kept:
        last = runs[-1][-1] if runs else None
        if (
            last
            and last.end <= mark.start
            and last.value != mark.value
            and _are_neighbours(passage, last, mark, starts)
        ):
            runs[-1].append(mark)
        elif not (last and last.overlaps(mark)):
            runs.append([mark])
    return [
        run
        for run in runs
        if len(run) > 1 and not ("or" in passage.words[run[0].end : run[-1].start] and _is_denied(passage, run[0]))
    ]


def _is_denied(passage: Passage, mark: Mark) -> bool:
    rest = mark._replace(start=mark.end - 1)  # the mark may have the "no" in it
    return any(cue.name == "negates_next" for cue in cues_on(passage, rest))


def slashed(passage: Passage, marks: Iterable[Mark]) -> Iterator[Mark]:
    """Each place where a slash or an "or" stands between two of these."""
    if not EITHER.isdisjoint(passage.words):
        for run in alternatives(passage, (m._replace(value=" ".join(passage.words[m.start : m.end])) for m in marks)):
            yield from (Mark("", a.start, b.end) for a, b in pairwise(run) if has_slash(passage, a, b))


def has_slash(passage: Passage, first: Mark, second: Mark) -> bool:
    between = (at for at in range(first.end, second.start) if passage.words[at] in EITHER)
    return any(passage.depth(at) <= passage.depth(first.start) for at in between)


def is_set_apart(passage: Passage, first: Mark, second: Mark) -> bool:
    """By a slash, an "or", a column or a line, and not just by a space or a comma."""
    tokens = passage.tokens[first.end - 1 : second.start + 1]
    return has_slash(passage, first, second) or any(
        b.start - a.end > 1 or b.start == b.end for a, b in pairwise(tokens)
    )


def _are_neighbours(passage: Passage, first: Mark, second: Mark, starts: Collection[int]) -> bool:
    """Between them stand only signs, asides in brackets, and words that both options have."""
    words, between = passage.words, range(first.end, second.start)
    if len(between) > _FARTHEST or passage.depth(second.start) != (depth := passage.depth(first.start)):
        return False
    own = [words[at] for at in between if passage.depth(at) == depth and is_word(words[at]) and words[at] not in EITHER]
    for cut in range(len(own) + 1):
        lead, end = own[cut:], second.end + cut
        if own[:cut] == words[second.end : end] and lead == words[max(first.start - len(lead), 0) : first.start]:
            after = words[end : end + 1 + len(lead)]
            ends = (
                not after
                or not is_word(after[0])
                or after[0] in EITHER
                or (after[:-1] == lead and end + len(lead) in starts)
            )
            is_whole = ends or is_set_apart(passage, Mark("", end - 1, end), Mark("", end, end + 1))
            return ":" not in words[first.end : end + 1] and (is_whole or has_slash(passage, first, second))
    return False
