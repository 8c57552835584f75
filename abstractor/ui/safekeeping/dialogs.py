"""The questions that come before a study opens, and the wait while its file is worked on."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QProgressBar, QWidget

from abstractor.ui.controls import button, problem_label
from abstractor.ui.dialogs import Dialog, Question
from abstractor.ui.lanes import Lane
from abstractor.ui.plain_text import label, set_or_hide

T = TypeVar("T")
_SHORTEST_PASSPHRASE = 12


class NewPassphraseDialog(Dialog):
    def __init__(self, parent: QWidget, name: str) -> None:
        intro = (
            "It encrypts the study, its backups and the files for a second reader, but not exports. Nobody can "
            "recover it, and it cannot be added later. Leave it empty if the folder is protected already."
        )
        super().__init__(parent, f"A passphrase for {name}?", intro)
        self.passphrase, self._again = _secret("Passphrase"), _secret("Passphrase again")
        form = QFormLayout()
        form.addRow("&Passphrase", self.passphrase)
        form.addRow("&Again", self._again)
        self.column.addLayout(form)
        self._hint = label(style="muted")
        self.column.addWidget(self._hint)
        self._create = self.end_with("")
        for box in (self.passphrase, self._again):
            box.textChanged.connect(self._check)
        self._check()

    def _check(self) -> None:
        typed = self.passphrase.text()
        problem = ""
        if 0 < len(typed) < _SHORTEST_PASSPHRASE:
            problem = f"Use at least {_SHORTEST_PASSPHRASE} characters, such as four unrelated words."
        elif typed != self._again.text():
            problem = "The two differ." if self._again.text() else "Type it again."
        self._hint.setText(problem)
        self._create.setText("Create with this passphrase" if typed else "Create without a passphrase")
        self._create.setEnabled(not problem)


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
