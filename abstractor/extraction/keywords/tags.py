"""Keywords as a tag for each word: what a model is trained on, and what it gives back."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from abstractor.codebook.keywords import Keywords
from abstractor.codebook.values import keyword_form
from abstractor.extraction.keywords.headings import Picked
from abstractor.extraction.keywords.reader import KeywordSpecimen, suggestion_of
from abstractor.extraction.matching.roles import PLACES, Run
from abstractor.extraction.matching.tokens import Token, is_word, tokenize
from abstractor.extraction.suggestion import Rival, Suggestion
from abstractor.reasons import How, Why
from abstractor.spans import Doubt, DoubtIndex, Span

OTHER = "o"
TAGS = OTHER + "spd"  # then specimen, procedure and diagnosis. A capital is one that the model was not sure of
_BETWEEN_LINES = "/"


class Tagged(NamedTuple):
    digest: str  # of a specimen's words, so that an edit of another specimen leaves it standing
    tags: str
    fields: tuple[str, ...]  # those in which the model beat the rules


def _places(specimen: KeywordSpecimen) -> list[tuple[Run, Token | None]]:
    return [(run, token) for run in specimen.runs for token in (*run.tokens, None)]


def model_words(specimen: KeywordSpecimen, text: str) -> list[str]:
    """As a model reads them: signs too, and a sign after each heading and line."""
    return [text[token.start : token.end] if token else _BETWEEN_LINES for _, token in _places(specimen)]


def digest_of(words: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:16]


def tags_for(specimen: KeywordSpecimen, values: Mapping[str, str], keywords: Keywords) -> str | None:
    """None where a value is not made of the specimen's words in their order."""
    places = _places(specimen)
    tags = [OTHER] * len(places)
    for key, tag in reversed(list(zip(keywords.field_keys, TAGS[1:], strict=True))):
        suggested = specimen.keywords[key]
        if keyword_form(suggested.value) == keyword_form(values[key]):
            spans = [(at, Span(token.start, token.end)) for at, (_, token) in enumerate(places) if token]
            found = [at for at, span in spans if any(map(span.overlaps, suggested.evidence))]
        else:
            free = [token.word if token and tags[at] == OTHER else "" for at, (_, token) in enumerate(places)]
            found = []
            for part in filter(None, values[key].split("|")):
                if not (own := _closest([t.word for t in tokenize(part) if is_word(t.word)], free)):
                    return None
                found += own
        for at in found:
            tags[at] = tag
    return "".join(tags)


def _closest(wanted: Sequence[str], words: Sequence[str]) -> list[int]:
    """Where the wanted words stand in order with the fewest others between them."""

    def matches() -> Iterator[list[int]]:
        for start in (at for at, word in enumerate(words) if [word] == wanted[:1]):
            rest = iter(range(start, len(words)))
            found = [next((at for at in rest if words[at] == word), -1) for word in wanted]
            if -1 not in found:
                yield found

    return min(matches(), key=lambda found: found[-1] - found[0], default=[])


def tagged_keywords(
    specimen: KeywordSpecimen, tags: str, keywords: Keywords, text: str, doubts: Sequence[Doubt] = ()
) -> dict[str, Suggestion]:
    """Where the model differs from the rules, theirs is a rival, and their reasons to check stand."""
    places = _places(specimen)
    words = [(run, token, tag) for (run, token), tag in zip(places, tags, strict=True) if token and is_word(token.word)]
    found = {}
    for key, own in zip(keywords.field_keys, TAGS[1:], strict=True):
        ruled = specimen.keywords[key]
        chosen = [(run, token) for run, token, tag in words if tag.lower() == own]
        groups = _diagnoses(chosen) if key == keywords.fields.pathology else [_with_signs(chosen)]
        picked = Picked([group for group in groups if group], list(ruled.reasons_to_check), How.TRAINED_MODEL())
        at_stake = (
            tag
            for _, token, tag in words
            if tag.lower() == own or any(s.start <= token.start < s.end for s in ruled.evidence)
        )
        if not chosen or any(map(str.isupper, at_stake)):
            picked.doubts.append(Why.MODEL_UNSURE())
        suggestion = replace(suggestion_of(picked, text, DoubtIndex(doubts)), rule=How.TRAINED_MODEL())
        rivals = (Rival(ruled.value, ruled.evidence, ruled.rule),) if ruled.value else ()
        is_same = keyword_form(suggestion.value) == keyword_form(ruled.value)
        found[key] = ruled if is_same else replace(suggestion, rivals=rivals)
    return found


def _diagnoses(chosen: Sequence[tuple[Run, Token]]) -> list[list[Token]]:
    """One for each line. A compartment on a line of its own belongs to the next."""
    groups: list[list[Token]] = []
    is_open = False
    for run, own in groupby(chosen, lambda place: place[0]):
        tokens = _with_signs(list(own))
        groups[len(groups) - is_open :] = [[*(groups[-1] if is_open else ()), *tokens]]
        is_open = run.is_all(*PLACES)
    return groups


def _with_signs(chosen: Sequence[tuple[Run, Token]]) -> list[Token]:
    """With the hyphens and the like that stand between two of them."""
    kept = {token for _, token in chosen}
    tokens = []
    for run in dict.fromkeys(run for run, _ in chosen):
        signs: list[Token] | None = None
        for token in run.tokens:
            if token in kept:
                tokens += [*(signs or ()), token]
                signs = []
            else:
                signs = [*signs, token] if signs is not None and not is_word(token.word) else None
    return tokens
