"""What the machine proposes. All of it can be recomputed from the text and the codebook."""

from dataclasses import dataclass

from abstractor.reasons import Reason
from abstractor.spans import Span


@dataclass(frozen=True, slots=True)
class Rival:
    """Another value that the report supports."""

    value: str
    evidence: tuple[Span, ...]
    rule: Reason | None


@dataclass(frozen=True, slots=True)
class Verdict:
    """How sure the judge is of the value that a cell ends with, and what to say where that is not sure enough."""

    value: str
    chance: float
    reasons: tuple[Reason, ...]
    rivals: tuple[Rival, ...] = ()


@dataclass(frozen=True, slots=True)
class Suggestion:
    """One field's proposed value, in the form that `codebook.values` describes; empty where none was found."""

    value: str = ""
    raw_text: str = ""  # the report's words, kept also where they could not be coded
    evidence: tuple[Span, ...] = ()
    rule: Reason | None = None  # how the value was found
    rivals: tuple[Rival, ...] = ()
    reasons_to_check: tuple[Reason, ...] = ()
    near_label: str = ""  # the printed label, where it only resembled a signpost
    similarity: float | None = None  # the score, where similarity alone chose the value
    by_choice: tuple[Rival, ...] = ()  # in a field of concepts, each one's own evidence
    verdict: Verdict | None = None  # for a field that the trained reader knows


@dataclass(frozen=True, slots=True)
class Row:
    """The suggestions for one report, or for one side of it."""

    key: str  # the side's key; empty where a row is a report
    suggestions: dict[str, Suggestion]  # every field of the codebook, `side` too
    stated: dict[str, Suggestion]  # before derivation and cross-checks, so that both can follow a person's values
