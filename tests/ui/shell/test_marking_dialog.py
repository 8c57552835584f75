from abstractor.extraction.judging.weights import SURE_ENOUGH
from abstractor.ui.widgets.commands import Command


def test_a_level_is_chosen_by_keys_and_lasts(reviewer, report_text, monkeypatch):
    monkeypatch.setitem(SURE_ENOUGH, "careful", 1)
    reviewer.add(first=report_text, second=f"{report_text}\n")
    before = [report.marked for report in reviewer.workspace.list.reports.reports]
    reviewer.workspace.context.commands[Command.MARKING].trigger()
    reviewer.press("Down", "Return")
    reviewer.wait()
    after = [report.marked for report in reviewer.workspace.list.reports.reports]
    assert min(after) > max(before)
    assert sum(bool(state.reasons_to_check) for state in reviewer.review.rows[0].in_order) == after[0]
    reviewer.restart()
    reviewer.workspace.context.commands[Command.MARKING].trigger()
    assert reviewer.dialog.levels["careful"].isChecked()
