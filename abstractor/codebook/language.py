"""Words of the language rather than of the clinic: negation, hedging, numbers, units."""

from abstractor.codebook.base import Names, Phrases, Signposts, Strict


class Scope(Strict):
    """How far a cue reaches. resources/english.yaml explains each setting."""

    reach_forward: dict[str, int]
    reach_back: dict[str, int]
    or_within: int
    longest_item: int
    sure_reach: int
    lead_in_within: int
    adding: str
    choosing: str
    denying_more: str
    copulas: Signposts
    short_denials: Signposts
    accompanying: str
    pairing: Signposts
    means: Signposts
    passing_to: dict[str, str]


class Language(Strict):
    also: Names = ()  # other bundled languages that reports may be in
    in_english: dict[str, str] = {}  # the small words that bound a cue's reach, such as "or"

    # Cues that govern what follows them, or what precedes them.
    negates_word: Phrases = ()
    negates_next: Phrases = ()
    negates_previous: Phrases = ()
    negates_either: Phrases = ()  # what precedes it where the clause ends there, and else what follows
    hedges_next: Phrases = ()
    hedges_previous: Phrases = ()
    past_next: Phrases = ()
    past_previous: Phrases = ()
    unreal_next: Phrases = ()
    unreal_previous: Phrases = ()
    unreal_word: Phrases = ()  # like the two above, but only of their neighbour
    unreal_last_word: Phrases = ()
    affirms_previous: Phrases = ()
    false_cues: Phrases = ()
    clause_breaks: Phrases = ()

    # Answers to a label.
    affirmative: Phrases = ()
    negative: Phrases = ()
    uncertain: Phrases = ()
    no_answer: Phrases = ()

    conjunctions: Phrases = ()
    prepositions: Phrases = ()
    locating: Phrases = ()
    unfinished: Signposts = ()
    abbreviations: Signposts = ()
    label_fillers: Signposts = ()
    page_furniture: Phrases = ()
    opposites: Signposts = ()
    opposite_prefixes: Signposts = ()

    numbers: dict[str, int] = {}
    millimetres: dict[str, float] = {}
    times: Signposts = ()
    percent: Signposts = ()
    signs_before: dict[str, Phrases] = {}
    signs_after: dict[str, Phrases] = {}
    months: dict[str, int] = {}

    def extended_by(self, other: "Language") -> "Language":
        merged = {
            name: mine | theirs if isinstance(mine, dict) else mine + theirs
            for (name, mine), (_, theirs) in zip(self, other, strict=True)
        }
        return self.model_copy(update=merged)
