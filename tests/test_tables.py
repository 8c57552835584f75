from abstractor.tables import ROWS_ABOVE_HEADINGS, find_headings


def test_headings_are_the_first_of_the_top_rows_that_fit_best():
    assert find_headings([["Title"], [], ["Id", "Date"], ["A1", "today"]], len) == 2
    assert find_headings([[]] * ROWS_ABOVE_HEADINGS + [["Id"]], len) == ROWS_ABOVE_HEADINGS
    assert find_headings([[]] * (ROWS_ABOVE_HEADINGS + 1) + [["Id"]], len) is None
