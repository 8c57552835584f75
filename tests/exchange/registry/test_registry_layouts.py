"""Group headings, merged cells, summaries and empty tables."""

import openpyxl
import pytest
import xlsxwriter
from openpyxl.worksheet.table import Table, TableFormula


def merging(*ranges):
    return lambda sheet: [sheet.merge_cells(cells) for cells in ranges]


@pytest.mark.parametrize("finish", [merging(), merging("B1:D1", "E1:F1")])
@pytest.mark.parametrize("other", ["Core biopsy", "MRI", "Pre-op work-up", "Re-excision", "Outside slides"])
def test_only_the_operations_own_group_is_proposed(workbook, opened, other, finish):
    groups, headings = [None, other, None, None, "Final pathology"], ["ID", "Grade", "Nodes", "pT", "Grade", "Nodes"]
    registry = opened(
        workbook(["Registry"], groups, headings) if other == "MRI" else workbook(groups, headings, finish=finish)
    )
    sources = [link.source.partition("/")[2] for link in registry.links[1:]]
    assert sources == ["", "", "pt" * (other == "Outside slides"), "grade", "nodes"]
    assert registry.columns[3].title == f"{other} ▸ pT"


@pytest.mark.parametrize("above", [["Core biopsy registry"], [None, "Sentinel node biopsy"], [None, "Histology"]])
def test_a_title_or_a_harmless_group_holds_nothing_back(workbook, opened, above):
    assert opened(workbook(above, ["ID", "Nodes"])).links[1].source == "pathology/nodes"


@pytest.mark.parametrize("gap", [1, 3])
def test_empty_rows_hide_no_group_and_make_none_of_a_remark(workbook, opened, gap):
    groups, headings = [None, "Core biopsy", "Excision"], ["ID", "Grade", "Nodes"]
    registry = opened(workbook(["Kept by", "Dr Ash"], [None], groups, *[[None]] * gap, headings))
    assert [column.title for column in registry.columns] == ["ID", "Core biopsy ▸ Grade", "Excision ▸ Nodes"]
    assert [bool(link.source) for link in registry.links] == [True, False, True]


def test_a_group_gives_its_unit_and_a_biopsys_date_is_no_key(workbook, opened):
    links = opened(workbook([None, "Biopsy", "Lengths (cm)"], ["ID", "Date", "Margin"])).links
    assert (links[1].source, links[2].unit) == ("", "cm")


def test_a_remembered_column_that_comes_under_another_specimen_is_asked_about(workbook, opened):
    first = opened(workbook(["ID", "Grade"]))
    again = opened(workbook([None, "Core biopsy"], ["ID", "Grade"]), after=first)
    assert (again.links[1].source, again.is_confirmed) == ("", False)


@pytest.mark.parametrize("other", ["Grade", "Surgery date"])
def test_a_column_with_a_meaning_of_its_own_is_no_renamed_one(workbook, opened, other):
    first = opened(workbook(["ID", "Nodes", "Side"]))
    alone = opened(path := workbook(["ID", other, "Side"]))
    again = opened(path, after=first)
    assert (again.links, again.is_confirmed) == (alone.links, False)
    assert again.links[1].source


def test_merged_keys_hold_for_each_of_their_rows(workbook, operation, planned, written, rows_of):
    rows = ["ID", "Side", "Nodes", "Grade"], ["A1", "R"], [None, "L"]
    path = workbook(*rows, finish=merging("A2:A3", "D2:D3"))
    plan = planned(path, *(operation("A1", side=side, nodes="1", grade="2") for side in ("left", "right")))
    assert rows_of(written(plan))[1:] == [["A1", "R", 1, None], [None, "L", 1, None]]
    assert [reason for *_, reason in plan.unwritten] == ["the cell is merged with another"] * 2


@pytest.mark.parametrize(("merged", "row"), [("B2:C2", 3), ("A2:A3", 4), ("C2:C4", 5), ("B3:C3", 3)])
def test_no_new_value_is_hidden_in_a_merged_cell(workbook, operation, planned, written, merged, row):
    path = workbook(["ID", "Nodes", "Grade"], ["A1"], finish=merging(merged))
    sheet = openpyxl.load_workbook(written(planned(path, operation("A2", nodes="1", grade="2")))).active
    assert [(cell.value, cell.coordinate in sheet.merged_cells) for cell in sheet[row]] == [("A2", 0), (1, 0), (2, 0)]


def test_summaries_grow_and_running_totals_do_not(workbook, operation, planned, written, rows_of):
    def summarise(sheet):
        summary = sheet.parent.create_sheet("Summary")
        for row in (2, 3, 4):
            summary.append([f"=SUM(Cases!B$2:B{row})", "=AVERAGE(Cases!B$2:B4)"])
        sheet["E2"], sheet["E3"], sheet["B6"] = "=MAX(B2:B4)", "=MIN(B$2:B4)", "=SUM($B$2:$B4)"

    rows = ([f"A{row}", row, f"=SUM(B$2:B{row})"] for row in (2, 3, 4))
    copy = written(planned(workbook(["ID", "Nodes", "Running"], *rows, finish=summarise), operation("A5", nodes="5")))
    cases = rows_of(copy)
    assert [row[4] for row in cases[1:5]] == ["=MAX(B2:B5)", "=MIN(B$2:B5)", None, None]
    assert ([row[2] for row in cases[3:5]], cases[6][1]) == (["=SUM(B$2:B4)", "=SUM(B$2:B5)"], "=SUM($B$2:$B5)")
    assert list(openpyxl.load_workbook(copy)["Summary"].values)[2] == ("=SUM(Cases!B$2:B4)", "=AVERAGE(Cases!B$2:B5)")


def with_totals(path):
    with xlsxwriter.Workbook(path) as book:
        columns = [{"header": "ID", "total_string": "Total"}, {"header": "Nodes", "total_function": "sum"}]
        columns.append({"header": "Double", "formula": "=[@[Nodes]]*2"})
        book.add_worksheet("Cases").add_table("A1:C3", {"name": "Reg", "columns": columns, "total_row": True})
    return path


@pytest.mark.parametrize("cells", ["A1:C1", "A1:C2", "totals"])
def test_the_new_rows_of_an_empty_table_get_its_formulas(workbook, operation, planned, written, tmp_path, cells):
    def add_table(sheet):
        table = Table(displayName="Reg", ref=cells)
        table._initialise_columns()
        for column, cell in zip(table.tableColumns, sheet[1], strict=True):
            column.name = cell.value
        table.tableColumns[2].calculatedColumnFormula = TableFormula(attr_text="Reg[[#This Row],[Nodes]]*2")
        sheet.add_table(table)

    has_totals = cells == "totals"
    path = with_totals(tmp_path / "t.xlsx") if has_totals else workbook(["ID", "Nodes", "Double"], finish=add_table)
    sheet = openpyxl.load_workbook(written(planned(path, *(operation(f"A{n}", nodes="1") for n in (1, 2))))).active
    assert list(sheet.values)[1:3] == [(name, 1, "=Reg[[#This Row],[Nodes]]*2") for name in ("A1", "A2")]
    assert sheet.tables["Reg"].ref == f"A1:C{3 + has_totals}"
