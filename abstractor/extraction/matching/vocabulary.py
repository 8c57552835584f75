"""A codebook's words, compiled once, and the matching of text with them."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence

from abstractor.codebook.language import Language
from abstractor.codebook.loading import bundled_language
from abstractor.codebook.model import Codebook, Field, Section
from abstractor.extraction.matching.assertion import ANSWERS, TAKES_LIST
from abstractor.extraction.matching.matcher import Match, Matcher, longest
from abstractor.extraction.matching.passage import Passage
from abstractor.extraction.matching.quantities import QuantityReader
from abstractor.extraction.matching.signposts import SignpostIndex
from abstractor.extraction.matching.tokens import Token, fold, is_word

CUES = (
    *("negates_word", "negates_next", "negates_previous", "hedges_next", "hedges_previous", "past_next"),
    *("past_previous", "unreal_next", "unreal_previous", "affirms_previous", "false_cues", "clause_breaks"),
    *("negates_either", "unreal_word", "unreal_last_word"),
)
_NODE_ROLES = (
    *("ratios", "counts", "positives", "wholes", "including", "remaining"),
    *("none", "involved", "clear", "totals", "exceptions"),
)
_LONGEST_SPECIMEN_HEADING = 20


class Vocabulary:
    """Matches are named by a term, subject or quantity, or by a tuple that leads to a codebook's list of phrases."""

    def __init__(self, codebook: Codebook) -> None:
        language = codebook.language
        self.codebook = codebook
        self.signposts = SignpostIndex(codebook)
        self.quantities = QuantityReader(language)
        self.unfinished = frozenset(map(fold, language.unfinished))
        self.abbreviations = frozenset(map(fold, language.abbreviations))
        self.conjunctions = frozenset({",", *map(fold, language.conjunctions)})
        self.opposites = frozenset(map(fold, language.opposites))
        self.locating = frozenset(map(fold, language.locating))
        self.prepositions = frozenset(map(fold, language.prepositions))
        fields = codebook.fields_and_clues.values()
        self.stages = frozenset(code for field in fields for choice in field.choices for code in choice.stages)
        self.field_subjects = frozenset(subject for field in fields for subject in field.about)
        self.lesions = frozenset(subject for field in fields if field.kind == "length" for subject in field.about[:1])
        self.margins = frozenset(margin.edge for margin in codebook.margins)
        self.page_furniture = Matcher()
        self.page_furniture.add("furniture", language.page_furniture)
        self.opening = next(section for section in codebook.sections if section.opening)
        self._sections = {section.key: section for section in codebook.sections}
        self._date_words = self.prepositions.union(map(fold, language.months))
        self._headings = Matcher()
        for section in codebook.sections:
            self._headings.add(section.key, section.headings)
        self._term_layers = _layers(codebook.terms)
        self._subjects = Matcher()
        for name, phrases in codebook.subjects.items():
            self._subjects.add(name, phrases)
        self._cues = _cue_matcher(language)
        others = [bundled_language(name) for name in language.also]
        self._other_languages = [(_cue_matcher(other), _small_words(other)) for other in others]
        self._small_words = _small_words(language, without=others)
        self._phrases = Matcher(gap_stops=[fold(cue) for cue in language.negates_next if cue.isalpha()])
        self._add_phrases()

    def _add_phrases(self) -> None:
        codebook, add = self.codebook, self._phrases.add
        for answer in ANSWERS:
            add(("answer", answer), getattr(codebook.language, answer))
        add(("boilerplate",), codebook.boilerplate)
        add(("result_label",), codebook.result_labels)
        add(("both_sides",), codebook.both_sides)
        add(("mere_suspicion",), codebook.concepts.mere_suspicion if codebook.concepts else ())
        add(("specimen", "procedure"), codebook.specimens.procedures)
        add(("specimen", "finding"), codebook.specimens.findings)
        for kind, phrases in codebook.specimens.kinds.items():
            add(("specimen_kind", kind), phrases)
        for field in codebook.fields_and_clues.values():
            self._add_field(field)
        for margin in codebook.margins:
            for role in ("involved", "clear", "nearest", "distances", "apart_from", "exceptions"):
                add(("margin", margin.edge, role), getattr(margin, role))
        for nodes in codebook.node_counts:
            for role in _NODE_ROLES:
                add(("nodes", nodes.subject, role), getattr(nodes, role))
            for subset, phrases in (*nodes.subsets.items(), *nodes.kinds_of_positive.items()):
                add(("subset", subset), phrases)

    def _add_field(self, field: Field) -> None:
        for role in ("answers", "phrases", "shared_phrases", "exceptions", "topics"):
            self._phrases.add(("field", field.key, role, ""), getattr(field, role))
        concepts = self.codebook.concepts
        # A concept's phrases are mentions, which compete with those of other concepts before they count.
        kind = "concept" if concepts and field.key in concepts.field_keys else "field"
        for choice in field.choices:
            for role in ("answers", "phrases", "shared_phrases", "hints"):
                name = "field" if role == "answers" else kind, field.key, role, choice.key
                self._phrases.add(name, getattr(choice, role))
            if not has_numeric_keys(field):
                for wording in (choice.key.replace("_", " "), choice.label):
                    self._phrases.add_literal(("field", field.key, "answers", choice.key), wording)

    def section_headed(self, words: Sequence[str]) -> Section | None:
        """The section that these words head. A date or an aside may follow, and after a form's title anything may."""
        start = next((at for at, word in enumerate(words) if word.isalpha()), 0)
        for heading in sorted(self._headings.find_at(start, words), key=lambda match: -match.end):
            section, rest = self._sections[str(heading.name)], words[heading.end :]
            dated = all(not word.isalpha() or word in self._date_words for word in rest)
            if section.synoptic or dated or rest[0] in "(-":
                return section
        return None

    def section_from(self, words: Sequence[str], start: int) -> tuple[Section | None, int]:
        """The section with the longest title that starts at this word, and where that ends."""
        heading = max(self._headings.find_at(start, words), key=lambda match: match.end, default=None)
        return (self._sections[str(heading.name)], heading.end) if heading else (None, start)

    def is_label(self, words: tuple[str, ...]) -> bool:
        return bool(self.signposts.exact(words) or self.section_headed(words))

    def is_signposted(self, words: tuple[str, ...]) -> bool:
        """Whether the label is a field's own, in a codebook whose signposts come before its sections."""
        signpost = self.signposts.exact(words) if self.codebook.signposts_first and words else None
        return bool(signpost and any(not target.shared for target in signpost.targets))

    def specimen_kind(self, passage: Passage) -> str | None:
        """The kind of specimen that the words name, unless they state a finding."""
        if states_finding(passage) or sum(map(is_word, passage.words)) > _LONGEST_SPECIMEN_HEADING:
            return None
        return next((key for key in self.codebook.specimens.kinds if ("specimen_kind", key) in passage.matches), None)

    def is_answer(self, words: Sequence[str]) -> bool:
        end = words.index("(") if "(" in words else len(words)
        return any(match.name[0] == "answer" and match.end == end for match in self._phrases.find_at(0, words))

    def match(
        self, text: str, tokens: Sequence[Token], stages: Mapping[int, Sequence[tuple[int, str]]] = {}
    ) -> Passage:
        """The words with all that the codebook finds in them. `stages` are as `stages_by_token` gives them."""
        words = [token.word for token in tokens]
        passage = Passage(tokens, words)
        matches_at: dict[int, list[Match]] = {}

        def note(matches: Iterable[Match]) -> None:
            for match in matches:
                matches_at.setdefault(match.start, []).append(match)
                passage.matches.setdefault(match.name, []).append(match)

        note(self.quantities.read(text, tokens, words))
        for at, token in enumerate(tokens):
            for end, code in stages.get(token.start, ()):
                note([Match("stage", at, at + sum(later.start < end for later in tokens[at : at + 30]), code)])
        for layer in self._term_layers:
            note(layer.find(words, matches_at))
        passage.subjects = longest(self._subjects.find(words, matches_at))
        note(passage.subjects)
        passage.cues = [self._directed(cue, words) for cue in longest(self._cues.find(words, matches_at))]
        passage.add(self._phrases.find(words, matches_at))
        if passage.cues and (small_words := self._small_words_of(words)):
            passage.translated = [small_words.get(word, word) for word in words]
        if self.codebook.concepts and "-" in words:  # a terse diagnosis is parted by dashes, as by commas
            pairs = zip(passage.grammar, tokens, strict=True)
            passage.translated = ["," if _is_dash(token, text) else word for word, token in pairs]
        return passage

    def _directed(self, cue: Match, words: Sequence[str]) -> Match:
        if cue.name != "negates_either":
            return cue
        after = words[cue.end] if cue.end < len(words) else "."
        leads = after.isalpha() and not any(
            after in own for own in (self.conjunctions, self.locating, self.prepositions)
        )
        leads = leads or (after.isalpha() and not cue.start)
        return cue._replace(name="negates_next" if leads else "negates_previous", value=TAKES_LIST)

    def _small_words_of(self, words: Sequence[str]) -> Mapping[str, str]:
        """Dutch "of" is English "or", so a language's small words count only beside one of its own cues."""
        spoken = (small_words for cues, small_words in self._other_languages if cues.find(words))
        return ChainMap(self._small_words, *spoken)


def states_finding(passage: Passage) -> bool:
    """The length in "6 cm from the nipple" only says where a specimen was."""
    return any(passage.words[match.end : match.end + 1] != ["from"] for match in passage.named(("specimen", "finding")))


def _is_dash(token: Token, text: str) -> bool:
    return token.word == "-" and not "".join(text[at : at + 1] for at in (token.start - 1, token.end)).strip(" -\n")


def _cue_matcher(language: Language) -> Matcher:
    matcher = Matcher()
    for cue in CUES:
        matcher.add(cue, getattr(language, cue))
    return matcher


def _small_words(language: Language, without: Sequence[Language] = ()) -> dict[str, str]:
    own = (word for word in language.in_english if not any(word in other.in_english for other in without))
    return {fold(word): language.in_english[word] for word in own}


def has_numeric_keys(field: Field) -> bool:
    return bool(field.choices) and all(choice.key.isdecimal() for choice in field.choices)


def _layers(terms: Mapping[str, Sequence[str]]) -> list[Matcher]:
    """A term that uses others is matched in a later pass than they are."""
    depths: dict[str, int] = {}
    layers: list[Matcher] = []
    for name, phrases in terms.items():
        depths[name] = max((depths[used] + 1 for used in re.findall(r"<(\w+)>", " ".join(phrases))), default=0)
        if depths[name] == len(layers):
            layers.append(Matcher())
        layers[depths[name]].add(name, phrases)
    return layers
