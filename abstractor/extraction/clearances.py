"""Whether a lesion reaches an edge of the specimen and, if not, how near it comes and where."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from abstractor.codebook.model import Clearance, ClearanceTarget, Codebook
from abstractor.codebook.values import split_sign
from abstractor.extraction.answers import in_unit, leading_answers
from abstractor.extraction.candidate import Candidate
from abstractor.extraction.coding import can_hold, field_marks
from abstractor.extraction.lesions import Lesions
from abstractor.extraction.matcher import Mark, longest
from abstractor.extraction.prose import current_stance
from abstractor.extraction.statement import Statement
from abstractor.extraction.vocabulary import Vocabulary

AT_THE_EDGE = -1.0
_SHORT_LINE = 12


def clearance_candidates(
    clearance: Clearance, statements: Sequence[Statement], vocabulary: Vocabulary
) -> list[Candidate]:
    found: list[Candidate] = []
    own_fields = {key for target in clearance.targets for key in (target.status, target.distance, target.direction)}
    for index, statement in enumerate(statements):
        named = clearance.edge in statement.passage.marks
        in_form = clearance.edge in statement.topic and (statement.answer_from or statement.section.synoptic)
        if not statement.is_heading and (named or (in_form and own_fields.issuperset(statement.fields))):
            previous = found[-1] if found and found[-1].statement is statements[index - 1] else None
            reading = _Reading(clearance, statement, vocabulary, previous)
            found += reading.candidates() if named or reading.has_fitting_label() else ()
    return _doubt_superseded(found, clearance, statements, vocabulary.codebook)


def _doubt_superseded(
    found: list[Candidate], clearance: Clearance, statements: Sequence[Statement], codebook: Codebook
) -> list[Candidate]:
    """A further specimen from the edge may change what the main specimen showed."""
    further = {
        s.specimen
        for s in statements
        if s.specimen and s.specimen.kind == clearance.specimen and s.section.trust == "full"
    }
    if not further:
        return found
    doubt = f"A separately submitted {clearance.edge} may change this."
    directions = codebook.field(clearance.targets[0].direction)
    retaken = {mark.value for specimen in further for mark in field_marks(directions, specimen.heading, ("answers",))}
    main = {s for s in statements if not s.section.synoptic and s.specimen not in further}
    pointing = [c for c in found if c.statement in main and c.field in {t.direction for t in clearance.targets}]
    places = {(c.statement, c.measure) for c in pointing}
    superseded = places - {(c.statement, c.measure) for c in pointing if c.value not in retaken}
    return [
        replace(c, doubts=(*c.doubts, doubt), weak=c.weak or (c.statement, c.measure) in superseded)
        if c.statement in main and (c.measure == AT_THE_EDGE or (c.measure is not None and superseded))
        else c
        for c in found
    ]


class _Reading:
    """One statement about an edge."""

    def __init__(
        self, clearance: Clearance, statement: Statement, vocabulary: Vocabulary, previous: Candidate | None
    ) -> None:
        self.clearance = clearance
        self.statement = statement
        self.passage = statement.passage
        self.vocabulary = vocabulary
        self.previous = previous
        self.field = vocabulary.codebook.field
        self.lesions = Lesions(clearance, statement, vocabulary)
        self.directions = field_marks(self.field(clearance.targets[0].direction), self.passage, ("answers",))
        self.distances = self._distances()

    def _marks(self, role: str) -> list[Mark]:
        return self.passage.named(("clearance", self.clearance.edge, role))

    def has_fitting_label(self) -> bool:
        """Under a heading about the edge, "Status" and "Nearest" are about it, and "Receptors" is not."""
        end = self.statement.answer_from
        marks = (*self.directions, *self._marks("nearest"), *(group[0] for group in self.lesions.groups))
        plain = self.vocabulary.signposts.is_filler(self.passage.words[:end])
        return plain or any(mark.end <= end for mark in marks)

    def candidates(self) -> Iterator[Candidate]:
        if self._lists_involved_places():
            yield from self._named_directions()
            return
        involved = False
        for mark, positive in self._statuses():
            involved |= positive
            for target in self.lesions.targets(mark, all_if_vague=not positive):
                value = self.field(target.status).polar("yes" if positive else "no")
                yield self._candidate(
                    target.status, value, mark, f"The {self.clearance.edge}'s status", AT_THE_EDGE if positive else None
                )
                if positive:
                    yield from self._directions(target, self._directions_of_status(mark), AT_THE_EDGE)
                    yield from self._directions_of_specimen(target, mark, AT_THE_EDGE)
        for distance in self.distances:
            yield from self._distance_candidates(distance)
        if not self.distances and not involved:
            yield from self._named_directions()

    def _lists_involved_places(self) -> bool:
        """On the line under "involved", a length is an extent and not a distance."""
        follows = self.previous and self.previous.measure == AT_THE_EDGE and self.statement.section.synoptic
        others = self.lesions.groups or any(map(self._marks, ("nearest", "involved", "clear")))
        return bool(follows and self.directions and not others)

    def _candidate(self, field: str, value: str, place: Mark, rule: str, measure: float | None) -> Candidate:
        statement = self.statement
        weak = statement.slipped and place.end <= statement.answer_from
        return Candidate(field, value, statement, place, rule, labelled=statement.explicit, weak=weak, measure=measure)

    # Status

    def _statuses(self) -> Iterator[tuple[Mark, bool]]:
        involved = set(self._marks("involved"))
        answers = leading_answers(self.passage, self.statement.answer_from) if self.statement.answer_from else {}
        marks = longest([*involved, *self._marks("clear")])
        for mark in marks:
            stance = current_stance(self.statement, mark)
            if stance is None or not self._is_about_edge(mark):
                continue
            if mark.end <= self.statement.answer_from and not answers and (marks[-1] != mark or not self.directions):
                continue
            if mark in involved and self._is_measured(mark):
                continue
            denied = stance.negated and (mark in involved or not self._follows_denial(mark))
            yield mark, (mark in involved) != denied

    def _follows_denial(self, mark: Mark) -> bool:
        """The words "no tumour, margins clear" deny the tumour; "not clear" and "Clear: no" deny the status."""
        return (
            mark.end > self.statement.answer_from
            and "not" not in self.passage.words[max(mark.start - 2, 0) : mark.start]
        )

    def _is_about_edge(self, mark: Mark) -> bool:
        edges = self.passage.named(self.clearance.edge)
        if 0 < self.statement.answer_from == mark.start and self.clearance.edge in self.statement.topic:
            return True
        if not edges or any(edge.overlaps(mark) or edge.end <= self.statement.answer_from for edge in edges):
            return True
        for edge in edges:
            low, high = sorted([(edge.end, edge.start), (mark.end, mark.start)])
            between = Mark("between", low[0], high[1])
            others = [s for s in self.passage.subjects if between.covers(s) and s.name != self.clearance.edge]
            words = self.passage.words[between.start : between.end]
            if edge.end <= mark.start and words[-1:] in (["are"], ["is"]) and not {"are", "is"} & set(words[:-1]):
                return True
            if (
                ";" not in words
                and len(words) <= 8
                and len(others) <= 1
                and (edge.end <= mark.start or words[:1] != [","])
            ):
                return True
        return False

    def _is_measured(self, mark: Mark) -> bool:
        """What is "present at 2 mm from the edge" is not at the edge."""
        for distance in self.distances:
            between = self.passage.words[min(mark.end, distance.end) : max(mark.start, distance.start)]
            if len(between) <= 3 and {",", ";", "and"}.isdisjoint(between) and split_sign(distance.value)[1] > 0:
                return True
        return False

    def _directions_of_status(self, status: Mark) -> list[Mark]:
        """Those between the neighbouring statuses and distances."""
        others = [
            m for m in (*self._marks("clear"), *self._marks("nearest"), *self.distances) if not m.overlaps(status)
        ]
        start = max((mark.end for mark in others if mark.end <= status.start), default=0)
        end = min((mark.start for mark in others if mark.start >= status.end), default=self.statement.size)
        return [mark for mark in self.directions if start <= mark.start < end]

    # Distance and direction

    def _distances(self) -> list[Mark]:
        passage, statement = self.passage, self.statement
        marks = {mark.captures[0] for mark in self._marks("distances") if mark.captures}
        if statement.answer_from and (self.clearance.edge in statement.topic or self._marks("distances")):
            marks.update(passage.named("length", statement.answer_from))
            if not marks and (unit := self.vocabulary.quantities.unit_in(passage.words[: statement.answer_from])):
                marks.update(in_unit(passage, statement.answer_from, unit))
        excluded = [*self._marks("exceptions"), *passage.named("dimensions")]
        field = self.field(self.clearance.targets[0].distance)
        kept = (m for m in marks if can_hold(field, m.value) and not any(other.covers(m) for other in excluded))
        return sorted((mark for mark in kept if not self._is_size(mark)), key=lambda mark: mark.start)

    def _is_size(self, length: Mark) -> bool:
        """In "carcinoma, 9 mm, margins clear" the length is the lesion's."""
        edges = self.passage.named(self.clearance.edge)
        after = self.passage.words[length.end : length.end + 1]
        if not edges or any(mark.end <= length.start for mark in (*edges, *self.directions, *self._marks("nearest"))):
            return False
        return after in ([","], [";"], ["("], [")"], ["in"], ["with"]) or any(
            g[0].start == length.end for g in self.lesions.groups
        )

    def _distance_candidates(self, distance: Mark) -> Iterator[Candidate]:
        of_lesion = self.lesions.groups or self._marks("nearest") or self.passage.words[0] == "it"
        if not current_stance(self.statement, distance) or not (of_lesion or self.statement.section.trust == "full"):
            return
        sign, amount = split_sign(distance.value)
        measure = amount + {"<": -0.001, ">": 0.001}.get(sign, 0)
        for target in self.lesions.targets(distance, all_if_vague=False):
            status = self.field(target.status).polar("no" if amount else "yes")
            implied = self._candidate(target.status, status, distance, "Implied by the distance", None)
            if self.statement.section.trust == "full":
                yield replace(implied, weak=bool(amount), doubts=("The report gives only a distance.",))
            if target.distance not in self.statement.fields:
                yield self._candidate(
                    target.distance, distance.value, distance, f"A distance from the {self.clearance.edge}", measure
                )
            yield from self._directions(target, self._directions_of_distance(distance), measure)
            yield from self._directions_of_specimen(target, distance, measure)

    def _directions_of_distance(self, distance: Mark) -> list[Mark]:
        index = self.distances.index(distance)
        start = self.distances[index - 1].end if index else 0
        end = self.distances[index + 1].start if index + 1 < len(self.distances) else self.statement.size
        involved = [m.end for m in self._marks("involved") if m.end <= distance.start and not self._is_measured(m)]
        after = [mark for mark in self.directions if distance.end <= mark.start < end]
        before = [mark for mark in self.directions if start <= mark.start < distance.start]
        follow = any(mark.start >= self.distances[-1].end for mark in self.directions)
        shared = self.directions if len(self.passage.named(self.clearance.edge)) == 1 else []
        return (after if follow or involved else before) or shared

    def _directions_of_specimen(self, target: ClearanceTarget, finding: Mark, measure: float) -> Iterator[Candidate]:
        """A piece taken from one edge says which in its heading."""
        specimen = self.statement.specimen
        if specimen and specimen.kind == self.clearance.specimen and not self.directions:
            for mark in field_marks(self.field(target.direction), specimen.heading, ("answers",)):
                found = self._candidate(target.direction, mark.value, finding, "The specimen's heading", measure)
                yield replace(found, more_evidence=specimen.heading.spans(mark.start, mark.end))

    def _named_directions(self) -> Iterator[Candidate]:
        """As in "Closest margin: deep", or a bare direction on the line under a distance."""
        nearest = self._marks("nearest")
        if nearest and self.directions:
            for target in self.lesions.targets(nearest[0], all_if_vague=False):
                yield from self._directions(target, self.directions, None)
        elif self.previous and (
            self.statement.explicit or (self.statement.section.synoptic and self.statement.size <= _SHORT_LINE)
        ):
            for target in self.clearance.targets:
                if self.previous.field in (target.status, target.distance, target.direction):
                    yield from self._directions(target, self.directions, self.previous.measure)

    def _directions(self, target: ClearanceTarget, marks: Sequence[Mark], measure: float | None) -> Iterator[Candidate]:
        for mark in marks:
            yield self._candidate(target.direction, mark.value, mark, f"The nearest {self.clearance.edge}", measure)
