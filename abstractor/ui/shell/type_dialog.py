"""Choosing the codebook for one report or many."""

from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QFileDialog, QListWidget, QRadioButton, QWidget

from abstractor.codebook.model import Codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.files import import_codebook
from abstractor.study.study import Study
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import CODEBOOK_FILES, Dialog, tell_import_notes
from abstractor.ui.widgets.plain_text import counted, problems_shown_in, set_or_hide

_LINES_SHOWN = 10


class TypeDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        study: Study,
        current: Codebook | None,
        selected: list[int],
        untyped: list[int],
        likely: Codebook | None = None,
    ) -> None:
        super().__init__(
            parent,
            "Report type",
            "The type's codebook says which fields are collected. "
            "Decisions made under another type are kept, and come back with it.",
        )
        self._study = study
        self._untyped = set(untyped)
        self._codebooks: list[Codebook | None] = [*study.codebooks(), None]
        self.types = QListWidget()
        self.types.setAccessibleName("Report types")
        self.column.addWidget(self.types)
        self.types.ensurePolished()  # or the lines are measured without their padding, and overlap
        self.types.addItems([_title(codebook) for codebook in self._codebooks])
        self.types.setMinimumHeight(self.types.sizeHintForRow(0) * min(self.types.count(), _LINES_SHOWN) + 8)
        names = [codebook.name if codebook else "" for codebook in self._codebooks]
        if likely:
            current = current if selected else likely
            self.types.item(names.index(likely.name)).setText(f"{_title(likely)}  ·  likely")
        # Enter opens this dialog on a report with no type, so a second Enter must not give it an arbitrary one.
        self.types.setCurrentRow(names.index(current.name if current else ""))
        self.types.itemDoubleClicked.connect(self.accept)

        own = "&This report" if len(selected) == 1 else f"&The {len(selected):,} selected reports"
        self._scopes = {own: selected} if selected else {}
        if set(selected) < set(untyped):
            those = f"&All {len(untyped):,} reports that have" if len(untyped) > 1 else "&The report that has"
            self._scopes[f"{those} no type"] = untyped
        if likely and len(everything := [report.id for report in study.summaries()]) > max(len(selected), len(untyped)):
            self._scopes[f"All {len(everything):,} reports of the st&udy"] = everything
        self._scope = QButtonGroup(self)
        for index, text in enumerate(self._scopes):
            option = QRadioButton(text)
            option.setChecked(index == 0)
            self._scope.addButton(option, index)
            self.column.addWidget(option)
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        self.end_with("Set type", button("Codebook from a &file…", self._browse))

    def add_file(self, path: Path) -> None:
        try:
            imported = import_codebook([path])
        except AbstractorError as error:
            set_or_hide(self.problem, str(error))
            return
        codebook = imported.codebook
        replaces = any(known and known.name == codebook.name for known in self._codebooks)
        self._codebooks.insert(0, codebook)
        self.types.insertItem(0, f"{_title(codebook)}, from {path.name}")
        self.types.setCurrentRow(0)
        self.types.setFocus()
        set_or_hide(self.problem, f"It will replace {codebook.name} in every report of that type." if replaces else "")
        tell_import_notes(self, imported)

    def accept(self) -> None:
        report_ids = list(self._scopes.values())[self._scope.checkedId()]
        codebook = self._codebooks[self.types.currentRow()]
        if not codebook and self._untyped.issuperset(report_ids):
            self.reject()  # nothing changes, so there is nothing to undo
            return
        with problems_shown_in(self.problem):
            self._study.set_codebook(report_ids, codebook)
            super().accept()

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Codebook", "", CODEBOOK_FILES)[0]:
            self.add_file(Path(name))


def _title(codebook: Codebook | None) -> str:
    return (
        f"{codebook.title}  ·  {counted(len(codebook.fields), 'field')}" if codebook else "None: leave out of exports"
    )
