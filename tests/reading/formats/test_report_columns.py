import csv

import openpyxl
import pytest

from abstractor.reading.formats.report_columns import chosen_columns, report_sheets
from abstractor.tables import TableError, cell_text

TEXT = 'Left breast, excision; "wire" guided:\n\tInvasive carcinoma, 9 mm; grade 1'
ROWS = [["Study ID", "Comment", "Report"], ["007", "", TEXT], ["008", "late", f"{TEXT}."]]


def as_csv(path, rows, **dialect):
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def read(path, sheet="", **headings):
    sheet, columns = chosen_columns(report_sheets(path), sheet, headings)
    return [{role: row[at] for role, at in columns.items()} for _, row in sheet.rows]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("above", [[], [["Reports of 2023, all wards"], []]])
def test_separators_and_titles_make_no_difference(tmp_path, delimiter, above):
    path = as_csv(tmp_path / "a.csv", [*above, *ROWS[:2], [], ROWS[0], ROWS[2]], delimiter=delimiter)
    assert read(path) == [{"text": TEXT, "study id": "007"}, {"text": f"{TEXT}.", "study id": "008"}]


@pytest.mark.parametrize("headings", [[], [["Report"]]])
def test_one_column_with_or_without_a_heading_loses_no_row(tmp_path, headings):
    assert read(as_csv(tmp_path / "a.csv", [*headings, [TEXT], [TEXT * 3000]])) == [
        {"text": TEXT},
        {"text": TEXT * 3000},
    ]


def test_the_sheet_with_reports_is_found_and_line_ends_are_mended(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["About"], ["Made in May"]):
        workbook.active.append(row)
    sheet = workbook.create_sheet("Data")
    for row in (["MRN", "Text"], [42, TEXT.replace("\n", "_x000D_\n")]):
        sheet.append(row)
    sheet["A2"].number_format = "0000"
    workbook.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == [{"text": TEXT, "record number": "0042"}]


def test_doubt_about_the_column_is_asked_about(tmp_path):
    path = as_csv(tmp_path / "a.csv", [["Gross", "Diagnosis"], [TEXT, f"{TEXT}."]])
    with pytest.raises(TableError, match=r"Name the column .* Gross, Diagnosis"):
        read(path)
    with pytest.raises(TableError, match="no columns called “Micro”"):
        read(path, text="Micro")
    assert read(path, text="diagnosis") == [{"text": f"{TEXT}."}]


def test_a_short_first_report_is_no_heading(tmp_path):
    texts = ["Colon, biopsy: tubular adenoma, low grade", "Rectum, biopsy: hyperplastic polyp"]
    for rows in ([[text] for text in texts], list(enumerate(texts))):
        assert read(as_csv(tmp_path / "a.csv", rows)) == [{"text": text} for text in texts]


@pytest.mark.parametrize(("value", "form", "shown"), [(0.07, "0%", "7%"), (1, "0.0%", "100%"), (90, '0"%"', "90")])
def test_a_percentage_is_read_as_it_shows(value, form, shown):
    assert cell_text(value, form) == shown
