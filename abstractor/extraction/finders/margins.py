"""Whether a lesion reaches a margin of the specimen and, if not, how near it comes and where."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from abstractor.codebook.model import Codebook, Margin, MarginTarget
from abstractor.codebook.values import split_sign
from abstractor.extraction.finders.candidate import Candidate
from abstractor.extraction.layout.document import Document
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.assertion import leading_answers
from abstractor.extraction.matching.coding import can_hold, field_matches, in_unit
from abstractor.extraction.matching.matcher import Match, longest
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.reasons import How, Reason, Why

AT_THE_MARGIN = -1.0
_SHORT_LINE = 12
_OBJECT_WITHIN = 3


class MarginFinder:
    def __init__(self, margin: Margin) -> None:
        self._margin = margin
        self._fields = {key for target in margin.targets for key in (target.status, target.distance, target.direction)}

    def find(self, document: Document) -> list[Candidate]:
        margin, statements, found = self._margin, document.stated, list[Candidate]()
        for index, statement in enumerate(statements):
            named = margin.edge in statement.passage.matches
            in_form = margin.edge in statement.topic and (statement.answer_from or statement.section.synoptic)
            if not statement.is_heading and (named or (in_form and self._fields.issuperset(statement.fields))):
                previous = found[-1] if found and found[-1].statement is statements[index - 1] else None
                reading = _Reading(margin, statement, document.vocabulary, previous)
                found += reading.candidates() if named or reading.has_fitting_label() else ()
        return _doubt_superseded(found, margin, statements, document.codebook)


def _doubt_superseded(
    found: list[Candidate], margin: Margin, statements: Sequence[Statement], codebook: Codebook
) -> list[Candidate]:
    """A further specimen from the margin may change what the main specimen showed."""
    further = {
        s.specimen
        for s in statements
        if s.specimen and s.specimen.kind == margin.specimen and s.section.trust == "full"
    }
    if not further:
        return found
    directions = codebook.field(margin.targets[0].direction)
    retaken = {m.value for specimen in further for m in field_matches(directions, specimen.heading, ("answers",))}
    main = {s for s in statements if not s.section.synoptic and s.specimen not in further}
    pointing = [c for c in found if c.statement in main and c.field in {t.direction for t in margin.targets}]
    places = {(c.statement, c.measure) for c in pointing}
    superseded = places - {(c.statement, c.measure) for c in pointing if c.value not in retaken}
    return [
        c.doubted(Why.SEPARATE_MARGIN(margin.edge), weak=(c.statement, c.measure) in superseded)
        if c.statement in main and (c.measure == AT_THE_MARGIN or (c.measure is not None and superseded))
        else c
        for c in found
    ]


class _Reading:
    """One statement about a margin."""

    def __init__(
        self, margin: Margin, statement: Statement, vocabulary: Vocabulary, previous: Candidate | None
    ) -> None:
        self.margin = margin
        self.statement = statement
        self.passage = statement.passage
        self.vocabulary = vocabulary
        self.previous = previous
        self.field = vocabulary.codebook.field
        self.lesions = _Lesions(margin, statement, vocabulary)
        self.directions = field_matches(self.field(margin.targets[0].direction), self.passage, ("answers",))
        self.distances = self._distances()

    def _matches(self, role: str) -> list[Match]:
        return self.passage.named(("margin", self.margin.edge, role))

    def has_fitting_label(self) -> bool:
        """Under a heading about the margin, "Status" and "Nearest" are about it, and "Receptors" is not."""
        end = self.statement.answer_from
        matches = (*self.directions, *self._matches("nearest"), *(group[0] for group in self.lesions.groups))
        plain = self.vocabulary.signposts.is_filler(self.passage.words[:end])
        return plain or any(match.end <= end for match in matches)

    def candidates(self) -> Iterator[Candidate]:
        if self._lists_involved_places():
            yield from self._named_directions()
            return
        involved, statuses = False, list(self._statuses())
        if len(statuses) == 1 and not statuses[0][1] and not self.distances:
            yield from self._excepted(statuses[0][0])
        for match, positive in statuses:
            involved |= positive
            for target in self.lesions.targets(match, all_if_vague=not positive):
                value = self.field(target.status).polar("yes" if positive else "no")
                yield self._candidate(
                    target.status,
                    value,
                    match,
                    How.MARGIN_STATUS(self.margin.edge),
                    AT_THE_MARGIN if positive else None,
                )
                if positive:
                    yield from self._directions(target, self._directions_of_status(match), AT_THE_MARGIN)
                    yield from self._directions_of_specimen(target, match, AT_THE_MARGIN)
        for distance in self.distances:
            yield from self._distance_candidates(distance)
        if not self.distances and not involved:
            yield from self._named_directions()

    def _excepted(self, clear: Match) -> Iterator[Candidate]:
        """Where all are clear "except the deep margin", that one is involved."""
        for cue in self._matches("apart_from")[:1]:
            places = [m for m in self.directions if m.start >= cue.end and not cue.end <= clear.start < m.start]
            for target in self.lesions.targets(clear, all_if_vague=False) if places else ():
                value, rule = self.field(target.status).polar("yes"), How.MARGIN_STATUS(self.margin.edge)
                yield self._candidate(target.status, value, places[0], rule, AT_THE_MARGIN).doubted(Why.IMPLIED())
                yield from self._directions(target, places, AT_THE_MARGIN)

    def _lists_involved_places(self) -> bool:
        """On the line under "involved", a length is an extent and not a distance."""
        follows = self.previous and self.previous.measure == AT_THE_MARGIN and self.statement.section.synoptic
        others = self.lesions.groups or any(map(self._matches, ("nearest", "involved", "clear")))
        return bool(follows and self.directions and not others)

    def _candidate(self, field: str, value: str, place: Match, rule: Reason, measure: float | None) -> Candidate:
        statement = self.statement
        weak = statement.slipped and place.end <= statement.answer_from
        return Candidate(field, value, statement, place, rule, labelled=statement.explicit, weak=weak, measure=measure)

    # Status

    def _statuses(self) -> Iterator[tuple[Match, bool]]:
        involved = set(self._matches("involved"))
        answers = leading_answers(self.passage, self.statement.answer_from) if self.statement.answer_from else {}
        matches = longest([*involved, *self._matches("clear")])
        for match in matches:
            assertion = self.statement.current_assertion(match)
            if assertion is None or not self._is_about_margin(match):
                continue
            if (
                match.end <= self.statement.answer_from
                and not answers
                and (matches[-1] != match or not self.directions)
            ):
                continue
            if match in involved and self._is_measured(match):
                continue
            denied = assertion.negated and (match in involved or not self._follows_denial(match))
            yield match, (match in involved) != denied

    def _follows_denial(self, match: Match) -> bool:
        """The words "no tumour, margins clear" deny the tumour; "not clear" and "Clear: no" deny the status."""
        return (
            match.end > self.statement.answer_from
            and "not" not in self.passage.words[max(match.start - 2, 0) : match.start]
        )

    def _is_about_margin(self, match: Match) -> bool:
        margins = self.passage.named(self.margin.edge)
        if 0 < self.statement.answer_from == match.start and self.margin.edge in self.statement.topic:
            return True
        if not margins or any(own.overlaps(match) or own.end <= self.statement.answer_from for own in margins):
            return True
        words = self.passage.words
        findings = (
            own for name in self.passage.matches if name[2:3] == ("phrases",) for own in self.passage.named(name)
        )
        if any(own.end == match.start and words[own.start - 1] == "," for own in findings) and words[match.end :][
            :1
        ] in ([], [","]):
            return False  # "margins negative, vascular invasion positive"
        for own in margins:
            low, high = sorted([(own.end, own.start), (match.end, match.start)])
            between = Match("between", low[0], high[1])
            others = [s for s in self.passage.subjects if between.covers(s) and s.name != self.margin.edge]
            words = self.passage.words[between.start : between.end]
            if own.end <= match.start and words[-1:] in (["are"], ["is"]) and not {"are", "is"} & set(words[:-1]):
                return True
            if (
                ";" not in words
                and len(words) <= 8
                and len(others) <= 1
                and (own.end <= match.start or words[:1] != [","])
            ):
                return True
        return False

    def _is_measured(self, match: Match) -> bool:
        """What is "present at 2 mm from the margin" is not at the margin."""
        for distance in self.distances:
            between = self.passage.words[min(match.end, distance.end) : max(match.start, distance.start)]
            if len(between) <= 3 and {",", ";", "and"}.isdisjoint(between) and split_sign(distance.value)[1] > 0:
                return True
        return False

    def _directions_of_status(self, status: Match) -> list[Match]:
        """Those between the neighbouring statuses and distances."""
        nearest = [match for match in self._matches("nearest") if self.passage.words[match.start] != "which"]
        turns = [cue for cue in self.passage.cues if self.passage.words[cue.start] == "but"]
        others = [m for m in (*self._matches("clear"), *nearest, *turns, *self.distances) if not m.overlaps(status)]
        start = max((match.end for match in others if match.end <= status.start), default=0)
        end = min((match.start for match in others if match.start >= status.end), default=self.statement.size)
        return [match for match in self.directions if start <= match.start < end]

    # Distance and direction

    def _distances(self) -> list[Match]:
        passage, statement = self.passage, self.statement
        matches = {match.captures[0] for match in self._matches("distances") if match.captures}
        if statement.answer_from and (self.margin.edge in statement.topic or self._matches("distances")):
            matches.update(passage.named("length", statement.answer_from))
            if not matches and (unit := self.vocabulary.quantities.unit_in(passage.words[: statement.answer_from])):
                matches.update(in_unit(passage, statement.answer_from, unit))
        excluded = [*self._matches("exceptions"), *passage.named("dimensions")]
        field = self.field(self.margin.targets[0].distance)
        kept = (m for m in matches if can_hold(field, m.value) and not any(other.covers(m) for other in excluded))
        return sorted((match for match in kept if not self._is_size(match)), key=lambda match: match.start)

    def _is_size(self, length: Match) -> bool:
        """In "carcinoma, 9 mm, margins clear" the length is the lesion's."""
        margins = self.passage.named(self.margin.edge)
        after = self.passage.words[length.end : length.end + 1]
        if not margins or any(
            match.end <= length.start for match in (*margins, *self.directions, *self._matches("nearest"))
        ):
            return False
        return after in ([","], [";"], ["("], [")"], ["in"], ["with"]) or any(
            g[0].start == length.end for g in self.lesions.groups
        )

    def _distance_candidates(self, distance: Match) -> Iterator[Candidate]:
        of_lesion = self.lesions.groups or self._matches("nearest") or self.passage.words[0] == "it"
        if not self.statement.current_assertion(distance) or not (of_lesion or self.statement.section.trust == "full"):
            return
        sign, amount = split_sign(distance.value)
        measure = amount + {"<": -0.001, ">": 0.001}.get(sign, 0)
        for target in self.lesions.targets(distance, all_if_vague=False):
            status = self.field(target.status).polar("no" if amount else "yes")
            implied = self._candidate(target.status, status, distance, How.IMPLIED_BY_DISTANCE(), None)
            if self.statement.section.trust == "full":
                yield replace(implied, weak=bool(amount), doubts=(Why.ONLY_DISTANCE(),))
            if target.distance not in self.statement.fields:
                yield self._candidate(
                    target.distance, distance.value, distance, How.MARGIN_DISTANCE(self.margin.edge), measure
                )
            yield from self._directions(target, self._directions_of_distance(distance), measure)
            yield from self._directions_of_specimen(target, distance, measure)

    def _directions_of_distance(self, distance: Match) -> list[Match]:
        index = self.distances.index(distance)
        start = self.distances[index - 1].end if index else 0
        end = self.distances[index + 1].start if index + 1 < len(self.distances) else self.statement.size
        involved = [m.end for m in self._matches("involved") if m.end <= distance.start and not self._is_measured(m)]
        after = [match for match in self.directions if distance.end <= match.start < end]
        before = [match for match in self.directions if start <= match.start < distance.start]
        follow = any(match.start >= self.distances[-1].end for match in self.directions)
        shared = self.directions if len(self.passage.named(self.margin.edge)) == 1 else []
        return (after if follow or involved else before) or shared

    def _directions_of_specimen(self, target: MarginTarget, finding: Match, measure: float) -> Iterator[Candidate]:
        """A piece taken from one margin says which in its heading."""
        specimen = self.statement.specimen
        if specimen and specimen.kind == self.margin.specimen and not self.directions:
            for match in field_matches(self.field(target.direction), specimen.heading, ("answers",)):
                found = self._candidate(target.direction, match.value, finding, How.SPECIMEN_HEADING(), measure)
                yield replace(found, more_evidence=specimen.heading.spans(match.start, match.end))

    def _named_directions(self) -> Iterator[Candidate]:
        """As in "Closest margin: deep", or a bare direction on the line under a distance."""
        nearest = self._matches("nearest")
        if nearest and self.directions:
            for target in self.lesions.targets(nearest[0], all_if_vague=False):
                yield from self._directions(target, self.directions, None)
        elif self.previous and (
            self.statement.explicit or (self.statement.section.synoptic and self.statement.size <= _SHORT_LINE)
        ):
            for target in self.margin.targets:
                if self.previous.field in (target.status, target.distance, target.direction):
                    yield from self._directions(target, self.directions, self.previous.measure)

    def _directions(self, target: MarginTarget, matches: Sequence[Match], measure: float | None) -> Iterator[Candidate]:
        for match in matches:
            yield self._candidate(target.direction, match.value, match, How.NEAREST_MARGIN(self.margin.edge), measure)


class _Lesions:
    """The lesions of one statement, in groups such as "A and B"."""

    def __init__(self, margin: Margin, statement: Statement, vocabulary: Vocabulary) -> None:
        self._margin = margin
        self._statement = statement
        self._words = statement.passage.words
        self._vocabulary = vocabulary
        names = {margin.any_lesion, *margin.other_lesions, *(target.subject for target in margin.targets)}
        self.groups: list[list[Match]] = []
        for lesion in statement.passage.subjects:
            if lesion.name in names and self.groups and self._is_listed_with(self.groups[-1], lesion):
                self.groups[-1].append(lesion)
            elif lesion.name in names:
                self.groups.append([lesion])

    def targets(self, match: Match, all_if_vague: bool) -> Sequence[MarginTarget]:
        """The match's object, else the last lesion named, else the next, else the topic."""
        statement, targets = self._statement, self._margin.targets
        inside = [group for group in self.groups if any(lesion.overlaps(match) for lesion in group)]
        after = [group for group in self.groups if group[0].start >= match.end]
        if all_if_vague:
            after = [group for group in after if {";", "("}.isdisjoint(self._words[match.end : group[0].start])]
        before = [group for group in self.groups if group[-1].end <= match.start]
        objects = [group for group in after[:1] if self._is_object(match, group[0])]
        before = [group for group in before if not self._is_landmark(group[0])] or before
        vague = targets if all_if_vague else targets[:1]
        for group in (*objects, *inside, *reversed(before), *after):
            names = {lesion.name for lesion in group}
            if names != {self._margin.any_lesion}:
                return [target for target in targets if target.subject in names]
            if not 0 < statement.answer_from <= group[0].start:  # a vague answer is about what its label names
                return vague
        topical = [target for target in targets if target.subject in statement.topic]
        if topical and not all_if_vague:
            return topical[:1]
        in_form = statement.section.synoptic and self._margin.edge in statement.topic
        return topical if topical and in_form else vague

    def _is_listed_with(self, group: Sequence[Match], lesion: Match) -> bool:
        between = self._words[group[-1].end : lesion.start]
        if between == [","] or not all(
            word in self._vocabulary.conjunctions or word in ("(", "for") for word in between
        ):
            return False
        # In "free of A and B is 1 mm away", B starts a new clause.
        is_object = group[0].start > 0 and self._words[group[0].start - 1] in self._vocabulary.prepositions
        return not (is_object and self._words[lesion.end : lesion.end + 1] == ["is"])

    def _is_landmark(self, lesion: Match) -> bool:
        """In "X spreads beyond the Y and reaches the margin", it is X that reaches it."""
        lead = self._words[max(lesion.start - 2, 0) : lesion.start]
        return not self._statement.answer_from and not {"beyond", "within", "around", "outside"}.isdisjoint(lead)

    def _is_object(self, match: Match, lesion: Match) -> bool:
        between = self._words[match.end : lesion.start]
        near = 0 < len(between) <= _OBJECT_WITHIN and ";" not in between
        return near and between[0] in ("for", "by", "of", "from", "to", "(")
