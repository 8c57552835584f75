"""Finds many phrases in one pass over a statement's words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from abstractor.codebook.phrases import Either, Gap, Phrase, Term, Words, parse_phrase
from abstractor.errors import AbstractorError
from abstractor.extraction.matching.tokens import is_word, phrase_words

GAP_WORDS = 6
MOST_STEPS, MOST_MATCHES = 5_000, 1_000  # from one word
_SKIPPABLE = frozenset("-()[]\"'=:/*")
Name = str | tuple[str, ...]


class TangledPhrasesError(AbstractorError):
    pass


class Match(NamedTuple):
    """A run of words that means something: a term, a quantity, a cue or a field's phrase."""

    name: Name
    start: int
    end: int
    value: str = ""
    captures: tuple["Match", ...] = ()

    def overlaps(self, other: "Match") -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: "Match") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(slots=True, eq=False)
class _State:
    words: dict[str, list["_State"]] = field(default_factory=dict)
    terms: dict[Name, list[tuple["_State", bool]]] = field(default_factory=dict)
    gaps: list["_State"] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)


class Matcher:
    """An automaton, not regular expressions: its time is bounded whatever a codebook says."""

    def __init__(self, gap_stops: Collection[str] = ()) -> None:
        self._root = _State()
        self._shared: dict[tuple[tuple[_State, ...], str | Term | Gap], _State] = {}
        self._gap_stops = {";", *gap_stops}

    def add(self, name: Name, phrases: Iterable[str]) -> None:
        for phrase in phrases:
            self._add(name, parse_phrase(phrase))

    def _add(self, name: Name, phrase: Phrase) -> None:
        for state in self._extend([self._root], phrase):
            if state is not self._root:
                state.names.append(name)

    def add_literal(self, name: Name, text: str) -> None:
        self._add(name, (Words("".join(" " if sign in "()[]{}|" else sign for sign in text)),))

    def _extend(self, states: list[_State], phrase: Phrase) -> list[_State]:
        for part in phrase:
            if isinstance(part, Either):
                ends = (end for option in part.options for end in self._extend(states, option))
                states = list(dict.fromkeys(ends))
            else:
                for step in phrase_words(part.text) if isinstance(part, Words) else [part]:
                    states = [self._after(tuple(states), step)]
        return states

    def _after(self, states: tuple[_State, ...], step: str | Term | Gap) -> _State:
        """Phrases that begin alike share their first states, which keeps the search narrow."""
        if (states, step) not in self._shared:
            target = self._shared[states, step] = _State()
            for state in states:
                if isinstance(step, str):
                    state.words.setdefault(step, []).append(target)
                elif isinstance(step, Term):
                    state.terms.setdefault(step.name, []).append((target, step.captured))
                else:
                    state.gaps.append(target)
        return self._shared[states, step]

    def find(self, words: Sequence[str], matches_at: Mapping[int, Sequence[Match]] = {}) -> list[Match]:
        """Every match, overlapping ones too. `matches_at` gives the terms that start at each word."""
        root = self._root
        opened = [(at, state) for at, word in enumerate(words) if word in root.words for state in root.words[word]]
        starts = {at for at, state in opened if _goes_on(state, at + 1, words, matches_at)}
        starts |= {at for at, own in matches_at.items() for match in own if match.name in root.terms}
        return [match for start in sorted(starts) for match in self.find_at(start, words, matches_at)]

    def find_at(self, start: int, words: Sequence[str], matches_at: Mapping[int, Sequence[Match]] = {}) -> list[Match]:
        found: dict[Match, None] = {}
        seen: set[tuple[_State, int, tuple[Match, ...]]] = set()
        pending: list[tuple[_State, int, tuple[Match, ...]]] = [(self._root, start, ())]
        size = len(words)
        for _ in range(MOST_STEPS):
            if not pending:
                return list(found)
            step = pending.pop()
            if step in seen:
                continue
            seen.add(step)
            state, at, captures = step
            for name in state.names:
                found[Match(name, start, at, "", captures)] = None
            if len(found) > MOST_MATCHES:
                break
            if state.gaps:
                for end in self._gap_ends(words, at):
                    for after in state.gaps:
                        if _goes_on(after, end, words, matches_at):
                            pending.append((after, end, captures))
            while at < size:
                word = words[at]
                for target in state.words.get(word, ()):
                    pending.append((target, at + 1, captures))
                if state.terms and at in matches_at:
                    for match in matches_at[at]:
                        for target, captured in state.terms.get(match.name, ()):
                            if _goes_on(target, match.end, words, matches_at):
                                pending.append((target, match.end, (*captures, match) if captured else captures))
                if at == start or word not in _SKIPPABLE:
                    break
                at += 1
        raise TangledPhrasesError(
            "The codebook's phrases fit this report in too many ways. Give them fewer gaps or optional parts."
        )

    def _gap_ends(self, words: Sequence[str], start: int) -> Iterable[int]:
        skipped = 0
        for at in range(start, min(len(words), start + 3 * GAP_WORDS)):
            yield at
            skipped += is_word(words[at])
            if skipped > GAP_WORDS or words[at] in self._gap_stops:
                return


def _goes_on(state: _State, at: int, words: Sequence[str], matches_at: Mapping[int, Sequence[Match]]) -> bool:
    """Most paths end at once, and are cheaper to refuse than to walk."""
    if state.names or state.gaps or at == len(words):
        return True
    return words[at] in state.words or words[at] in _SKIPPABLE or (at in matches_at and bool(state.terms))


def longest(matches: Iterable[Match]) -> list[Match]:
    """Drops each match that lies inside a longer one. The rest come in text order."""
    kept: list[Match] = []
    for match in sorted(matches, key=lambda match: (match.start, -match.end)):
        if not kept or match.end > kept[-1].end or (match.start, match.end) == (kept[-1].start, kept[-1].end):
            kept.append(match)
    return kept
