"""The value that follows a signpost."""

from collections.abc import Iterator
from dataclasses import replace

from abstractor.codebook.dates import Order, date_readings, settled_day
from abstractor.codebook.model import Field
from abstractor.codebook.values import LONGEST_TEXT, SIGNS, number_value, parse_typed, split_sign, text_value
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.coding import can_hold, core, field_marks, stage_marks, under_stance, without_exceptions
from abstractor.extraction.matcher import Mark, longest
from abstractor.extraction.passage import Passage
from abstractor.extraction.resemblance import Resemblance
from abstractor.extraction.stance import stance_on
from abstractor.extraction.statement import Statement
from abstractor.extraction.tokens import fold, is_word
from abstractor.extraction.vocabulary import ANSWERS, Vocabulary, has_numeric_keys

_QUALIFIERS = frozenset({*SIGNS, "ct", "cn"})  # signs, and the clinical stages cT and cN
_SENTENCE_START = 5
_ROLES = ("answers", "phrases", "shared_phrases", "hints")


def leading_answers(passage: Passage, start: int) -> dict[str, Mark]:
    """The kinds of plain answer (affirmative, negative, uncertain, no_answer) that open the words at `start`."""
    start = next((at for at in range(start, len(passage.words)) if is_word(passage.words[at])), start)
    marks = (mark for kind in ANSWERS for mark in passage.named(("answer", kind)) if mark.start == start)
    return {mark.name[1]: mark for mark in longest(marks)}


def choices_between(field: Field, passage: Passage, start: int, end: int) -> list[tuple[Mark, tuple[str, ...]]]:
    """The choices that these words name, by synonym and negation, each with its doubts."""
    marks = stage_marks(field, passage, start, end) or [
        mark
        for mark in field_marks(field, passage, _ROLES, start, end)
        if not any(code.overlaps(mark) for code in passage.named("stage"))
    ]
    if has_numeric_keys(field):
        marks = [mark for mark in marks if mark.captures] or sorted(
            [*marks, *_bare_numbers(field, passage, "numeral", start, end)], key=lambda mark: mark.start
        )
    coded = []
    for mark in marks:
        stance = stance_on(passage, mark, start, end)._replace(past=False)
        if found := under_stance(field, mark.value, stance._replace(unreal=False) if mark.name == "stage" else stance):
            coded.append((mark._replace(value=found[0]), found[1]))
    return [item for item in coded if field.several or not passage.depth(core(item[0]).start)] or coded


def amounts_between(field: Field, passage: Passage, start: int, end: int) -> list[Mark]:
    if field.kind == "length":
        marks = [mark for mark in passage.named("length", start, end) if can_hold(field, mark.value)]
    else:
        marks = field_marks(field, passage, ("answers",), start, end) or _bare_numbers(
            field, passage, "amount", start, end
        )
    return [mark for mark in marks if not passage.depth(core(mark).start)] or marks


def _bare_numbers(field: Field, passage: Passage, name: str, start: int, end: int) -> list[Mark]:
    denominators = {mark.start for mark in passage.named("denominator")}
    numbers = [mark for mark in passage.named(name, start, end) if mark.start not in denominators]
    return [mark for mark in without_exceptions(field, passage, numbers) if can_hold(field, mark.value)]


class AnswerReader:
    def __init__(self, text: str, vocabulary: Vocabulary, resemblance: Resemblance, date_order: Order | None) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self._resemblance = resemblance
        self._date_order = date_order

    def read(self, field: Field, statement: Statement) -> list[Candidate]:
        passage, start, signpost = statement.passage, statement.answer_from, statement.signpost
        label = " ".join(" ".join(span.of(self._text) for span in passage.spans(0, start)).split())
        whole = Mark("answer", start, statement.size) if start < statement.size else Mark("label", 0, start)
        blank = Candidate(field.key, "", statement, whole, f"After the label “{label}”", labelled=True)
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
            doubt = "The form's answers seem out of line with its labels."
            return [replace(candidate, doubts=(doubt,), weak=True) for candidate in found]
        if signpost and signpost.fit != "exact":
            doubt = f"The label “{label}” was taken for “{signpost.wording}”."
            partial = signpost.fit == "partial"
            return [
                replace(c, doubts=(*c.doubts, doubt), weak=partial, near_label=label)
                for c in found
                if not partial or (c.value and statement.section.synoptic)
            ]
        return found

    def _unanswered(self, blank: Candidate) -> list[Candidate]:
        statement = blank.statement
        if statement.has_options:
            return [replace(blank, doubts=("No box is ticked.",))]
        heads_others = self._vocabulary.signposts.is_bare_subject(statement.passage.words)
        if heads_others or not statement.is_answer_to(blank.field) or statement.section.trust != "full":
            return []
        return [replace(blank, doubts=("The label was found, but no answer beside it.",), labelled=False, weak=True)]

    def _uncoded(self, field: Field, blank: Candidate) -> Candidate:
        passage, start = blank.statement.passage, blank.place.start
        if leading_answers(passage, start).keys() & {"no_answer", "negative"} or not passage.word_count(
            start, blank.place.end
        ):
            return blank
        if similar := self._resemblance.best_choice(field, passage, start):
            doubt = "No listed wording fits; this choice is only the most similar."
            return replace(
                blank, value=similar.key, rule=f"{blank.rule}, by similarity", doubts=(doubt,), similarity=similar.score
            )
        return replace(blank, doubts=("The answer could not be coded.",))

    def _choices(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage, start, end = blank.statement.passage, blank.place.start, blank.place.end
        coded = choices_between(field, passage, start, end)
        leading = leading_answers(passage, start)
        opener = next(iter(leading.values()), None)
        if opener and not any(mark.covers(opener) or mark.name == "stage" for mark, _ in coded):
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
        for mark, doubts in coded:
            partial = (
                ("The answer may be another value than this choice.",) if _is_part_of_figure(passage, mark) else ()
            )
            yield replace(blank, value=mark.value, place=mark, doubts=doubts + partial)

    def _numbers(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage, start, end = blank.statement.passage, blank.place.start, blank.place.end
        leading = leading_answers(passage, start)
        if "negative" in leading and not field.unit and can_hold(field, "0"):
            yield replace(blank, value="0", place=leading["negative"])
        elif marks := amounts_between(field, passage, start, end):
            several = ("The answer holds several numbers.",) if len({mark.value for mark in marks}) > 1 else ()
            unit = (f"The answer may not be in {field.unit}.",) if _has_other_unit(field, passage, marks[0]) else ()
            yield replace(blank, value=marks[0].value, place=marks[0], doubts=several + unit)

    def _lengths(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage, start, end = blank.statement.passage, blank.place.start, blank.place.end
        unit = self._vocabulary.quantities.unit_in(passage.words[:end])
        bare = [mark for mark in in_unit(passage, start, unit) if can_hold(field, mark.value)] if unit else []
        marks = amounts_between(field, passage, start, end) or ([] if passage.named("length", start) else bare)
        for mark in marks:
            yield replace(blank, value=mark.value, place=mark)

    def _words(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        statement, start, end = blank.statement, blank.place.start, blank.place.end
        passage = statement.passage
        unanswered = leading_answers(passage, start).get("no_answer")
        if statement.explicit and passage.word_count(unanswered.end if unanswered else start, end):
            spans = passage.spans(start, end)
            words = text_value(" ".join(span.of(self._text) for span in spans))
            rest = self._text[spans[-1].end : spans[-1].end + _SENTENCE_START].partition("\n")[0]
            goes_on = len(words) > LONGEST_TEXT or (rest[:2] == ". " and rest[2:].strip() != "")
            doubts = ("The answer may go on after these words.",) if goes_on else ()
            for part in parse_typed(field, words[:LONGEST_TEXT]).split("|"):
                yield replace(blank, value=part, doubts=doubts)

    def _dates(self, field: Field, blank: Candidate) -> Iterator[Candidate]:
        passage = blank.statement.passage
        start = passage.tokens[blank.place.start].start
        written = self._text[start : max(start + len("00.00.0000"), passage.tokens[-1].end)]
        readings = date_readings(written, self._vocabulary.codebook.language.months)
        if day := settled_day(readings, self._date_order):
            yield replace(blank, value=day.isoformat())
        elif readings:
            doubt = f"The date could be {readings[0].day:%d %B} or {readings[1].day:%d %B}."
            yield replace(blank, doubts=(doubt,), readings=tuple(reading.day.isoformat() for reading in readings))


def _is_part_of_figure(passage: Passage, mark: Mark) -> bool:
    """The choice "1" is only part of the answers "1b" and ">1"."""
    words, tokens = passage.words, passage.tokens
    signed = mark.start > 0 and words[mark.start - 1] in _QUALIFIERS and words[mark.start].isdecimal()
    runs_on = mark.end < len(words) and tokens[mark.end - 1].end == tokens[mark.end].start
    return signed or (
        runs_on and words[mark.end - 1].isdecimal() and words[mark.end].isalpha() and mark.name != "stage"
    )


def _has_other_unit(field: Field, passage: Passage, amount: Mark) -> bool:
    unit, written = fold(field.unit), "".join(passage.words[amount.end : amount.end + 1])
    return unit.isalpha() and written.isalpha() and not (unit.startswith(written) or written.startswith(unit))


def in_unit(passage: Passage, start: int, unit: float) -> Iterator[Mark]:
    """A number whose unit stands in its label, as in "Size (cm): 2.5"."""
    for number in passage.named("unitless", start) or passage.named("amount", start)[:1]:
        sign, amount = split_sign(number.value)
        yield number._replace(value=number_value(amount * unit, sign))
