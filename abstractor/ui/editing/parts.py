"""Small widgets that the editor's forms share."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import add_words, listed, set_listed
from abstractor.exchange.codebooks.wording import plain_phrase
from abstractor.ui.widgets.controls import button, line_edit
from abstractor.ui.widgets.plain_text import label, tooltip


def text_setting(name: str, on_edit: Callable[[str], object], hint: str = "") -> QLineEdit:
    """`on_edit` hears what a person types, and not what the program sets."""
    result = line_edit(name, hint=hint)
    result.textEdited.connect(on_edit)
    return result


def show_text(edit: QLineEdit, text: str) -> None:
    edit.setText(text)
    edit.setCursorPosition(0)


def row(*widgets: QWidget, stretched: int | None = 0) -> QWidget:
    return _lined_up(QHBoxLayout, widgets, stretched, 0)


def column(*widgets: QWidget, stretched: int | None = 0, margin: int = 0) -> QWidget:
    return _lined_up(QVBoxLayout, widgets, stretched, margin)


def _lined_up(
    lay_out: Callable[[QWidget], QBoxLayout], widgets: Sequence[QWidget], stretched: int | None, margin: int
) -> QWidget:
    result = QWidget()
    layout = lay_out(result)
    layout.setContentsMargins(0, margin, 0, 0)
    for index, widget in enumerate(widgets):
        layout.addWidget(widget, int(index == stretched))
    if stretched is None:
        layout.addStretch()
    return result


def beside(listing: QWidget, page: QWidget) -> QHBoxLayout:
    """A page's layout, with its list on the left."""
    layout = QHBoxLayout(page)
    layout.setContentsMargins(0, 10, 0, 0)
    layout.setSpacing(16)
    layout.addWidget(listing)
    return layout


def form(rows: dict[str, QWidget]) -> tuple[QWidget, QFormLayout]:
    result = QWidget()
    layout = QFormLayout(result)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for caption, widget in rows.items():
        layout.addRow(caption, widget)
    return result, layout


class Picker(QComboBox):
    """Picks one of some keys by its text."""

    def __init__(self, name: str, on_pick: Callable[[str], object], options: dict[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMinimumHeight(28)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.offer(options or {})
        self.activated.connect(lambda _: on_pick(self.key))

    @property
    def key(self) -> str:
        return str(self.currentData() or "")

    def offer(self, options: dict[str, str]) -> None:
        self.clear()
        for key, text in options.items():
            self.addItem(text, key)

    def show_key(self, key: str) -> None:
        self.setCurrentIndex(self.findData(key))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a form must not change it


class Adder(QWidget):
    """A box for a new item's name. What was typed is also added when the box is left, so that it is not lost."""

    def __init__(self, hint: str, add: Callable[[str], object]) -> None:
        super().__init__()
        self._add = add
        self.edit = QLineEdit(placeholderText=hint, maxLength=200)
        self.edit.setAccessibleName(hint)
        self.edit.editingFinished.connect(self._take)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.edit, 1)
        add_button = button("Add", self._take, f"Add: {hint}")
        add_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout.addWidget(add_button)

    def _take(self) -> None:
        if self.window().focusWidget() is self.edit and not self.isActiveWindow():
            return  # the person only went to another window, perhaps to look the word up
        text = " ".join(self.edit.text().split())
        self.edit.clear()
        if text:
            self._add(text)
        elif self.sender() is not self.edit:
            self.edit.setFocus()


class WordList(QWidget):
    """One setting's wordings. Those in notation are shown plainly and can be removed; new ones are plain words."""

    changed = Signal()

    def __init__(self, title: str, hint: str, setting: str) -> None:
        super().__init__()
        self._setting = setting
        self._part: Settings = {}
        self.title = label(title, "title", wrap=True)
        self.list = QListWidget()
        self.list.setAccessibleName(title)
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(44)
        self.adder = Adder(hint, self._add)
        self.remove_button = button("Remove", self._remove, f"Remove from: {title}")
        self.list.currentRowChanged.connect(lambda at: self.remove_button.setEnabled(at >= 0))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        layout.addWidget(self.title)
        layout.addWidget(self.list, 1)
        layout.addWidget(row(self.adder, self.remove_button))

    def show_part(self, part: Settings) -> None:
        self._part = part
        self.list.clear()
        self.remove_button.setEnabled(False)
        for phrase in map(plain_phrase, listed(part, self._setting)):
            QListWidgetItem(phrase, self.list).setToolTip(tooltip(phrase))

    def _add(self, words: str) -> None:
        for own in words.split(";"):
            add_words(self._part, self._setting, own)
        self.show_part(self._part)
        self.list.scrollToBottom()
        self.changed.emit()

    def _remove(self) -> None:
        phrases = listed(self._part, self._setting)
        del phrases[self.list.currentRow()]
        set_listed(self._part, self._setting, phrases)
        self.show_part(self._part)
        self.changed.emit()


def scrolled(widget: QWidget) -> QScrollArea:
    result = QScrollArea(widgetResizable=True)
    result.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    result.setWidget(widget)
    return result


def retitle(items: QListWidget, titles: Sequence[str], is_faulty: Callable[[int], bool]) -> None:
    """Makes the list show these titles, and keeps its place."""
    with QSignalBlocker(items):
        while items.count() > len(titles):
            items.takeItem(items.count() - 1)
        items.addItems([""] * (len(titles) - items.count()))
    for index, title in enumerate(titles):
        items.item(index).setText(("⚠  " if is_faulty(index) else "") + title)
