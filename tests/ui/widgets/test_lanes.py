"""No job outlives what it works for, and no thread is left behind."""

from threading import Event

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from abstractor import checkup
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.lanes import Lane


def test_only_the_latest_job_is_heard(qtbot):
    qtbot.addWidget(owner := QWidget())
    lane, begun, go_on, done, heard = Lane(owner), Event(), Event(), [], []
    lane.start_latest(lambda _: begun.set() or go_on.wait(20), heard.append)
    assert begun.wait(20)
    lane.start_latest(lambda _: done.append("second"), heard.append)
    lane.stream(lambda _: "ab", heard.append, lambda: heard.append("end"))
    go_on.set()
    qtbot.waitUntil(lambda: not lane.is_busy, timeout=20_000)
    assert (done, heard) == ([], ["a", "b", "end"])


def test_a_lane_ends_with_its_dialog_which_does_not_wait_for_it(qtbot):
    qtbot.addWidget(owner := QWidget())
    dialog, go_on, heard = QWidget(owner), Event(), []
    lane = Lane(owner, serves=dialog)
    lane.start(lambda _: go_on.wait(20), heard.append)
    dialog.deleteLater()
    qtbot.waitUntil(lambda: not isValid(dialog))
    assert isValid(lane)
    go_on.set()
    qtbot.waitUntil(lambda: not isValid(lane), timeout=20_000)
    assert not heard


def test_dialogs_leave_no_lanes_behind(reviewer, report_text):
    reviewer.add(one=report_text)
    reviewer.until(lambda: reviewer.workspace.linking.links.linking.reports)
    before = len(reviewer.window.findChildren(Lane))
    for command in (Command.LINK, Command.COMPARE, Command.COMPARE_RUNS):
        reviewer.window.commands[command].trigger()
        reviewer.until(lambda: reviewer.dialog)
        assert len(reviewer.window.findChildren(Lane)) > before
        reviewer.dialog.reject()
        reviewer.until(lambda: len(reviewer.window.findChildren(Lane)) == before)


def test_the_window_waits_for_the_doctors_check_in_hand(reviewer, monkeypatch):
    begun, ended = Event(), Event()

    def slow():
        begun.set()
        ended.wait(0.3)
        ended.set()
        return checkup.Finding(checkup.State.WORKS, "")

    monkeypatch.setattr(checkup, "_CHECKS", {"Slow": slow})
    reviewer.window.commands[Command.DOCTOR].trigger()
    assert begun.wait(20)
    reviewer.dialog.reject()
    reviewer.quit()
    assert ended.is_set()
