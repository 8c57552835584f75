"""The lessons that a correction implies. Each guess is tried on the report, and kept only if it gives the value."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from abstractor.codebook.model import Codebook
from abstractor.codebook.values import keyword_form
from abstractor.extraction.matching.assertion import leading_answers
from abstractor.extraction.matching.tokens import phrase_words, tokenize
from abstractor.extraction.matching.vocabulary import has_numeric_keys
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.learning.applying import apply_lessons
from abstractor.learning.changed_words import changed_words, concept_wordings
from abstractor.learning.generality import Generality
from abstractor.learning.lesson import LONGEST_WORDS, Kind, Lesson
from abstractor.learning.printed_labels import Printed, as_words, printed_labels
from abstractor.learning.reports import extractor_for, row_for
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span, quoted

_MOST_GUESSES = 8  # each costs a compiled codebook
_MOST_SHARING = 2  # a word in the names of more fields than this says little

Guess = tuple[Lesson, ...]


class Correction(NamedTuple):
    report: str  # its name, so that a preview can leave it out
    text: str
    side: str  # "" where a row is a report
    field: str
    suggestion: Suggestion
    value: str
    selection: Span | None = None
    decided: Mapping[str, str] = {}  # the row's other decided values

    @property
    def is_acceptance(self) -> bool:
        return self.value == self.suggestion.value


def implied_lessons(codebook: Codebook, correction: Correction, vectors: Vectors) -> Guess:
    """None, one, or two where both the label and its answer are new. `codebook` has the earlier lessons in it.

    An accepted value implies one too, if it was found in a roundabout way while its own label went unread.
    """

    @cache
    def row_under(lessons: Guess) -> Row | None:
        extractor = extractor_for(apply_lessons(codebook, lessons), vectors)
        return row_for(correction.side, extractor.extract(correction.text))

    @cache
    def generality() -> Generality:
        return Generality(codebook)  # slow to build, and most decisions bring no guess

    def is_general(guess: Guess) -> bool:
        return all(generality().holds_for(lesson.words, correction.text) for lesson in guess)

    if not (correction.value or correction.suggestion.value):
        return ()
    plain = keyword_form if codebook.field(correction.field).kind == "text" else str
    guesses = islice(filter(is_general, _Guesser(codebook, correction, vectors).guesses()), _MOST_GUESSES)
    return next((guess for guess in guesses if _bears_out(correction, plain, row_under(()), row_under(guess))), ())


def _is_fuzzy(suggestion: Suggestion) -> bool:
    return bool(suggestion.near_label) or suggestion.similarity is not None


def _bears_out(correction: Correction, plain: Callable[[str], object], before: Row | None, after: Row | None) -> bool:
    """The lesson must be what gives the value, and may spoil no value that the reviewer agreed with."""
    if not after or plain((found := after.suggestions[correction.field]).value) != plain(correction.value):
        return False
    was = before.suggestions if before else {}
    if (found.value and _is_fuzzy(found)) or _is_found_alike(found, was.get(correction.field)):
        return False
    agreed = [key for key, value in correction.decided.items() if key in was and was[key].value == value]
    return all(after.suggestions[key].value == was[key].value for key in agreed if key != correction.field)


def _is_found_alike(one: Suggestion, other: Suggestion | None) -> bool:
    """Marks and rivals do not count: any lesson whose words appear takes away those of the trained reader."""
    if other is None or _is_fuzzy(other) != _is_fuzzy(one):
        return False
    return (one.value, one.evidence, one.rule) == (other.value, other.evidence, other.rule)


def _stems(words: str) -> set[str]:
    return {word[:7] for word in phrase_words(words) if len(word) > 3}


class _Guesser:
    def __init__(self, codebook: Codebook, correction: Correction, vectors: Vectors) -> None:
        self._codebook = codebook
        self._correction = correction
        self._field = codebook.field(correction.field)
        self._extractor = extractor_for(codebook, vectors)
        self._vocabulary = self._extractor.vocabulary
        self._printed = printed_labels(correction.text, self._vocabulary)

    def guesses(self) -> Iterator[Guess]:
        correction, suggestion = self._correction, self._correction.suggestion
        if (concepts := self._codebook.concepts) and self._field.key in (*concepts.field_keys, concepts.labels):
            values = suggestion.value, correction.value
            found = concept_wordings(self._extractor, correction.text, self._field.key, *values, correction.selection)
            yield from ((self._lesson(*wording),) for wording in found)
            return
        if keywords := self._codebook.keywords:
            if self._field.key in keywords.field_keys and (
                changes := changed_words(suggestion.value, correction.value)
            ):
                yield tuple(self._lesson(kind, as_words(words)) for kind, words in changes)
            if self._field.key in (*keywords.field_keys, *(link.field for link in keywords.links)):
                return
        is_answered = any(printed.statement.is_answer_to(self._field.key) for printed in self._printed)
        if correction.is_acceptance and is_answered and not _is_fuzzy(suggestion):
            return
        if correction.value and correction.selection:
            yield from self._from_selection(correction.selection)
        elif correction.value:
            for printed in self._printed:
                if self._field.key in printed.statement.fields and any(map(printed.overlaps, suggestion.evidence)):
                    yield from self._from_answer(printed, printed.answer)
            for printed in self._label_with_the_value():
                yield from self._signposts(printed.label, printed)
        if not correction.is_acceptance:
            if suggestion.near_label:
                yield (self._lesson("refused_label", as_words(suggestion.near_label)),)
            if suggestion.similarity is not None:
                yield (self._lesson("refused_answer", " ".join(re.findall(r"[^\W\d_]+", suggestion.raw_text))),)

    def _lesson(self, kind: Kind, words: str, choice: str = "", shared: bool = False) -> Lesson:
        words = words if len(words) <= LONGEST_WORDS else ""  # no lesson without words is general
        return Lesson(
            kind=kind, codebook=self._codebook.name, field=self._field.key, words=words, choice=choice, shared=shared
        )

    def _code(self, words: str) -> str:
        return self._extractor.code(self._field.key, words)

    def _from_selection(self, selection: Span) -> Iterator[Guess]:
        text = self._correction.text
        touched = [printed for printed in self._printed if printed.overlaps(selection)]
        for printed in touched:
            if printed.label and printed.answer:
                start = printed.statement.passage.tokens[printed.statement.answer_from].start
                chosen = Span(max(start, selection.start), selection.end).of(text)
                yield from self._from_answer(printed, chosen or printed.answer)
        for printed in touched[-1:]:
            if not printed.label:
                for label in self._labels_without_colon(selection):
                    yield from self._signposts(label, printed)
                words = quoted(text, [selection])
                if not self._code(words) and (choice := self._choice_meant(words)):
                    for shared in (True, False) if self._field.about else (False,):
                        yield (self._lesson("phrase", as_words(words), choice, shared),)

    def _from_answer(self, printed: Printed, answer: str) -> Iterator[Guess]:
        statement = printed.statement
        is_known = self._field.key in statement.fields and statement.signpost and statement.signpost.fit == "exact"
        labels = [()] if is_known else list(self._signposts(printed.label, printed))
        yield from filter(None, labels)
        is_in_question = not self._correction.is_acceptance or self._correction.suggestion.similarity is not None
        if is_in_question and (choice := self._choice_meant(answer)):
            yield from ((*label, self._lesson("synonym", as_words(answer), choice)) for label in labels)

    def _choice_meant(self, words: str) -> str:
        """The choice that these words could newly stand for. "Positive" or "See comment" never learns a meaning."""
        coded = set(filter(None, self._code(words).split("|")))
        lacking = set(self._correction.value.split("|")) - coded
        if not self._field.choices or len(lacking) != 1:
            return ""
        passage = self._vocabulary.match(words, tokenize(words))
        plain = leading_answers(passage, 0)
        if "no_answer" in plain or any(match.end == len(passage.words) for match in plain.values()):
            return ""
        # Listed words may be part of a longer name, such as "tubulo-lobular", but are not themselves redefined.
        matches = [m for name, own in passage.matches.items() if name[:2] == ("field", self._field.key) for m in own]
        is_listed = any(
            passage.word_count(m.start, m.end) == passage.word_count(0, len(passage.words)) for m in matches
        )
        return "" if coded and (is_listed or self._field.several or self._field.polar("yes")) else lacking.pop()

    def _label_with_the_value(self) -> Sequence[Printed]:
        """The one unread label that has the value as its answer, or of several the one most like the field's name."""
        name = _stems(self._field.label)
        shared_by = Counter(stem for field in self._codebook.fields for stem in _stems(field.label))
        telling = {stem for stem in name if shared_by[stem] <= _MOST_SHARING}
        ranked: dict[tuple[int, int], dict[str, Printed]] = {}
        for printed in self._printed:
            stems = _stems(printed.label)
            is_alike = bool(stems & telling) or bool(name and name <= stems)
            if printed.label and self._could_be_own(printed, is_alike):
                ranked.setdefault((len(stems & telling), len(stems & name)), {})[printed.label.casefold()] = printed
        best = list(ranked[max(ranked)].values()) if ranked else []
        return best if len(best) == 1 else []

    def _could_be_own(self, printed: Printed, is_alike: bool) -> bool:
        """Many labels have the answer "2" or "Present" by chance, so such an answer alone shows nothing."""
        correction, field, signpost = self._correction, self._field, printed.statement.signpost
        if (signpost and signpost.fit == "exact") or self._code(printed.answer) != correction.value:
            return False
        if field.key in printed.statement.fields:
            return True
        if correction.is_acceptance and field.polar("yes") and not correction.suggestion.raw_text:
            return False  # a finding that was worked out is wider than any one label
        named = self._subjects(printed.label) - {*self._codebook.vague_subjects}
        own = {*field.about, *self._subjects(field.label)}
        if field.about and named and own.isdisjoint(named & self._vocabulary.lesions or named):
            return False
        is_common = field.kind == "number" or bool(field.polar("yes")) or has_numeric_keys(field)
        return is_alike or not (is_common or correction.is_acceptance)

    def _labels_without_colon(self, selection: Span) -> Iterator[str]:
        """With no colon to show it, the label is what stands before the value on its line, or else the line above."""
        text = self._correction.text
        line_start = text.rfind("\n", 0, selection.start) + 1
        starts = [selection.start + word.start() for word in re.finditer(r"\S+", selection.of(text))]
        coding = [at for at in starts[:12] if self._code(text[at : selection.end]) == self._correction.value]
        for at in coding[-1:]:
            yield as_words(text[line_start:at]) or as_words(text[:line_start].rstrip().rpartition("\n")[2])

    def _signposts(self, label: str, printed: Printed) -> Iterator[Guess]:
        """The narrower lesson comes first where the label alone could be about something else."""
        if self._field.choices and not self._field.polar("yes") and self._code(label):
            return  # "Grade I" is an answer, though a colon follows
        own = self._lesson("signpost", label)
        shared = [self._lesson("signpost", label, shared=True)] if self._field.about else []
        nested = [self._lesson("signpost", f"{printed.above} {label}")] if printed.above and label else []
        signpost = printed.statement.signpost
        is_taken = bool(signpost and signpost.fit == "exact" and signpost.targets)
        is_repeated = len({p.statement.topic for p in self._printed if p.label.casefold() == label.casefold()}) > 1
        if is_taken or is_repeated:
            lessons = [*shared, *nested, own]
        elif (self._subjects(self._field.label) - self._subjects(label)).intersection(self._field.about[:1]):
            lessons = [*shared, own, *nested]
        else:
            lessons = [own, *nested]
        yield from ((lesson,) for lesson in lessons)

    def _subjects(self, words: str) -> set[str]:
        return {str(match.name) for match in self._vocabulary.match(words, tokenize(words)).subjects}
