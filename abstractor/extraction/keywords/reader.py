"""A report's specimens, each with its specimen, procedure and pathology keywords."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from abstractor.codebook.keywords import Keywords
from abstractor.codebook.values import LONGEST_TEXT, text_value
from abstractor.extraction.keywords.clauses import ClauseReader
from abstractor.extraction.keywords.diagnoses import read_diagnosis
from abstractor.extraction.keywords.headings import Picked, read_heading, read_prose
from abstractor.extraction.keywords.specimens import SpecimenText, split_specimens
from abstractor.extraction.matching.options import EITHER, opposed_options, slashed
from abstractor.extraction.matching.roles import FINDINGS, PLACES, Clause, RoleMatcher, Run
from abstractor.extraction.matching.tokens import Token, is_word
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.extraction.rows.specimens import FoundSpecimen
from abstractor.extraction.suggestion import Suggestion
from abstractor.reasons import How, Why
from abstractor.spans import Doubt, DoubtIndex, Span, quoted

_SHORT_REPORT, _LONG_REPORT = 12, 25  # clauses


@dataclass(frozen=True)
class KeywordSpecimen(FoundSpecimen):
    runs: Sequence[Run] = ()  # all that a keyword can be made of, in text order


class KeywordReader:
    def __init__(self, vocabulary: Vocabulary, keywords: Keywords) -> None:
        self._keywords, self.roles = keywords, RoleMatcher(vocabulary, keywords)
        self._clauses = ClauseReader(vocabulary, self.roles)

    def read(self, text: str, doubts: Sequence[Doubt] = ()) -> list[KeywordSpecimen]:
        """At least one, so that a report in which nothing was found still has a row to fill in."""
        clauses, unsure = self._clauses.read(text)
        amending = (c.section.label for c in clauses if c.section.key in self._keywords.amending_sections)
        amended = [Why.AMENDED(label) for label in dict.fromkeys(amending)]
        unsure += [Doubt(span, Why.NONE_CHOSEN()) for clause in clauses for span in _unchosen(clause)]
        found, misread = [], DoubtIndex([*doubts, *unsure])
        for number, specimen in enumerate(split_specimens(clauses, self._keywords), 1):
            picks = self._pick(specimen)
            picks[self._keywords.fields.pathology].doubts += amended
            is_plain = specimen.is_complete and not any(map(_is_coded, specimen.headings))
            is_patchy = any(picked.doubts or not picked.groups for picked in picks.values())
            if len(clauses) > (_SHORT_REPORT if is_patchy else _LONG_REPORT) and not is_plain:
                for picked in picks.values():
                    picked.doubts.append(Why.NO_USUAL_HEADING())
            keywords = {key: suggestion_of(picked, text, misread) for key, picked in picks.items()}
            own = dict.fromkeys(run for run in (*specimen.borrowed, *specimen.runs, *specimen.findings) if run)
            runs = sorted(own, key=lambda run: run.tokens[0].start)
            found.append(KeywordSpecimen(_key(number, specimen), specimen.span, keywords, specimen.number, runs))
        nothing = Suggestion(reasons_to_check=(Why.NO_SPECIMEN(),))
        keys = self._keywords.field_keys
        return found or [KeywordSpecimen(SpecimenKey(1), Span(0, len(text)), dict.fromkeys(keys, nothing))]

    def _pick(self, specimen: SpecimenText) -> dict[str, Picked]:
        prose = [specimen.prose] if specimen.prose else []
        uncoded = [run for run in specimen.findings if not _is_coded(run)]
        pathology = read_diagnosis([*prose, *uncoded], bool(prose))
        if len(uncoded) < len(specimen.findings):
            pathology = pathology if pathology.groups else read_diagnosis([*prose, *specimen.findings], bool(prose))
            pathology.doubts.append(Why.CODERS_NOTE())
        own = [*map(read_heading, specimen.headings), *(read_prose(run, pathology) for run in prose)]
        site, procedure = (_joined(each[at] for each in own) for at in (0, 1))
        for run in specimen.borrowed:
            lent = read_prose(run, Picked()) if run.has("verbs") else read_heading(run)
            for picked, other in zip((site, procedure), lent, strict=True):
                if other.groups and not picked.groups:
                    picked.groups, picked.doubts = other.groups, other.doubts
                    picked.rule = How.NAMED_IN(run.clause.section.label)
                    if run.has("verbs") or run.clause.section.key not in self._keywords.listing_sections[:1]:
                        picked.doubts.append(Why.ONLY_IN(run.clause.section.label))
        if not specimen.names("sites") and specimen.findings and specimen.findings[0].has("verbs"):
            named, _ = read_prose(specimen.findings[0], pathology)
            site = named if named.groups and not specimen.borrowed else site
        if not (specimen.names("sites") or any(run.has("sites") for run in (*specimen.borrowed, *specimen.findings))):
            site.doubts.append(Why.NO_KNOWN_SITE())
        elif not site.groups:
            site.doubts.append(Why.NO_SITE())
        if specimen.is_doubtful:
            site.doubts.append(Why.MAY_BE_PART())
        if specimen.first.section.key in self._keywords.listing_sections:
            pathology.doubts.append(Why.ONLY_IN(specimen.first.section.label))
        if specimen.shares_findings:
            pathology.doubts.append(Why.DIAGNOSIS_FROM_BELOW())
        fields = self._keywords.fields
        picks = {fields.specimen: site, fields.procedure: procedure, fields.pathology: pathology}
        _follow_lessons(picks, specimen, fields.pathology)
        return picks


def _unchosen(clause: Clause) -> list[Span]:
    groups = ((*FINDINGS, "types", "grades"), ("procedures",), PLACES) if EITHER & {*clause.passage.words} else ()
    places = (place for roles in groups for place in slashed(clause.passage, clause.whole.matches(*roles)))
    return [*opposed_options(clause.passage), *(clause.passage.span(place.start, place.end) for place in places)]


def _is_coded(run: Run) -> bool:
    return bool(run.clause.passage.named(("boilerplate",), run.start, run.end))


def _joined(picks: Iterable[Picked]) -> Picked:
    whole = Picked()
    for picked in picks:
        if picked.groups:
            doubts = whole.doubts if whole.groups else []
            whole = Picked([whole.tokens + picked.tokens], doubts + picked.doubts, picked.rule)
        elif not whole.groups:
            whole.doubts += picked.doubts
    return whole


def _follow_lessons(picks: dict[str, Picked], specimen: SpecimenText, pathology: str) -> None:
    """Taught words count in the heading, or for a diagnosis on its own line."""
    prose = [specimen.prose] if specimen.prose else []
    chosen = set(picks[pathology].tokens)
    diagnosed = [run for run in specimen.findings if not chosen.isdisjoint(run.tokens)] or specimen.findings[:1]
    for key, picked in picks.items():
        for run in (*prose, *(diagnosed if key == pathology else (*specimen.borrowed, *specimen.headings))):
            passage = run.clause.passage
            for match in passage.named(("left_out", key), run.start, run.end):
                _drop(picked, passage.tokens[match.start : match.end])
            for match in passage.named(("kept", key), run.start, run.end):
                if not run.assertion(match).negated:
                    tokens = passage.tokens[match.start : match.end]
                    for other in picks.values():
                        _drop(other, tokens)
                    _add(picked, tokens)


def _drop(picked: Picked, tokens: Sequence[Token]) -> None:
    groups = ([token for token in group if token not in tokens] for group in picked.groups)
    picked.groups = [group for group in groups if any(is_word(token.word) for token in group)]


def _add(picked: Picked, tokens: Sequence[Token]) -> None:
    if not picked.groups:
        picked.groups, picked.doubts, picked.rule = [[]], [], How.LESSON()
    group = next(
        (each for each in reversed(picked.groups) if each and each[0].start < tokens[0].start), picked.groups[0]
    )
    group[:] = sorted([*group, *tokens], key=lambda token: token.start)


def _key(number: int, specimen: SpecimenText) -> SpecimenKey:
    heading = specimen.headings or filter(None, [specimen.prose])
    return SpecimenKey.of_words(
        number, (w for run in heading for w in run.words), (w for run in specimen.findings for w in run.words)
    )


def suggestion_of(picked: Picked, text: str, misread: DoubtIndex) -> Suggestion:
    groups = [_spans_of(group, text) for group in picked.groups]
    evidence = tuple(span for group in groups for span in group)
    value = "|".join(_worded(group, text) for group in groups)[:LONGEST_TEXT].strip()
    reasons = tuple(dict.fromkeys((*picked.doubts, *misread.reasons_on(evidence))))
    return Suggestion(value, quoted(text, evidence), evidence, picked.rule if value else None, reasons_to_check=reasons)


def _spans_of(tokens: Sequence[Token], text: str) -> list[Span]:
    """One for each run of neighbouring words, without the signs at its ends."""
    runs: list[list[Token]] = []
    for token in tokens:
        if runs and text[runs[-1][-1].end : token.start].strip() in ("", ",", "-", "(s)"):
            runs[-1].append(token)
        else:
            runs.append([token])
    words = ([token for token in run if is_word(token.word)] for run in runs)
    return [Span(own[0].start, own[-1].end) for own in words if own]


def _worded(spans: Sequence[Span], text: str) -> str:
    """Where words are skipped, the sign between them stays."""
    parts = [span.of(text) for span in spans[:1]]
    for before, span in pairwise(spans):
        between = text[before.end : span.start]
        sign = ":" if between.strip()[:1] in (":", ";") else "," if {*",;()"} & {*between} else ""
        parts.append(f"{sign} {span.of(text)}")
    words = text_value("".join(parts))
    return words + '"' * (words.count('"') % 2) + ")" * (words.count("(") - words.count(")"))
