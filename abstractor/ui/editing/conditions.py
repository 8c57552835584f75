"""A condition as rows such as "Margin | is not | Positive"."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QAction, QRegularExpressionValidator
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QPushButton, QToolButton, QVBoxLayout, QWidget

from abstractor.codebook.model import Field
from abstractor.codebook.rules import RANGE
from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import keyed
from abstractor.ui.editing.draft import Draft
from abstractor.ui.editing.parts import Picker, row, text_setting
from abstractor.ui.widgets.controls import button
from abstractor.ui.widgets.plain_text import caption, label, tooltip

_VERBS = {"": "is", "not ": "is not", "only ": "is only"}
_LONGEST_CAPTION = 26


def all_fields(draft: Draft) -> list[Settings]:
    return [*draft.fields, *draft.settings.get("clues", [])]


def remover(name: str, action: Callable[[], object]) -> QToolButton:
    result = QToolButton()
    result.setText("×")
    result.setAccessibleName(name)
    result.setToolTip(name)
    result.clicked.connect(lambda: action())
    return result


class Rows(QWidget):
    """Rows that are built anew whenever one comes or goes, above a button that adds one."""

    def __init__(self, adding: str, add: Callable[[], object]) -> None:
        super().__init__()
        self.rows: list[QWidget] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self.add_button = button(adding, add)
        self._column.addWidget(row(self.add_button, stretched=None))

    def set_rows(self, rows: list[QWidget]) -> None:
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.add_button.setFocus()
        for old in self.rows:
            self._column.removeWidget(old)
            old.hide()
            old.deleteLater()
        self.rows = rows
        for index, new in enumerate(rows):
            self._column.insertWidget(index, new)
        # New widgets join the end of the window's tab order, far from where they stand.
        stops = [child for new in rows for child in _in_layout_order(new)]
        for first, second in pairwise([self.add_button, *stops]):
            QWidget.setTabOrder(first, second)


def _in_layout_order(widget: QWidget) -> Iterator[QWidget]:
    if not (layout := widget.layout()):
        yield widget
        return
    for index in range(layout.count()):
        if (item := layout.itemAt(index)) and (child := item.widget()):
            yield from () if isinstance(child, QLabel) else _in_layout_order(child)


class ConditionForm(Rows):
    def __init__(self, draft: Draft, setting: str) -> None:
        super().__init__("Add a condition", self._add)
        self._draft = draft
        self._setting = setting
        self._part: Settings = {}

    def show_part(self, part: Settings) -> None:
        self._part = part
        self.set_rows([self._row(key, test) for key, test in self._tests.items()])
        self.add_button.setEnabled(bool(self._free()))

    @property
    def _tests(self) -> dict[str, str]:
        return dict(self._part.get(self._setting, {}))

    def _free(self, also: str = "") -> dict[str, str]:
        """A condition tests each field once, and a field's own condition does not test that field."""
        taken = {*self._tests, self._part.get("key")} - {also}
        fields = [*self._draft.fields, *(clue for clue in all_fields(self._draft) if clue["key"] == also)]
        return {field["key"]: field["label"] for field in fields if field["key"] not in taken}

    def _row(self, key: str, test: str) -> QWidget:
        picker = Picker("Field", partial(self._change_field, key), self._free(key))
        picker.show_key(key)
        form = ValueTestForm(keyed(all_fields(self._draft), key) or {}, test, partial(self._change_test, key))
        return row(picker, form, remover("Remove this condition", partial(self._change_field, key, "")))

    def _store(self, tests: dict[str, str]) -> None:
        self._part[self._setting] = tests
        self._draft.touch()

    def _add(self) -> None:
        self._store(self._tests | {next(iter(self._free())): "filled"})
        self.show_part(self._part)

    def _change_field(self, old: str, new: str) -> None:
        if new != old:
            tests = ((new, "filled") if key == old else (key, test) for key, test in self._tests.items())
            self._store({key: test for key, test in tests if key})
            self.show_part(self._part)

    def _change_test(self, key: str, test: str) -> None:
        self._store(self._tests | {key: test})


class ValueTestForm(QWidget):
    """Options that the form has no place for stay in its menu, ticked."""

    def __init__(self, field: Settings, written: object, on_change: Callable[[str], object]) -> None:
        super().__init__()
        self._on_change = on_change
        test = Field.model_validate({"key": "a", "label": "", "only_if": {"a": written}}).only_if["a"]
        self.verb = Picker("Comparison", lambda _: self._change(), _VERBS)
        self.verb.setMinimumContentsLength(4)
        self.verb.show_key("not " if test.inverted else "only " if test.only else "")
        is_number = field.get("kind") in ("length", "number")
        bounds = next(filter(None, map(RANGE.fullmatch, test.options if is_number else ())), None)
        chosen = [option for option in test.options if not (bounds and option == bounds[0])]
        names = {choice["key"]: choice["label"] for choice in field.get("choices", [])}
        states = {"filled": "Filled in", "empty": "Empty"} | ({"several": "Several"} if "several" in field else {})
        others = {o: " and ".join(names.get(key, key) for key in o.split("|")).replace("..", " to ") for o in chosen}
        self.menu = QMenu(self)
        for option, text in (names | states | {o: others[o] for o in others if o not in states}).items():
            action = self.menu.addAction(caption(text))
            action.setCheckable(True)
            action.setChecked(option in chosen)
            action.setData(option)
        self.menu.triggered.connect(self._pick)
        self.values = QPushButton(autoDefault=False)
        self.values.setAccessibleName("Values")
        self.values.setMenu(self.menu)
        self.low, self.high = (text_setting(name, self._type) for name in ("From", "To"))
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.verb)
        for name, edit, text in (("from", self.low, bounds and bounds[1]), ("to", self.high, bounds and bounds[2])):
            edit.setText(text or "")
            edit.setValidator(QRegularExpressionValidator(QRegularExpression(r"[0-9]{0,9}([.,][0-9]{0,4})?"), edit))
            edit.setFixedWidth(54)
            if is_number:
                layout.addWidget(label(name))
                layout.addWidget(edit)
        layout.addWidget(self.values)
        self._show_values()

    def _range(self) -> list[str]:
        low, high = (edit.text().replace(",", ".").rstrip(".") for edit in (self.low, self.high))
        return ["..".join(f"0{n}" if n.startswith(".") else n for n in (low, high))] if low or high else []

    def _pick(self, picked: object) -> None:
        if picked is not self._filled():
            self._filled().setChecked(False)
        self._change()

    def _type(self, _text: str) -> None:
        self._filled().setChecked(False)  # it would let every number pass
        self._change()

    def _filled(self) -> QAction:
        return next(action for action in self.menu.actions() if action.data() == "filled")

    def _change(self) -> None:
        if not (self._range() or any(action.isChecked() for action in self.menu.actions())):
            self._filled().setChecked(True)
        self._show_values()
        options = [*self._range(), *(action.data() for action in self.menu.actions() if action.isChecked())]
        self._on_change(self.verb.key + ", ".join(options))

    def _show_values(self) -> None:
        text = " or ".join(action.text() for action in self.menu.actions() if action.isChecked())
        text = f"or {text or '…'}" if self._range() else text
        self.values.setText(text if len(text) <= _LONGEST_CAPTION else text[: _LONGEST_CAPTION - 1] + "…")
        self.values.setToolTip(tooltip(text))
