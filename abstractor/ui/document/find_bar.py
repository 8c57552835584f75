"""Finding words in the report on show, in its scan and its text at once."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit

from abstractor.spans import Span
from abstractor.study.tables.caches.search import occurrences
from abstractor.ui.document.scan_view import ScanView
from abstractor.ui.document.text_view import TextView
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.pane_frame import flat_button
from abstractor.ui.widgets.plain_text import label

_MOST_LIT = 200  # a single letter is found thousands of times


class FindBar(QFrame):
    def __init__(self, navigator: Navigator, scan: ScanView, text: TextView, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("header")
        self._navigator = navigator
        self._scan = scan
        self._text = text
        self._spans: list[Span] = []
        self._at = -1
        self.words = QLineEdit(placeholderText="Find in this report")
        self.words.setAccessibleName("Find in this report")
        self.count = label(style="muted")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 4, 4, 5)
        row.addWidget(self.words, 1)
        row.addWidget(self.count)
        for name, act in (
            ("Previous", self._back),
            ("Next", self.step),
            ("Close", commands[Command.TO_FIELDS].trigger),
        ):
            button = flat_button()
            button.setText(name)
            button.clicked.connect(lambda _=False, act=act: act())
            row.addWidget(button)
        self.words.textEdited.connect(self.look_for)
        self.words.returnPressed.connect(self.step)
        commands.bind({Command.FIND: self.open, Command.FIND_NEXT: self.step, Command.FIND_PREVIOUS: self._back})
        self.hide()

    def open(self) -> None:
        self.show()
        self.words.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.words.selectAll()
        self.light()

    def put_away(self) -> None:
        if not self.isHidden():
            self.hide()
            self.light()

    def look_for(self, words: str) -> None:
        if words != self.words.text():
            self.words.setText(words)
        self.show()
        self.light()
        self.step()

    def light(self) -> None:
        """Again after each change of the text."""
        review = self._navigator.review
        self._spans = occurrences(self.words.text(), review.text.text) if review and not self.isHidden() else []
        self._at = -1
        self._text.found = self._spans[:_MOST_LIT]
        self._scan.found = [place for span in self._text.found for place in review.text.places(span)] if review else ()
        self._text.show_evidence(self._text.evidence, None)
        self._scan.viewport().update()
        self.count.setText(f"{len(self._spans):,} found" if self.words.text().strip() else "")

    def step(self, by: int = 1) -> None:
        if self.isHidden():
            self.open()
        if self._spans and (review := self._navigator.review):
            self._at = (self._at + by if self._at >= 0 or by > 0 else -1) % len(self._spans)
            self._text.select(self._spans[self._at])
            self._scan.show_evidence(self._scan.evidence, review.text.places(self._spans[self._at]))
            self.count.setText(f"{self._at + 1:,} of {len(self._spans):,}")

    def _back(self) -> None:
        self.step(-1)
