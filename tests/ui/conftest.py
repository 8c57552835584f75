import os
import sys
from collections import Counter
from functools import partial

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QApplication, QGroupBox, QLabel, QMenuBar, QMessageBox, QTabBar, QWidget

from abstractor.similarity.vectors import Vectors
from abstractor.ui.navigation.field_order import Step
from abstractor.ui.preferences import Preferences
from abstractor.ui.shell.app import show_error
from abstractor.ui.shell.window import Window
from abstractor.ui.widgets.theme import Theme

PATIENCE_MS = 60_000


def _keys_of(part):
    if isinstance(part, QShortcut):
        return part.keys()
    if isinstance(part, QMenuBar):
        captions = [action.text() for action in part.actions()]
    elif isinstance(part, QTabBar):
        captions = map(part.tabText, range(part.count()))
    elif isinstance(part, QAbstractButton) or (isinstance(part, QLabel) and part.buddy()):
        captions = [part.text()]
    else:
        captions = [part.title()] if isinstance(part, QGroupBox) else []
    return map(QKeySequence.mnemonic, captions)


def clashing_keys(window):
    """The keys that two things in a window answer to. Every test checks what is on show before it presses a key."""
    owners = Counter()
    for part in (*window.findChildren(QWidget), *window.findChildren(QShortcut)):
        holder = part.parent() if isinstance(part, QShortcut) else part
        if holder.window() is window and holder.isVisible():
            is_local = isinstance(part, QShortcut) and part.context() != Qt.ShortcutContext.WindowShortcut
            owners.update(key.toString() for key in _keys_of(part) if not is_local or "Alt" in key.toString())
    for action in window.findChildren(QAction, options=Qt.FindChildOption.FindDirectChildrenOnly):
        owners.update(key.toString() for key in action.shortcuts())
    return sorted(key for key, count in owners.items() if key and count > 1)


class Reviewer:
    """Works the window as a person does: keys go to whatever has the focus."""

    def __init__(self, qtbot, theme, folder):
        self.qtbot, self.theme, self.folder = qtbot, theme, folder
        self.window = None

    def start(self):
        self.quit()
        preferences = Preferences(self.folder / "settings" / "window.ini")
        self.window = Window(preferences, self.theme, Vectors(), self.folder / "data")
        self.window.resize(1366, 700)
        self.window.show()
        self.activate(self.window)

    def quit(self):
        if self.window:
            if not self.window.close():  # it warns once of typing that is not saved
                self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def restart(self):
        path = self.workspace.study.path
        self.start()
        self.window.open_study(path)

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def review(self):
        return self.workspace.navigator.review

    @property
    def state(self):
        return self.workspace.navigator.state

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def messages(self):
        return [box.text() for box in self.window.findChildren(QMessageBox) if box.isVisible()]

    def clashing_keys(self):
        return clashing_keys(self.dialog or self.window)

    def field(self, key):
        return self.workspace.navigator.row.fields[key]

    def activate(self, widget):
        widget.activateWindow()
        self.until(widget.isActiveWindow)

    def press(self, *keys):
        assert not clashing_keys(self.dialog or self.window)
        for key in keys:
            combination = QKeySequence(key)[0]
            self.qtbot.keyClick(self._target(), combination.key(), combination.keyboardModifiers())
            if self.dialog:  # a button's Alt key holds it down for a moment before it clicks
                self.until(lambda: not any(b.isDown() for b in self.window.findChildren(QAbstractButton)))

    def type(self, text):
        for character in text:
            self.qtbot.keyClicks(self._target(), character)

    def go_to(self, key):
        self.press("Down", "Home")
        for _ in self.workspace.navigator.row.fields:
            if self.state.field.key == key:
                return
            self.press("Down")
        raise AssertionError(f"Down never reached {key}")

    def enter_until_bulk(self):
        """Returns the fields that Enter accepted on the way."""
        met = []
        while self.workspace.navigator.at is not Step.BULK:
            assert self.state.field.key not in met
            met.append(self.state.field.key)
            self.press("Return")
        return met

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS // 3)

    def retype(self, old, new):
        self.press("Ctrl+T", "Ctrl+Home")
        assert self.workspace.document.text.find(old)
        self.type(new)
        self.press("Esc")

    def drop(self, *paths, wait=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(600, 300), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self.window, event)
            assert event.dropAction() == Qt.DropAction.CopyAction
        QApplication.processEvents()
        if wait:
            self.wait()

    def add(self, **texts):
        for name, text in texts.items():
            (self.folder / f"{name}.txt").write_text(text, encoding="utf-8")
        self.drop(*(self.folder / f"{name}.txt" for name in texts))

    def wait(self):
        lanes = self.workspace.tasks.lanes.values()
        self.qtbot.waitUntil(lambda: not any(lane.is_busy for lane in lanes), timeout=PATIENCE_MS)

    def _target(self):
        if popup := QApplication.activePopupWidget():
            return popup
        top = self.dialog or self.window
        self.activate(top)  # with no window manager, nothing else hands the keyboard over
        return top.focusWidget() or top


@pytest.fixture(scope="session")
def theme(qapp):
    return Theme(qapp, dark=False)


@pytest.fixture
def reviewer(qtbot, theme, tmp_path):
    """At a window with a new, empty study."""
    reviewer = Reviewer(qtbot, theme, tmp_path)
    reviewer.start()
    reviewer.window.open_study(tmp_path / "Study.abstractor", create=True)
    yield reviewer
    reviewer.quit()


@pytest.fixture
def errors_are_shown(reviewer, monkeypatch):
    """As in the running program. Without this, an error in a command fails the test."""
    return lambda: monkeypatch.setattr(sys, "excepthook", partial(show_error, reviewer.window))


@pytest.fixture
def scan(tmp_path, report_text):
    """Prints text to a PDF that holds only a picture of it."""

    def scan(name, text=report_text):
        page = Image.new("L", (1700, 2200), "white")
        ImageDraw.Draw(page).multiline_text((160, 180), text, font=ImageFont.load_default(34), spacing=22)
        page.save(tmp_path / name, resolution=200)
        return tmp_path / name

    return scan
