"""A label that opens a later sentence of a paragraph, as in "It is firm. Time in formalin: 9 hours"."""

from collections.abc import Sequence

from abstractor.codebook.model import SIDE
from abstractor.extraction.entry import LONGEST_LABEL, Entry, words_of
from abstractor.extraction.tokens import Token
from abstractor.extraction.vocabulary import Vocabulary

_FEWEST_WORDS = 2  # "Size" or "Weight" could be that of anything that the paragraph names


def run_in_entry(sentence: Sequence[Token], vocabulary: Vocabulary) -> Entry | None:
    """Only before a colon or a number, and for a field that nothing else reads from prose."""
    words = words_of(sentence[:LONGEST_LABEL])
    end = next((at for at, word in enumerate(words) if word == ":" or word[:1].isdecimal()), 0)
    signpost = vocabulary.signposts.exact(words[:end]) if end >= _FEWEST_WORDS else None
    if not signpost or len(signpost.wording.split()) < _FEWEST_WORDS or len(signpost.targets) != 1:
        return None
    [target] = signpost.targets
    field = vocabulary.codebook.field(target.field)
    has_phrases = field.phrases or any(choice.phrases for choice in field.choices)
    if field.key == SIDE or field.about or field.topics or has_phrases:
        return None
    has_colon = words[end] == ":"
    return Entry(list(sentence[:end]), list(sentence[end + has_colon :]), 0, explicit=has_colon)
