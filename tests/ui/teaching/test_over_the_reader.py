from abstractor.reasons import How

SIZE = "tumour_size_mm"
GROSS = "\nGROSS DESCRIPTION\nThe specimen is received in formalin, and is inked, sliced and submitted in its entirety."


def test_a_correction_of_the_trained_reader_teaches_a_lesson_that_outranks_it(reviewer, report_text):
    def report(length, girth):
        return report_text.replace("Tumour size: 22 mm", f"Tumorsize (cm) {length}.") + f"Girth: {girth} mm" + GROSS * 6

    reviewer.add(first=report("2.4", 31), second=report("1.2", 17))
    reviewer.go_to(SIZE)
    assert How.READER() in reviewer.state.suggestion.rule.args
    reviewer.type("31")
    reviewer.press("Return")
    reviewer.until(lambda: reviewer.workspace.teaching.offer.offered)
    reviewer.press("Alt+K")
    reviewer.until(reviewer.workspace.study.lessons)
    reviewer.press("PgDown")
    assert (reviewer.review.name, reviewer.field(SIZE).value) == ("second", "17")
