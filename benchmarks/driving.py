"""What the benchmarks of the window share: opening it, and a reviewer at its keys who knows the labels."""

import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from accuracy import UNLABELLED, Line, comparable, counts, paired
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from abstractor.codebook.model import SIDE, Codebook
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.importing.files import import_files
from abstractor.study.review.field_state import FieldState
from abstractor.study.review.report import Review, RowState
from abstractor.study.study import Study
from abstractor.ui.navigation.field_order import Step
from abstractor.ui.preferences import Preferences
from abstractor.ui.review.answers import digit_keys
from abstractor.ui.review.field_dialogs import OverrideDialog
from abstractor.ui.shell.window import Window
from abstractor.ui.shell.workspace import Workspace
from abstractor.ui.widgets.theme import Theme


def make_study(path: Path, files: list[Path], codebook: Codebook) -> None:
    study = Study.create(path, "benchmark", Vectors())
    import_files(study, files, Watcher())
    study.set_codebook([report.id for report in study.summaries()], codebook)
    bring_up_to_date(study, Watcher())
    study.close()


def open_window(study: Path) -> tuple[Window, Workspace]:
    application = QApplication.instance() or QApplication([])
    assert isinstance(application, QApplication)
    window = Window(Preferences(study.with_suffix(".ini")), Theme(application, dark=False), Vectors(), study.parent)
    window.resize(1366, 700)
    window.show()
    window.open_study(study)
    wait_until(lambda: not application.activeModalWidget())  # a large study opens in the background
    window.activateWindow()
    application.processEvents()
    assert window.workspace
    assert window.workspace.navigator.state
    return window, window.workspace


def wait_until(done: Callable[[], object]) -> None:
    QApplication.processEvents()
    while not done():
        time.sleep(0.002)
        QApplication.processEvents()


def lines_of(review: Review) -> list[Line]:
    """Its rows in the form of labels."""
    return [
        {"id": row.id, "values": {key: state.value for key, state in row.fields.items() if key != SIDE}}
        | ({"side": row.side} if SIDE in row.fields else {})
        for row in review.rows
    ]


def scored(review: Review, labels: list[Line]) -> Counter[str]:
    assert review.codebook
    keys = [field.key for field in review.codebook.fields if field.key not in UNLABELLED]
    return Counter(name for label, line in paired(labels, lines_of(review)) for name in counts(label, line, keys))


class Keyboard:
    """Keys go to whatever has the focus. A key with Ctrl or Alt held counts as one press."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.presses = 0

    def press(self, *keys: str) -> None:
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._target(), combination.key(), combination.keyboardModifiers())
            self.presses += 1
            if dialog := QApplication.activeModalWidget():  # a button's Alt key holds it down for a moment
                wait_until(
                    lambda: not dialog.isVisible() or not any(b.isDown() for b in dialog.findChildren(QAbstractButton))
                )
            QApplication.processEvents()

    def type(self, text: str) -> None:
        for character in text:
            QTest.keyClicks(self._target(), character)
            self.presses += 1
            QApplication.processEvents()

    def _target(self) -> QWidget:
        if popup := QApplication.activePopupWidget():
            return popup
        top = QApplication.activeModalWidget() or self.window
        if not top.isActiveWindow():  # with no window manager, nothing else hands the keyboard over
            top.activateWindow()
            wait_until(top.isActiveWindow)
        return top.focusWidget() or top


class Reviewer:
    """Accepts what has no label, or an unsure one."""

    def __init__(self, window: Window, workspace: Workspace, labels: dict[str, list[Line]]) -> None:
        self.keys = Keyboard(window)
        self.workspace = workspace
        self.navigator = workspace.navigator
        self._labels = labels
        self._by_row: dict[int, Line] = {}

    @property
    def review(self) -> Review:
        assert self.navigator.review
        return self.navigator.review

    def wanted(self, row: RowState, state: FieldState) -> str:
        label, key = self._by_row.get(row.id), state.field.key
        if not label or key in UNLABELLED or key in label.get("unsure", ()):
            return state.value
        value = label.get("side") if key == SIDE else label["values"].get(key)
        is_fine = comparable(value) == comparable(state.value) or (label.get("partial") and not value)
        return state.value if is_fine else value or ""

    def mend_sides(self) -> None:
        """Adds a side that was missed, and removes one that is not in the report."""
        for label, line in list(paired(self._labels[self.review.name], lines_of(self.review))):
            if not line:
                self.keys.press("Ctrl+B")
                while QApplication.activePopupWidget().activeAction().text().casefold() != label["side"]:
                    self.keys.press("Down")
                self.keys.press("Return")
            elif not label:
                while self.navigator.position[0] != line["id"]:
                    self.keys.press("Right")
                self.keys.press("Ctrl+Shift+B")
        pairs = paired(self._labels[self.review.name], lines_of(self.review))
        self._by_row = {line["id"]: label for label, line in pairs}

    def follow_enter(self, in_bulk: bool = True, after_each: Callable[[], object] = lambda: None) -> None:
        """Decides each field that Enter leads to. The rest it accepts without looking, or else takes one by one."""
        for _ in range(4 * sum(len(row.fields) for row in self.review.rows)):
            if self.navigator.is_finished:
                return
            if self.navigator.at is Step.BULK:
                self.keys.press("Return" if in_bulk else "Down")
            else:
                self.give(self.wanted(self.navigator.row, self.navigator.state))
            after_each()
        raise RuntimeError(f"{self.review.name} is stuck at {self.navigator.position}")

    def give(self, value: str) -> None:
        state = self.navigator.state
        digits = {choice.key: digit for digit, choice in digit_keys(state.field).items()}
        rivals = [rival.value for rival in state.rivals[:3]]
        if value == state.value and not self.workspace.fields.is_typing:
            self.keys.press("Return")
        elif not value:
            self.keys.press("Del")
        elif value in rivals:
            self.keys.press(f"Alt+{rivals.index(value) + 1}")
        elif value in digits and not state.field.several:
            self.keys.type(digits[value])
        else:
            parts = value.split("|")
            by_digit = set(parts) <= digits.keys() and not self.workspace.fields.is_typing
            if self.workspace.fields.card.editor.text():
                self.keys.press("F2", "Ctrl+A")
            self.keys.type("".join(map(digits.get, parts)) if by_digit else ";".join(parts))
            self.keys.press("Return")
        self.answer_cross_check()

    def answer_cross_check(self) -> None:
        dialog, row = QApplication.activeModalWidget(), self.navigator.row
        if isinstance(dialog, OverrideDialog):
            wrong = [self.wanted(row, state) != state.value for state in dialog.others]
            self.keys.press(f"Alt+{wrong.index(True) + 1}" if any(wrong) else "Alt+T")
