from abstractor.extraction.judging.weights import SURE_ENOUGH
from abstractor.ui.widgets.commands import Command


def test_a_level_is_chosen_by_keys_and_lasts(reviewer, report_text, monkeypatch):
    monkeypatch.setitem(SURE_ENOUGH, "careful", 1)
    # The reader's chances count only in a text of a report's length.
    whole = report_text + "\nGROSS DESCRIPTION\n" + "The specimen is inked, sliced and fixed in formalin.\n" * 12
    reviewer.add(first=whole, second=f"{whole}\n")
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
