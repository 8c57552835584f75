"""The small controls of dialogs, each with a name for a screen reader."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLabel, QLineEdit, QPushButton, QWidget

from abstractor.ui.widgets.plain_text import label


def button(text: str, press: Callable[[], object], name: str = "") -> QPushButton:
    """One that leaves Enter to the dialog's main button."""
    result = QPushButton(text, autoDefault=False)
    result.setAccessibleName(name)
    result.clicked.connect(lambda: press())
    return result


def line_edit(name: str, text: str = "", hint: str = "") -> QLineEdit:
    edit = QLineEdit(text, placeholderText=hint)
    edit.setAccessibleName(name)
    return edit


def choice_box(name: str, items: Iterable[str] = ()) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=24)
    box.setAccessibleName(name)
    box.addItems(list(items))
    return box


def data_box(name: str, choices: Mapping[str, object]) -> QComboBox:
    """By caption, what `currentData` gives."""
    box = choice_box(name)
    for caption, data in choices.items():
        box.addItem(caption, data)
    return box


def ticked(text: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(True)
    return box


def prompt(text: str, control: QWidget) -> QLabel:
    """Its Alt key goes to the control."""
    result = label(text)
    result.setBuddy(control)
    return result


def problem_label(style: str = "problem") -> QLabel:
    """Hidden until `set_or_hide` gives it something to say."""
    result = label(style=style, wrap=True)
    result.hide()
    return result


def in_a_row(*parts: QWidget | None) -> QHBoxLayout:
    """None takes the spare room."""
    row = QHBoxLayout()
    for part in parts:
        if part:
            row.addWidget(part)
        else:
            row.addStretch()
    return row
