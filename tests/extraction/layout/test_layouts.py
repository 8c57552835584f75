import pytest

SIZE_LAYOUTS = {
    "same line": "Tumour size: 23 mm\nFocality: Single",
    "next line": "Tumour size:\n   23 mm\nFocality:\n   Single",
    "next line without a colon": "Tumour Size\n   23 mm\nFocality\n   Single",
    "column": "Tumour size         23 mm\nFocality            Single",
    "tab": "Tumour size\t23 mm\nFocality\tSingle",
    "dot leaders": "Tumour size ........ 23 mm\nFocality ........... Single",
    "dash": "Tumour size - 23 mm\nFocality - Single",
    "two on a line": "Tumour size: 23 mm      Focality: Single",
    "two with one space": "Tumour size: 23 mm Focality: Single",
    "two pairs of leaders": "Tumour size .... 23 mm      Focality .... Single",
    "numbered": "1. Tumour size: 23 mm\n2. Focality: Single",
    "unit in the label": "Tumour size (cm): 2.3\nFocality: Single",
    "filled-in blank": "Tumour size: __2.3__ cm\nFocality: __single__",
    "decimal comma": "Tumour size: 2,3 cm\nFocality: Single",
    "wrapped label": "Size of largest invasive    23 mm\n  carcinoma\nFocality                    Single",
    "words reordered": "Size, invasive tumor: 1.1 x 2.3 x 0.9 cm\nFOCALITY: UNIFOCAL",
    "Windows line ends": "Tumour size:\r\n  23 mm\r\nFocality: Single\r\n",
    "page break": "Tumour size:\n\nPage 1 of 2\n\f   23 mm\nFocality: Single",
    "ticks": "Tumour size: 23 mm\nFocality:  [ ] Multiple   [X] Single",
    "ticks after": "Tumour size: 23 mm\nFocality:  Multiple [ ]   Single [x]",
    "ticks below": "Tumour size: 23 mm\nFocality:\n☐ Multiple foci\n☒ Single focus",
    "numbered options": "Tumour size: 23 mm\nFocality: 2\n  1. Multiple    2. Single",
    "blanks lost in a scan": "Tumour size: 23 mm\nFocality\n    Multiple foci\n_X_Single focus",
    "bullets below": "Tumour size:\n- 23 mm\nFocality:\n- Single",
    "answered in turn": "Tumour size / Focality ...... 23 mm / Single",
    "labels, then answers": "Procedure:\nTumour size:\nFocality:\n\nLumpectomy\n23 mm\nSingle\n",
    "wrapped footer": "Case 778123\n"
    + "Text.\n" * 8
    + "Tumour size:\nPage 1 of 2, printed at\n17:40\nCase 778123\n  23 mm\nFocality: Single",
}


@pytest.mark.parametrize("text", SIZE_LAYOUTS.values(), ids=SIZE_LAYOUTS)
def test_a_signpost_finds_its_value_in_any_layout(pathology, text):
    row = pathology(text)
    assert row.pick(["tumour_size_mm", "focality"]) == {"tumour_size_mm": "23", "focality": "single"}
    assert not row.reasons("tumour_size_mm")


def test_a_value_ends_at_the_next_label(pathology):
    assert pathology("Tumour size:\nSpecimen size: 60 mm")["tumour_size_mm"] == ""


def test_a_length_without_any_unit_is_not_guessed(pathology):
    row = pathology("Tumour size: 2.3")
    assert row["tumour_size_mm"] == ""
    assert row.row.suggestions["tumour_size_mm"].raw_text == "2.3"
    assert "could not be coded" in row.reasons("tumour_size_mm")


def test_a_line_of_empty_boxes_is_marked(pathology):
    row = pathology("Lymphovascular invasion:  [ ] Present   [ ] Absent")
    assert row["lymphovascular_invasion"] == ""
    assert "No box" in row.reasons("lymphovascular_invasion")


def test_one_label_under_two_headings(pathology):
    row = pathology("""
        Invasive carcinoma: Present
        Nuclear grade: 3
        Necrosis: Present
        DCIS: Present
        Nuclear grade: Low
        Necrosis: Absent
        Margins for invasive carcinoma: Negative
          Distance to closest margin: 7 mm
        Margins for DCIS: Negative
          Distance to closest margin: under 1 mm
    """)
    assert row.pick(["nuclear_score", "dcis_grade", "dcis_necrosis", "invasive_margin_mm", "dcis_margin_mm"]) == {
        "nuclear_score": "3",
        "dcis_grade": "1",
        "dcis_necrosis": "absent",
        "invasive_margin_mm": "7",
        "dcis_margin_mm": "<1",
    }


def test_numbers_in_labels_and_legends_are_not_answers(pathology):
    row = pathology("""
        Overall grade: Grade 1 (scores of 3, 4 or 5)
        Mitotic rate: 3 per 10 high power fields (score 1)
        Nodes with macrometastases (>2 mm): 0
    """)
    assert row.pick(["histologic_grade", "nottingham_score", "mitotic_score", "largest_deposit_mm"]) == {
        "histologic_grade": "1",
        "nottingham_score": "",
        "mitotic_score": "1",
        "largest_deposit_mm": "",
    }


def test_a_table_is_read_by_row_and_column(pathology):
    row = pathology("""
        Diagnosis: Invasive lobular carcinoma with DCIS.

        Margin       Invasive      DCIS
        Medial       5 mm          2 mm
        Deep         3 mm          9 mm
    """)
    assert (row["invasive_margin_mm"], row["invasive_margin_closest"]) == ("3", "posterior")
    assert (row["dcis_margin_mm"], row["dcis_margin_closest"]) == ("2", "medial")


def test_a_column_for_each_side(operative):
    text = """
        Item                  Left                 Right
        Breast procedure      Lumpectomy           Simple mastectomy
        Axillary procedure    Sentinel biopsy      None
    """
    assert operative(text, "left")["procedure"] == "lumpectomy"
    assert operative(text, "right").pick(["procedure", "axillary_surgery"]) == {
        "procedure": "total_mastectomy",
        "axillary_surgery": "none",
    }


def test_answers_that_slipped_by_a_line_yield_to_the_diagnosis(pathology):
    row = pathology("""
        FINAL DIAGNOSIS:
        Left axilla, dissection: Metastatic carcinoma in 2 of 14 lymph nodes.

        SYNOPTIC REPORT
        Nodes positive: No
        Nodes examined: 2
        T stage: 14
        N stage: pT2
    """)
    assert (row["nodes_positive"], row["nodes_examined"], row["pn"]) == ("2", "14", "")


def test_a_report_flattened_into_one_line(pathology):
    filler = "Received is a piece of yellow tissue with a suture at one end. " * 10
    row = pathology(
        f"GROSS DESCRIPTION. {filler}FINAL DIAGNOSIS. A. Right breast, lumpectomy: Invasive lobular. carcinoma, 12 mm. "
        "No. lymphatic invasion is seen"
    )
    assert row.pick(["side", "histologic_type", "tumour_size_mm", "lymphovascular_invasion"]) == {
        "side": "right",
        "histologic_type": "lobular",
        "tumour_size_mm": "12",
        "lymphovascular_invasion": "absent",
    }


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Date of surgery: 7-Feb-2021", "2021-02-07"),
        ("Date of surgery: February 7th, 2021", "2021-02-07"),
        ("Collected: 2021/02/07", "2021-02-07"),
        ("Date of surgery: 27.02.21", "2021-02-27"),
        ("Date of surgery: 07/02/2021     Reported: 19/02/2021", "2021-02-07"),
        ("Date of surgery: 07/02/2021     Reported: 07/19/2021", "2021-07-02"),
        ("Case no.     K21/0094     Date of surgery     27/02/2021", "2021-02-27"),
        ("Date of birth: 7-Feb-1950", ""),
    ],
)
def test_dates(pathology, header, expected):
    assert pathology(header)["surgery_date"] == expected


def test_day_and_month_are_never_guessed(pathology):
    row = pathology("Date of surgery: 07/02/2021")
    assert row["surgery_date"] == ""
    assert "07 February or 02 July" in row.reasons("surgery_date")
    assert [rival.value for rival in row.row.suggestions["surgery_date"].rivals] == ["2021-02-07", "2021-07-02"]


@pytest.mark.parametrize("line", ["      >>   [ ]", ": [ ]", "   :"])
def test_a_line_of_signs_alone_is_passed_over(pathology, line):
    assert pathology(f"Tumour size      23 mm\n{line}\nFocality         Single")["focality"] == "single"
