"""Values side by side, each with the place on the scan that speaks for it, above the report's text."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontDatabase, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit, QSizePolicy, QTextEdit, QVBoxLayout, QWidget

from abstractor.agreement.pairing import agree
from abstractor.codebook.model import Field
from abstractor.codebook.values import display
from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import Review
from abstractor.study.second_reader.second_readings import Answer
from abstractor.ui.context import StudyContext
from abstractor.ui.document.evidence import Piece, selected
from abstractor.ui.document.excerpts import Cropper, Excerpt, draw_excerpt
from abstractor.ui.widgets.plain_text import cut, label, set_or_hide, tooltip
from abstractor.ui.widgets.theme import Theme

_LONGEST_VALUE = 140


class Voice(NamedTuple):
    title: str
    answer: Answer


def shown(field: Field | None, value: str) -> str:
    """Without a field, the value says whether there is such a row."""
    return (display(field, value) or "—") if field else "Has this row" if value else "No such row"


class EvidencePane(QWidget):
    def __init__(self, context: StudyContext, voices: int) -> None:
        super().__init__()
        self._context, self._lane, self._cropper = context, context.lane(self), Cropper(context.study)
        self._review: Review | None = None
        self.subject = label(style="title", wrap=True)
        self.cards = [_Card(context.theme) for _ in range(voices)]
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The report's text")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        column, row = QVBoxLayout(self), QHBoxLayout()
        self.column = column
        column.setContentsMargins(12, 0, 0, 0)
        for card in self.cards:
            row.addWidget(card, 1)
        column.addWidget(self.subject)
        column.addLayout(row)
        column.addWidget(self.text, 1)

    def show_cell(self, report_id: int, row_id: int | None, field: Field | None, voices: Sequence[Voice]) -> Review:
        review = self._context.study.review(report_id)
        if not self._review or self._review.text.text != review.text.text:
            self.text.setPlainText(review.text.text.replace("\f", "\n"))
        self._review = review
        state = next((row.fields.get(field.key) for row in review.rows if field and row.id == row_id), None)
        pieces = [_piece(review, state, voice.answer) for voice in voices]
        for card, voice in zip(self.cards, voices, strict=True):
            card.show_voice(voice, field)
        found = state.suggestion.evidence if state and not any(pieces) else ()
        self._light([*pieces, Piece(found, ())])

        def crop(_: object) -> list[Excerpt]:
            return [self._cropper.excerpt(review, each) if each else Excerpt() for each in pieces]

        self._lane.start_latest(crop, self._show_excerpts)
        return review

    def _show_excerpts(self, excerpts: list[Excerpt]) -> None:
        for card, excerpt in zip(self.cards, excerpts, strict=True):
            card.crop.excerpt = excerpt
            card.crop.update()

    def _light(self, pieces: Sequence[Piece | None]) -> None:
        text, lit = self._review.text.text if self._review else "", []
        for span in (span for piece in pieces if piece for span in piece.spans):
            start, end = (len(text[:at].encode("utf-16-le", "replace")) // 2 for at in (span.start, span.end))
            cursor, highlight = QTextCursor(self.text.document()), QTextEdit.ExtraSelection()
            cursor.setPosition(end)
            cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
            highlight.cursor = cursor
            highlight.format.setBackground(QColor(self._context.theme.colours.evidence))
            lit.append(highlight)
        self.text.setExtraSelections(lit)
        place = QTextCursor(lit[0].cursor) if lit else QTextCursor(self.text.document())
        place.clearSelection()
        self.text.setTextCursor(place)
        self.text.centerCursor()


def _piece(review: Review, state: FieldState | None, answer: Answer) -> Piece | None:
    """What the reader pointed at, or else the words in which the machine found that very value."""
    if answer.selection and answer.selection.page < len(review.text.pages):
        return selected(answer.selection, review.text)
    if not state:
        return None
    own = state.suggestion
    for value, spans in ((own.value, own.evidence), *((rival.value, rival.evidence) for rival in own.rivals)):
        if spans and agree(state.field, value, answer.value):
            return Piece(spans, [place for span in spans[:2] for place in review.text.places(span)])
    return None


class _Card(QFrame):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title, self.value = label(style="muted"), label(style="heading", wrap=True)
        self.remark, self.crop = label(style="muted", wrap=True), _Crop(theme)
        column = QVBoxLayout(self)
        column.setSpacing(2)
        for part in (self.title, self.value, self.remark):
            column.addWidget(part)
        column.addStretch()
        column.addWidget(self.crop)

    def show_voice(self, voice: Voice, field: Field | None) -> None:
        answer, value = voice.answer, shown(field, voice.answer.value)
        self.title.setText(voice.title)
        self.value.setText(cut(value, _LONGEST_VALUE))
        self.value.setToolTip(tooltip(value))
        remarks = answer.empty_reason, "accepted in bulk" if answer.in_bulk else "", answer.note and f"“{answer.note}”"
        set_or_hide(self.remark, "  ·  ".join(filter(None, remarks)))
        self.crop.excerpt = None
        self.crop.update()


class _Crop(QWidget):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.excerpt: Excerpt | None = None
        self.setAccessibleName("Evidence")
        self.setFixedHeight(self.fontMetrics().height() * 4 + 4)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.excerpt:
            with QPainter(self) as painter:
                spare = 0 if self.excerpt.image else (self.height() - self.fontMetrics().height()) // 2 - 2
                draw_excerpt(painter, self.rect().adjusted(0, spare, 0, -spare), self.excerpt, self._theme.colours)
