"""The commands that explain and export concepts, compare runs, and update codebooks."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from abstractor.codebook.model import Codebook
from abstractor.exchange.concept_export import export_graphs, export_labels, key_path
from abstractor.exchange.own_exports import is_own_export
from abstractor.exchange.records import ExportOptions
from abstractor.extraction.concepts.finding import Finding
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.review.report import Review
from abstractor.ui.context import StudyContext
from abstractor.ui.explaining.explain_dialog import ExplainDialog
from abstractor.ui.explaining.export_dialog import ConceptExportDialog
from abstractor.ui.explaining.runs_dialog import RunsDialog
from abstractor.ui.explaining.update_offer import UpdateOffer
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.destination import ending_in
from abstractor.ui.widgets.plain_text import show_message

_NO_CONCEPTS = "{} a type that has concepts, such as Colon concepts and labels."


def bind(context: StudyContext) -> None:
    requests = _Requests(context)
    context.commands.bind(
        {
            Command.EXPLAIN: requests.explain,
            Command.EXPORT_CONCEPTS: requests.ask_to_export,
            Command.COMPARE_RUNS: requests.compare_runs,
            Command.UPDATE_CODEBOOKS: UpdateOffer(context).ask,
        }
    )


class _Requests(QObject):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._lane = context.lane()

    def explain(self) -> None:
        context = self._context
        context.navigator.about_to_act.emit()
        review = context.navigator.review
        if not (review and review.rows and (codebook := review.codebook) and codebook.concepts):
            context.banner.tell(_NO_CONCEPTS.format("This explains a report of"))
        elif not self._lane.is_busy:
            self._lane.start(
                lambda watcher: context.study.analyst.extractor(codebook).findings(review.text.body),
                partial(self._show_explanation, review, codebook),
            )

    def _show_explanation(self, review: Review, codebook: Codebook, findings: list[Finding]) -> None:
        ExplainDialog(self._context.parent, self._context.theme, review, codebook, findings).open()

    def ask_to_export(self) -> None:
        self._context.navigator.about_to_act.emit()
        if codebooks := [codebook for codebook in self._context.study.codebooks_in_use() if codebook.concepts]:
            dialog = ConceptExportDialog(self._context.parent, codebooks)
            dialog.accepted.connect(partial(self._export, dialog))
            dialog.open()
        else:
            self._context.banner.tell(_NO_CONCEPTS.format("No report has"))

    def _export(self, dialog: ConceptExportDialog) -> None:
        study, tasks, kind = self._context.study, self._context.tasks, dialog.kind
        options = ExportOptions(
            reviewed_only=dialog.reviewed_only.isChecked(), overwrite=True
        )  # the system's dialog asks
        offered = study.path.with_name(f"{study.path.stem} {kind.labels_of or 'graphs'}{kind.suffix}")
        name = QFileDialog.getSaveFileName(self._context.parent, "Export", str(offered), f"*{kind.suffix}")[0]
        if not (name and (path := ending_in(self._context.parent, name, Path(name).suffix or kind.suffix))):
            return
        if not kind.labels_of and (key := key_path(path)).exists() and not is_own_export(key):
            show_message(self._context.parent, f"{key.name} is in the way of this graph's key. Give another name.")
            return

        def work(watcher: Watcher) -> list[Path]:
            if (tables := gather_tables(study, watcher)) is None:
                return []
            if kind.labels_of:
                return export_labels([t for t in tables if t.codebook.name == kind.labels_of], path, options)
            return export_graphs(tables, path, options)

        tasks.exporting.start(work, tasks.tell_exported)

    def compare_runs(self) -> None:
        self._context.navigator.about_to_act.emit()
        if codebooks := self._context.study.codebooks_in_use():
            RunsDialog(self._context, codebooks).open()
        else:
            self._context.banner.tell("There is nothing to compare yet. Add some reports first.")
