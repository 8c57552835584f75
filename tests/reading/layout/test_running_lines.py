from abstractor.reading.layers import CorrectedText
from abstractor.reading.layout.lines import lay_out
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.page import Method


def page(header, body, footer):
    rows = [(40, header), *((120 + 30 * number, line) for number, line in enumerate(body)), (950, footer)]
    runs = [[PlacedWord(line, 50, y, 50 + 10 * len(line), y + 22)] for y, line in rows]
    return lay_out(runs, (800, 1000), Method.SCAN)


def lines_of_body(corrected):
    assert len(corrected.body) == len(corrected.text)
    return [line.strip() for line in corrected.body.splitlines() if line.strip()]


PAGES = [
    page("Riverside Laboratory, case 8812", ["Tumor size:"], "Confidential. Page 1 of 2"),
    page("Riverslde Laboratory. case 8812", ["14 mm"], "Confidentlal Page 2 of 2"),
]


def test_a_label_meets_its_value_across_a_misread_footer_and_header():
    expected = ["Riverside Laboratory, case 8812", "Tumor size:", "14 mm", "Confidentlal Page 2 of 2"]
    assert lines_of_body(CorrectedText(PAGES)) == expected


def test_lines_that_differ_in_a_figure_or_a_word_stay():
    pages = [
        page("Nodes involved: 1", ["Left"], "Margin involved"),
        page("Nodes involved: 7", ["Right"], "Margin uninvolved"),
    ]
    corrected = CorrectedText(pages)
    assert corrected.body == corrected.text


def test_an_edited_header_stays():
    corrected = CorrectedText(PAGES)
    edited = CorrectedText(PAGES, corrected.after_edit(corrected.text.replace("Riverslde", "Grade 2")))
    assert "Grade 2 Laboratory. case 8812" in lines_of_body(edited)
