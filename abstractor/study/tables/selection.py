"""What a reviewer pointed at as evidence, in a form that outlasts edits of the text."""

from collections.abc import Sequence
from itertools import groupby
from typing import Self

from pydantic import BaseModel

from abstractor.reading.layers import CorrectedText, Place
from abstractor.reading.page import Box
from abstractor.spans import Span


class Piece(BaseModel, frozen=True):
    start: int  # in its page's text as read, which edits leave alone
    as_read: str
    words: str  # as the reviewer saw them


class Selection(BaseModel, frozen=True):
    page: int  # from 0
    pieces: tuple[Piece, ...]  # none where a box holds only what was not read, such as handwriting
    box: Box | None = None
    turn: int = 0  # of the page when the box was drawn

    @classmethod
    def of_spans(cls, text: CorrectedText, spans: Sequence[Span]) -> Self:
        page = text.page_at(spans[0].start)
        return cls(page=page, pieces=_pieces(text, page, spans))

    @classmethod
    def of_box(cls, text: CorrectedText, place: Place) -> Self:
        """Takes the words whose middles lie in the box, a piece for each line."""
        page, box, start = text.pages[place.page], place.box, text.page_starts[place.page]
        inside = [
            word.span
            for word in page.words
            if box.left <= (word.box.left + word.box.right) / 2 <= box.right
            and box.top <= (word.box.top + word.box.bottom) / 2 <= box.bottom
        ]
        lines = [list(line) for _, line in groupby(inside, lambda span: page.text.rfind("\n", 0, span.start))]
        spans = [text.to_corrected(Span(start + line[0].start, start + line[-1].end)) for line in lines]
        return cls(page=place.page, pieces=_pieces(text, place.page, spans), box=box, turn=page.turn)

    @property
    def words(self) -> str:
        return " ".join(word for piece in self.pieces for word in piece.words.split())

    def spans(self, text: CorrectedText) -> list[Span]:
        """Where it lies in the text as it is now. A piece that a new reading of the page has lost is left out."""
        if (page := self._page_in(text)) is None:
            return []
        spans, start = [], text.page_starts[page]
        for piece in self.pieces:
            read = Span(start + piece.start, start + piece.start + len(piece.as_read))
            if read.of(text.as_read) != piece.as_read:
                if text.pages[page].text.count(piece.as_read) != 1:
                    continue
                at = text.as_read.index(piece.as_read, start)
                read = Span(at, at + len(piece.as_read))
            span = text.to_corrected(read)
            within = text.text.find(piece.words, span.start, span.end)  # an edit is carried whole
            if within < 0:  # words that a reviewer typed in lie beside the text as read
                around = text.to_corrected(Span(max(read.start - 1, 0), read.end + 1))
                within = text.text.find(piece.words, around.start if read.start else 0, around.end)
            spans.append(span if within < 0 else Span(within, within + len(piece.words)))
        return spans

    def places(self, text: CorrectedText) -> list[Place]:
        places = [place for span in self.spans(text) for place in text.places(span)]
        if self.box and (page := self._page_in(text)) is not None and text.pages[page].turn == self.turn:
            # Words that were cut from a shared page have moved.
            is_in_place = not places or any(
                self.box.top < box.bottom and box.top < self.box.bottom for _, box in places
            )
            return [Place(page, self.box)] if is_in_place else places
        return places

    def _page_in(self, text: CorrectedText) -> int | None:
        """A split can bring its page forward, or give it to another report."""
        holders = [
            number
            for number, page in enumerate(text.pages[: self.page + 1])
            if all(page.text.startswith(piece.as_read, piece.start) for piece in self.pieces)
        ]
        if self.pieces and len(holders) == 1:
            return holders[0]
        return self.page if self.page < len(text.pages) else None


def _pieces(text: CorrectedText, page: int, spans: Sequence[Span]) -> tuple[Piece, ...]:
    start = text.page_starts[page]
    return tuple(
        Piece(start=read.start - start, as_read=read.of(text.as_read), words=span.of(text.text))
        for span, read in zip(spans, map(text.to_read, spans), strict=True)
    )
