"""Entries to statements, each with its section, specimen, side and topic."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from abstractor.codebook.dates import Order
from abstractor.codebook.loading import cue_scope
from abstractor.codebook.model import SIDE, Codebook, Section
from abstractor.extraction.layout.clauses import respective_sentences, without_boilerplate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.entries import read_entries
from abstractor.extraction.layout.entry import LONGEST_LABEL, Entry, sentences_of
from abstractor.extraction.layout.labels import run_in_entry
from abstractor.extraction.layout.lead_ins import link_lead_ins
from abstractor.extraction.layout.reading_lines import read_lines
from abstractor.extraction.layout.sections import Placed, place_entries
from abstractor.extraction.layout.statement import Specimen, Statement
from abstractor.extraction.layout.tables import with_cells
from abstractor.extraction.layout.topics import TopicTracker
from abstractor.extraction.matching.laterality import sides_named
from abstractor.extraction.matching.matcher import Match, Name
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.roles import RoleMatcher
from abstractor.extraction.matching.signposts import Signpost
from abstractor.extraction.matching.tnm import stages_by_token
from abstractor.extraction.matching.tokens import Token, words_of
from abstractor.extraction.matching.vocabulary import Vocabulary, states_finding
from abstractor.spans import Doubt

_LONGEST_SIDE_HEADING = 5
_BARE_SIDE = 2  # as in "Operation - left"
_LONGEST_TITLE = 10
_LONGEST_CODE = 3
_BLOCK_KEY = re.compile(r"(?:[A-Za-z]+ )?[A-Z]{1,3}\d\d?(?:-[A-Z]{0,3}\d\d?)? ?[-:)=]")  # "B4-B6: skin" states nothing


def read_document(
    text: str,
    vocabulary: Vocabulary,
    doubts: Sequence[Doubt] = (),
    date_order: Order | None = None,
    roles: RoleMatcher | None = None,
) -> Document:
    r"""Lines, then entries, then sections, then statements with their specimens, sides and topics.

    >>> text = "DIAGNOSIS\nA. Left breast, excision: Carcinoma.\nTumour size: 18 mm"
    >>> document = read_document(text, breast.vocabulary)
    >>> found = document.locate(Span(text.index("18"), len(text))).statement
    >>> found.section.key, found.specimen.number, set(found.sides), found.fields
    ('diagnosis', 'A', {'left'}, ('tumour_size_mm',))
    """
    lined, lines, unsure = read_lines(text, vocabulary, roles)
    entries = list(with_cells(read_entries(lines, lined, vocabulary), lined, vocabulary))
    tokens = [token for entry in entries for token in (*entry.label, *entry.value)]
    outliner = _Outliner(lined, vocabulary, stages_by_token(lined, tokens, vocabulary.stages))
    for placed in place_entries(entries, vocabulary):
        outliner.read(placed)
    _link_parts([*outliner.statements, *outliner.asides])
    link_lead_ins(outliner.statements, text, vocabulary)
    _flag_slipped_answers(outliner.statements, vocabulary.codebook)
    return Document(text, vocabulary, [*outliner.statements, *outliner.asides], [*doubts, *unsure], date_order)


class _Outliner:
    def __init__(self, text: str, vocabulary: Vocabulary, stages: dict[int, list[tuple[int, str]]]) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.codebook = vocabulary.codebook
        self.stages = stages
        self.topics = TopicTracker(vocabulary, self._match)
        self.statements: list[Statement] = []
        self.asides: list[Statement] = []  # kept apart, so that they do not bear on the statements after them
        self.matched: dict[int, Passage] = {}
        self._start_anew()

    def _start_anew(self) -> None:
        self.specimen: Specimen | None = None
        self.part = ""
        self.sides: frozenset[str] = frozenset()
        self.last_sides: frozenset[str] = frozenset()
        self.block_start = len(self.statements)

    def read(self, placed: Placed) -> None:
        entry, section = placed.entry, placed.section
        if placed.starts_anew:
            self._start_anew()
        if placed.is_heading and self.vocabulary.is_signposted(entry.label_words) and not section.synoptic:
            self.topics.reset()  # its words answer that field, and for any other they count no more than its section
            is_past = section.historical or section.trust == "none"
            section = section.model_copy(update={"trust": "full", "historical": is_past})
        elif placed.is_heading:
            self.topics.reset()
            is_title = section.synoptic and placed.starts_anew
            if is_title or entry.label_words[-1] == ")":
                self._read_title(self._match(entry.label + entry.value if is_title else entry.label), section)
            elif 0 < len(entry.value) <= _BARE_SIDE:
                self.sides = sides_named(self._match(entry.value), self.codebook) or self.sides
            entry = replace(entry, label=[], value=[] if is_title else entry.value, explicit=False)
        self._read_entry(entry, section)

    def _read_title(self, title: Passage, section: Section) -> None:
        """A title states no value, but may name a side, or the test that its section is about."""
        self.sides = sides_named(title, self.codebook) or self.sides
        terms: dict[Name, list[Match]] = {
            name: matches for name, matches in title.matches.items() if isinstance(name, str) and name != "stage"
        }
        self.statements.append(Statement(Passage(title.tokens, title.words, terms), section, is_heading=True))

    def _read_entry(self, entry: Entry, section: Section) -> None:
        if section.by_part and entry.number:
            self.part, self.specimen, self.sides = entry.number, None, frozenset()
        opening = (entry.label or entry.value)[:1]
        is_key = (
            section.by_part and section.trust == "weak" and opening and _BLOCK_KEY.match(self.text, opening[0].start)
        )
        if is_key or section.trust == "none":
            first, *rest = [*sentences_of(entry, self.text, self.vocabulary.abbreviations)] or [[]]
            for sentence in filter(None, (entry.label + first, *rest)):
                self._add(Passage(sentence, [*words_of(sentence)]), section, is_boilerplate=bool(is_key))
            return
        is_list = not entry.explicit or cue_scope().adding in entry.label_words
        if is_list and any(token.word in cue_scope().pairing for token in entry.value):
            entry = replace(entry, label=[], value=entry.label + entry.value, explicit=False)  # "A and B: x and y"
        if entry.label and ("boilerplate",) in self._match(entry.label).matches:
            entry = replace(entry, label=without_boilerplate(self._match(entry.label), self.codebook, is_label=True))
        sentences = [part for sentence in self._sentences(entry) for part in self._clauses(sentence)]
        signpost = self.topics.enter_label(entry) if entry.label else None
        first = sentences[0] if sentences else []
        if not (signpost and signpost.fit == "exact") and self._opens_part(entry, entry.label or first, section):
            sentences = sentences if entry.label else sentences[1:]
        elif entry.label:
            self._add_labelled(entry, signpost, first, section)
            sentences = sentences[1:]
        elif section.names_sides and not section.synoptic and (entry.number or not entry.bulleted):
            sentences[:1] = [self._after_run_in_heading(entry, first, section)] if first else []
        for sentence in sentences:
            if not section.synoptic and (own := run_in_entry(sentence, self.vocabulary)):
                self._add_labelled(own, self.vocabulary.signposts.exact(own.label_words), own.value, section)
                continue
            statement = self._add(self._match(sentence), section)
            self.last_sides = sides_named(statement.passage, self.codebook) or self.last_sides
            if not (entry.label and section.synoptic):
                self.topics.follow_prose(statement)

    def _clauses(self, sentence: list[Token]) -> list[list[Token]]:
        passage = self._match(sentence)
        if ("boilerplate",) in passage.matches:
            return [without_boilerplate(passage, self.codebook)]
        return respective_sentences(passage) or [sentence]

    def _after_run_in_heading(self, entry: Entry, sentence: list[Token], section: Section) -> list[Token]:
        """A dash may part a specimen's heading from its first finding."""
        for at in range(min(len(sentence) - 2, 2 * LONGEST_LABEL), 0, -1):
            is_dash = sentence[at].word == "-" and sentence[at - 1].end < sentence[at].start
            if is_dash and self._opens_part(entry, sentence[:at], section):
                return sentence[at + 1 :]
        return sentence

    def _sentences(self, entry: Entry) -> list[list[Token]]:
        """A registry code in a column of its own makes boilerplate of the words before it."""
        sentences: list[list[Token]] = []
        for sentence in sentences_of(entry, self.text, self.vocabulary.abbreviations):
            if sentences and len(sentence) <= _LONGEST_CODE and ("boilerplate",) in self._match(sentence).matches:
                sentences[-1] = sentences[-1] + sentence
            else:
                sentences.append(sentence)
        return sentences

    def _match(self, tokens: Sequence[Token]) -> Passage:
        if id(tokens) not in self.matched:  # a sentence is first tried as a heading, and a label may head others
            self.matched[id(tokens)] = self.vocabulary.match(self.text, tokens, self.stages)
        return self.matched[id(tokens)]

    def _add(self, passage: Passage, section: Section, is_boilerplate: bool = False) -> Statement:
        statement = Statement(passage, section, specimen=self.specimen, topic=self.topics.topic)
        statement.sides, statement.last_sides = self.sides, self.last_sides
        statement.part = "" if section.synoptic else self.part
        statement.is_boilerplate = is_boilerplate or ("boilerplate",) in passage.matches
        (self.asides if statement.is_aside else self.statements).append(statement)
        return statement

    def _add_labelled(self, entry: Entry, signpost: Signpost | None, answer: list[Token], section: Section) -> None:
        separator = Token(":", entry.label[-1].end, entry.label[-1].end)
        passage = self._match([*entry.label, separator, *answer])
        answer_from = len(entry.label) + 1
        fields = self.topics.fields(signpost)
        if section.synoptic and self.specimen and fields and self.statements:
            self._leave_specimen(fields)
        self.topics.follow_label(passage, answer_from, signpost)
        if SIDE in fields and (sides := sides_named(passage, self.codebook, answer_from if answer else None)):
            self._enter_side(sides, section)
        statement = self._add(passage, section)
        statement.answer_from, statement.signpost, statement.fields = answer_from, signpost, fields
        is_subheading = section.synoptic and not answer and self.vocabulary.signposts.is_bare_subject(entry.label_words)
        statement.explicit, statement.has_options = entry.explicit or is_subheading, entry.has_options
        statement.nested = bool(self.topics.parent and self.topics.parent.explicit)
        self.topics.follow_answer(statement)

    def _leave_specimen(self, fields: Sequence[str]) -> None:
        """A form without a known heading is not about the specimen that happens to stand above it."""
        above = self.statements[-1]
        is_title = not (above.section.synoptic or above.answer_from or above.is_heading)
        titled = sides_named(above.passage, self.codebook) if is_title and above.size <= _LONGEST_TITLE else frozenset()
        kinds = {kind for key in fields for kind in self.codebook.field(key).not_in_specimens}
        if (titled and titled != self.sides) or (self.specimen and self.specimen.kind in kinds):
            self._start_anew()
            self.sides = titled

    def _enter_side(self, sides: frozenset[str], section: Section) -> None:
        """A form's "Laterality" holds for its whole block, the lines above it too."""
        if section.synoptic and not self.sides:
            for statement in self.statements[self.block_start :]:
                if statement.section is section and not statement.sides:
                    statement.sides = sides
        self.sides = sides if len(sides) == 1 else frozenset()
        self.block_start = len(self.statements)

    def _opens_part(self, entry: Entry, head: Sequence[Token], section: Section) -> bool:
        """Takes the words as the heading of a specimen or a side, if they are one."""
        if not head or len(head) > 2 * LONGEST_LABEL or entry.has_options:
            return False
        if not entry.label and self.text[head[0].start].islower():
            return False
        passage = self._match(head)
        words = passage.word_count(0, len(head))
        if states_finding(passage):
            return False
        sides = sides_named(passage, self.codebook)
        kind = self.vocabulary.specimen_kind(passage)
        described = bool(sides) or ("specimen", "procedure") in passage.matches
        # In a form, "Sentinel node biopsy" is an answer and not a new specimen.
        is_answer = not entry.number and (entry.in_column or section.synoptic) and "," not in entry.label_words
        if kind and (described or (entry.number and entry.label)) and not is_answer:
            self.specimen = Specimen(entry.number, kind, passage)
            self.sides = sides or (self.sides if section.synoptic else frozenset())
        elif sides and words <= _LONGEST_SIDE_HEADING and not entry.in_column and _names_only_a_side(entry, passage):
            self.sides, self.block_start = sides, len(self.statements)
        else:
            return False
        self.topics.reset()
        self._add(passage, section).is_heading = True
        return True


def _names_only_a_side(entry: Entry, passage: Passage) -> bool:
    other_fields = any(name[0] == "field" and name[1] != SIDE and name[2] == "phrases" for name in passage.matches)
    return not other_fields and (bool(entry.label) or len(entry.value) == len(passage.words))


def _link_parts(statements: Sequence[Statement]) -> None:
    """A part that is only numbered, or lacks a side, takes what its heading in another section says."""
    headings = [
        (s.specimen, s.sides) for s in reversed(statements) if s.is_heading and s.specimen and s.specimen.number
    ]
    specimens = {specimen.number: specimen for specimen, _ in headings}
    sides = {specimen.number: own for specimen, own in headings if own}
    for statement in statements:
        statement.specimen = statement.specimen or specimens.get(statement.part)
        if statement.specimen and not statement.sides:
            statement.sides = sides.get(statement.specimen.number, frozenset())


def _flag_slipped_answers(statements: Sequence[Statement], codebook: Codebook) -> None:
    """One answer that plainly belongs to another field casts doubt on its whole form."""
    for in_form, group in groupby(statements, key=lambda s: s.section.synoptic and not s.is_heading):
        form = list(group)
        if in_form and any(_has_foreign_answer(s, form[at + 1 : at + 2], codebook) for at, s in enumerate(form)):
            for statement in form:
                statement.slipped = True


def _has_foreign_answer(statement: Statement, following: Sequence[Statement], codebook: Codebook) -> bool:
    if not statement.fields:
        return False
    field = codebook.field(statement.fields[0])
    codes = [match.value for match in statement.passage.named("stage", statement.answer_from)]
    if codes and field.choices and all(choice.stages for choice in field.choices) and not field.several:
        return not any(code[0] == field.choices[0].stages[0][0] for code in codes)
    if statement.size > statement.answer_from:
        return False
    nested = [codebook.field(other.fields[0]) for other in following if other.fields and other.nested]
    return any(other.group not in (field.group, "") for other in nested)
