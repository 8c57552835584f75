"""Sentences that say several things at once, taken apart."""

from collections.abc import Iterator
from itertools import chain

from abstractor.codebook.loading import cue_scope
from abstractor.codebook.model import Codebook
from abstractor.extraction.matching.matcher import Match, Name
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import Token

_LONGEST_FINDING = 40


def respective_sentences(passage: Passage) -> list[list[Token]]:
    """Gives "A and B are x and y, respectively" as "A are x" and "B are y". Empty where no two lists pair up."""
    words, scope = passage.words, cue_scope()
    if not (cue := next((at for at, word in enumerate(words) if word in scope.pairing), 0)):
        return []
    items = [match for name, own in passage.matches.items() if _names_an_item(name) for match in own]
    items = [match for match in items if {",", scope.adding}.isdisjoint(words[match.start : match.end])]
    ands = [at for at, word in enumerate(words[:-1]) if word == scope.adding and at]
    ands = [at for at in ands if any(match.start == at + 1 for match in items)]
    ands = [at for at in ands if at < cue] if sum(at < cue for at in ands) > 1 else ands[:2]
    if len(ands) < 2:
        return []
    inner = len([at for at in _commas(passage, ands[-1]) if at > ands[-2]])
    first, second = (_list_at(passage, at, inner, items) for at in ands[-2:])
    if len(first) != len(second) or first[-1].stop > second[0].start:
        return []
    listed = {cue, cue - (words[cue - 1] == ",")}
    listed.update(range(first[0].start, first[-1].stop), range(second[0].start, second[-1].stop))
    return [
        [token for at, token in enumerate(passage.tokens) if at not in listed or at in left or at in right]
        for left, right in zip(first, second, strict=True)
    ]


def _names_an_item(name: Name) -> bool:
    return isinstance(name, str) or name[0] == "answer" or (name[0] == "field" and name[2] in ("answers", "topics"))


def _commas(passage: Passage, conjunction: int) -> list[int]:
    depth = passage.depth(conjunction)
    return [at for at in range(conjunction - 1) if passage.words[at] == "," and passage.depth(at) == depth]


def _list_at(passage: Passage, conjunction: int, inner: int, items: list[Match]) -> list[range]:
    """The words of each item, with what follows it in brackets. `inner` items stand between the first and the last."""
    words, after = passage.words, conjunction + 1
    commas = _commas(passage, conjunction)[-inner:] if inner else []
    ends = [*commas, conjunction - (words[conjunction - 1] == ",")]
    end = max((at for at in range(ends[0]) if words[at] == "(" and words[ends[0] - 1] == ")"), default=ends[0])
    start = min((match.start for match in items if match.end == end), default=max(end - 1, 0))
    shares_unit = words[start][-1].isdecimal() and end - start == 1  # as in "30 and 12 mm"
    stop = after + 1 if shares_unit else max(match.end for match in items if match.start == after)
    if end < ends[0] and words[stop : stop + 1] == ["("] and ")" in words[stop:]:
        stop = words.index(")", stop) + 1
    return list(map(range, [start, *(comma + 1 for comma in commas), after], [*ends, stop]))


def without_boilerplate(passage: Passage, codebook: Codebook, is_label: bool = False) -> list[Token]:
    """The words of a finding that has a stock phrase in a clause of its own; else all the words."""
    stock = {at for match in passage.named(("boilerplate",)) for at in _clause_of(passage, match)}
    kept = [token for at, token in enumerate(passage.tokens) if at not in stock]
    results: list[Name] = [("answer", "affirmative"), ("answer", "negative")]
    tested = (passage.of_fields.get(field.key, ()) for field in codebook.fields if field.biomarker in passage.matches)
    answers = (match for name in chain(results, *tested) if name[2:3] != ("topics",) for match in passage.named(name))
    has_result = (is_label or any(match.start not in stock for match in answers)) and len(kept) <= _LONGEST_FINDING
    is_bracketed = all(passage.depth(at + 1) or passage.depth(at) for at in stock)
    return kept if kept and (has_result or is_bracketed) else [*passage.tokens]


def _clause_of(passage: Passage, match: Match) -> Iterator[int]:
    """To the end of its brackets or of the sentence. An opening "Using ...," ends at its comma."""
    words, depth, means = passage.words, passage.depth(match.start), cue_scope().means
    stops = ("(", ";") if depth else (",", ";", "-", cue_scope().adding, *means)
    start = max((at for at in range(match.start + 1) if words[at] in stops and passage.depth(at) <= depth), default=0)
    ending = ")" if depth else "," if words[start] in means and not start else ""
    end = next((at for at in range(match.end, len(words)) if words[at] == ending), len(words) - 1)
    yield from range(start, end + (words[start] != ";" or not depth))
