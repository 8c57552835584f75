"""Which column of a registry takes what."""

from datetime import datetime

from openpyxl.styles.numbers import is_date_format
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.dates import serial_date
from abstractor.exchange.registry.groups import is_of_something_else
from abstractor.exchange.registry.mapping import Link, described, faults, gaps
from abstractor.exchange.registry.opening import Registry
from abstractor.exchange.registry.sources import Source
from abstractor.tables import ROWS_ABOVE_HEADINGS
from abstractor.ui.merging.link_editor import LinkEditor
from abstractor.ui.widgets.controls import problem_label, prompt
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label, set_or_hide
from abstractor.ui.widgets.text_table import SPARE, TextTable

_EXAMPLES = 4
_QUESTIONS_SHOWN = 5
_WIDTHS = {"Column": 250, "Holds": 130, "Filled from": 190, "Codes and unit": SPARE}


class MappingDialog(Dialog):
    place_changed = Signal(str, int)  # the sheet, and the row of its headings or 0
    confirmed = Signal(object)  # the links

    def __init__(self, parent: QWidget, registry: Registry) -> None:
        intro = "Check what fills each column, and its codes. The study remembers this. A value with no code stays out."
        super().__init__(parent, f"Columns of {registry.grid.book.path.name}", intro)
        self._registry = registry
        self.links = list(registry.links)
        self._examples = [_examples(column, registry.grid.book.epoch) for column in registry.columns]
        self._hints = [_hint(column, registry.proposer.hints(column)) for column in registry.columns]
        self.questions = label(style="warning", wrap=True)
        self.column.addWidget(self.questions)
        more = [f"And {count} more."] if (count := len(registry.questions[_QUESTIONS_SHOWN:])) else []
        set_or_hide(self.questions, "\n".join([*registry.questions[:_QUESTIONS_SHOWN], *more]))
        self._state = label(style="muted")
        self._add_place()

        self.table = TextTable("Columns", _WIDTHS, self._line)
        self.table.load(range(len(self.links)))
        self.editor = LinkEditor(registry)
        self.editor.setVisible(bool(self.links))
        panes = QHBoxLayout()
        panes.addWidget(self.table, 1)
        panes.addWidget(self.editor)
        self.column.addLayout(panes, 1)
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        self.end_with("Preview")

        self.table.selectionModel().currentRowChanged.connect(self._show_column)
        self.editor.changed.connect(self._change)
        self._show_state()
        if self.links:
            self.table.selectRow(next((index for index in range(len(self.links)) if self._gaps(index)), 0))
            self._show_column()
        self.table.setFocus()
        self.resize(1200, 640)

    def accept(self) -> None:
        if found := faults(self.links, self._registry.sources):
            set_or_hide(self.problem, " ".join(found))
            return
        super().accept()
        self.confirmed.emit(self.links)

    def _add_place(self) -> None:
        registry = self._registry
        self.sheet, self.header = QComboBox(), QComboBox()
        self.sheet.addItems(list(registry.grid.book.sheets))
        self.sheet.setCurrentText(registry.grid.name)
        self.sheet.textActivated.connect(lambda name: self._look_at(name, 0))
        self.header.addItems([str(row + 1) for row in range(ROWS_ABOVE_HEADINGS + 1)])
        self.header.setCurrentIndex(registry.header - 1)
        self.header.activated.connect(lambda index: self._look_at(registry.grid.name, index + 1))
        row = QHBoxLayout()
        for text, box in (("&Sheet", self.sheet), ("&Headings in row", self.header)):
            row.addWidget(prompt(text, box))
            row.addWidget(box)
            row.addSpacing(12)
        row.addWidget(self._state, 1)
        self.column.addLayout(row)

    def _look_at(self, sheet: str, header: int) -> None:
        if sheet != self._registry.grid.name or header not in (0, self._registry.header):
            self.reject()
            self.place_changed.emit(sheet, header)

    def _line(self, index: int) -> tuple[str, ...]:
        column, link = self._registry.columns[index], self.links[index]
        start = f"{column.letter}: {column.title}", self._examples[index]
        if not (source := self._registry.sources.get(link.source)):
            return *start, "–", self._hints[index]
        to_do = self._gaps(index)
        name = f"{source.label} (key)" if link.is_key else source.label
        return *start, name, f"⚠ {to_do}" if to_do else described(link, source)

    def _gaps(self, index: int) -> str:
        source = self._registry.sources.get(self.links[index].source)
        return gaps(self.links[index], source, self._registry.columns[index]) if source else ""

    def _show_column(self) -> None:
        index = self.table.current_row
        self.editor.show_link(self._registry.columns[index], self.links[index])

    def _change(self, link: Link) -> None:
        self.links[self.table.current_row] = link
        self.table.refresh()
        self._show_state()

    def _show_state(self) -> None:
        filled = sum(link.source in self._registry.sources for link in self.links)
        open_count = sum(bool(self._gaps(index)) for index in range(len(self.links)))
        to_check = f", {open_count} of them incomplete" if open_count else ""
        self._state.setText(f"{filled} of {counted(len(self.links), 'column')} mapped{to_check}.")
        self.problem.hide()


def _examples(column: Column, epoch: datetime) -> str:
    if column.has_formulas:
        return "Formulas"
    texts = column.drop_down[:_EXAMPLES] or [text for text, _ in column.values.most_common(_EXAMPLES)]
    if is_date_format(column.number_format):
        texts = [str(serial_date(int(text), epoch) or text) if text.isdecimal() else text for text in texts]
    return ", ".join(texts)


def _hint(column: Column, sources: list[Source]) -> str:
    if is_of_something_else(column.group):
        return "Another specimen or time"
    return f"Perhaps {' or '.join(dict.fromkeys(source.label for source in sources[:_EXAMPLES]))}" if sources else ""
