"""Drawing an audit sample of the values accepted in bulk, and checking it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal

from abstractor.agreement.intervals import wilson
from abstractor.extraction.rows.specimen_keys import row_name
from abstractor.study.second_reader.audits import Audit, AuditCell, BulkCell, check_cell, draw_audit, latest_audit
from abstractor.study.second_reader.methods import audit_lines
from abstractor.study.second_reader.second_readings import Answer
from abstractor.study.tables.history import EmptyReason
from abstractor.ui.context import StudyContext
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.second_reader.evidence_pane import Voice, shown
from abstractor.ui.second_reader.parts import number_box, seed_box
from abstractor.ui.second_reader.ruling_dialog import RulingDialog
from abstractor.ui.second_reader.typed_answers import typed_answer, what_to_type
from abstractor.ui.widgets.controls import button, in_a_row, line_edit, ticked
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import label
from abstractor.ui.widgets.text_table import FIT, NO_ROW, SPARE, TextTable, Tone

_USUAL_SIZE = 100


class AuditDrawDialog(Dialog):
    def __init__(self, context: StudyContext, cells: list[BulkCell]) -> None:
        intro = "Check a random sample one by one, to estimate how many errors are left among them all."
        super().__init__(context.parent, "Audit values accepted in bulk", intro)
        self._study, self._cells = context.study, cells
        self._filled = sum(bool(cell.value) for cell in cells)
        self.size_box, self.seed = number_box("Number of values", _USUAL_SIZE, len(cells)), seed_box()
        self.among, self.power = label(), label(style="muted", wrap=True)
        self.with_empty = ticked("Include &empty values, which may be misses")
        self.with_empty.setEnabled(self._filled > 0)
        self.column.addLayout(in_a_row(label("Draw"), self.size_box, self.among, None, label("Seed"), self.seed))
        self.column.addWidget(self.with_empty)
        self.column.addWidget(self.power)
        self.end_with("Draw")
        self.with_empty.toggled.connect(self._follow)
        self.size_box.valueChanged.connect(self._follow)
        self._follow()

    def accept(self) -> None:
        draw_audit(self._study, self._cells, self.size_box.value(), self.seed.value(), self.with_empty.isChecked())
        super().accept()

    def _follow(self) -> None:
        among = len(self._cells) if self.with_empty.isChecked() else self._filled
        self.size_box.setMaximum(among)
        self.among.setText(f"of {among:,} values")
        highest = wilson(0, self.size_box.value()).high
        self.power.setText(f"If none is wrong, the 95% interval of the error rate ends at {highest:.1%}.")


class AuditDialog(RulingDialog[AuditCell]):
    redraw_wanted = Signal()

    def __init__(self, context: StudyContext, audit: Audit) -> None:
        colours = context.theme.colours

        def tone(cell: AuditCell) -> Tone:
            return Tone(ink="" if cell.found is None else colours.failed if cell.is_wrong else colours.accepted)

        table = TextTable("Audited values", {"Report": SPARE, "Field": SPARE, "Result": FIT}, _texts, tone)
        super().__init__(context, "Audit values accepted in bulk", table, voices=1)
        self.state.setObjectName("remark")
        self.value = line_edit("The right value")
        self.below.addWidget(label("Enter if it is right. Ctrl+1 if the report does not state it. Otherwise type:"))
        self.below.addWidget(self.value)
        for number, reason in enumerate(EmptyReason, 1):
            self.bind(f"Ctrl+{number}", partial(self._check, partial(Answer, "", empty_reason=reason)))
        self.finish_with("Save and go on", button("&Draw a new sample…", self._redraw))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.entered_at.disconnect()  # a double click on a line must not pass its value
        self._load(audit, 0)

    def show_line(self, line: int) -> tuple[int, Position | None]:
        cell = self.list.lines[line]
        voice = Voice("Accepted in bulk", Answer(cell.value))
        if cell.is_wrong:
            voice = Voice(f"Corrected from {shown(cell.field, cell.value)} to", Answer(cell.found or ""))
        review = self.evidence.show_cell(cell.report_id, cell.row_id, cell.field, [voice])
        row = next((row.side or row_name(row.extracted.key) for row in review.rows if row.id == cell.row_id), "")
        self.evidence.subject.setText("  ·  ".join(filter(None, (cell.report, row, cell.field.label))))
        self.value.clear()
        self.value.setPlaceholderText(what_to_type(cell.field))
        self.value.setFocus()
        return cell.report_id, (cell.row_id, cell.field.key)

    def accept(self) -> None:
        if self.at < 0:
            return
        cell = self.list.lines[self.at]
        if typed := self.value.text().strip():
            self._check(partial(typed_answer, cell.field, typed))
        elif cell.found is None:
            self._check(partial(Answer, cell.value))
        else:
            self.go_to_next([each.found is None for each in self.list.lines], self.at + 1)

    def _check(self, answered: Callable[[], Answer]) -> None:
        def check() -> None:
            answer, cell = answered(), self.list.lines[self.at]
            check_cell(self.context.study, cell, answer.value, EmptyReason(r) if (r := answer.empty_reason) else None)
            if audit := latest_audit(self.context.study):
                self._load(audit, self.at + 1)

        if self.at >= 0:
            self.attempt(check)

    def _load(self, audit: Audit, start: int) -> None:
        self.list.load(audit.cells, NO_ROW)
        lines = audit_lines(audit)
        self.state.setText(f"{'. '.join(lines[:2])}.\n{'. '.join(lines[2:]) or 'The estimate appears as you check'}.")
        self.go_to_next([cell.found is None for cell in audit.cells], start)

    def _redraw(self) -> None:
        self.redraw_wanted.emit()
        self.reject()


def _texts(cell: AuditCell) -> tuple[str, str, str]:
    return cell.report, cell.field.label, "" if cell.found is None else "✗ wrong" if cell.is_wrong else "✓ right"
