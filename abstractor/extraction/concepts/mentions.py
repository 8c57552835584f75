"""The mentions in a statement: each a head, such as "dysplasia", fused with its parts, such as "mild"."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from abstractor.codebook.concepts import Concepts, Fusion
from abstractor.extraction.matching.matcher import Match, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import is_word
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.reasons import Reason, Why

_BREAKS = {",": 1.2, "and": 1.5, "with": 2, "(": 0.1, ")": 0.1}  # each counts for so many words between rival heads


@dataclass(slots=True, eq=False)
class Mention:
    head: Match  # named by a term, or by ("concept", field, role, choice)
    parts: list[Match] = field(default_factory=list)
    checks: dict[Match, Reason] = field(default_factory=dict)  # for the parts that only a doubtful fusion joins

    @property
    def matches(self) -> tuple[Match, ...]:
        return self.head, *self.parts

    def whole(self, passage: Passage) -> Match:
        """The head with the parts that run on after it, all of which a cue after them is about."""
        end = self.head.end
        for part in self.parts:
            if part.start == end and not any(cue.start == end for cue in passage.cues):
                end = part.end
        return self.head._replace(end=end)

    def doubts_of(self, parts: Iterable[Match]) -> list[Reason]:
        return [self.checks[part] for part in parts if part in self.checks]


class _Join(NamedTuple):
    cost: float
    check: Reason | None = None


class MentionFinder:
    def __init__(self, concepts: Concepts, vocabulary: Vocabulary) -> None:
        self._small_words = vocabulary.conjunctions | vocabulary.prepositions | vocabulary.locating
        self._field_keys = concepts.field_keys
        self._breaks = dict.fromkeys(vocabulary.conjunctions, _BREAKS["and"]) | _BREAKS
        self._fusions: dict[tuple[object, object], list[Fusion]] = {}
        for fusion in concepts.fusions:
            for pair in ((head, part) for head in fusion.heads for part in fusion.parts):
                self._fusions.setdefault(pair, []).append(fusion)
        self.heads = {link.head for link in concepts.links} | {h for fusion in concepts.fusions for h in fusion.heads}
        self.parts = {part for fusion in concepts.fusions for part in fusion.parts}

    def find(self, passage: Passage, more: Sequence[Match] = ()) -> tuple[list[Mention], list[Match]]:
        """The mentions in text order, and the parts that joined none. `more` has matches found by similarity."""
        matches = [*(match for own in passage.matches.values() for match in own), *more]
        exceptions = [m for key in self._field_keys for m in passage.named(("field", key, "exceptions", ""))]
        matches = [match for match in matches if not any(exception.covers(match) for exception in exceptions)]
        named: dict[str, list[Match]] = {}
        for match in matches:
            if match.name in self.heads:
                named.setdefault(self._field_keys[0], []).append(match)
            elif match.name[0] == "concept":
                named.setdefault(match.name[1], []).append(match)
        # "Cervical biopsy" names a site and a procedure, so only the mentions of one field compete for words.
        mentions = [Mention(head) for own in named.values() for head in longest(dict.fromkeys(own))]
        parts = longest(dict.fromkeys(match for match in matches if match.name in self.parts))
        in_parts = {at for part in parts for at in range(part.start, part.end)}
        strays = []
        for part in parts:
            around = [mention.head for mention in mentions if mention.head.covers(part)]
            if around and not any((head.name, part.name) in self._fusions for head in around):
                continue  # the "squamous" of "squamous metaplasia" describes nothing else
            joins = {
                mention: join for mention in mentions if (join := self._join(part, mention.head, in_parts, passage))
            }
            if not joins:
                strays.append(part)
            for mention, join in joins.items():
                if join.cost == min(other.cost for other in joins.values()):
                    mention.parts.append(part)
                    mention.checks |= {part: join.check} if join.check else {}
        return sorted(mentions, key=lambda mention: mention.head.start), strays

    def _join(self, part: Match, head: Match, in_parts: Set[int], passage: Passage) -> _Join | None:
        """Other parts do not count as words between, so both grades of "mild to severe" are next to their head."""
        fusions = self._fusions.get((head.name, part.name))
        if not fusions:
            return None
        if head.overlaps(part):
            return _Join(-1)
        side = "before" if part.start < head.start else "after"
        between = range(min(part.end, head.end), max(part.start, head.start))
        words = [passage.grammar[at] for at in between if at not in in_parts]
        distance = sum(is_word(word) and word not in self._breaks for word in words)
        checks = [f.check for f in fusions if f.direction in (side, "both") and distance <= f.distance]
        if not checks or ";" in words:
            return None
        if side == "before" and any(cue.name == "negates_next" and cue.start in between for cue in passage.cues):
            return None
        check = Why.CODEBOOK_WARNS(min(checks)) if all(checks) else None
        if side == "after" and "and" in words and self._leads_other_word(part, in_parts, passage):
            if len(words) == len(between) and not distance:
                return None  # "dysplasia and mild scarring"
            check = check or Why.MAY_DESCRIBE_NEXT()
        return _Join(distance + sum(self._breaks.get(word, 0) for word in words) + (side == "after") / 100, check)

    def _leads_other_word(self, part: Match, in_parts: Set[int], passage: Passage) -> bool:
        word = "".join(passage.grammar[part.end : part.end + 1])
        known = word in self._small_words or part.end in in_parts or any(cue.start == part.end for cue in passage.cues)
        return word.isalpha() and not known
