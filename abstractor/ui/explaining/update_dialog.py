"""What a newer bundled codebook would change in a study, before it is taken."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QTabWidget

from abstractor.codebook.model import Codebook
from abstractor.exchange.codebooks.updating import Update
from abstractor.exchange.codebooks.wording import differences
from abstractor.study.runs import Comparison, Settings, compare_runs
from abstractor.ui.context import StudyContext
from abstractor.ui.explaining.runs_dialog import MOST_LISTED, difference_texts
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.lanes import LaneProgress
from abstractor.ui.widgets.plain_text import counted, label, problems_shown_in, set_or_hide
from abstractor.ui.widgets.text_table import SPARE, TextTable

_STANDING = (
    "This program has a newer version than the study. Decisions and lessons stand, and a decided value whose "
    "suggestion changes is put up for a second look. Undo takes the update back."
)


class UpdateDialog(Dialog):
    """Accepted once the update is saved."""

    def __init__(self, context: StudyContext, update: Update, decline: Callable[[], object]) -> None:
        super().__init__(context.parent, f"Update {update.in_use.title}", _STANDING)
        self._context, self._update, self.lane = context, update, context.lane(self)
        self._own_changes = update.own_changes
        self.keep_own = QCheckBox("Keep &my changes to the codebook")
        self.keep_own.setChecked(bool(update.with_own_changes))
        self.keep_own.setEnabled(bool(update.with_own_changes))
        self.column.addWidget(self.keep_own)
        self.keep_own.setVisible(bool(self._own_changes))
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        widths = {"Report": 200, "Field": 200} | dict.fromkeys(("Now", "Would be", "Decided"), SPARE)
        self.table = TextTable("Suggestions that would change", widths, difference_texts)
        self.changes, self.own = QPlainTextEdit(readOnly=True), QPlainTextEdit(readOnly=True)
        self.changes.setAccessibleName("Changes in the codebook")
        self.own.setAccessibleName("My changes")
        self.own.setPlainText("\n".join(self._own_changes))
        self.pages = QTabWidget(documentMode=True)
        self.pages.addTab(self.table, "In the &reports")
        self.pages.addTab(self.changes, "In the &codebook")
        self.pages.setTabVisible(self.pages.addTab(self.own, "M&y changes"), bool(self._own_changes))
        self.column.addWidget(self.pages, 1)
        self.summary = label(style="title", wrap=True)
        self.column.addWidget(self.summary)
        self.column.addWidget(LaneProgress(self.lane, "Comparing"))
        declining = button("&Keep the study's version", decline)
        declining.clicked.connect(self.reject)
        self.end_with("&Update", declining).setFocus()
        self.keep_own.toggled.connect(self._preview)
        self.resize(980, 560)
        self._preview()

    @property
    def _chosen(self) -> Codebook:
        return (self._update.with_own_changes if self.keep_own.isChecked() else None) or self._update.plain

    def _preview(self) -> None:
        in_use, warning = self._update.in_use, ""
        if self._own_changes and not self.keep_own.isChecked():
            cause = "" if self._update.with_own_changes else "Your changes do not fit the new version. "
            warning = f"{cause}Updating drops what “My changes” lists. The editor's Versions page keeps this version."
        set_or_hide(self.problem, warning)
        self.changes.setPlainText("\n".join(differences(in_use, self._chosen)))
        self.summary.clear()
        self.table.load([])
        runs = Settings(in_use), Settings(self._chosen)
        self.lane.start_latest(partial(compare_runs, self._context.study, in_use.name, *runs), self._show_comparison)

    def _show_comparison(self, comparison: Comparison | None) -> None:
        if not comparison:
            return
        found, reports = comparison.differences, counted(comparison.reports, "report")
        changed = len({difference.report_id for difference in found})
        text = f"{counted(len(found), 'suggestion')} would change, in {changed:,} of {reports}."
        text = text if found else f"No suggested value would change in {reports}."
        if found and comparison.decided:
            now, then = comparison.right[0], comparison.right[1]
            text += f" Of {counted(comparison.decided, 'decided value')}, it gives {then:,}, against {now:,} now."
        self.summary.setText(text)
        self.table.load(found[:MOST_LISTED])

    def accept(self) -> None:
        with problems_shown_in(self.problem):
            self._context.study.set_codebook((), self._chosen)
            super().accept()
