"""What one column of a registry takes from the study, and in which codes."""

from functools import partial
from itertools import pairwise
from typing import get_args

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from abstractor.exchange.registry.codes import split
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.dates import Dates
from abstractor.exchange.registry.mapping import DateOrder, Link, Unit, empty_key
from abstractor.exchange.registry.opening import Registry
from abstractor.exchange.registry.sources import KEYS, Source
from abstractor.study.tables.history import EmptyReason
from abstractor.ui.widgets.controls import button, prompt
from abstractor.ui.widgets.plain_text import caption, label, set_or_hide

_CODES_OFFERED = 30
_HINTS_OFFERED = 6
_LONGEST_LEGEND = 200


def source_name(source: Source) -> str:
    return f"{source.label} – {source.group}" if source.group else source.label


def _narrow_box(name: str) -> QComboBox:
    box = QComboBox(maxVisibleItems=20, minimumContentsLength=8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setAccessibleName(name)
    return box


class LinkEditor(QWidget):
    changed = Signal(object)  # the Link

    def __init__(self, registry: Registry) -> None:
        super().__init__()
        self._registry = registry
        self._column: Column
        self._link: Link
        self.codes: dict[str, QComboBox] = {}
        self._title, self._legend = label(style="title", wrap=True), label(style="muted", wrap=True)
        self.source = _narrow_box("Filled from")
        self.source.setStyleSheet("combobox-popup: 0")  # a list that scrolls, not one as tall as the screen
        self.source.addItem("Nothing: leave the column alone", "")
        for source in registry.sources.values():
            self.source.addItem(source_name(source), source.name)
        self.source.activated.connect(self._choose_source)
        filled = prompt("&Filled from", self.source)
        self.is_key = QCheckBox("&Match rows on this column")
        self.is_key.clicked.connect(lambda checked: self._change(is_key=checked))
        self._details = QScrollArea(widgetResizable=True)
        self._details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.own_codes = button("&Use the codebook's numbers", self._use_codebook)
        stack = QVBoxLayout(self)
        stack.setContentsMargins(8, 0, 0, 0)
        for widget in (self._title, self._legend, filled, self.source, self.is_key, self._details, self.own_codes):
            stack.addWidget(widget, widget is self._details)
        self.setFixedWidth(400)

    def show_link(self, column: Column, link: Link) -> None:
        self._column, self._link = column, link
        source = self._registry.sources.get(link.source)
        self._title.setText(f"{column.letter}: {column.title}")
        said = column.legend.removeprefix(column.heading).strip().replace("\n", "; ")
        set_or_hide(self._legend, said[:_LONGEST_LEGEND])
        self.source.setCurrentIndex(max(self.source.findData(link.source), 0))
        self.is_key.setVisible(link.source in KEYS)
        self.is_key.setChecked(link.is_key)
        self.own_codes.setVisible(bool(source and source.choices))
        page = QWidget()
        form = QFormLayout(page)
        form.setContentsMargins(0, 4, 4, 0)
        self.codes = {}
        if source:
            self._add_settings(form, source)
            self._add_codes(form, source)
        else:
            self._add_hints(form)
        self._details.setWidget(page)
        inputs = [each for each in page.children() if isinstance(each, QComboBox | QLineEdit | QPushButton)]
        for first, second in pairwise([self.is_key, *inputs, self.own_codes]):
            self.setTabOrder(first, second)

    def _add_hints(self, form: QFormLayout) -> None:
        hints = self._registry.proposer.hints(self._column)[:_HINTS_OFFERED]
        if hints:
            form.addRow(label("Perhaps one of these", "muted"))
        for number, hint in enumerate(hints, 1):
            button = QPushButton(f"&{number}    {caption(source_name(hint))}", autoDefault=False)
            button.setStyleSheet("text-align: left")
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            # Queued, since taking the hint deletes its button.
            button.clicked.connect(lambda _, name=hint.name: QTimer.singleShot(0, self, partial(self._take_hint, name)))
            form.addRow(button)

    def _take_hint(self, name: str) -> None:
        self.source.setCurrentIndex(self.source.findData(name))
        if self.isAncestorOf(self.window().focusWidget()):
            self.source.setFocus()
        self._choose_source()

    def _add_settings(self, form: QFormLayout, source: Source) -> None:
        if source.kind == "length":
            self._add_setting(form, "U&nit", "unit", get_args(Unit), "Not chosen")
        if source.kind == "date":
            order = Dates(self._column, "", self._registry.grid.book.epoch).order
            unchosen = f"As the column shows: {order}" if order else "Not chosen"
            self._add_setting(form, "&Dates typed as text", "date_order", get_args(DateOrder), unchosen)
        if source.kind == "several":
            separator = QLineEdit(self._link.separator, maxLength=3)
            separator.textEdited.connect(lambda text: self._change(separator=text))
            form.addRow("&Between values", separator)

    def _add_setting(self, form: QFormLayout, title: str, name: str, options: tuple[str, ...], unchosen: str) -> None:
        box = _narrow_box(title.replace("&", ""))
        box.addItems([option or unchosen for option in options])
        box.setCurrentIndex(options.index(getattr(self._link, name)))
        box.activated.connect(lambda index: self._change(**{name: options[index]}))
        form.addRow(title, box)

    def _add_codes(self, form: QFormLayout, source: Source) -> None:
        column = self._column
        offered = column.drop_down or [value for value, _ in column.values.most_common(_CODES_OFFERED)]
        if source.kind == "several":
            offered = list(dict.fromkeys(part for value in offered for part in split(value, self._link.separator)))
        groups = {
            "The registry's code for each value": {choice.key: choice.label for choice in source.choices},
            "Its code for a field left empty, if any": {}
            if source.name in KEYS
            else {empty_key(reason): reason.capitalize() for reason in EmptyReason},
        }
        for title, names in groups.items():
            if names:
                form.addRow(label(title, "muted"))
            for key, name in names.items():
                box = self.codes[key] = _narrow_box(f"Code for {name}")
                box.setEditable(True)
                box.setCompleter(None)  # type: ignore[arg-type]  # or a typed 1 would become 10
                box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
                box.addItems(["", *(offered if source.choices else ())])
                box.setCurrentIndex(box.findText(self._link.codes.get(key, "")))
                box.setEditText(self._link.codes.get(key, ""))
                box.editTextChanged.connect(partial(self._set_code, key))
                form.addRow(label(name, wrap=len(name) > _CODES_OFFERED), box)

    def _choose_source(self) -> None:
        if (name := self.source.currentData()) != self._link.source:
            self.show_link(self._column, self._registry.proposer.link(self._column, name, name in KEYS))
            self.changed.emit(self._link)

    def _use_codebook(self) -> None:
        for choice in self._registry.sources[self._link.source].choices:
            self.codes[choice.key].setEditText(str(choice.code))

    def _set_code(self, key: str, code: str) -> None:
        self._change(codes={key: code for key, code in {**self._link.codes, key: code.strip()}.items() if code})

    def _change(self, **settings: object) -> None:
        self._link = self._link.model_copy(update=settings)
        self.changed.emit(self._link)
