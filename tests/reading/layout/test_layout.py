from abstractor.reading.layout.lines import lay_out
from abstractor.reading.layout.placing import PlacedWord
from abstractor.reading.page import Method


def laid_out(*columns):
    runs = []
    for left, lines in zip((0, 500), columns, strict=True):
        for row, line in enumerate(lines):
            x, run = left, []
            for word in line.split():
                run.append(PlacedWord(word, x, 30 * row, x + 10 * len(word), 30 * row + 22))
                x += 10 * len(word) + 10
            runs.append(run)
    return lay_out(runs, (1000, 400), Method.SCAN).text.splitlines()


PROSE = [
    "The mass was taken out with a rim",
    "of normal tissue and was then sent",
    "fresh to the laboratory where it",
    "was inked.",
]


def test_two_columns_of_prose_are_read_one_after_the_other():
    second = [
        "Two blue nodes were found low in",
        "the axilla and were both removed",
        "with clips before the wound was",
        "closed.",
    ]
    assert laid_out(PROSE, second) == [*PROSE, "", *second]


def test_labels_stay_beside_a_column_of_prose():
    labels = ["Procedure as it was done:", "", "", "Margins:"]
    lines = laid_out(labels, PROSE)
    assert [" ".join(line.split()) for line in lines] == [
        f"{a} {b}".strip() for a, b in zip(labels, PROSE, strict=True)
    ]
