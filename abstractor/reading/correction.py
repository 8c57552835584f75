"""Automatic correction of what OCR misreads, and the fixes that a person asked to have remembered."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from abstractor.reading.layers import Origin, Replacement, without_overlaps
from abstractor.reading.page import Method, Page
from abstractor.reading.spelling.figures import mend_figures
from abstractor.reading.spelling.lexicon import Lexicon
from abstractor.reading.spelling.mend import Certainty
from abstractor.reading.spelling.remembering import RememberedFixes, is_safe_to_remember
from abstractor.reading.spelling.words import WordMender


class Corrector:
    """Build it once, and again when the vocabulary or the remembered fixes change."""

    def __init__(self, words: Iterable[str] = (), remembered: Mapping[str, str] | None = None) -> None:
        self._lexicon = Lexicon(words)
        self._words = WordMender(self._lexicon)
        self._remembered = RememberedFixes(remembered or {})

    def correct(self, pages: Sequence[Page]) -> list[Replacement]:
        """Give these, with a person's edits, to `CorrectedText`."""
        return list(without_overlaps(chain.from_iterable(self._propose(*numbered) for numbered in enumerate(pages))))

    def is_safe_to_remember(self, wrong: str, right: str) -> bool:
        """Whether the fix would be right in every report. A change to a number or to a real word never is."""
        return is_safe_to_remember(wrong, right, self._lexicon)

    def _propose(self, index: int, page: Page) -> Iterator[Replacement]:
        for span, text in self._remembered.find(page.text):
            yield Replacement(index, span, text, Origin.REMEMBERED)
        for span, text, certainty in chain(mend_figures(page.text), self._words.mend(page.text)):
            # Typed text may be another program's OCR, so it gets the unmistakable mends.
            if page.method is Method.SCAN or certainty is not Certainty.GUESS:
                yield Replacement(index, span, text, Origin.AUTOMATIC, certainty is not Certainty.SURE)
