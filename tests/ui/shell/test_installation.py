import sys

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from abstractor import checkup
from abstractor.checkup import Finding, State
from abstractor.cli import main
from abstractor.ui.shell.app import forget_visited_folders
from abstractor.ui.shell.without_console import run_without_console
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.lanes import Lane


def test_the_doctors_report_is_shown_and_copied(reviewer, monkeypatch):
    checks = {"Scans": lambda: Finding(State.BROKEN, "No model.", "Unpack it."), "Studies": checkup._studies}
    monkeypatch.setattr(checkup, "_CHECKS", checks)
    reviewer.window.commands[Command.DOCTOR].trigger()
    dialog = reviewer.dialog
    reviewer.until(dialog.copy.isEnabled)
    assert dialog.verdict.text() == "1 of these is broken."
    assert "No model.\nUnpack it." in [each.text() for each in dialog.findChildren(QLabel)]
    reviewer.activate(dialog)
    reviewer.press("Alt+C")
    assert "Works   Studies" in QApplication.clipboard().text()


def test_the_doctor_can_be_closed_before_it_has_finished(reviewer, monkeypatch):
    monkeypatch.setattr(checkup, "_CHECKS", {"Studies": checkup._studies})
    reviewer.window.commands[Command.DOCTOR].trigger()
    reviewer.dialog.reject()
    reviewer.until(lambda: not any(lane.is_busy for lane in reviewer.window.findChildren(Lane)))
    assert not reviewer.dialog


def test_without_a_console_a_refusal_is_shown_in_a_box(qapp, monkeypatch, tmp_path):
    shown = []

    def read_and_close():
        shown.append(QApplication.activeModalWidget().text())
        QApplication.activeModalWidget().accept()

    monkeypatch.setattr(sys, "stderr", None)
    QTimer.singleShot(0, read_and_close)
    assert run_without_console(lambda: main([str(tmp_path / "Gone.abstractor")])) == 1
    assert "Gone.abstractor" in shown[0]


def test_the_folder_that_a_file_dialog_visited_is_forgotten(qapp, tmp_path):
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(tmp_path))
    QFileDialog(directory=str(tmp_path))  # saves as it is destroyed
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")
    assert tmp_path.name in settings.value("FileDialog/lastVisited")
    forget_visited_folders()
    assert not any(tmp_path.name in str(settings.value(key)) for key in settings.allKeys())


def test_missing_pytorch_is_told_before_anything_is_asked_for(reviewer, report_text, errors_are_shown, monkeypatch):
    monkeypatch.setattr("abstractor.learning.base_models.find_spec", lambda name: None)
    errors_are_shown()
    reviewer.add(one=report_text)
    reviewer.window.commands[Command.TRAIN].trigger()
    assert "PyTorch is not installed" in reviewer.messages[0]
