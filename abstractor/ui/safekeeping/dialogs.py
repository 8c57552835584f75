"""The questions that come before a study opens, and the wait while its file is worked on."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QProgressBar, QWidget

from abstractor.study.storage.synchronised import synchronising_notice
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Dialog, Question
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.plain_text import label, set_or_hide

T = TypeVar("T")
_SHORTEST_PASSPHRASE = 12


class _ChoosingPassphrase(Dialog):
    def __init__(self, parent: QWidget, title: str, intro: str, present: QLineEdit | None = None) -> None:
        super().__init__(parent, title, intro)
        self.passphrase, self._again = _secret("Passphrase"), _secret("Passphrase again")
        form = QFormLayout()
        boxes = {"&Present passphrase": present, "&New passphrase": self.passphrase} if present else {}
        for name, box in {**(boxes or {"&Passphrase": self.passphrase}), "&Again": self._again}.items():
            form.addRow(name, box)
            box.textChanged.connect(self._check)
        self.column.addLayout(form)
        self._hint = label(style="muted")
        self.column.addWidget(self._hint)
        self._go_on = self.end_with("")

    def _check(self) -> None:
        self._hint.setText(problem := self._problem())
        self._go_on.setEnabled(not problem)

    def _problem(self) -> str:
        typed = self.passphrase.text()
        if len(typed) < _SHORTEST_PASSPHRASE:
            return f"Use at least {_SHORTEST_PASSPHRASE} characters, such as four unrelated words."
        if typed != self._again.text():
            return "The two differ." if self._again.text() else "Type it again."
        return ""


class NewPassphraseDialog(_ChoosingPassphrase):
    def __init__(self, parent: QWidget, name: str) -> None:
        intro = (
            "It encrypts the study, its backups and the files for a second reader, but not exports. Nobody can "
            "recover it. Leave it empty if the folder is protected already; it can be added later."
        )
        super().__init__(parent, f"A passphrase for {name}?", intro)
        self._check()

    def _check(self) -> None:
        super()._check()
        self._go_on.setText("Create with this passphrase" if self.passphrase.text() else "Create without a passphrase")

    def _problem(self) -> str:
        return super()._problem() if self.passphrase.text() or self._again.text() else ""


class ChangePassphraseDialog(_ChoosingPassphrase):
    def __init__(self, parent: QWidget, name: str, present: str | None) -> None:
        """The `present` one is asked for, so that a passer-by at an open window cannot shut everyone out."""
        intro = (
            "The study and its automatic backups are encrypted with it, and a damaged backup that has no passphrase "
            "is deleted. Everyone who works on the study will need it. Nobody can recover it."
        )
        typed = _secret("Present passphrase") if present else None
        super().__init__(
            parent, f"{'Change the passphrase of' if present else 'Add a passphrase to'} {name}", intro, typed
        )
        self._present, self._typed = present or "", typed
        self._go_on.setText("Change passphrase" if present else "Add passphrase")
        self._check()

    def _problem(self) -> str:
        if self._typed and normalize("NFC", self._typed.text()) != normalize("NFC", self._present):
            is_finished = self._typed.text() and self.passphrase.text()
            return "That is not the present passphrase." if is_finished else "Type the present passphrase first."
        return super()._problem()


def ask_if_synchronised(
    parent: QWidget, path: Path, go_on: Callable[[], object], choose_again: Callable[[], object]
) -> None:
    """Before a new study is made at `path`."""
    if not (notice := synchronising_notice(path)):
        go_on()
        return

    def anyway() -> None:
        dialog.reject()
        go_on()

    dialog = Dialog(parent, "This folder is synchronised")
    dialog.column.addWidget(label(notice, wrap=True))
    dialog.end_with("Choose another folder…", button("&Use it anyway", anyway)).setFocus()
    dialog.accepted.connect(choose_again)
    dialog.open()


class PassphraseDialog(Dialog):
    entered = Signal(str)

    def __init__(self, parent: QWidget, name: str, problem: str) -> None:
        super().__init__(parent, f"Passphrase of {name}")
        passphrase = _secret("Passphrase")
        self.column.addWidget(passphrase)
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        set_or_hide(self.problem, problem)
        go_on = self.end_with("Open")
        go_on.setEnabled(False)
        passphrase.textChanged.connect(lambda text: go_on.setEnabled(bool(text)))
        self.accepted.connect(lambda: self.entered.emit(passphrase.text()))


class ReadOnlyDialog(Dialog):
    taken_over = Signal()

    def __init__(self, parent: QWidget, cause: str, can_take_over: bool) -> None:
        super().__init__(parent, "Open for reading only?")
        self.cause = label(cause, wrap=True)
        self.column.addWidget(self.cause)
        self.column.addWidget(label("You can read, search and export it as it stands now.", "muted", wrap=True))
        take_over = button("&Take over…", self._ask_to_take_over)
        self.end_with("Read only", *([take_over] if can_take_over else [])).setFocus()

    def _ask_to_take_over(self) -> None:
        consequence = (
            "Do this if that computer has crashed or was left on. Everything saved there is kept. If someone is "
            "still working there, they are told at their next step, and can save no more."
        )
        question = Question(self, "Take over the study?", consequence, "Take over", loses_work=True)
        question.accepted.connect(self.reject)
        question.accepted.connect(self.taken_over)
        question.open()


class Waiting(Dialog):
    """Covers the window while work that cannot be stopped half way is done off the main thread."""

    def __init__(self, parent: QWidget, doing: str, work: Callable[[], T], then: Callable[[Future[T]], object]) -> None:
        super().__init__(parent, doing)
        self.column.addWidget(QProgressBar(minimum=0, maximum=0, textVisible=False))
        outcome: Future[T] = Future()

        def run(_: object) -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        def finish(_: None) -> None:
            lane.stop()
            self.accept()
            then(outcome)

        lane = Lane(self)
        lane.start(run, finish)
        self.open()

    def reject(self) -> None:
        pass


def _secret(name: str) -> QLineEdit:
    box = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
    box.setAccessibleName(name)
    return box
