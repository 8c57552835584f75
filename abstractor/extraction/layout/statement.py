"""A sentence or an answered label, with what its place in the report says about it."""

from dataclasses import dataclass

from abstractor.codebook.model import Section
from abstractor.extraction.matching.assertion import Assertion, assertion_on, leading_answers
from abstractor.extraction.matching.coding import core
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.signposts import Signpost


@dataclass(frozen=True, slots=True, eq=False)
class Specimen:
    number: str
    kind: str
    heading: Passage


@dataclass(slots=True, eq=False)
class Statement:
    passage: Passage
    section: Section
    answer_from: int = 0  # where the label's answer starts; 0 for prose
    signpost: Signpost | None = None
    fields: tuple[str, ...] = ()  # those that the signpost points to, here
    explicit: bool = False
    has_options: bool = False
    nested: bool = False  # its label stands under another
    is_heading: bool = False
    is_boilerplate: bool = False  # a stock phrase, a registry code or a key to the blocks
    is_furniture: bool = False  # a page's header, a section's heading, a list's number or an unticked option
    slipped: bool = False  # the form's answers seem to have slipped out of line with its labels
    part: str = ""  # the specimen's letter or number, in a section that goes through them again
    lead_in: Match | None = None  # the cue of a label, such as "Negative for:", that governs it
    specimen: Specimen | None = None
    topic: frozenset[str] = frozenset()  # the subjects that the text before it was about
    sides: frozenset[str] = frozenset()  # by heading, specimen or block
    last_sides: frozenset[str] = frozenset()  # the last named in the prose before it

    @property
    def size(self) -> int:
        return len(self.passage.words)

    @property
    def is_aside(self) -> bool:
        """Whether it says nothing of this case, by its own flags or as part of a frozen section or a plan."""
        return self.is_boilerplate or self.is_furniture or self.section.trust == "none"

    @property
    def is_about_something_else(self) -> bool:
        """Its label is a known one that no field reads."""
        return self.signpost is not None and not self.signpost.targets and not self.signpost.is_subordinate

    def is_answer_to(self, field: str) -> bool:
        """Whether the field's value is to be read from the answer alone, and not from the words as prose."""
        return field in self.fields and self.explicit and self.signpost is not None and self.signpost.fit != "partial"

    def assertion_on(self, match: Match) -> Assertion | None:
        """Words in a label are a question, which the answer settles. None where it settles nothing."""
        passage, answer_from = self.passage, self.answer_from
        if core(match).start >= answer_from:
            assertion = assertion_on(passage, match, min(answer_from, match.start))
            label = {cue.name for cue in passage.cues if cue.end < answer_from and not passage.depth(cue.start)}
            unreal = not label.isdisjoint(("unreal_next", "unreal_previous"))
            return self._in_list(
                assertion._replace(past=assertion.past or "past_next" in label, unreal=assertion.unreal or unreal)
            )
        listed = "/" in passage.words[max(match.start - 1, 0) : match.end + 1]
        if listed and passage.depth(match.start) and not match.captures:
            return None  # one of the options that the label lists
        assertion = assertion_on(passage, match, 0, answer_from)
        answers = leading_answers(passage, answer_from)
        if answer_from == self.size:
            return None if self.explicit else self._in_list(assertion)
        if "uncertain" in answers:
            return None if "no_answer" in answers else assertion._replace(hedged=True)
        if "no_answer" in answers:
            return None
        return assertion._replace(negated=assertion.negated != ("negative" in answers))

    def _in_list(self, assertion: Assertion) -> Assertion:
        """With what the lead-in says of each of its items."""
        if not self.lead_in or self.passage.words[:2] == ["no", ":"]:  # "No:" is a number
            return assertion
        kind = str(self.lead_in.name).partition("_")[0]
        return assertion._replace(**{"negated" if kind == "negates" else kind: True})

    def current_assertion(self, match: Match) -> Assertion | None:
        """None also where the words are past, or only considered."""
        assertion = self.assertion_on(match)
        return assertion if assertion and not assertion.past and not assertion.unreal else None
