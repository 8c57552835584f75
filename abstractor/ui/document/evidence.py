"""The places in a report that speak for a field."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from abstractor.codebook.values import display
from abstractor.reading.layers import CorrectedText, Place
from abstractor.spans import Span
from abstractor.study.review.field_state import FieldState
from abstractor.study.tables.selection import Selection


class Piece(NamedTuple):
    spans: Sequence[Span]
    places: Sequence[Place]
    source: str = ""  # empty where it speaks for the value on show
    rival: str = ""  # the other value that it speaks for, as it is shown


def selected(selection: Selection, text: CorrectedText) -> Piece:
    return Piece(selection.spans(text), selection.places(text))


def pieces_of(state: FieldState, text: CorrectedText) -> list[Piece]:
    """A reviewer's own comes first. Rivals come last, since choosing between them is done by reading them."""

    def pieces(spans: Sequence[Span], source: str) -> list[Piece]:
        return [Piece([span], text.places(span), source) for span in _joined(spans, text.text)]

    selection = state.decision.selection if state.decision else None
    own = pieces(state.suggestion.evidence, "the suggestion's" if selection else "")
    rivals = [
        piece._replace(rival=display(state.field, rival.value))
        for rival in state.suggestion.rivals
        for piece in pieces(rival.evidence, "a rival")[:1]
    ]
    return [*([selected(selection, text)] if selection else []), *own, *rivals]


def _joined(spans: Sequence[Span], text: str) -> list[Span]:
    """A label and the value beside it are one place to look. The order of first mention is kept."""
    places: list[Span] = []
    for span in spans:
        for index, place in enumerate(places):
            between = text[min(place.end, span.end) : max(place.start, span.start)]
            if not re.search(r"[\w\n\f]", between):
                places[index] = Span(min(place.start, span.start), max(place.end, span.end))
                break
        else:
            places.append(span)
    return places
