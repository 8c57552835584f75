"""What the text is about at each point, which settles labels that several subjects share."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from abstractor.extraction.layout.entry import Entry
from abstractor.extraction.layout.statement import Statement
from abstractor.extraction.matching.matcher import Match
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.signposts import Signpost
from abstractor.extraction.matching.tokens import Token
from abstractor.extraction.matching.vocabulary import Vocabulary

_LONGEST_HEADING = 5
_LONGEST_MODIFIER_RUN = 5


class TopicTracker:
    def __init__(self, vocabulary: Vocabulary, match: Callable[[Sequence[Token]], Passage]) -> None:
        self._vocabulary = vocabulary
        self._codebook = vocabulary.codebook
        self._match = match
        self._labels: list[Entry] = []  # the current label, last, and those that it stands under
        self.topic: frozenset[str] = frozenset()

    def reset(self) -> None:
        self._labels, self.topic = [], frozenset()

    @property
    def parent(self) -> Entry | None:
        """The label that the current one is indented under."""
        nested = len(self._labels) > 1 and self._labels[-2].indent < self._labels[-1].indent
        return self._labels[-2] if nested else None

    def enter_label(self, entry: Entry) -> Signpost | None:
        """A label is read alone, or with the one that it stands under: "Margins", then "DCIS"."""
        signposts, words, labels = self._vocabulary.signposts, entry.label_words, self._labels
        while labels and labels[-1].indent >= entry.indent + (not labels[-1].value and bool(entry.value)):
            labels.pop()
        alone = signposts.exact(words)
        together = signposts.exact(labels[-1].label_words + words) if labels else None
        nested_subject = (
            labels and not together and labels[-1].indent < entry.indent and signposts.is_bare_subject(words)
        )
        if nested_subject and self._subjects(self._match(labels[-1].label)) & self._vocabulary.margins:
            together = Signpost(frozenset(), " ".join(words))
        labels.append(entry)
        if together and (not alone or signposts.is_bare_subject(words) or (alone.targets and not self.fields(alone))):
            return together._replace(is_subordinate=True)
        return alone or (signposts.closest(words) if entry.explicit else None)

    def fields(self, signpost: Signpost | None) -> tuple[str, ...]:
        """The fields that a signpost points to under the current topic."""
        known = self.topic & self._vocabulary.field_subjects
        topic = self.topic if known else frozenset(self._codebook.vague_subjects)
        targets = signpost.targets if signpost else ()
        keys = {t.field for t in targets if not t.shared or topic.intersection(self._codebook.field(t.field).about)}
        return tuple(sorted(keys))

    def follow_label(self, passage: Passage, answer_from: int, signpost: Signpost | None) -> None:
        lesions = self._vocabulary.lesions
        named = self._subjects(passage, answer_from)
        above = self._subjects(self._match(self.parent.label)) if self.parent else frozenset()
        named |= above if named else above & lesions
        if above & lesions:
            self.topic = named | (self.topic if above <= self.topic else frozenset())
        elif signpost and self.fields(signpost) and not any(target.shared for target in signpost.targets):
            about = [self._codebook.field(target.field).about for target in signpost.targets]
            self.topic = frozenset(subjects[0] for subjects in about if subjects) | named
        elif not named <= self.topic or _names_a_tumour(passage, answer_from):
            self.topic = named

    def follow_answer(self, statement: Statement) -> None:
        """After "Type: X" or "Margins: clear of X", X is the topic."""
        passage, lesions = statement.passage, self._vocabulary.lesions
        opener = next((s for s in passage.subjects if s.start == statement.answer_from and s.name in lesions), None)
        if statement.fields:
            self.topic = frozenset({str(opener.name)}) if opener else self.topic
        elif self._subjects(passage, statement.answer_from) and not self.topic & lesions:
            self.topic |= self._subjects(passage)

    def follow_prose(self, statement: Statement) -> None:
        passage = statement.passage
        if statement.section.synoptic or passage.word_count(0, statement.size) <= _LONGEST_HEADING:
            self.topic = self._subjects(passage) or self.topic
        elif passage.subjects:
            self.topic = self._subjects(passage, passage.subjects[0].end) - self._vocabulary.margins

    def _subjects(self, passage: Passage, end: int | None = None) -> frozenset[str]:
        names = (str(match.name) for match in passage.subjects if end is None or match.end <= end)
        return frozenset(names).difference(self._codebook.vague_subjects)


def _names_a_tumour(passage: Passage, answer_from: int) -> bool:
    """The label "Tumour 2" or "Focus B" ends the topic before it."""
    label = [word for word in passage.words[: answer_from - 1] if word != "#"]
    return len(label) == 2 and len(label[1]) == 1 and any(subject[1:3] == (0, 1) for subject in passage.subjects)


def subjects_of(statement: Statement, match: Match, vocabulary: Vocabulary) -> frozenset[str]:
    """The subject that the words modify, else the last one named, else the next, else the topic."""
    passage, vague = statement.passage, frozenset(vocabulary.codebook.vague_subjects)
    if statement.is_heading:
        return vague
    around = [subject for subject in passage.subjects if subject.overlaps(match)]
    after = [subject for subject in passage.subjects if subject.start >= match.end]
    modified = [subject for subject in after[:1] if _modifies(statement, match, subject, vocabulary)]
    before = _subjects_before(statement, match, vocabulary)
    nearest = next(iter([*around, *modified, *reversed(before)]), None)
    if nearest is None:
        if after and not statement.answer_from:
            return frozenset({str(after[0].name)})
        lesions = [name for name in vocabulary.codebook.subjects if name in statement.topic & vocabulary.lesions]
        return statement.topic.difference(lesions[1:]) or (vague if statement.section.trust == "full" else frozenset())
    if nearest.name in vague:
        nearest = _meant_by_vague(statement, nearest, before, vocabulary)
    return frozenset({str(nearest.name)})


def _modifies(statement: Statement, match: Match, subject: Match, vocabulary: Vocabulary) -> bool:
    between = statement.passage.words[match.end : subject.start]
    if match.name == "length" and "of" in between[:2]:  # "a 35 mm area of X"
        between = between[between.index("of") + 1 :]
    stops = any(word in ",;:()" or word in vocabulary.prepositions for word in between)
    return len(between) <= _LONGEST_MODIFIER_RUN and not stops


def _subjects_before(statement: Statement, match: Match, vocabulary: Vocabulary) -> list[Match]:
    """Without those in closed brackets, and those that only say where a lesion lies: "X in the Y, 3 mm"."""
    passage = statement.passage
    depth = passage.depth(match.start)
    before = [s for s in passage.subjects if s.end <= match.start and passage.depth(s.start) <= depth]
    kept = before[:1]
    for previous, subject in pairwise(before):
        lead = passage.words[previous.end : subject.start]
        located = not vocabulary.locating.isdisjoint(lead) and ";" not in lead
        set_off = not {",", "("}.isdisjoint(passage.words[subject.end : match.start])
        if not (located and set_off and kept[-1].name in vocabulary.lesions and subject.name not in vocabulary.lesions):
            kept.append(subject)
    return kept


def _meant_by_vague(statement: Statement, subject: Match, before: list[Match], vocabulary: Vocabulary) -> Match:
    """A vague word means the lesion of "a focus of X", or else the first that the sentence names."""
    passage = statement.passage
    named = [s for s in passage.subjects if s.name in vocabulary.lesions and 0 < s.start - subject.end <= 4]
    if named and passage.words[subject.end] == "of":
        return named[0]
    return next((s for s in before if s.name in vocabulary.lesions), subject)
