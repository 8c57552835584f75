"""The decided values that a new version of the program disputes, each to be opened or kept."""

from abstractor.study.tables.caches.disputed_values import DisputedValue
from abstractor.ui.context import StudyContext
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.lanes import LaneProgress
from abstractor.ui.widgets.plain_text import counted, label, problems_shown_in
from abstractor.ui.widgets.text_table import SPARE, TextTable

_INTRO = (
    "This version of the program reads these differently from the one that you reviewed with. "
    "Your decisions stand, and are exported as before, unless you change them."
)
_WIDTHS = {"Report": 170, "Field": 190, "Decided": 140, "Now suggested": 140, "From the words": SPARE}


class DisputedDialog(Dialog):
    def __init__(self, context: StudyContext, line: int) -> None:
        """The cursor starts on `line`."""
        super().__init__(context.parent, "Disputed values", _INTRO)
        self._context, self.lane, self._first_line = context, context.lane(self), line
        self._outdated = 0
        self.table = TextTable("Disputed values", _WIDTHS, _texts)
        self.table.entered_at.connect(self.accept)
        self.table.selectionModel().currentRowChanged.connect(self._name_buttons)
        self.summary, self.problem = label(style="title", wrap=True), problem_label()
        self.column.addWidget(self.table, 1)
        for part in (self.summary, self.problem, LaneProgress(self.lane, "Listing")):
            self.column.addWidget(part)
        self.keep_button = button("&Keep as decided", self._keep)
        self.open_button = self.end_with("&Open the field", self.keep_button, cancel="Close")
        self._name_buttons()
        self.resize(1240, 560)
        self.table.setFocus()
        self.lane.start(lambda _: (len(context.study.outdated_reports()), context.study.disputed()), self._list)

    def accept(self) -> None:
        if not (value := self.table.current):
            return
        study, key = self._context.study, value.field
        with problems_shown_in(self.problem):
            if not key:
                added = study.add_new_row(study.review(value.report_id), value.row_id).row(value.row_id)
                key = added.in_order[0].field.key
                self._context.follow_study()
            self._context.open_report(value.report_id, (value.row_id, key))
            super().accept()

    def _keep(self) -> None:
        if value := self.table.current:
            with problems_shown_in(self.problem):
                study = self._context.study
                study.keep_as_decided(study.review(value.report_id), value.row_id, value.field)
                self._context.navigator.refresh()
                self.table.load(each for each in self.table.lines if each is not value)
                self._sum_up()
        self.table.setFocus()

    def _list(self, found: tuple[int, list[DisputedValue]]) -> None:
        self._outdated, values = found
        self.table.when_empty = "No decided value is disputed."
        self.table.load(values, self._first_line)
        self._sum_up()

    def _sum_up(self) -> None:
        values = self.table.lines
        reports = counted(len({value.report_id for value in values}), "report")
        parts = [f"{counted(len(values), 'value')} in {reports}."] if values else []
        if self._outdated:
            parts.append(f"More may follow: {counted(self._outdated, 'report')} had yet to be extracted again.")
        self.summary.setText(" ".join(parts))
        self._name_buttons()

    def _name_buttons(self) -> None:
        value = self.table.current
        self.open_button.setText("&Add the row and open it" if value and not value.field else "&Open the field")
        for each in (self.open_button, self.keep_button):
            each.setEnabled(value is not None)


def _texts(value: DisputedValue) -> list[str]:
    report = ", ".join(filter(None, (value.report, value.side)))
    return [report, value.label, value.decided, value.suggested, value.evidence and f"“{value.evidence}”"]
