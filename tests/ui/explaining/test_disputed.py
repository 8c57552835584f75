from abstractor.ui.widgets.commands import Command

SIZE = "tumour_size_mm"


def upgraded(reviewer, report_text, new_version):
    reviewer.add(first=report_text, second=f"{report_text}\n")
    study = reviewer.workspace.study
    for summary in study.summaries():
        review = study.review(summary.id)
        while due := [state for state in review.rows[0].in_order if state.is_due]:
            review = study.decide(review, review.rows[0].id, due[0].field.key, due[0].value)
            review = study.accept_in_bulk(review, review.rows[0].id, with_critical=True)
    new_version({"22 mm": "24 mm"})
    return restart(reviewer)


def restart(reviewer):
    reviewer.restart()
    reviewer.wait()
    reviewer.until(lambda: not reviewer.workspace.disputed.lane.is_busy)
    return reviewer.workspace.disputed


def the_list(reviewer):
    reviewer.press("Ctrl+Shift+D")
    reviewer.until(lambda: reviewer.dialog and not reviewer.dialog.lane.is_busy)
    return [line[:4] for line in reviewer.dialog.table.texts()]


def test_the_list_is_offered_once_and_stays_in_the_menu(reviewer, report_text, new_version):
    offer = upgraded(reviewer, report_text, new_version)
    assert offer.isVisible()
    assert "disputes 2 decided values" in offer.message.text()
    offer.dismiss_button.click()
    assert not restart(reviewer).isVisible()
    assert [(line[0], *line[2:]) for line in the_list(reviewer)] == [
        ("first", "22 mm", "24 mm"),
        ("second", "22 mm", "24 mm"),
    ]
    assert not Command.DISPUTED.value.while_blind


def test_values_are_kept_in_the_list_or_in_their_field_or_changed(reviewer, report_text, new_version):
    upgraded(reviewer, report_text, new_version)
    the_list(reviewer)
    reviewer.press("Alt+K", "Return")
    assert (reviewer.review.name, reviewer.state.field.key, reviewer.state.is_settled) == ("second", SIZE, True)
    assert "suggests 24 mm" in reviewer.workspace.fields.card.reasons.text()
    reviewer.press("Return")
    assert (reviewer.field(SIZE).value, the_list(reviewer)) == ("22", [])
    reviewer.press("Esc", "Ctrl+Z", "Alt+1")
    assert (reviewer.field(SIZE).value, the_list(reviewer)) == ("24", [])


def test_a_new_side_is_added_from_the_list(reviewer, report_text, new_version):
    other = "Other breast, mastectomy: invasive lobular carcinoma.\n\nSYNOPTIC"
    upgraded(reviewer, report_text.replace("\nSYNOPTIC", other), lambda _: new_version({"Other": "Right"}))
    line = [line[2:] for line in the_list(reviewer)].index(["No such row", "Right"])
    reviewer.press(*["Down"] * line, "Return")
    assert ([row.side for row in reviewer.review.rows], reviewer.state.is_due) == (["left", "right"], True)
    assert reviewer.workspace.navigator.row.side == "right"
