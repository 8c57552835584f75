"""The strip that offers a lesson after a correction. It never takes the keyboard, and can be ignored."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QVBoxLayout

from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.learning.implying import Correction, implied_lessons
from abstractor.learning.lesson import Lesson
from abstractor.learning.reports import Reports
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.changes import ChangesDialog, Preview
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.plain_text import counted, label

_TRIED_UNASKED = 50  # reports, the likeliest first

_Offer = tuple[Codebook, Correction, tuple[Lesson, ...]]


class LessonOffer(QFrame):
    """Offers wait their turn, so the one that a key keeps is always the one that was being read.

    A lesson from an accepted value is shown only once it is found to change another report.
    """

    def __init__(self, reports: Reports, vectors: Vectors, keep: Callable[[Sequence[Lesson]], object]) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.setAccessibleName("Offer to learn")
        self._vectors = vectors
        self._keep = keep
        self._considering: list[Correction] = []
        self._waiting: list[_Offer] = []
        self._current: _Offer | None = None
        self._seen: set[Lesson] = set()
        self._dialog: ChangesDialog | None = None
        self._thinking = Lane(self)
        self.preview = Preview(self, reports, vectors)
        self.preview.grew.connect(self._show_preview)

        self.message = label(style="title", wrap=True)
        self.effect = label(wrap=True)
        self.keep_button, self.show_button = QPushButton("Keep"), QPushButton("Show changes")
        self.dismiss_button = QToolButton()
        self.dismiss_button.setText("Dismiss")
        texts = QVBoxLayout()
        texts.setSpacing(1)
        texts.addWidget(self.message)
        texts.addWidget(self.effect)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 4, 6, 4)
        row.addLayout(texts, 1)
        buttons = self.keep_button, self.show_button, self.dismiss_button
        for button, action in zip(buttons, (self.keep_offered, self.show_changes, self.dismiss), strict=True):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(action)
            row.addWidget(button)
        self.hide()

    @property
    def offered(self) -> tuple[Lesson, ...]:
        return self._current[2] if self._current and not self.isHidden() else ()

    @property
    def is_busy(self) -> bool:
        return self._thinking.is_busy or self.preview.lane.is_busy

    def name_keys(self, keep: str, show: str) -> None:
        self.keep_button.setText(f"Keep  {keep}")
        self.show_button.setText(f"Show changes  {show}")

    def consider(self, codebook: Codebook, correction: Correction) -> None:
        self._considering.append(correction)
        self._thinking.start(
            lambda _: implied_lessons(codebook, correction, self._vectors), partial(self._queue, codebook, correction)
        )

    def keep_offered(self) -> None:
        """A lesson that goes against a decided value is shown in full first."""
        if self.preview.contradicted:
            self.show_changes()
        else:
            self._keep_now()

    def show_changes(self) -> None:
        if self.offered and not self._dialog:
            self._dialog = ChangesDialog(self, self.preview)
            self._dialog.finished.connect(self._close_changes)
            self._dialog.open()

    def dismiss(self) -> None:
        """It is not offered again while the study stays open."""
        if self.offered:
            self._move_on()

    def withdraw(self, is_void: Callable[[Correction], bool]) -> None:
        """Also those that wait or are still being worked out. Unlike a dismissed one, each may be offered again."""
        self._considering = [correction for correction in self._considering if not is_void(correction)]
        for _, correction, lessons in filter(None, (self._current, *self._waiting)):
            if is_void(correction):
                self._seen.difference_update(lessons)
        self._waiting = [offer for offer in self._waiting if not is_void(offer[1])]
        if self._current and is_void(self._current[1]):
            self._move_on()
        else:
            self._show_preview()

    def _close_changes(self, accepted: int) -> None:
        self._dialog = None
        if accepted:
            self._keep_now()

    def _keep_now(self) -> None:
        if lessons := self.offered:
            try:
                self._keep(lessons)
            except AbstractorError as error:
                self.preview.lane.cancel()
                self.effect.setText(str(error))
                return
            self._seen.difference_update(lessons)  # it may be removed, and taught anew
            self._move_on()

    def _queue(self, codebook: Codebook, correction: Correction, lessons: tuple[Lesson, ...]) -> None:
        if correction not in self._considering:
            return
        self._considering.remove(correction)
        if not self._seen.issuperset(lessons):
            self._seen.update(lessons)
            self._waiting.append((codebook, correction, lessons))
            self._waiting.sort(key=lambda offer: offer[1].is_acceptance)
            if self._current and self.isHidden() and not correction.is_acceptance:
                self._waiting.append(self._current)
                self._current = None
            if not self._current:
                self._move_on()
            self._show_preview()

    def _move_on(self) -> None:
        self._current = self._waiting.pop(0) if self._waiting else None
        self.hide()
        if self._current:
            codebook, correction, lessons = self._current
            self.preview.start([(codebook, lessons)], leaving_out=correction.report)
            self._show_preview()
        else:
            self.preview.start([])

    def _show_preview(self) -> None:
        if not self._current:
            return
        if self.preview.changes or not self._current[1].is_acceptance:
            more = sum(not correction.is_acceptance for _, correction, _ in self._waiting)
            self.message.setText(f"Learn this? {' '.join(self.preview.sentences)}")
            self.effect.setText(self.preview.summary + (f"  {counted(more, 'more offer')} waiting." if more else ""))
            self.show()
        elif self.preview.is_complete or self.preview.checked >= _TRIED_UNASKED:
            self._move_on()
