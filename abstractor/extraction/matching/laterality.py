"""The sides that a passage names."""

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.options import alternatives
from abstractor.extraction.matching.passage import Passage


def side_matches(passage: Passage, codebook: Codebook, answer_from: int | None = None) -> list[Match]:
    """Each word for a side, with the side as its value; "bilateral" gives one match for each, "left / right" none."""
    if codebook.rows != "side":
        return []
    if SIDE not in passage.of_fields and ("both_sides",) not in passage.matches and answer_from is None:
        return []
    keys = [choice.key for choice in codebook.field(SIDE).choices if choice.key != UNKNOWN_SIDE]
    roles = ("phrases",) if answer_from is None else ("phrases", "answers")
    both = passage.named(("both_sides",))
    if answer_from is not None and passage.words[answer_from:] == ["both"]:
        both = [Match("both", answer_from, answer_from + 1)]
    matches = [
        match._replace(value=key)
        for key in keys
        for match in (*both, *(match for role in roles for match in passage.named(("field", SIDE, role, key))))
    ]
    exceptions = passage.named(("field", SIDE, "exceptions", ""))
    kept = (m for m in matches if m.start >= (answer_from or 0) and not any(other.covers(m) for other in exceptions))
    matches = sorted(kept, key=lambda match: match.start)
    options = (run for run in alternatives(passage, matches) if "," not in passage.words[run[0].end : run[-1].start])
    unchosen = [Match("", run[0].start, run[-1].end) for run in options]
    return [match for match in matches if not any(map(match.overlaps, unchosen))]


def sides_named(passage: Passage, codebook: Codebook, answer_from: int | None = None) -> frozenset[str]:
    return frozenset(match.value for match in side_matches(passage, codebook, answer_from))
