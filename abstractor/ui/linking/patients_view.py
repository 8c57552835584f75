"""The study by patient and operation, and the questions that stand in the way."""

from collections.abc import Sized
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QTabBar, QWidget

from abstractor.linking.model import Filed, Operation, Question
from abstractor.linking.operations import spelt
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.linking.question_card import QuestionCard
from abstractor.ui.linking.set_aside_dialog import SetAsideDialog
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.pane_frame import fill, flat_button, splitter, tool_row
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.text_table import SPARE, TextTable, Tone

_COLUMNS = {"Study id": 90, "Record number": 125, "Name": 190, "Date": 105, "Side": 90}
_COLUMNS |= {"Operative report": 200, "Pathology report": 200, "To note": 200}
_PATHOLOGY_COLUMN = 6
_TABS = "Questions", "Operations", "Lacking a report", "Sides disagree", "Set aside"


class _Line(NamedTuple):
    operation: Operation
    lacks: list[str]


class PatientsView(QWidget):
    def __init__(self, context: StudyContext, links: CurrentLinks) -> None:
        super().__init__()
        self._context = context
        self._links = links
        self._lines: list[_Line] = []
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.filter = QLineEdit(placeholderText="Find a patient or report", clearButtonEnabled=True)
        self.filter.setAccessibleName("Find a patient or report")
        self.filter.setFixedWidth(210)
        self.count = label(style="muted")
        self.questions: TextTable[Question] = TextTable("Questions", {"Question": 210, "Report": 150}, self._asked)
        self.card = QuestionCard(context, links)
        self.card.hide()
        self.operations: TextTable[_Line] = TextTable("Operations", _COLUMNS, _cells, self._tone)
        heading = "Enter shows the pages" + (
            "" if context.study.database.is_read_only else ", which can be brought back"
        )
        self.set_aside: TextTable[tuple[int, str]] = TextTable("Set aside", {heading: SPARE}, lambda r: r[1:])
        self.operations.setSelectionBehavior(TextTable.SelectionBehavior.SelectItems)  # the column says which report
        self.set_aside.when_empty = "No report has been set aside."
        self._pages = QStackedWidget()
        for page in (splitter((self.questions, 420, 0), (self.card, 900, 1)), self.operations, self.set_aside):
            self._pages.addWidget(page)
        for name in _TABS:
            self.tabs.addTab(name)
        cohort = flat_button(context.commands[Command.COHORT], "Cohort list…")
        fill(self, tool_row(self.tabs, None, self.count, self.filter, cohort), self._pages)
        cohort.setHidden(context.study.database.is_read_only)
        self._connect()

    @property
    def chosen_report(self) -> int | None:
        """The question's, or in a list of operations the one in the cursor's column."""
        if self.tabs.currentIndex() == 0:
            question = self.questions.current
            return (*question.reports, *question.shown)[0] if question else None
        line = self.operations.current if self.operations.isVisible() else None
        wants_pathology = self.operations.currentIndex().column() == _PATHOLOGY_COLUMN
        reports = sorted(line.operation.reports if line else (), key=lambda each: each.is_operative == wants_pathology)
        return reports[0].id if reports else None

    def show_question_of(self, report_id: int) -> None:
        self.filter.clear()
        self.tabs.setCurrentIndex(0)
        if question := self._links.linking.held_back.get(report_id):
            self.questions.selectRow(list(self.questions.lines).index(question))

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.tabs.setCurrentIndex(0 if self._links.linking.questions else self.tabs.currentIndex() or 1)
            self._show_tab()
            self._links.refresh()

    def _connect(self) -> None:
        self._links.changed.connect(self._take_links)
        for lane in (self._links.lane, self._context.tasks.updating):
            lane.busy_changed.connect(self._explain_emptiness)
        self.tabs.currentChanged.connect(self._show_tab)
        self.filter.textChanged.connect(self._fill)
        self.filter.returnPressed.connect(self.setFocus)
        self.questions.selectionModel().currentRowChanged.connect(self._show_question)
        self.questions.entered_at.connect(self._open_report)
        self.operations.entered_at.connect(self._open_report)
        self.set_aside.entered_at.connect(self._open_set_aside)
        here = Qt.ShortcutContext.WidgetWithChildrenShortcut
        for index in range(len(self.card.answers)):
            key = QShortcut(QKeySequence(str(index + 1)), self.questions, autoRepeat=False, context=here)
            key.activated.connect(partial(self.card.answer, index))
        for keys, by in (("Tab", 1), ("Shift+Tab", -1)):
            QShortcut(QKeySequence(keys), self, context=here).activated.connect(partial(self._step_tab, by))
        QShortcut(QKeySequence("/"), self, context=here).activated.connect(self.filter.setFocus)

    def _step_tab(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % len(_TABS))

    def _take_links(self) -> None:
        linking = self._links.linking
        had_questions = bool(self.questions.lines)
        self._lines = [_Line(operation, linking.lacks(operation)) for operation in linking.operations]
        groups: tuple[Sized, ...] = self._of_each_tab()
        for at, lines in enumerate(groups):
            self.tabs.setTabText(at, f"{_TABS[at]}  {len(lines):,}")
        patients = {operation.patient for operation in linking.operations if operation.reports}
        unplaced = len(linking.left_out)
        left_out = f"  ·  {counted(unplaced, 'report')} in no row" if unplaced else ""
        self.count.setText(f"{counted(len(patients), 'patient')}{left_out}  ")
        self._fill()
        if had_questions and not linking.questions and self.tabs.currentIndex() == 0:
            self.tabs.setCurrentIndex(1)

    def _of_each_tab(self) -> tuple[list[Question], list[_Line], list[_Line], list[_Line], list[tuple[int, str]]]:
        lacking = [line for line in self._lines if line.lacks]
        disagreeing = [line for line in self._lines if line.operation.sides_disagree]
        return self._links.linking.questions, self._lines, lacking, disagreeing, self._links.set_aside

    def _show_tab(self) -> None:
        page = {0: 0, len(_TABS) - 1: 2}.get(self.tabs.currentIndex(), 1)
        self._pages.setCurrentIndex(page)
        self._fill()
        self.setFocusProxy((self.questions, self.operations, self.set_aside)[page])
        if self.isVisible():
            self.setFocus()

    def _fill(self) -> None:
        words = self.filter.text().strip().casefold()
        questions, *groups, set_aside = self._of_each_tab()
        lines = groups[min(max(self.tabs.currentIndex(), 1), len(groups)) - 1]
        self._explain_emptiness()
        self.operations.load([line for line in lines if not words or words in " ".join(_cells(line)).casefold()])
        self.set_aside.load([each for each in set_aside if words in each[1].casefold()])
        self.questions.load([each for each in questions if words in each.text.casefold()])
        self._show_question()

    def _explain_emptiness(self) -> None:
        is_pending = self._links.lane.is_busy or self._context.tasks.updating.is_busy
        pending = "Reports are being linked, or will be once they are up to date." if is_pending else ""
        self.questions.when_empty = pending or "No question is open."
        self.operations.when_empty = "None." if self._lines else pending or "No report is linked to a patient yet."
        for table in (self.questions, self.operations):
            table.viewport().update()

    def _show_question(self) -> None:
        question = self.questions.current if self.isVisible() else None
        self.card.setVisible(question is not None)
        if question and question is not self.card.question:
            self.card.show_question(question)
        self.card.question = question

    def _asked(self, question: Question) -> tuple[str, str]:
        names = (self._links.linking.reports[report_id].name for report_id in question.reports[:3])
        return question.topic.value, ", ".join(names) or "The whole study"

    def _tone(self, line: _Line) -> Tone:
        is_marked = line.lacks or line.operation.sides_disagree
        return Tone(ground=self._context.theme.colours.marked_ground if is_marked else "")

    def _open_report(self) -> None:
        if report_id := self.chosen_report:
            self._context.open_report(report_id, None)

    def _open_set_aside(self, line: int) -> None:
        SetAsideDialog(self._context, self._links, *self.set_aside.lines[line]).open()


def _cells(line: _Line) -> tuple[str, ...]:
    operation = line.operation
    sides = [" and ".join(sorted(operation.sides(is_operative))) for is_operative in (True, False)]
    notes = [f"No {' or '.join(line.lacks)} report"] if line.lacks else []
    notes += [f"Operative {sides[0]}, but pathology {sides[1]}"] if operation.sides_disagree else []
    return (
        *operation.patient,
        max((report.header.name for report in operation.reports), key=len, default=""),
        spelt(operation.when.date),
        ", ".join(sorted(operation.sides(True) | operation.sides(False))).capitalize(),
        *(_names(operation.reports, is_operative) for is_operative in (True, False)),
        ". ".join(notes),
    )


def _names(reports: list[Filed], is_operative: bool) -> str:
    return ", ".join(report.name for report in reports if report.is_operative == is_operative)
