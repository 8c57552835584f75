import random
import re

from abstractor.reading.layout.rewriting import rewritten
from abstractor.reading.page import Box, Page, Word
from abstractor.spans import Doubt, Span


def test_words_and_doubts_follow_insertions_and_deletions():
    chance = random.Random(3)
    for _ in range(200):
        text = " ".join(f"w{number}w" for number in range(8))
        spans = [Span(*match.span()) for match in re.finditer(r"\S+", text)]
        words = tuple(Word(span, Box(0, 0, 1, 1)) for span in spans)
        page = Page(text, words, doubts=tuple(Doubt(span, span.of(text)) for span in spans))
        changes, kept = [], []
        for span in spans:
            change = chance.choice([None, (span, ""), (Span(span.start, span.start), "[X] ")])
            changes += [change] if change else []
            kept += [] if change == (span, "") else [span.of(text)]
        result = rewritten(page, changes)
        assert [word.span.of(result.text) for word in result.words] == kept
        assert [(span.of(result.text), reason) for span, reason in result.doubts] == [(each, each) for each in kept]
