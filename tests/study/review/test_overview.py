import pytest

from abstractor.study.review.filtering import group_counts, sorted_by, value_filter
from abstractor.study.tables.caches.search import occurrences

SIZE = "tumour_size_mm"


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("n1A", ["b"]),
        ("ÉTUDE  du", ["a"]),
        ("1.5", ["a"]),
        ("%", ["a"]),
        ('"x" OR (', ["b"]),
        (".*", []),
        ("_", []),
        (" ", []),
    ],
)
def test_search_takes_words_as_typed(study, add, words, names):
    add("İİ étude\ndu sein 1.5 10%", "a.txt")
    add('pT2N1a 1,5 105 "x" or (', "b.txt", codebook=None)
    hits = study.search(words)
    assert [hit.report for hit in hits] == names
    for hit in hits:
        assert hit.span.of(hit.context).casefold().split() == words.casefold().split()
        assert len(occurrences(words, study.review(hit.report_id).text.text)) == hit.times


def test_search_and_values_reach_every_report_and_follow_edits(study, add, pathology, report_text, monkeypatch):
    monkeypatch.setattr("abstractor.study.collection._REPORTS_A_TURN", 2)
    reviews = [add(report_text.replace("22", size), f"{size}.txt") for size in ("9", "100", "22", "31")]
    study.edit_text(reviews[2], reviews[2].text.text.replace("Tumour size: 22 mm", "illegible"))
    assert [hit.report for hit in study.search("tumour size")] == ["100", "31", "9"]
    column = list(reviews[0].rows[0].fields).index(SIZE)
    rows = study.values(pathology)
    for descending, sizes in ((False, ["9", "31", "100", ""]), (True, ["100", "31", "9", ""])):
        assert [row.values[column] for row in sorted_by(rows, pathology.field(SIZE), column, descending)] == sizes
    counts = group_counts(rows, len(pathology.fields))[column]
    assert (counts["Undecided"], counts["To check"], counts["Accepted"]) == (4, 1, 0)


@pytest.mark.parametrize(
    ("key", "typed", "passed"),
    [
        ("invasive_margin_mm", "<1", ["<1"]),
        ("invasive_margin_mm", "1", ["1"]),
        ("invasive_margin_mm", "1 .. 2,5", ["1", "2.5"]),
        ("invasive_margin_mm", "not >=1", ["", "<1"]),
        ("invasive_margin_mm", "empty", [""]),
        ("invasive_margin_mm", "(", []),
        ("dcis_patterns", "papillary", ["solid|papillary"]),
        ("dcis_patterns", "pap", ["solid|papillary"]),
    ],
)
def test_a_filter_compares_numbers_and_whole_labels(pathology, key, typed, passed):
    values = ["", "solid|papillary", "micropapillary"] if key == "dcis_patterns" else ["", "<1", "1", "2.5", "12"]
    assert list(filter(value_filter(pathology.field(key), typed), values)) == passed
