"""The mentions in a statement: each a head, such as "dysplasia", fused with its parts, such as "mild"."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from abstractor.codebook.concepts import Concepts, Fusion
from abstractor.extraction.matcher import Mark, longest
from abstractor.extraction.passage import Passage
from abstractor.extraction.tokens import is_word

_BREAKS = {",": 1.2, "and": 1.5, "with": 2, "(": 0.1, ")": 0.1}  # each counts for so many words between rival heads


@dataclass(slots=True, eq=False)
class Mention:
    head: Mark  # named by a term, or by ("concept", field, role, choice)
    parts: list[Mark] = field(default_factory=list)


class MentionFinder:
    def __init__(self, concepts: Concepts, conjunctions: Iterable[str]) -> None:
        self._field_keys = concepts.field_keys
        self._breaks = dict.fromkeys(conjunctions, _BREAKS["and"]) | _BREAKS
        self._fusions: dict[tuple[object, object], list[Fusion]] = {}
        for fusion in concepts.fusions:
            for pair in ((head, part) for head in fusion.heads for part in fusion.parts):
                self._fusions.setdefault(pair, []).append(fusion)
        self.heads = {link.head for link in concepts.links} | {h for fusion in concepts.fusions for h in fusion.heads}
        self.parts = {part for fusion in concepts.fusions for part in fusion.parts}

    def find(self, passage: Passage, more: Sequence[Mark] = ()) -> list[Mention]:
        """`more` has marks that the vocabulary did not find by their exact words."""
        marks = [*(mark for own in passage.marks.values() for mark in own), *more]
        exceptions = [m for key in self._field_keys for m in passage.named(("field", key, "exceptions", ""))]
        marks = [mark for mark in marks if not any(exception.covers(mark) for exception in exceptions)]
        named: dict[str, list[Mark]] = {}
        for mark in marks:
            if mark.name in self.heads:
                named.setdefault(self._field_keys[0], []).append(mark)
            elif mark.name[0] == "concept":
                named.setdefault(mark.name[1], []).append(mark)
        # "Cervical biopsy" names a site and a procedure, so only the mentions of one field compete for words.
        mentions = [Mention(head) for own in named.values() for head in longest(dict.fromkeys(own))]
        parts = longest(dict.fromkeys(mark for mark in marks if mark.name in self.parts))
        for part in parts:
            around = [mention.head for mention in mentions if mention.head.covers(part)]
            if around and not any((head.name, part.name) in self._fusions for head in around):
                continue  # the "squamous" of "squamous metaplasia" describes nothing else
            for mention in self._nearest(part, mentions, parts, passage):
                mention.parts.append(part)
        return mentions

    def _nearest(
        self, part: Mark, mentions: Sequence[Mention], parts: Sequence[Mark], passage: Passage
    ) -> list[Mention]:
        costs = [
            (cost, mention)
            for mention in mentions
            if (cost := self._cost(part, mention.head, parts, passage)) is not None
        ]
        least = min((cost for cost, _ in costs), default=None)
        return [mention for cost, mention in costs if cost == least]

    def _cost(self, part: Mark, head: Mark, parts: Sequence[Mark], passage: Passage) -> float | None:
        """How far apart the two are; None where no fusion joins them. In "mild to severe", neither is in the way."""
        fusions = self._fusions.get((head.name, part.name))
        if not fusions:
            return None
        if head.overlaps(part):
            return -1
        side = "before" if part.start < head.start else "after"
        between = range(min(part.end, head.end), max(part.start, head.start))
        words = [passage.grammar[at] for at in between if not any(other.start <= at < other.end for other in parts)]
        distance = sum(is_word(word) and word not in self._breaks for word in words)
        if ";" in words or not any(f.direction in (side, "both") and distance <= f.distance for f in fusions):
            return None
        return distance + sum(self._breaks.get(word, 0) for word in words) + (side == "after") / 100
