"""What the draft makes of the study's reports, for one field at a time."""

import copy
from collections.abc import Iterator
from threading import Event

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout, QWidget

from abstractor.codebook.model import Codebook
from abstractor.codebook.values import display
from abstractor.learning.preview import Change, comparisons
from abstractor.ui.editing.changes import EMPTY, report_name
from abstractor.ui.editing.draft import Draft
from abstractor.ui.editing.sample import MOST_REPORTS, Sample
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.text_table import SPARE, TextTable, Tone

_PAUSE_MS = 300


class PreviewPane(QWidget):
    def __init__(self, draft: Draft, sample: Sample) -> None:
        super().__init__()
        self.saved: Codebook | None = None  # what "was" refers to
        self.lane = Lane(self)
        self._draft = draft
        self._sample = sample
        self._key = ""
        self._found: list[tuple[Codebook, Change]] = []
        self._reports = 0
        self._is_complete = False
        self.timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.timer.timeout.connect(self._start)
        widths = {"Report": 124, "Value": 124, "From the words": SPARE}
        self.table = TextTable("Preview", widths, self._texts, lambda line: Tone(is_bold=self._is_changed(line[1])))
        self.summary = label(style="muted", wrap=True)
        title = label("Preview", "title")
        title.setContentsMargins(0, 7, 0, 4)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(title)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.summary)
        draft.changed.connect(self.refresh)

    @property
    def is_busy(self) -> bool:
        return self.timer.isActive() or self.lane.is_busy

    def refresh(self) -> None:
        self.lane.cancel()
        self.table.setEnabled(False)
        self.timer.start()

    def show_field(self, key: str) -> None:
        self._key = key
        self.table.load([])
        self._list(self._found)

    def _start(self) -> None:
        settings, saved, sample = copy.deepcopy(self._draft.settings), self.saved, self._sample

        def work(cancelled: Event) -> Iterator[list[tuple[Codebook, Change]]]:
            before, after = saved and sample.taught(saved), sample.taught(settings)
            for report in sample.reports(cancelled):
                yield [(after, change) for change in comparisons(before, after, report, sample.vectors)]

        self._found, self._reports, self._is_complete = [], 0, False
        self.table.setEnabled(True)
        self.show_field(self._key)
        if not self._draft.problems:
            self.lane.stream(work, self._add, self._finish)

    def _add(self, found: list[tuple[Codebook, Change]]) -> None:
        self._reports += 1
        self._found += found
        self._list(found)

    def _finish(self) -> None:
        self._is_complete = True
        self._list([])

    def _is_changed(self, change: Change) -> bool:
        return self.saved is not None and change.before.value != change.after.value

    def _list(self, found: list[tuple[Codebook, Change]]) -> None:
        for codebook, change in found:
            if change.field == self._key:
                self.table.add((codebook, change), on_top=self._is_changed(change))
        self.summary.setText(self._summary())

    def _texts(self, line: tuple[Codebook, Change]) -> list[str]:
        codebook, change = line
        field, is_changed = codebook.field(change.field), self._is_changed(change)
        value = display(field, change.after.value) or (EMPTY if is_changed else "–")
        value += " (marked)" if change.after.reasons_to_check else ""
        value += f", was {display(field, change.before.value) or 'empty'}" if is_changed else ""
        return [report_name(change), value, change.words]

    def _summary(self) -> str:
        if not self._draft.fields:
            return "A field's values show here as you edit it."
        if self._draft.problems:
            return "The preview goes on once the codebook has no problem left."
        if not self._reports:
            return "The study has no reports of this type. Pick others above." if self._is_complete else "Reading…"
        own = [change for _, change in self._found if change.field == self._key]
        reports = counted(self._reports, "report")
        filled = sum(bool(change.after.value) for change in own)
        parts = [f"{counted(filled, 'value')} in {'the first ' if self._reports == MOST_REPORTS else ''}{reports}"]
        if changed := sum(map(self._is_changed, own)):
            parts.append(f"{changed:,} changed")
        if others := sum(self._is_changed(change) for _, change in self._found) - changed:
            parts.append(f"{others:,} changed in other fields")
        if decided := [change for change in own if change.decided is not None]:
            parts.append(
                f"agrees with {sum(not change.contradicts for change in decided):,} of {len(decided):,} decided"
            )
        return "; ".join(parts) + ("." if self._is_complete else "…")
