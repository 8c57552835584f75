"""A report's text to rows of suggestions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from abstractor.codebook.dates import Order, all_dates, only_order
from abstractor.codebook.model import SIDE, Codebook, Field
from abstractor.codebook.rules import holds
from abstractor.codebook.values import LONGEST_TEXT, parse_typed
from abstractor.extraction.answers import AnswerReader
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.choosing import admissible, choose
from abstractor.extraction.clearances import clearance_candidates
from abstractor.extraction.concepts import ConceptReader
from abstractor.extraction.deriving import settle
from abstractor.extraction.following import following_first
from abstractor.extraction.keyword_links import KeywordLinker
from abstractor.extraction.keyword_tags import Tagged, digest_of, tagged_keywords, words_of
from abstractor.extraction.keywords import KeywordReader
from abstractor.extraction.markers import marker_candidates
from abstractor.extraction.matcher import Mark
from abstractor.extraction.options import NONE_CHOSEN, OptionReader
from abstractor.extraction.outline import read_statements
from abstractor.extraction.prose import prose_candidates, stance_in
from abstractor.extraction.resemblance import Resemblance
from abstractor.extraction.sides import report_sides, sides_of
from abstractor.extraction.specimen_rows import candidates_by_specimen, headed_specimens
from abstractor.extraction.stages import stages_by_token
from abstractor.extraction.statement import Statement
from abstractor.extraction.strays import stray_candidates
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.extraction.tallies import tally_candidates
from abstractor.extraction.tokens import tokenize
from abstractor.extraction.vocabulary import Vocabulary
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Doubt, DoubtIndex, quoted


class Extractor:
    """Compiles a codebook once; keep it for many reports."""

    def __init__(self, codebook: Codebook, vectors: Vectors) -> None:
        self.codebook = codebook
        self.vocabulary = Vocabulary(codebook)
        self._resemblance = Resemblance(codebook, vectors)
        self.concepts = ConceptReader(self.vocabulary, vectors) if codebook.concepts else None
        self.keywords = KeywordReader(self.vocabulary, codebook.keywords) if codebook.keywords else None
        self._linker = KeywordLinker(codebook, codebook.keywords, vectors) if codebook.keywords else None
        fields = codebook.fields_and_clues.values()
        self._has_other_fields = not codebook.keywords or any(f.kind != "text" or f.signposts for f in fields)
        self._staged = {field.key for field in fields if any(choice.stages for choice in field.choices)}

    def extract(self, text: str, doubts: Sequence[Doubt] = (), date_order: Order | None = None) -> list[Row]:
        """`date_order` counts where the report's own dates do not settle it."""
        if self.codebook.rows == "specimen":
            return self._specimen_rows(text, doubts, date_order)
        statements = read_statements(text, self.vocabulary)
        options = OptionReader(statements, text, self.vocabulary)
        candidates = list(map(options.checked, self._candidates(text, statements, date_order)))
        if self.codebook.rows == "report":
            return [
                self._row(
                    "", self._choose([*candidates, *map(options.checked, self._tallies(statements))], text, doubts)
                )
            ]
        sides = report_sides(statements, self.codebook)
        owners = [(candidate, self._sides_of(candidate, len(sides))) for candidate in candidates]
        main = self._main_sides(sides, owners, text)
        counted = [(s, self._sides_of(_whole(s), len(sides))) for s in statements] if self.codebook.tallies else []
        printed = (own for s in statements if SIDE in s.fields for own in options.around(self.codebook.field(SIDE), s))
        side_doubts = DoubtIndex([*doubts, *(Doubt(own.span, NONE_CHOSEN) for own in printed)])
        rows = []
        for side, suggestion in sides.items():
            own = [
                candidate if named or len(main) == 1 else _unsided(candidate)
                for candidate, named in owners
                if side in (named or main)
            ]
            own += map(options.checked, self._tallies([s for s, named in counted if side in (named or main)]))
            stated = self._choose(own, text, doubts)
            misread = dict.fromkeys(side_doubts.reasons_on(suggestion.evidence))
            stated[SIDE] = replace(
                suggestion,
                raw_text=quoted(text, suggestion.evidence),
                reasons_to_check=(*suggestion.reasons_to_check, *misread),
            )
            rows.append(self._row(side, stated))
        return rows

    def reconsider(self, row: Row, decided: Mapping[str, str]) -> Row:
        """The row with its derived values and cross-checks following a person's values, oldest first."""
        return replace(row, suggestions=self._settle(row.stated, decided))

    def with_tags(self, rows: Sequence[Row], tagged: Sequence[Tagged], text: str, doubts: Sequence[Doubt]) -> list[Row]:
        """The rows with a trained model's keywords, where it has read a specimen as it stands."""
        known, changed = {each.digest: each for each in tagged}, {row.key: row for row in rows}
        for specimen in self.keywords.read(text, doubts) if self.keywords and tagged else ():
            own, row = known.get(digest_of(words_of(specimen, text))), changed.get(str(specimen.key))
            if own and row and self.codebook.keywords:
                ruled = specimen._replace(keywords=row.stated)  # with what a badly read page added to them
                found = tagged_keywords(ruled, own.tags, self.codebook.keywords, text, doubts)
                changed[row.key] = self._row(row.key, row.stated | {k: found[k] for k in own.fields if k in found})
        return list(changed.values())

    def code(self, key: str, words: str) -> str:
        """The value that these words give when taken as the field's answer; empty if they give none."""
        field, section = self.codebook.field(key), self.codebook.sections[0]
        if field.kind == "text":
            return parse_typed(field, words[:LONGEST_TEXT].strip(" ,;:.\n"))
        if self.concepts and (mentioned := self.extract(words)[0].suggestions[key]).evidence and mentioned.value:
            return mentioned.value
        tokens = tokenize(words)
        passage = self.vocabulary.mark(words, tokens, stages_by_token(words, tokens))
        statement = Statement(passage, section, explicit=True)
        if not passage.words:
            return ""
        found = AnswerReader(words, self.vocabulary, self._resemblance, None).read(field, statement)
        return choose(field, [c for c in found if c.similarity is None], self.codebook, words, ()).value

    def _row(self, key: str, stated: dict[str, Suggestion]) -> Row:
        return Row(key, self._settle(stated, {}), stated)

    def _settle(self, stated: Mapping[str, Suggestion], decided: Mapping[str, str]) -> dict[str, Suggestion]:
        links = self._linker.linked(stated, decided) if self._linker else {}
        return settle(self.codebook, {**stated, **links}, decided)

    def _specimen_rows(self, text: str, doubts: Sequence[Doubt], date_order: Order | None) -> list[Row]:
        statements = read_statements(text, self.vocabulary) if self._has_other_fields else []
        specimens = self.keywords.read(text, doubts) if self.keywords else headed_specimens(statements, text)
        options = OptionReader(statements, text, self.vocabulary)
        candidates = list(map(options.checked, self._candidates(text, statements, date_order))) if statements else []
        rows = []
        for specimen, own in zip(specimens, candidates_by_specimen(specimens, candidates, self.codebook), strict=True):
            if self.codebook.tallies:
                own += self._tallies([statement for statement in statements if specimen.holds(statement)])
            stated = self._choose(own, text, doubts)
            stated |= {key: found for key, found in specimen.keywords.items() if found.value or key not in stated}
            rows.append(self._row(str(specimen.key), stated))
        return rows

    def _candidates(self, text: str, statements: Sequence[Statement], order: Order | None) -> Iterator[Candidate]:
        order = only_order(all_dates(text, self.codebook.language.months)) or order
        answers = AnswerReader(text, self.vocabulary, self._resemblance, order)
        for statement in statements:
            marks = statement.passage.marks
            for key in statement.fields:
                if key != SIDE:
                    yield from answers.read(self.codebook.field(key), statement)
            yield from stray_candidates(statement, self.codebook)
            mentioned = {name[1] for name in marks if name[0] == "field" and name[2] not in ("answers", "exceptions")}
            for key in sorted(mentioned.union(self._staged if "stage" in marks else ()) - {SIDE}):
                field = self.codebook.field(key)
                if not statement.is_answer_to(key):
                    yield from prose_candidates(field, statement, self.vocabulary)
                    yield from _mentions(field, statement)
        yield from marker_candidates(statements, self.vocabulary)
        if self.concepts:
            yield from self.concepts.candidates(text, statements)
        for clearance in self.codebook.clearances:
            yield from clearance_candidates(clearance, statements, self.vocabulary)

    def _tallies(self, statements: Sequence[Statement]) -> list[Candidate]:
        return [candidate for tally in self.codebook.tallies for candidate in tally_candidates(tally, statements)]

    def _sides_of(self, candidate: Candidate, rows: int) -> frozenset[str]:
        named = sides_of(candidate, self.codebook)
        if (
            candidate.field
            and self.codebook.field(candidate.field).whole_patient
            and not (candidate.labelled and named)
        ):
            return frozenset(choice.key for choice in self.codebook.field(SIDE).choices)
        return named or (candidate.statement.last_sides if rows > 1 else frozenset())

    def _main_sides(
        self, sides: Mapping[str, Suggestion], owners: Sequence[tuple[Candidate, frozenset[str]]], text: str
    ) -> set[str]:
        """Where a value names no side, it belongs to the side with the disease, if there is just one."""
        if len(sides) > 1 and self.codebook.main_side:
            values = {}
            for side in sides:
                stated = self._choose(
                    [c for c, named in owners if side in named and c.statement.section.trust == "full"], text, ()
                )
                values[side] = {key: found.value for key, found in settle(self.codebook, stated, {}).items()}
            for condition in self.codebook.main_side:
                if main := {side for side in sides if holds(condition, values[side])}:
                    return main
        return set(sides)

    def _choose(self, candidates: Sequence[Candidate], text: str, doubts: Sequence[Doubt]) -> dict[str, Suggestion]:
        by_field: dict[str, list[Candidate]] = {}
        for candidate in candidates:
            if admissible(self.codebook.field(candidate.field), candidate):
                by_field.setdefault(candidate.field, []).append(candidate)
        chosen: dict[str, Suggestion] = {}
        for field in sorted(map(self.codebook.field, by_field), key=lambda field: bool(field.follows)):
            own = by_field[field.key]
            if field.follows in chosen:
                own = following_first(own, by_field[field.follows], chosen[field.follows])
            chosen[field.key] = choose(field, own, self.codebook, text, doubts)
        return chosen


def _mentions(field: Field, statement: Statement) -> Iterator[Candidate]:
    if statement.section.trust == "full" and not statement.is_heading:
        for mark in statement.passage.named(("field", field.key, "topics", ""))[:1]:
            stance = stance_in(statement, mark)
            if stance and not stance.unreal and not (stance.past and not field.counts_history):
                doubt = "The report mentions this, but no value was found."
                yield Candidate(field.key, "", statement, mark, "Mentioned", (doubt,), weak=True)


def _whole(statement: Statement) -> Candidate:
    return Candidate("", "", statement, Mark("", statement.size, statement.size), "", labelled=True)


def _unsided(candidate: Candidate) -> Candidate:
    return replace(candidate, doubts=(*candidate.doubts, "The report does not say which side this is about."))
