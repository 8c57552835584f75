"""No key has two meanings at once. `Reviewer.press` checks the same wherever another test leads."""

import ast
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QWidget

import abstractor.ui
from abstractor.ui.widgets.commands import Command


def test_a_clash_is_noticed(reviewer):
    QPushButton("Choose the &pages…", reviewer.workspace).show()
    assert reviewer.clashing_keys() == ["Alt+P"]


def test_no_caption_that_the_main_window_may_show_takes_the_key_of_a_menu_or_command(reviewer):
    taken = {QKeySequence.mnemonic(command.value.menu).toString() for command in Command}
    taken |= {key for command in Command for key in command.value.keys}
    modules = {type(part).__module__ for part in reviewer.workspace.findChildren(QWidget)}
    for module in (name for name in modules if name.startswith("abstractor.ui.")):
        path = Path(abstractor.ui.__file__).parent.joinpath(*module.split(".")[2:]).with_suffix(".py")
        texts = (node.value for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Constant))
        assert not [text for text in texts if isinstance(text, str) and QKeySequence.mnemonic(text).toString() in taken]


def test_no_menu_has_a_letter_twice(reviewer):
    for menu in reviewer.window.menuBar().findChildren(QMenu):
        letters = [key for action in menu.actions() if (key := QKeySequence.mnemonic(action.text()).toString())]
        assert len(letters) == len(set(letters))


def test_no_keys_clash_in_any_view_or_in_the_dialog_of_any_command(
    reviewer, report_text, monkeypatch, errors_are_shown
):
    errors_are_shown()
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_, **__: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([], ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    reviewer.add(a=report_text, b=f"MRN: 7001111\n{report_text}")
    seen = set()
    for command in (each for each in Command if each.value.text.endswith("…") or each.name.startswith("VIEW_")):
        if command is Command.DOCTOR:  # which takes seconds
            continue
        reviewer.window.commands[command].trigger()
        assert not reviewer.clashing_keys(), command
        while dialog := reviewer.dialog:
            seen.add(type(dialog))
            dialog.done(0)
    assert len(seen) > 15
