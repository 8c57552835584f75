"""The specimen and the procedure that a heading or a sentence names."""

from dataclasses import dataclass, field

from abstractor.extraction.keywords.specimens import stated_procedures
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.roles import FINDINGS, PLACES, Run
from abstractor.extraction.matching.tokens import Token, is_word
from abstractor.reasons import How, Reason, Why

_LEFT_OUT = ("positions", "targets", "part_names", "quoting", "verbs", *FINDINGS)
_JOINING = frozenset({"-", "/", "&", "and", "'", "s"})


@dataclass(slots=True)
class Picked:
    """A keyword's words, in text order. Each group is one diagnosis."""

    groups: list[list[Token]] = field(default_factory=list)
    doubts: list[Reason] = field(default_factory=list)
    rule: Reason | None = None

    @property
    def tokens(self) -> list[Token]:
        return [token for group in self.groups for token in group]


def read_heading(head: Run) -> tuple[Picked, Picked]:
    """By its commas: what is not the procedure or a mere position is the specimen, in known words or not."""
    segments = head.segments()
    done = stated_procedures(head)
    acts = [segment for segment in segments if any(at in range(segment.start, segment.end) for at in done)]
    acts = [act for act in acts if not act.is_all(*PLACES)] or acts
    is_guessed = not acts and len(segments) > 1 and _may_be_procedure(segments[-1])
    acts = segments[-1:] if is_guessed else acts
    places = [segment for segment in segments if segment not in acts]
    has_site = any(segment.has("sites") for segment in places)
    leads = bool(acts) and any(place.start < acts[0].start and _place_words(place) for place in places)
    procedure: list[Token] = []
    for act in acts:
        if leads or (has_site and not act.has("sites")) or not act.has("procedures"):
            own = act.trimmed("positions", "fillers", "part_names", "secondary")
        else:
            matches = act.matches("procedures")
            own = Run(act.clause, _phrase_at(act, matches[0]).start, _phrase_at(act, matches[-1]).end)
            places += [act.until(own.start).trimmed("fillers"), act.since(own.end).trimmed("fillers")]
        if not (procedure and own.in_brackets):  # its abbreviation, or a step of it
            procedure += own.tokens
    site: list[Token] = []
    unknown = False
    for place in sorted(places, key=lambda place: place.start):
        if place.start > 0 and not place.has(*PLACES) and place.words[:1] and place.words[0].isdecimal():
            continue  # a count, an age or a weight
        if place and place.is_all("approaches") and not place.has(*PLACES) and acts:
            procedure += place.tokens
        elif not (place.in_brackets and site and not place.is_all(*PLACES)):
            site += _place_words(place) if head.has("sites") or not place.has("subsites") else place.tokens
            unknown |= bool(_place_words(place) and place.unknown())
    specimen = Picked([site] if site else [], rule=How.IN_OWN_HEADING())
    if site and unknown:
        specimen.doubts.append(Why.UNKNOWN_SITE())
    done_by = Picked([sorted(procedure, key=lambda token: token.start)] if procedure else [], rule=specimen.rule)
    if is_guessed or (unknown and not procedure):
        done_by.doubts.append(Why.NO_PROCEDURE())
    if is_guessed:
        specimen.doubts.append(Why.GUESSED_PROCEDURE())
    return specimen, done_by


def _may_be_procedure(last: Run) -> bool:
    if last.has("sites", "positions", "quoting") or last.in_brackets or last.is_all(*PLACES):
        return False
    return last.has("approaches") or last.end - 1 in last.unknown()


def _place_words(place: Run) -> list[Token]:
    if not place or any(cue.name == "past_next" and cue.start == place.start for cue in place.clause.passage.cues):
        return []
    if place.has("quoting") and not place.plays(place.start, "quoting") and place.start == 0:
        return list(place.trimmed("quoting").tokens)  # 'Tissue labelled as "…"' has no other name
    if place.has("positions", *FINDINGS) and not place.has(*PLACES):
        return []
    words = place.clause.passage.words
    kept = [at for at in place if place.plays(at, *PLACES) or not place.plays(at, *_LEFT_OUT)]
    runs: list[Run] = []
    for at in kept:
        if runs and runs[-1].end == at:
            runs[-1] = runs[-1].until(at + 1)
        else:
            runs.append(Run(place.clause, at, at + 1))
    tokens = [token for run in runs for token in run.trimmed("fillers", "secondary").tokens if token.word != '"']
    is_code = not place.has(*PLACES) and not any(words[at].isalpha() and len(words[at]) > 2 for at in kept)
    return [] if is_code else tokens


def _phrase_at(run: Run, procedure: Match) -> Run:
    """A procedure with the words that say how it was done."""
    words, start, end = run.clause.passage.words, procedure.start, procedure.end

    def belongs(at: int) -> bool:
        return run.plays(at, "approaches", "procedures")

    while start > run.start and (belongs(start - 1) or (words[start - 1] in _JOINING and belongs(start - 2))):
        start -= 1
    while True:
        following = end + (end < run.end and words[end] in (*_JOINING, "with"))
        while run.plays(following, "approaches", "subsites", "sites") or run.since(following).words[:1] == ["-"]:
            following += 1
        is_joined = following == end or belongs(end) or words[end] in (*_JOINING, "with")
        if not (is_joined and run.plays(following, "procedures")):
            return Run(run.clause, start, end)
        end = following + 1


def read_prose(run: Run, diagnosis: Picked) -> tuple[Picked, Picked]:
    """By known words alone. Those of the diagnosis name no site."""
    done = stated_procedures(run)
    act = next((_phrase_at(run, m) for m in run.matches("procedures") if m.start in done), run.until(run.start))
    taken = {*diagnosis.tokens, *act.tokens}
    tokens = run.clause.passage.tokens
    site = next((m for m in run.matches("sites") if tokens[m.start] not in taken and not run.assertion(m).past), None)
    rule = How.IN_SENTENCE()
    specimen = Picked([list(_site_at(run, site, taken).tokens)] if site else [], rule=rule)
    procedure = Picked([list(act.tokens)] if act else [], rule=rule)
    others = [m for m in run.matches("sites") if site and tokens[m.start] not in {*taken, *specimen.tokens}]
    if others:
        specimen.doubts.append(Why.SEVERAL_SITES())
    return specimen, procedure


def _site_at(run: Run, site: Match, taken: set[Token]) -> Run:
    """With its subsites and side, as in "skin of the left forearm" or "ovary, left"."""
    words, tokens = run.clause.passage.words, run.clause.passage.tokens

    def is_place(at: int) -> bool:
        return run.plays(at, *PLACES) and tokens[at] not in taken

    start, end = site.start, site.end
    while is_place(start - 1) or (words[start - 1] in _JOINING and is_place(start - 2)):
        start -= 1
    while True:
        following = end
        while following < run.end and (words[following] in (*_JOINING, ",", "(", "of", "from", "the")):
            following += 1
        if not is_place(following) or sum(map(is_word, words[end:following])) > 2:
            return Run(run.clause, start, end)
        end = following + 1
