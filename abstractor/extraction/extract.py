"""A report's text to rows of suggestions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from abstractor.codebook.dates import Order
from abstractor.codebook.model import Codebook, Section
from abstractor.codebook.values import LONGEST_TEXT, parse_typed
from abstractor.extraction.concepts.finder import ConceptFinder
from abstractor.extraction.concepts.finding import Finding
from abstractor.extraction.finders.answers import AnswerFinder
from abstractor.extraction.finders.biomarkers import BiomarkerFinder
from abstractor.extraction.finders.candidate import Candidate, Finder, InReadingOrder
from abstractor.extraction.finders.margins import MarginFinder
from abstractor.extraction.finders.nodes import NodeFinder
from abstractor.extraction.finders.prose import ProseFinder
from abstractor.extraction.judging.derivations import derive
from abstractor.extraction.judging.judge import judge
from abstractor.extraction.judging.options import options_by_field
from abstractor.extraction.judging.verdicts import Options, Weighing, marked
from abstractor.extraction.judging.weights import STANDARD, Marking, Weights, bundled_weights
from abstractor.extraction.keywords.links import KeywordLinker
from abstractor.extraction.keywords.reader import KeywordReader
from abstractor.extraction.keywords.tags import Tagged, digest_of, model_words, tagged_keywords
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.outline import read_document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.tnm import stages_by_token
from abstractor.extraction.matching.tokens import tokenize
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.extraction.reader.finder import LONGEST_READ, ReaderFinder
from abstractor.extraction.reader.known_fields import KnownFields
from abstractor.extraction.reader.model import Model, bundled_model
from abstractor.extraction.rows.row import RowCandidates
from abstractor.extraction.rows.sides import side_rows
from abstractor.extraction.rows.specimens import headed_specimens, specimen_rows
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Doubt


class Extractor:
    """Compiles a codebook once; keep it for many reports."""

    def __init__(
        self,
        codebook: Codebook,
        vectors: Vectors,
        marking: Marking = STANDARD,
        reader: tuple[Model, Weights] | None = None,
    ) -> None:
        """`reader` takes the place of the bundled one."""
        self.codebook, self.marking = codebook, marking
        self.vocabulary = Vocabulary(codebook)
        self.concepts = ConceptFinder(self.vocabulary, vectors) if codebook.concepts else None
        self.keywords = KeywordReader(self.vocabulary, codebook.keywords) if codebook.keywords else None
        self._linker = KeywordLinker(codebook, codebook.keywords, vectors) if codebook.keywords else None
        fields = codebook.fields_and_clues.values()
        self._has_only_keywords = bool(self.keywords) and all(f.kind == "text" and not f.signposts for f in fields)
        self._answers = AnswerFinder(codebook, vectors)
        self.finders: list[Finder] = [InReadingOrder(self._answers, ProseFinder(codebook)), BiomarkerFinder(codebook)]
        self.finders += [self.concepts] if self.concepts else []
        self.finders += map(MarginFinder, codebook.margins)
        self.finders += map(NodeFinder, codebook.node_counts)
        self._weights, self._known = reader[1] if reader else bundled_weights(), None
        if judged := self._weights.fields.get(codebook.name):
            model = reader[0] if reader else bundled_model()
            self._known = KnownFields(codebook, [q for q in model.questions[codebook.name] if q.key in judged])
            self.finders.append(ReaderFinder(model, codebook, self._known.fields))

    def at(self, marking: Marking) -> Self:
        """At another level of marking, with nothing compiled again. Its `reconsider` marks any row anew."""
        other = copy(self)
        other.marking = marking
        return other

    def extract(self, text: str, doubts: Sequence[Doubt] = (), date_order: Order | None = None) -> list[Row]:
        r"""A row for the report, or for each side or specimen. `date_order` counts where its dates do not settle that.

        >>> [row] = breast.extract("DIAGNOSIS\nLeft breast, excision: Invasive ductal carcinoma, 1.8 cm.")
        >>> row.key, row.suggestions["tumour_size_mm"].value, row.suggestions["tumour_size_mm"].raw_text
        ('left', '18', '1.8 cm')
        """
        return [
            self._derived(key, Weighing(self.codebook, stated, own, self._weights).with_verdicts() if own else stated)
            for key, stated, own in self.options(text, doubts, date_order)
        ]

    def options(
        self, text: str, doubts: Sequence[Doubt] = (), date_order: Order | None = None
    ) -> Iterator[tuple[str, dict[str, Suggestion], Options]]:
        """Each row's key, what the codebook's rules choose, and the options of the fields that the reader knows."""
        if self._has_only_keywords:  # which are read from the lines, and need no statements
            document = Document(text, self.vocabulary, [], doubts)
        else:
            roles = self.keywords.roles if self.keywords else None
            document = read_document(text, self.vocabulary, doubts, date_order, roles)
        candidates = [candidate for finder in self.finders for candidate in finder.find(document)]
        for key, own, given in self._rows(document, candidates):
            stated = judge(document, own)
            stated |= {field: found for field, found in given.items() if found.value or field not in stated}
            known = self._known.of(document, stated) if self._known and len(text) <= LONGEST_READ else []
            yield key, stated, options_by_field(document, known, stated, own) if known else {}

    def reconsider(self, row: Row, decided: Mapping[str, str]) -> Row:
        """The row with its derived values and cross-checks following a person's values, oldest first."""
        return self._derived(row.key, row.stated, decided)

    def findings(self, text: str) -> list[Finding]:
        """The mentions of concepts, those that do not count too."""
        return self.concepts.findings(read_document(text, self.vocabulary)) if self.concepts else []

    def with_tags(self, rows: Sequence[Row], tagged: Sequence[Tagged], text: str, doubts: Sequence[Doubt]) -> list[Row]:
        """The rows with a trained model's keywords, where it has read a specimen as it stands."""
        known, changed = {each.digest: each for each in tagged}, {row.key: row for row in rows}
        for specimen in self.keywords.read(text, doubts) if self.keywords and tagged else ():
            own, row = known.get(digest_of(model_words(specimen, text))), changed.get(str(specimen.key))
            if own and row and self.codebook.keywords:
                ruled = replace(specimen, keywords=row.stated)  # with what a badly read page added to them
                found = tagged_keywords(ruled, own.tags, self.codebook.keywords, text, doubts)
                changed[row.key] = self._derived(row.key, row.stated | {k: found[k] for k in own.fields if k in found})
        return list(changed.values())

    def code(self, key: str, words: str) -> str:
        """The value that these words give when taken as the field's answer; empty if they give none."""
        field, tokens = self.codebook.field(key), tokenize(words)
        if field.kind == "text":
            return parse_typed(field, words[:LONGEST_TEXT].strip(" ,;:.\n"))
        if self.concepts and (mentioned := self.extract(words)[0].suggestions[key]).evidence and mentioned.value:
            return mentioned.value
        passage = self.vocabulary.match(words, tokens, stages_by_token(words, tokens, self.vocabulary.stages))
        section = Section(key=(field.sections or [self.codebook.sections[0].key])[0], label="selection")
        statements = [Statement(passage, section, fields=(key,), explicit=True)] if tokens else []
        document = Document(words, self.vocabulary, statements)
        found = [candidate for candidate in self._answers.find(document) if candidate.similarity is None]
        return judge(document, found).get(key, Suggestion()).value

    def _rows(self, document: Document, candidates: list[Candidate]) -> Iterable[RowCandidates]:
        def values_of(own: list[Candidate]) -> dict[str, str]:
            return {key: found.value for key, found in derive(self.codebook, judge(document, own), {}).items()}

        if self.codebook.rows == "report":
            return [RowCandidates("", candidates)]
        if self.codebook.rows == "side":
            return side_rows(document, candidates, values_of)
        specimens = self.keywords.read(document.text, document.doubts) if self.keywords else headed_specimens(document)
        return specimen_rows(specimens, candidates, self.codebook)

    def _derived(self, key: str, stated: dict[str, Suggestion], decided: Mapping[str, str] = {}) -> Row:
        links = self._linker.linked(stated, decided) if self._linker else {}
        return Row(key, marked(derive(self.codebook, stated | links, decided), stated, self.marking), stated)
