"""What was typed for a field, or in the bulk list, and then left without Enter or Esc."""

from typing import NamedTuple

from abstractor.ui.navigation.field_order import Step
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.widgets.plain_text import cut

BULK = ""  # in place of a field's key
_LONGEST_QUOTATION = 40


class Place(NamedTuple):
    report_id: int
    row_id: int
    key: str


class Drafts:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._texts: dict[Place, str] = {}
        self._names: dict[Place, str] = {}

    def here(self) -> Place | None:
        review, row, state = self._navigator.review, self._navigator.row, self._navigator.state
        if not (review and row and state):
            return None
        is_bulk = self._navigator.at is Step.BULK
        place = Place(review.report_id, row.id, BULK if is_bulk else state.field.key)
        self._names[place] = f"{'the bulk list' if is_bulk else state.field.label} of {review.name}"
        return place

    def keep(self, place: Place | None, text: str) -> None:
        if place and text.strip():
            self._texts[place] = text
        elif place:
            self._texts.pop(place, None)

    def at(self, place: Place | None) -> str:
        return self._texts.get(place, "") if place else ""

    def places(self) -> list[Place]:
        return list(self._texts)

    def describe(self, place: Place) -> str:
        name = self._names.get(place, "a field")
        return f"“{cut(self._texts[place].strip(), _LONGEST_QUOTATION)}”, typed in {name}, is not saved yet."
