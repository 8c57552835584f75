"""The value that follows a signpost."""

from collections.abc import Iterator
from dataclasses import replace

from abstractor.codebook.dates import date_readings, settled_day
from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.codebook.values import LONGEST_TEXT, SIGNS, parse_typed, text_value
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.finders.similarity import SimilarChoices
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import leading_answers
from abstractor.extraction.matching.coding import amounts_between, can_hold, choices_between, field_matches, in_unit
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.tokens import fold
from abstractor.reasons import How, Why
from abstractor.similarity.vectors import Vectors

_QUALIFIERS = frozenset({*SIGNS, "ct", "cn"})  # signs, and the clinical stages cT and cN
_SENTENCE_START = 5
_LONGEST_UNLABELLED = 4
_SHORTEST_WORD = 4


class AnswerFinder:
    def __init__(self, codebook: Codebook, vectors: Vectors) -> None:
        self._similar = SimilarChoices(codebook, vectors)

    def find(self, document: Document) -> Iterator[Candidate]:
        reader = _AnswerReader(document, self._similar)
        for statement in document.stated:
            for key in statement.fields:
                yield from reader.read(document.codebook.field(key), statement)
            yield from _under_unknown_label(statement, document.codebook)


class _AnswerReader:
    def __init__(self, document: Document, similar: SimilarChoices) -> None:
        self._document, self._text, self._vocabulary = document, document.text, document.vocabulary
        self._similar = similar

    def read(self, field: Field, statement: Statement) -> list[Candidate]:
        passage, start, signpost = statement.passage, statement.answer_from, statement.signpost
        label = " ".join(" ".join(span.of(self._text) for span in passage.spans(0, start)).split())
        whole = Match("answer", start, statement.size) if start < statement.size else Match("label", 0, start)
        blank = Candidate(field.key, "", statement, whole, How.AFTER_LABEL(label), labelled=True)
        if start == statement.size:
            return self._unanswered(blank)
        readers = {
            "choice": self._choices,
            "date": self._dates,
            "length": self._lengths,
            "number": self._numbers,
            "text": self._words,
        }
        found = list(readers[field.kind](field, blank))
        if not found and not statement.explicit:
            return []
        found = found or [self._uncoded(field, blank)]
        if statement.slipped:
            return [replace(candidate, doubts=(Why.ANSWERS_SLIPPED(),), weak=True) for candidate in found]
        if signpost and signpost.fit != "exact":
            partial = signpost.fit == "partial"
            return [
                replace(c, doubts=(*c.doubts, Why.NEAR_LABEL(label, signpost.wording)), weak=partial, near_label=label)
                for c in found
                if not partial or (c.value and statement.section.synoptic)
            ]
        return found

    def _unanswered(self, blank: Candidate) -> list[Candidate]:
        statement = blank.statement
        if statement.has_options:
            return [replace(blank, doubts=(Why.NO_TICK(),))]
        heads_others = self._vocabulary.signposts.is_bare_subject(statement.passage.words)
        if heads_others or not statement.is_answer_to(blank.field) or statement.section.trust != "full":
            return []
        return [replace(blank, doubts=(Why.NO_ANSWER(),), labelled=False, weak=True)]

    def _uncoded(self, field: Field, blank: Candidate) -> Candidate:
        passage, start = blank.statement.passage, blank.place.start
        if field.biomarker and passage.words[start:] == ["-"]:  # negative, or not tested
            return replace(blank, doubts=(Why.NOT_CODED(),))
        if leading_answers(passage, start).keys() & {"no_answer", "negative"} or not passage.word_count(
            start, blank.place.end
        ):
            return blank
        if similar := self._similar.best_choice(field, passage, start):
            doubt = Why.ONLY_SIMILAR()
            return replace(
                blank, value=similar.key, rule=How.BY_SIMILARITY(blank.rule), doubts=(doubt,), similarity=similar.score
            )
        return replace(blank, doubts=(Why.NOT_CODED(),))

    def _choices(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage, start, end = blank.statement.passage, blank.place.start, blank.place.end
        coded = choices_between(field, passage, start, end)
        leading = leading_answers(passage, start)
        opener = next(iter(leading.values()), None)
        if opener and not any(match.covers(opener) or match.name == "stage" for match, _ in coded):
            meanings = {
                "uncertain": field.polar("unsure"),
                "negative": field.polar("no"),
                "affirmative": field.polar("yes"),
            }
            if value := next((key for kind, key in meanings.items() if kind in leading and key), ""):
                if not (field.several and "affirmative" in leading):
                    yield replace(blank, value=value, place=opener)
                    return
            elif "no_answer" in leading:
                return
        if field.polar("yes") and not field.several:
            coded = coded[:1]
        for match, doubts in coded:
            partial = (Why.ANSWER_IN_FIGURE(),) if _is_part_of_figure(passage, match) else ()
            yield replace(blank, value=match.value, place=match, doubts=doubts + partial)

    def _numbers(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage, start, end = blank.statement.passage, blank.place.start, blank.place.end
        leading = leading_answers(passage, start)
        if "negative" in leading and not field.unit and can_hold(field, "0"):
            yield replace(blank, value="0", place=leading["negative"])
        elif matches := amounts_between(field, passage, start, end):
            several = (Why.SEVERAL_NUMBERS(),) if len({match.value for match in matches}) > 1 else ()
            unit = (Why.OTHER_UNIT(field.unit),) if _has_other_unit(field, passage, matches[0]) else ()
            yield replace(blank, value=matches[0].value, place=matches[0], doubts=several + unit)

    def _lengths(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage, start, end = blank.statement.passage, blank.place.start, blank.place.end
        unit = self._vocabulary.quantities.unit_in(passage.words[:end])
        bare = [match for match in in_unit(passage, start, unit) if can_hold(field, match.value)] if unit else []
        matches = amounts_between(field, passage, start, end) or ([] if passage.named("length", start) else bare)
        for match in matches:
            yield replace(blank, value=match.value, place=match)

    def _words(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        statement, start, end = blank.statement, blank.place.start, blank.place.end
        passage = statement.passage
        unanswered = leading_answers(passage, start).get("no_answer")
        if statement.explicit and passage.word_count(unanswered.end if unanswered else start, end):
            spans = passage.spans(start, end)
            words = text_value(" ".join(span.of(self._text) for span in spans))
            rest = self._text[spans[-1].end : spans[-1].end + _SENTENCE_START].partition("\n")[0]
            goes_on = len(words) > LONGEST_TEXT or (rest[:2] == ". " and rest[2:].strip() != "")
            doubts = (Why.ANSWER_GOES_ON(),) if goes_on else ()
            for part in parse_typed(field, words[:LONGEST_TEXT]).split("|"):
                yield replace(blank, value=part, doubts=doubts)

    def _dates(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage = blank.statement.passage
        start = passage.tokens[blank.place.start].start
        written = self._text[start : max(start + len("00.00.0000"), passage.tokens[-1].end)]
        readings = date_readings(written, self._vocabulary.codebook.language.months)
        if day := settled_day(readings, self._document.date_order):
            yield replace(blank, value=day.isoformat())
        elif readings:
            doubt = Why.DATE_ORDER(f"{readings[0].day:%d %B}", f"{readings[1].day:%d %B}")
            yield replace(blank, doubts=(doubt,), readings=tuple(reading.day.isoformat() for reading in readings))


def _is_part_of_figure(passage: Passage, match: Match) -> bool:
    """The choice "1" is only part of the answers "1b" and ">1"."""
    words, tokens = passage.words, passage.tokens
    signed = match.start > 0 and words[match.start - 1] in _QUALIFIERS and words[match.start].isdecimal()
    runs_on = match.end < len(words) and tokens[match.end - 1].end == tokens[match.end].start
    return signed or (
        runs_on and words[match.end - 1].isdecimal() and words[match.end].isalpha() and match.name != "stage"
    )


def _has_other_unit(field: Field, passage: Passage, amount: Match) -> bool:
    unit, written = fold(field.unit), "".join(passage.words[amount.end : amount.end + 1])
    return unit.isalpha() and written.isalpha() and not (unit.startswith(written) or written.startswith(unit))


def _under_unknown_label(statement: Statement, codebook: Codebook) -> Iterator[Candidate]:
    """An answer in a form whose wording belongs to one field alone."""
    passage, start = statement.passage, statement.answer_from
    in_form = statement.section.synoptic and statement.explicit and not statement.signpost
    if not in_form or passage.word_count(start, statement.size) > _LONGEST_UNLABELLED:
        return
    keys = {name[1] for name in passage.matches if name[0] == "field" and name[2] == "answers"} - {SIDE}
    found = [
        (field, match)
        for field in map(codebook.field, keys)
        if field.choices and not field.polar("yes")
        for match in field_matches(field, passage, ("answers",), start)
        if len(passage.words[match.start]) >= _SHORTEST_WORD and not passage.cues
    ]
    if len({field.key for field, _ in found}) == 1:
        for field, match in found:
            yield Candidate(field.key, match.value, statement, match, How.ANSWER(), (Why.UNKNOWN_LABEL(),), weak=True)
