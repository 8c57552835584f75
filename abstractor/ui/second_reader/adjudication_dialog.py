"""Two readers' differences, one at a time, side by side."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QCompleter, QRadioButton

from abstractor.study.second_reader.adjudication import Dispute, adjudicate, disputes
from abstractor.study.second_reader.second_readings import Answer
from abstractor.ui.context import StudyContext
from abstractor.ui.navigation.field_order import Position
from abstractor.ui.review.answers import UnclearAnswer
from abstractor.ui.second_reader.evidence_pane import Voice, shown
from abstractor.ui.second_reader.ruling_dialog import RulingDialog
from abstractor.ui.second_reader.typed_answers import typed_answer, what_to_type
from abstractor.ui.widgets.controls import in_a_row, line_edit
from abstractor.ui.widgets.plain_text import counted, cut, label, tooltip
from abstractor.ui.widgets.text_table import FIT, NO_ROW, SPARE, TextTable, Tone

_USUAL_REASONS = ("The report says so", "Not stated in the report", "Codebook rule", "Addendum", "Typing slip")


class AdjudicationDialog(RulingDialog[Dispute]):
    def __init__(self, context: StudyContext, reader: str, found: list[Dispute]) -> None:
        settled = Tone(ink=context.theme.colours.accepted)
        widths = {"Report": SPARE, "Field": SPARE, "Ruling": FIT}
        table = TextTable("Differences", widths, _texts, lambda each: Tone() if each.ruling is None else settled)
        super().__init__(context, f"Adjudicate differences with {reader}", table, voices=2)
        self._reader = reader
        self.choices = QButtonGroup(self)
        self.third = line_edit("Another value")
        self.reason = line_edit("Reason", hint="Kept in the history of this value")
        usual = QCompleter(sorted({*_USUAL_REASONS, *(each.reason for each in found if each.reason)}), self)
        usual.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        usual.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.reason.setCompleter(usual)
        for at, text in enumerate(("&1  First reader    ", "&2  Second reader    ", "&3  Neither:")):
            self.choices.addButton(QRadioButton(text), at)
            self.bind(str(at + 1), self.choices.button(at).click, within=self.list)
        self.choices.idClicked.connect(lambda at: (self.third if at == 2 else self.reason).setFocus())
        self.third.textEdited.connect(lambda: self.choices.button(2).setChecked(True))
        self.below.addLayout(in_a_row(*self.choices.buttons(), self.third))
        self.below.addLayout(in_a_row(label("Reason"), self.reason))
        self.finish_with("Save and go on")
        self.list.when_empty = "The readers agree on every cell that both have decided."
        self._load(found, 0)

    def show_line(self, line: int) -> tuple[int, Position | None]:
        dispute = self.list.lines[line]
        first = f"1  First reader{f' ({dispute.first.reviewer})' if dispute.first.reviewer else ''}"
        voices = Voice(first, dispute.first), Voice(f"2  Second reader ({self._reader})", dispute.second)
        self.evidence.show_cell(dispute.report_id, dispute.row_id, dispute.field, voices)
        self.evidence.subject.setText("  ·  ".join(_texts(dispute)[:2]))
        self.evidence.subject.setToolTip(tooltip(dispute.field.help if dispute.field else ""))
        self.choices.setExclusive(False)  # so that nothing is chosen for the adjudicator
        for choice in self.choices.buttons():
            choice.setChecked(False)
        self.choices.setExclusive(True)
        for part in (self.third, self.choices.button(2)):
            part.setEnabled(dispute.field is not None)
        self.third.clear()
        self.third.setPlaceholderText(what_to_type(dispute.field) if dispute.field else "")
        self.reason.setText(dispute.reason)
        self.list.setFocus()
        return dispute.report_id, (dispute.row_id, dispute.key) if dispute.row_id and dispute.field else None

    def accept(self) -> None:
        if self.at >= 0:
            self.attempt(partial(self._rule, self.list.lines[self.at]))

    def _answer(self, dispute: Dispute) -> Answer:
        if (chosen := self.choices.checkedId()) < 0:
            raise UnclearAnswer("Press 1, 2 or 3 to say which value is right.")
        if chosen == 2 and dispute.field:
            return typed_answer(dispute.field, self.third.text())
        return dispute.second if chosen else dispute.first

    def _rule(self, dispute: Dispute) -> None:
        answer = self._answer(dispute)
        self.reason.setFocus()
        review = adjudicate(self.context.study, dispute, answer, self.reason.text())
        found, at = list(self.list.lines), self.at
        lines = [line for line, each in enumerate(found) if each.report_id == dispute.report_id]
        found[lines[0] : lines[-1] + 1] = disputes(self.context.study, review, self._reader)
        self._load(found, at + 1)
        if looks := [s.field.label for row in review.rows for s in row.fields.values() if s.second_look]:
            self.state.setText(f"{self.state.text()} In {review.name}, now up for a second look: {', '.join(looks)}.")

    def _load(self, found: list[Dispute], start: int) -> None:
        is_open = [each.ruling is None for each in found]
        self.list.load(found, NO_ROW)
        keys = "Press 1, 2 or 3, type the reason, then Enter." if any(is_open) else "Nothing is left to adjudicate."
        self.state.setText(f"{is_open.count(False):,} of {counted(len(found), 'difference')} settled. {keys}")
        self.go_to_next(is_open, start)


def _texts(dispute: Dispute) -> tuple[str, str, str]:
    ruling = "" if dispute.ruling is None else f"✓ {cut(shown(dispute.field, dispute.ruling), 18)}"
    row = f"{dispute.report}, {dispute.row}" if dispute.row else dispute.report
    return row, dispute.field.label if dispute.field else "The whole row", ruling
