"""How each status of a field is shown. Each has a shape and a name, so that none depends on colour."""

from enum import Enum

from PySide6.QtGui import QIcon

from abstractor.codebook.values import display
from abstractor.study.review.field_state import FieldState, Priority, StatusCode
from abstractor.ui.widgets.theme import Colours, icon


class StatusStyle(Enum):
    SUGGESTED = "suggested", "muted", "Suggested", "The program found no cause for doubt. Nobody has checked it."
    MARKED = "marked", "marked", "Check this", "The program has a reason to doubt it."
    CRITICAL = "critical", "accent", "Critical", "No cause for doubt, but it matters enough to take a key of its own."
    ACCEPTED = "accepted", "accepted", "Accepted", "A reviewer agreed with the suggestion."
    BULK_ACCEPTED = "bulk-accepted", "accepted", "Accepted in bulk", "A reviewer accepted it along with the rest."
    CORRECTED = "corrected", "corrected", "Corrected", "A reviewer gave another value."
    LEFT_EMPTY = "left-empty", "accepted", "Left empty", "A reviewer gave a reason for no value."
    SECOND_LOOK = "second-look", "marked", "Second look", "Decided, but something has changed. The decision stands."
    POSTPONED = "postponed", "accent", "Postponed", "Put off for later. Its report is not done until it is decided."

    def __init__(self, shape: str, colour_name: str, title: str, meaning: str) -> None:
        self._shape = shape
        self._colour_name = colour_name
        self.title = title
        self.meaning = meaning

    def colour(self, colours: Colours) -> str:
        return str(getattr(colours, self._colour_name))

    def icon(self, colours: Colours) -> QIcon:
        return icon(self._shape, self.colour(colours))


def style_for(status_code: str) -> StatusStyle:
    return StatusStyle[StatusCode(status_code).name]


def style_of(state: FieldState) -> StatusStyle:
    style = style_for(state.status_code)
    return StatusStyle.CRITICAL if style is StatusStyle.SUGGESTED and state.priority is Priority.CRITICAL else style


def shown_value(state: FieldState) -> str:
    if state.value:
        return display(state.field, state.value)
    if state.decision:
        return state.decision.empty_reason or "—"
    return f"no value from “{one_line(state.suggestion.raw_text)}”" if state.suggestion.raw_text else "—"


def one_line(text: str) -> str:
    return " ".join(text.split())
