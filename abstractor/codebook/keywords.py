"""The words by which a specimen's heading and diagnosis are taken apart. docs/keywords.md explains each list."""

from collections.abc import Iterator, Mapping

from abstractor.codebook.base import Name, Names, Phrases, Strict
from abstractor.codebook.faults import Fault, Flaw, unknown


class KeywordFields(Strict):
    """The text field that holds each keyword."""

    specimen: Name
    procedure: Name
    pathology: Name


class KeywordLink(Strict):
    """A text field that holds the concept which a keyword is most like."""

    field: Name
    keyword: Name
    beside: Name | None = None  # a keyword that a term may name too, as "adenocarcinoma of colon" does
    by_last_word: bool = False  # a "punch biopsy" is a biopsy
    threshold: float = 0.85


class KeywordWords(Strict):
    """Where phrases overlap, the longer one counts. The same phrase may stand in several lists."""

    sites: Phrases = ()
    subsites: Phrases = ()
    positions: Phrases = ()
    targets: Phrases = ()
    procedures: Phrases = ()
    approaches: Phrases = ()
    findings: Phrases = ()
    grave_findings: Phrases = ()
    normal: Phrases = ()
    types: Phrases = ()
    grades: Phrases = ()
    hedges: Phrases = ()
    secondary: Phrases = ()
    details: Phrases = ()
    diagnosis_labels: Phrases = ()
    part_names: Phrases = ()
    verbs: Phrases = ()
    contrasts: Phrases = ()
    quoting: Phrases = ()
    fillers: Phrases = ()
    others: Phrases = ()


class Keywords(Strict):
    fields: KeywordFields
    endings: dict[Name, str] = {}  # by list. Not tuples, or OCR correction would take them for words
    kept: dict[Name, Phrases] = {}  # by field
    left_out: dict[Name, Phrases] = {}
    diagnosis_sections: Names = ()
    listing_sections: Names = ()
    amending_sections: Names = ()
    links: tuple[KeywordLink, ...] = ()
    link_to: Names = ()  # bundled codebooks

    @property
    def field_keys(self) -> tuple[str, str, str]:
        return self.fields.specimen, self.fields.procedure, self.fields.pathology

    def faults(self, kinds: Mapping[str, str], rows: str) -> Iterator[Fault]:
        """`kinds` gives the kind of each field of the codebook."""
        if rows != "specimen":
            yield Fault(Flaw.KEYWORD_ROWS)
        linked = [key for link in self.links for key in (link.field, link.keyword, link.beside) if key]
        texts = [key for key, kind in kinds.items() if kind == "text"]
        yield from unknown("text field", (*self.field_keys, *linked, *self.kept, *self.left_out), texts)
        yield from unknown("list of keywords' words", self.endings, KeywordWords.model_fields)
