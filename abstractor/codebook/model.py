"""The codebook as data. docs/codebooks.md explains each setting."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

from abstractor.codebook.base import Name, Names, Phrases, ShortText, Signposts, Strict
from abstractor.codebook.codes import Code
from abstractor.codebook.concepts import Concepts
from abstractor.codebook.keywords import Keywords, KeywordWords
from abstractor.codebook.language import Language
from abstractor.codebook.rules import Check, Condition, Derivation

SURGERY_DATE = "surgery_date"
SIDE = "side"
UNKNOWN_SIDE = "unknown"
Kind = Literal["choice", "length", "number", "date", "text"]
Polarity = Literal["yes", "no", "unsure"]
LengthUnit = Literal["mm", "cm", "µm"]
RedcapName = Annotated[str, StringConstraints(pattern=r"^\w+$", max_length=100)]


class Choice(Strict):
    key: Name
    label: str
    code: Code
    iri: str = ""  # its concept in an ontology
    polarity: Polarity | None = None
    answers: Phrases = ()
    phrases: Phrases = ()
    shared_phrases: Phrases = ()
    hints: Phrases = ()
    stages: Names = ()


class RedcapVariable(Strict):
    """Where a field stands in the REDCap project that it came from."""

    name: RedcapName
    form: RedcapName
    type: str = ""
    validation: str = ""  # as REDCap names it; for a date in plain text, the order that its note asks for
    repeats: bool = False


class Field(Strict):
    key: Name
    label: str
    group: str = ""
    help: str = ""
    kind: Kind = "choice"
    choices: tuple[Choice, ...] = ()
    several: bool = False
    signed: bool = False
    unit: str = ""
    export_unit: LengthUnit = "mm"
    minimum: int = 0
    maximum: int | None = None
    critical: bool = False
    redcap: RedcapVariable | None = None

    about: Names = ()
    signposts: Signposts = ()
    shared_signposts: Signposts = ()
    answers: Phrases = ()
    phrases: Phrases = ()
    shared_phrases: Phrases = ()
    biomarker: Name | None = None
    exceptions: Phrases = ()
    topics: Phrases = ()
    sections: Names = ()
    weak_sections: Names = ()
    not_in_specimens: Names = ()
    counts_history: bool = False
    whole_patient: bool = False
    pick: Literal["first", "largest", "smallest", "listed", "all"] = "first"
    follows: str = ""
    across_sections: bool = False
    similarity_threshold: float = 0.7
    never_similar: Signposts = ()
    only_if: Condition = {}

    def polar(self, polarity: Polarity) -> str:
        """The key of the choice that means yes, no or unsure; empty if there is none."""
        return next((choice.key for choice in self.choices if choice.polarity == polarity), "")


class Section(Strict):
    key: Name
    label: str
    headings: Phrases = ()
    trust: Literal["full", "weak", "none"] = "full"
    synoptic: bool = False
    opening: bool = False
    names_sides: bool = False
    historical: bool = False
    interjection: bool = False
    one_paragraph: bool = False
    one_entry: bool = False
    by_part: bool = False
    within_forms: bool = False
    when_long: Name | None = None
    weak_beside: Name | None = None


class Specimens(Strict):
    """How a heading such as "B. Left breast, excision:" is told from a finding."""

    kinds: dict[Name, Phrases] = {}
    procedures: Phrases = ()
    findings: Phrases = ()


class MarginTarget(Strict):
    subject: Name
    status: Name
    distance: Name
    direction: Name


class Margin(Strict):
    """Whether a lesion reaches the margin and, if not, how near it comes and where."""

    edge: Name
    any_lesion: Name
    other_lesions: Names = ()
    targets: tuple[MarginTarget, ...]
    involved: Phrases
    clear: Phrases
    nearest: Phrases = ()
    distances: Phrases
    apart_from: Phrases = ()
    exceptions: Phrases = ()
    specimen: Name | None = None


class NodeCounting(Strict):
    """Lymph nodes counted in each specimen, some of them positive, and added up."""

    subject: Name
    specimen: Name | None = None
    examined: Name
    positive: Name
    largest_ratio: int | None = None  # else the maximum of the field `examined`
    subsets: dict[Name, Phrases] = {}
    kinds_of_positive: dict[Name, Phrases] = {}
    ratios: Phrases
    counts: Phrases
    positives: Phrases = ()
    wholes: Phrases = ()
    including: Phrases = ()
    remaining: Phrases = ()
    none: Phrases = ()
    involved: Phrases
    clear: Phrases
    totals: Phrases = ()
    exceptions: Phrases = ()


class JoinedColumn(Strict):
    """An export column that shows several fields as one text, such as a stage."""

    key: Name
    label: str
    template: ShortText

    @property
    def field_keys(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.template)


class Recognition(Strict):
    needs: tuple[Phrases, ...] = ()
    suggests: Phrases = ()


class Codebook(Strict):
    format: int = 1
    name: Name
    title: str
    version: int = 1
    bundled: str = ""  # a digest of the bundled codebook that this one is, or was edited from
    report_kind: Literal["pathology", "operative"] | None = None
    rows: Literal["report", "side", "specimen"] = "report"
    fields: tuple[Field, ...]
    joined: tuple[JoinedColumn, ...] = ()
    redcap_record_id: RedcapName | None = None

    recognition: Recognition = Recognition()
    language: Language = Language()
    sections: tuple[Section, ...] = ()
    signposts_first: bool = False  # for fields that were written with no thought of the sections
    specimens: Specimens = Specimens()
    terms: dict[Name, Phrases] = {}
    subjects: dict[Name, Phrases] = {}
    vague_subjects: Names = ()
    same_in_labels: dict[Name, Signposts] = {}
    other_labels: Signposts = ()
    boilerplate: Phrases = ()
    result_labels: Phrases = ()
    both_sides: Phrases = ()
    main_side: tuple[Condition, ...] = ()
    clues: tuple[Field, ...] = ()
    margins: tuple[Margin, ...] = ()
    node_counts: tuple[NodeCounting, ...] = ()
    concepts: Concepts | None = None
    keywords: Keywords | None = None
    keyword_words: KeywordWords = KeywordWords()
    keyword_vocabulary: dict[str, str] = {}  # from an identifier to its names, parted by bars
    derivations: tuple[Derivation, ...] = ()
    checks: tuple[Check, ...] = ()
    source: str = ""

    @cached_property
    def fields_and_clues(self) -> dict[str, Field]:
        return {field.key: field for field in (*self.fields, *self.clues)}

    @property
    def is_operative(self) -> bool:
        """Any other report takes the pathology report's place in an operation's row."""
        return self.report_kind == "operative"

    def field(self, key: str) -> Field:
        return self.fields_and_clues[key]

    def words(self) -> frozenset[str]:
        """The words that the codebook looks for, in lower case, for OCR correction."""
        words = "".join(c if c.isalpha() else " " for c in " ".join(vocabulary(self))).lower().split()
        return frozenset(words)


def vocabulary(part: object) -> Iterator[str]:
    """Every phrase below a part of a codebook. Phrases are the only texts that stand in tuples."""
    if isinstance(part, BaseModel):
        part = dict(part)
    if isinstance(part, dict):
        part = tuple(value for value in part.values() if not isinstance(value, str))
    if isinstance(part, tuple):
        for item in part:
            yield from [item] if isinstance(item, str) else vocabulary(item)
