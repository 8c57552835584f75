"""The commands of the Accuracy menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from abstractor.study.batches import Watcher
from abstractor.study.review.blinding import is_blind
from abstractor.study.second_reader.adjudication import Dispute, all_disputes
from abstractor.study.second_reader.audits import BulkCell, accepted_in_bulk, latest_audit
from abstractor.study.second_reader.methods import methods_counts
from abstractor.study.second_reader.samples import Draw, intended_reader, send_sample
from abstractor.study.second_reader.second_readings import Merged, merge_reading, readers
from abstractor.ui.context import StudyContext
from abstractor.ui.second_reader.adjudication_dialog import AdjudicationDialog
from abstractor.ui.second_reader.audit_dialogs import AuditDialog, AuditDrawDialog
from abstractor.ui.second_reader.compare_dialog import CompareDialog
from abstractor.ui.second_reader.sample_dialog import SampleDialog
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.controls import button, choice_box
from abstractor.ui.widgets.dialogs import Dialog, LongMessage
from abstractor.ui.widgets.lanes import LaneProgress
from abstractor.ui.widgets.notices import folder_offer
from abstractor.ui.widgets.plain_text import counted
from abstractor.ui.widgets.study_files import ask_for_study

T = TypeVar("T")


def bind(context: StudyContext) -> None:
    requests = ReaderRequests(context)
    context.commands.bind(
        {
            Command.SEND_SAMPLE: requests.ask_for_sample,
            Command.TAKE_READING: requests.ask_for_file,
            Command.ADJUDICATE: requests.ask_whose,
            Command.COMPARE: requests.compare,
            Command.AUDIT: requests.audit,
            Command.METHODS: requests.count,
        }
    )
    if reader := intended_reader(context.study):
        context.commands.withhold(
            Command.SEND_SAMPLE, Command.TAKE_READING, Command.SPLIT, Command.JOIN, Command.UPDATE_CODEBOOKS
        )
        hidden = " The machine's suggestions are hidden." if is_blind(context.study.analyst) else ""
        context.banner.tell(
            f"This is a sample for {reader} to read.{hidden} Review it, close it, and send this file back."
        )
    if is_blind(context.study.analyst):
        context.commands.withhold(*(command for command in Command if not command.value.while_blind))


class ReaderRequests(QObject):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context, self._study = context, context.study
        self.lane = context.lane()

    def ask_for_sample(self) -> None:
        dialog = SampleDialog(self._context)
        dialog.confirmed.connect(self._send)
        dialog.open()

    def ask_for_file(self) -> None:
        if path := ask_for_study(self._context.parent, "Merge a second reader's file", self._study.path.parent):
            self._run("Merging", partial(merge_reading, self._study, path), self._tell_merged)

    def ask_whose(self) -> None:
        names = readers(self._study)
        if not names:
            offer = "Merge a file…", self._context.commands[Command.TAKE_READING].trigger
            self._context.banner.tell("No second reader's file has been merged yet.", offer)
        elif len(names) == 1:
            self._adjudicate(names[0])
        else:
            dialog, box = (
                Dialog(self._context.parent, "Adjudicate differences with"),
                choice_box("Second reader", names),
            )
            dialog.column.addWidget(box)
            dialog.end_with("Adjudicate")
            dialog.accepted.connect(lambda: self._adjudicate(box.currentText()))
            dialog.open()

    def compare(self) -> None:
        self._context.navigator.about_to_act.emit()
        CompareDialog(self._context).open()

    def audit(self) -> None:
        self._context.navigator.about_to_act.emit()
        if (audit := latest_audit(self._study)) and audit.cells:
            dialog = AuditDialog(self._context, audit)
            dialog.redraw_wanted.connect(self._draw_audit)
            dialog.open()
        else:
            self._draw_audit()

    def count(self) -> None:
        def show(text: str | None) -> None:
            dialog = Dialog(self._context.parent, "Counts for a methods section")
            box = QPlainTextEdit(text or "", readOnly=True, tabChangesFocus=True)
            dialog.column.addWidget(box)
            copy = button("&Copy", lambda: QGuiApplication.clipboard().setText(text or ""))
            dialog.end_with("Close", copy, can_cancel=False)
            dialog.resize(900, 640)
            dialog.open()

        self._run("Counting", partial(methods_counts, self._study), show)

    def _run(self, doing: str, work: Callable[[Watcher], T], then: Callable[[T], object]) -> None:
        """Behind a small dialog, whose Cancel stops the work. A result that was cut short is dropped."""
        self._context.navigator.about_to_act.emit()
        waiting = Dialog(self._context.parent, f"{doing}…")
        waiting.column.addWidget(LaneProgress(self.lane, doing))
        waiting.rejected.connect(self.lane.cancel)
        self.lane.start_latest(work, then)
        self.lane.busy_changed.connect(waiting.accept)
        waiting.open()

    def _send(self, path: Path, draw: Draw, reader: str, blind: bool) -> None:
        def tell(_: bool) -> None:
            offer = folder_offer(path)
            reports = counted(len(draw.report_ids), "report")
            self._context.banner.tell(f"{path.name} holds {reports} for {reader}. Merge it when it comes back.", offer)

        self._run("Copying", partial(send_sample, self._study, path, draw, reader, blind), tell)

    def _tell_merged(self, merged: Merged | None) -> None:
        if not merged:
            return
        lead = "This file was merged before, and nothing has changed." if merged.is_repeat else "Merged."
        begun = f", and begun {merged.begun:,}" if merged.begun else ""
        done = f"{merged.reader} has finished {merged.finished:,} of {counted(merged.reports, 'report')}{begun}."
        self._context.banner.tell(f"{lead} {done}", ("Adjudicate…", partial(self._adjudicate, merged.reader)))
        if merged.notes:
            LongMessage(self._context.parent, "Merged, with these notes", "\n".join(merged.notes)).open()

    def _adjudicate(self, reader: str) -> None:
        def show(found: list[Dispute]) -> None:
            if found:
                AdjudicationDialog(self._context, reader, found).open()
            else:
                self._context.banner.tell(f"No cell that both the first reader and {reader} have decided differs.")

        self._run("Comparing", partial(all_disputes, self._study, reader), show)

    def _draw_audit(self) -> None:
        def ask(cells: list[BulkCell]) -> None:
            if not cells:
                self._context.banner.tell("No value has been accepted in bulk, so there is nothing to audit.")
                return
            dialog = AuditDrawDialog(self._context, cells)
            dialog.accepted.connect(self.audit)
            dialog.open()

        self._run("Counting", partial(accepted_in_bulk, self._study), ask)
