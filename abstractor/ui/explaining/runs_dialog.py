"""Two runs over a study's reports, side by side."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QPushButton, QSplitter

from abstractor.codebook.loading import bundled_names, load_codebook
from abstractor.codebook.model import Codebook, Field
from abstractor.codebook.values import display
from abstractor.extraction.concepts.diagram import Diagram, Key, flow
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.runs import Comparison, Difference, compare_runs
from abstractor.ui.context import StudyContext
from abstractor.ui.explaining.diagram_view import DiagramView
from abstractor.ui.explaining.run_choice import RunChoice
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.lanes import LaneProgress
from abstractor.ui.widgets.plain_text import counted, label
from abstractor.ui.widgets.text_table import SPARE, TextTable

_RUNS = ("Run A", "Run B")
MOST_LISTED = 2000


class RunsDialog(Dialog):
    def __init__(self, context: StudyContext, codebooks: list[Codebook]) -> None:
        super().__init__(context.parent, "Compare two runs")
        self._context, self._lane, self._codebooks = context, context.lane(self), codebooks
        self._comparison: Comparison | None = None
        self.type = QComboBox()
        self.type.setAccessibleName("Report type")
        self.type.addItems([codebook.title for codebook in codebooks])
        self.column.addWidget(self.type, alignment=Qt.AlignmentFlag.AlignLeft)
        self.type.setVisible(len(codebooks) > 1)
        model = "" if context.study.vectors.name == Vectors().name else context.study.vectors.name
        self.choices = [RunChoice(name, model) for name in _RUNS]
        row = QHBoxLayout()
        row.setSpacing(32)
        for choice in self.choices:
            row.addWidget(choice, 1)
        self.column.addLayout(row)
        self.summary = label("Choose two versions or settings. Comparing changes nothing in the study.", "remark", True)
        self.column.addWidget(self.summary)
        self.column.addWidget(LaneProgress(self._lane, "Comparing"))
        self._add_results()
        self.compare_button, self.open_button = QPushButton("&Compare"), QPushButton("&Open the report")
        self.open_button.setEnabled(False)
        self.compare_button.clicked.connect(self._compare)
        self.open_button.clicked.connect(self._open)
        self.end_with("Close", self.compare_button, self.open_button, can_cancel=False)
        self.compare_button.setDefault(True)
        self.type.currentIndexChanged.connect(self._offer_versions)
        shown = context.navigator.review.codebook if context.navigator.review else None
        self.type.setCurrentIndex(next((at for at, c in enumerate(codebooks) if shown and c.name == shown.name), 0))
        self._offer_versions()
        self.resize(1320, 680)

    def _add_results(self) -> None:
        widths = {"Report": 170, "Field": 150} | dict.fromkeys((*_RUNS, "Reviewer"), SPARE)
        self.table = TextTable("Differences", widths, difference_texts)
        self.table.selectionModel().currentRowChanged.connect(self._show_flows)
        self.table.doubleClicked.connect(self._open)
        self.flows = [DiagramView(f"Flow of {name}", self._context.theme) for name in _RUNS]
        self._beside = QSplitter(childrenCollapsible=False)
        for view in self.flows:
            self._beside.addWidget(view)
        splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        splitter.addWidget(self.table)
        splitter.addWidget(self._beside)
        splitter.setSizes([200, 300])
        self._beside.hide()
        self.column.addWidget(splitter, 1)

    def _offer_versions(self) -> None:
        name = self._codebooks[self.type.currentIndex()].name
        stored = self._context.study.codebook_versions(name)[::-1]
        versions = [(f"Version {c.version}{'' if at else ', in use'}", c) for at, c in enumerate(stored)]
        if name in bundled_names() and all(c.source != load_codebook(name).source for c in stored):
            versions.append(("As bundled with the program", load_codebook(name)))
        self.choices[0].offer(versions, min(1, len(stored) - 1))
        self.choices[0].lessons.setChecked(len(stored) > 1)  # or the two would start out alike
        self.choices[1].offer(versions, 0)

    def _compare(self) -> None:
        first, second = (choice.settings for choice in self.choices)
        if first.codebook.rows != second.codebook.rows or not {f.key for f in first.codebook.fields}.intersection(
            second.codebook.fields_and_clues
        ):
            self.summary.setText("These two codebooks are for different kinds of report. Choose versions of one.")
            return
        name = self._codebooks[self.type.currentIndex()].name
        self._lane.start_latest(partial(compare_runs, self._context.study, name, first, second), self._show_comparison)

    def _show_comparison(self, comparison: Comparison | None) -> None:
        if not comparison:
            return
        self._comparison = comparison
        self.summary.setText(_summary(comparison))
        self._beside.setVisible(bool(comparison.differences) and all(e.concepts for e in comparison.extractors))
        self.open_button.setEnabled(bool(comparison.differences))
        self.table.load(comparison.differences[:MOST_LISTED], 0)
        self.table.setFocus()

    def _show_flows(self) -> None:
        if not (self._comparison and (difference := self.table.current)) or self._beside.isHidden():
            return
        extractors = self._comparison.extractors

        def trace(watcher: Watcher) -> list[Diagram]:
            text = self._context.study.review(difference.report_id).text.body
            return [_flow_by(extractor, text) for extractor in extractors]

        self._lane.start(trace, self._draw)

    def _draw(self, diagrams: list[Diagram]) -> None:
        for name, view, own, other in zip(_RUNS, self.flows, diagrams, diagrams[::-1], strict=True):
            own.columns = (f"{name}: mention", *own.columns[1:])
            view.show_diagram(own)
            view.choose(_first_difference(own, other))

    def _open(self) -> None:
        if difference := self.table.current:
            self._context.open_report(difference.report_id, None)
            self.accept()


def difference_texts(difference: Difference) -> list[str]:
    field = difference.fields[1]
    values = map(_own_first, difference.fields, difference.values, difference.values[::-1])
    decided = "" if difference.decided is None else display(field, difference.decided) or "Empty"
    return [difference.row, field.label, *values, decided]


def _own_first(field: Field, value: str, other: str) -> str:
    """A long list is cut off in its column, so what the other run lacks leads it."""
    shared = other.split("|")
    return display(field, "|".join(sorted(value.split("|"), key=shared.__contains__))) or "Empty"


def _flow_by(extractor: Extractor, text: str) -> Diagram:
    values = {key: found.value for key, found in extractor.extract(text)[0].suggestions.items()}
    return flow(extractor.codebook, text, extractor.findings(text), values, idle=False)


def _first_difference(own: Diagram, other: Diagram) -> Key | None:
    return min((key for key in own.nodes if key not in other.nodes), key=lambda key: key[0], default=None)


def _summary(comparison: Comparison) -> str:
    differences, reports = comparison.differences, counted(comparison.reports, "report")
    changed = len({difference.report_id for difference in differences})
    parts = [f"The runs differ in {counted(len(differences), 'value')}, in {changed:,} of {reports}."]
    if not differences:
        parts = [f"The runs agree on every value of {reports}."]
    if comparison.decided:
        decided = counted(comparison.decided, "reviewed value")
        parts.append(f"Of {decided}, run A gives {comparison.right[0]:,} and run B {comparison.right[1]:,}.")
    if len(differences) > MOST_LISTED:
        parts.append(f"The first {MOST_LISTED:,} are listed.")
    return " ".join(parts)
