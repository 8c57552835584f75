"""Which row and which value."""

from datetime import datetime

import pytest
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.worksheet.datavalidation import DataValidation

from abstractor.exchange.records import Cell, Status
from abstractor.exchange.registry.matching import NEW
from abstractor.exchange.registry.plan import Admit
from abstractor.exchange.registry.preview import Preview
from abstractor.exchange.registry.workbook.book import RegistryError

HEADINGS = ["Study ID", "Date of operation", "Side", "Nodes"]
DAY = datetime(2024, 3, 5)


def validated(cells, **rule):
    return lambda sheet: sheet.add_data_validation(DataValidation(sqref=cells, **rule))


def test_adds_fills_and_keeps_conflicts(workbook, operation, planned, written, rows_of):
    path = workbook([*HEADINGS, "Remarks"], ["A1", DAY, "L", None, "seen"], ["A1", DAY, "R", 7], ["A2", DAY, "Left", 2])
    rows = [operation("A1", nodes="3"), operation("A1", side="right", nodes="4"), operation("a2", nodes="2")]
    plan = planned(path, *rows, operation("A3", side="right", nodes="0"))
    assert [entry.address for entry in plan.conflicts] == ["D3"]
    assert rows_of(written(plan))[1:] == [
        ["A1", DAY, "L", 3, "seen"],
        ["A1", DAY, "R", 7, None],
        ["A2", DAY, "Left", 2, None],
        ["A3", DAY, "R", 0, None],
    ]
    plan.replaced = {"D3"}
    assert rows_of(written(plan))[2][3] == 4


@pytest.mark.parametrize(
    ("stored", "number_format", "ids", "added"),
    [
        (["0012"], "General", ("0012", "0013"), "0013"),
        ([201], "General", ("0201", "0203"), 203),
        ([201], "0000", ("201", "203"), 203),
        ([201], "0000", ("0201", "0203"), 203),
        (["0201"], "General", ("201", "203"), "0203"),
        (["201"], "@", ("0201", "0203"), "203"),
        (["7790564"], "General", ("7790564", "0048213"), "0048213"),
        (["1", "22"], "General", ("001", "045"), "45"),
        ([12], '"P-"000', ("P-012", "p13"), 13),
        ([12], "General", ("12", "P13"), "P13"),
        ([12], "General", ("12", "123456789012"), "123456789012"),
        (["BC-001", "BC-017"], "General", ("bc1", "bc 203"), "BC-203"),
        (["BC-001"], "General", ("BC-001", "7"), "BC-007"),
        (["L-01", "R-002"], "General", ("l1", "r3"), "R-003"),
        (["A1X2"], "General", ("a1x2", "b1y2"), "B1Y2"),
        (["123-45-67"], "General", ("1234567", "7654321"), "765-43-21"),
        (["1234567"], "General", ("123 45 67", "765-43-21"), "7654321"),
        (["2024-001"], "General", ("2024-001", "20-24002"), "20-24002"),
        (["0201", "0202", "7"], "General", ("201", "8"), "0008"),
        ([" p12 "], "General", ("P12", "=1+1"), "=1+1"),
    ],
)
def test_ids_take_the_registrys_form(workbook, operation, planned, written, rows_of, stored, number_format, ids, added):
    rows = ([each, DAY, "L"] for each in stored)
    path = workbook(HEADINGS, *rows, finish=lambda sheet: setattr(sheet["A2"], "number_format", number_format))
    merged = rows_of(written(planned(path, *(operation(each, nodes="3") for each in ids))))
    assert [merged[1], *merged[len(stored) + 1 :]] == [[stored[0], DAY, "L", 3], [added, DAY, "L", 3]]


@pytest.mark.parametrize(("held", "added"), [(201, 204), ("BC-201", "BC-204")])
def test_notes_under_the_ids_do_not_change_their_form(workbook, operation, planned, held, added):
    path = workbook(["ID", "Nodes"], [held], [], ["Total"], ["n = 1"], ["Checked in 2024 by us"])
    assert planned(path, operation("0204", nodes="1")).additions[0][0].value == added


def test_two_ids_that_would_look_the_same_keep_their_own_forms(workbook, operation, planned):
    for held in (201, "0201"):
        plan = planned(workbook(HEADINGS, [held, DAY, "L"]), operation("07", nodes="1"), operation("7", nodes="2"))
        assert [row[0].value for row in plan.additions] == ["07", "7"]


@pytest.mark.parametrize(("held", "own"), [("BC-203", "203"), (203, "BC-203")])
def test_an_id_with_a_prefix_on_one_side_only_is_a_question(workbook, operation, planned, held, own):
    plan = planned(workbook(HEADINGS, [held, DAY, "L"]), operation(own, nodes="1"))
    assert (plan.entries(), plan.queries[0].doubt.options[0]) == ([], 2)


def test_text_stays_text(workbook, operation, planned, written, parts_of):
    copy = written(planned(workbook(HEADINGS), operation("=A1<_x0041_", nodes="3")))
    sheet = parts_of(copy)["xl/worksheets/sheet1.xml"]
    assert b"<t>=A1&lt;_x005F_x0041_</t>" in sheet
    assert b"<f>" not in sheet


@pytest.mark.parametrize(
    ("stored", "options"),
    [
        ([["12", DAY, "L"], ["0007", DAY, "L"], ["9.", DAY, "L"], ["8.", DAY, "L"]], (2, NEW)),
        ([["0012", datetime(2024, 3, 6), "L"]], (2, NEW)),
        ([["0012", datetime(2024, 5, 3), "L"]], (2, NEW)),
        ([["0012", "05/03/2024", "L"]], (2, NEW)),
        ([["0012", "05/03/2024", "L"], ["7", "13/01/2024", "L"], ["8", "01/13/2024", "L"]], (2, NEW)),
        ([["0012"]], (2, NEW)),
        ([["0012", DAY, "both"], ["7", DAY, "L"], ["8", DAY, "R"]], (2, NEW)),
        ([["0012", DAY, "L"], [12, DAY, "L"]], (2, 3)),
    ],
)
def test_a_doubtful_row_waits_for_a_person(workbook, operation, planned, stored, options):
    path, row = workbook(HEADINGS, *stored), operation("0012", nodes="3")
    plan = planned(path, row)
    assert not plan.entries()
    assert [query.doubt.options for query in plan.queries] == [options]
    assert "D2" in [entry.address for entry in planned(path, row, answers={("0012", row.instance): 2}).changes]
    assert len(planned(path, row, answers={("0012", row.instance): NEW}).additions) == (NEW in options)


def test_a_number_that_fits_two_ids_matches_neither(workbook, operation, planned):
    plan = planned(workbook(HEADINGS, [12, DAY, "L"]), operation("012", nodes="1"), operation("12", nodes="2"))
    assert (plan.entries(), len(plan.queries)) == ([], 2)


def test_rows_of_the_study_with_one_key_or_no_date_stay_out(workbook, operation, planned):
    twice = [operation("A1", day, nodes="1") for day in ("2024-03-05", "2024-04-20")]
    plan = planned(workbook(["Study ID", "Side", "Nodes"]), *twice)
    assert (plan.entries(), len(plan.queries)) == ([], 2)
    plan = planned(workbook(HEADINGS, ["A1", None, "L"]), operation("A1", "", nodes="1"))
    assert not plan.entries()
    assert "the study has no value" in plan.queries[0].doubt.reason


def test_an_id_that_the_study_made_up_is_not_the_registrys(workbook, operation, planned, written, rows_of):
    row, other = operation("P0001", mrn="555", nodes="1"), ["P0001", None, "777"]
    path = workbook(["Study ID", "Nodes"], other[:1])
    assert "made this id up" in planned(path, row).queries[0].doubt.reason
    assert [each.address for each in planned(path, row, settings={"Study ID": {"source": "any_id"}}).changes] == ["B2"]
    assert "Match on the record number" in " ".join(Preview(planned(path, row)).notes())
    path = workbook(["Study ID", "Nodes", "MRN"], other)
    assert "nor written. Load a cohort list" in " ".join(Preview(planned(path, row)).notes())
    assert rows_of(written(planned(path, row)))[1:] == [other, [None, 1, "555"]]


def test_a_column_of_record_numbers_is_known_by_its_values(workbook, operation, opened):
    for heading in ("Patient ID", "Patient"):
        (link,) = opened(workbook([heading], [48213]), operation("A1", mrn="0048213")).links
        assert (link.source, link.is_key) == ("record_number", True)


def test_too_few_keys_do_not_fill_another_row_unremarked(workbook, operation, planned):
    row = operation("A1", nodes="1")
    plan = planned(workbook(HEADINGS, ["A1", DAY, "R"]), row, settings={"Side": {"is_key": False}})
    assert (plan.entries(), plan.queries[0].doubt.reason) == ([], "Row 2 has these keys, but R in “Side”.")
    notes = " ".join(Preview(planned(workbook(["ID", "Nodes"], ["A1"]), row)).notes())
    assert "another operation" in notes
    assert "the other side" in notes


def test_study_id_and_record_number_must_agree(workbook, operation, planned):
    path = workbook(["Study ID", "MRN", "Nodes"], ["A1", "555"], ["A2", "777"], ["A4", "999"])
    ids = (("A1", "556"), ("A3", "777"), ("A4", ""))
    plan = planned(path, *(operation(name, mrn=mrn, nodes="1") for name, mrn in ids))
    assert [entry.address for entry in plan.entries()] == ["C4"]
    assert [query.operation.study_id for query in plan.queries] == ["A1", "A3"]


@pytest.mark.parametrize(
    ("texts", "order", "added"),
    [
        (["05/03/2024", "25/12/2023"], "", "02/04/2024"),
        (["03.05.24", "12.25.23"], "", "04.02.24"),
        (["05/03/2024", "01/02/2023"], "day first", "02/04/2024"),
        (["5 Mar 2024", "2023-12-25"], "", "2024-04-02"),
    ],
)
def test_dates_typed_as_text(workbook, operation, planned, written, rows_of, texts, order, added):
    path = workbook(HEADINGS, ["A1", texts[0], "L"], ["A2", texts[1], "L"])
    rows = operation("A1", nodes="3"), operation("A1", "2024-04-02", nodes="1")
    merged = rows_of(written(planned(path, *rows, settings={"Date of operation": {"date_order": order}})))
    assert (merged[1][3], merged[3][:2]) == (3, ["A1", added])


def test_dates_from_1904(workbook, operation, planned, written, rows_of):
    path = workbook(HEADINGS, ["A1", DAY, "L"], finish=lambda sheet: setattr(sheet.parent, "epoch", MAC_EPOCH))
    copy = written(planned(path, operation("A1", nodes="3"), operation("A2", nodes="1")))
    assert rows_of(copy)[1:] == [["A1", DAY, "L", 3], ["A2", DAY, "L", 1]]


def test_a_date_in_an_empty_registry_shows_as_a_date(workbook, operation, planned, written, rows_of):
    assert rows_of(written(planned(workbook(HEADINGS), operation("A1", nodes="1"))))[1] == ["A1", DAY, "Left", 1]


def test_bare_numbers_are_never_taken_for_the_codebooks(workbook, operation, planned):
    with pytest.raises(RegistryError, match="code that “Side” has for each side"):
        planned(workbook(HEADINGS, ["A1", DAY, 1], ["A2", DAY, 2]), operation("A1", nodes="1"))
    plan = planned(workbook(["ID", "pT", "Grade"], ["A1", 1, 0], ["A2", 2, 2]), operation("A3", pt="t1", grade="2"))
    assert not plan.entries()
    assert [reason for *_, reason in plan.unwritten] == ["no code for T1", "no code for 2"]


def test_a_range_in_a_heading_is_no_legend_and_a_dates_pattern_is_no_unit(workbook, opened):
    links = opened(workbook(["ID", "Grade (1 - 3)", "Date (dd/mm/yyyy)"])).links
    assert (links[1].codes, links[2].date_order) == ({"1": "1", "2": "2", "3": "3"}, "day first")


def test_percentages_follow_the_columns_format(workbook, operation, planned, written, rows_of):
    rows = ["ID", "Nodes"], ["A1", 0.9]
    assert "fractions" in planned(workbook(*rows), operation("A2", nodes="45")).unwritten[0][2]
    path = workbook(*rows, finish=lambda sheet: setattr(sheet["B2"], "number_format", "0%"))
    plan = planned(path, operation("A1", nodes="90"), operation("A2", nodes="45"))
    assert (plan.agreeing, rows_of(written(plan))[2]) == (1, ["A2", 0.45])


def lookup_list(sheet):
    lists = sheet.parent.create_sheet("Lists")
    lists.append([1, "Right"])
    lists.append([2, "Left"])
    validated("B2:B9", type="list", formula1="Lists!$A$1:$A$2")(sheet)


@pytest.mark.parametrize(
    ("heading", "finish", "code"),
    [
        ("Side (1=right, 2=left)", lambda sheet: None, 2),
        ("Laterality\n1 = R 2 = L", lambda sheet: None, 2),
        ("Side (right=1; left=2)", lambda sheet: None, 2),
        ("Side", lambda sheet: setattr(sheet["B1"], "comment", Comment("1: Right\n2: Left", "")), 2),
        ("Side", validated("B2:B9", type="list", formula1='"1,2"', prompt="1 - right, 2 - left"), 2),
        ("Side", validated("B2:B9", type="list", formula1='"1 - Right,2 - Left"'), "2 - Left"),
        ("Side", validated("B2:B9", type="list", formula1='"RT,LT"'), "LT"),
        ("Side", lambda sheet: setattr(sheet["B1"], "comment", Comment("JS:\n1=right, 2=left", "")), 2),
        ("Side", lookup_list, 2),
    ],
)
def test_codes_come_from_the_registry(workbook, operation, planned, written, rows_of, heading, finish, code):
    path = workbook(["ID", heading, "Nodes"], finish=finish)
    assert rows_of(written(planned(path, operation("A1", nodes="1"))))[1] == ["A1", code, 1]


def test_a_columns_rule_is_kept(workbook, operation, planned):
    def rules(sheet):
        validated("B2:B9", type="list", formula1='"T1"')(sheet)
        validated("C2:C9", type="whole", formula1="0", formula2="40")(sheet)
        validated("D2:D9", type="decimal", operator="greaterThan", formula1="0")(sheet)

    path = workbook(["ID", "pT", "Nodes", "Margin (mm)"], finish=rules)
    plan = planned(path, operation("A1", pt="t2", nodes="41", margin="<1"), settings={"pT": {"codes": {"t2": "T2"}}})
    assert (plan.entries(), len(plan.unwritten)) == ([], 3)


def test_lengths_are_written_in_the_columns_unit(workbook, operation, planned, written, rows_of):
    path = workbook(["ID", "Margin (cm)"], ["A1", 1.2], ["A2", "12 mm"], ["A3", "0,7"], ["A4", 0.1])
    sizes = {"A1": "12", "A2": "12", "A3": "7", "A4": "<1", "A5": "<1", "A6": "3.3"}
    plan = planned(path, *(operation(name, margin=size) for name, size in sizes.items()))
    assert [entry.address for entry in plan.conflicts] == ["B5"]
    assert rows_of(written(plan))[5:] == [["A5", "<0.1"], ["A6", 0.33]]
    unitless = planned(workbook(["ID", "Margin"], ["A1", 1.2]), operation("A2", margin="12"))
    assert (unitless.entries(), unitless.unwritten[0][2]) == ([], "the unit is not chosen")


def test_several_values_in_one_cell_or_in_columns(workbook, operation, planned, written, rows_of):
    headings = ["ID", "Patterns", "Patterns: solid", "patterns__papillary", "Stage"]
    path = workbook(headings, ["A1", "Papillary, Solid", 1, 1])
    values = {"A1": "solid|papillary", "A2": "micropapillary|solid", "A3": ""}
    plan = planned(path, *(operation(name, patterns=each, pt="t1") for name, each in values.items()))
    assert not plan.conflicts
    assert rows_of(written(plan))[2:] == [["A2", "Solid, Micropapillary", 1, 0, "pt1"], ["A3", *[None] * 3, "pt1"]]


def test_a_code_for_an_empty_field(workbook, operation, planned, written, rows_of):
    row = operation("A1", nodes=Cell("", Status.LEFT_EMPTY, empty_reason="not stated"))
    plan = planned(workbook(["ID", "Nodes"]), row, settings={"Nodes": {"codes": {"(not stated)": "99"}}})
    assert rows_of(written(plan))[1] == ["A1", 99]


def test_only_what_a_person_decided_goes_in(workbook, operation, planned):
    cells = [Cell("1", status) for status in Status if status is not Status.LEFT_EMPTY]
    cells.append(Cell("1", Status.ACCEPTED, needs_second_look=True))
    rows = [operation(f"A{number}", nodes=cell) for number, cell in enumerate(cells)]
    rows.append(operation("B1", nodes="1", side_cell=Cell("left", Status.SUGGESTED)))
    rows.append(operation("B2", nodes="1", operated=Cell("2024-03-05", Status.MARKED)))
    path = workbook(HEADINGS)
    added = {admit: [row[0].value for row in planned(path, *rows, admit=admit).additions] for admit in Admit}
    assert added[Admit.REVIEWED] == ["A2", "A3", "A4"]
    assert added[Admit.ONE_BY_ONE] == ["A2", "A4"]
    assert len(added[Admit.ALL]) == len(rows)
    preview = str(Preview(planned(path, *rows)))
    for words in ("accepted in bulk: 1.", "1 accepted, needs a second look", "side is not reviewed", "needs its date"):
        assert words in preview


def test_a_mapping_follows_moved_columns_and_notices_other_changes(workbook, opened):
    first = opened(workbook([*HEADINGS, "Margin (mm)", "pT (1=T1, 2=T2)"]))
    moved = opened(workbook(["Title"], ["pT (1=T1, 2=T2)", "New", "Margin (mm)", *HEADINGS[::-1]]), after=first)
    assert moved.is_confirmed
    assert [link for link in moved.links if link.source] == first.links[::-1]
    changed = opened(workbook([*HEADINGS[:3], "Harvest", "Margin (cm)", "pT (1=T2, 2=T1)"]), after=first)
    assert not changed.is_confirmed
    assert "“Nodes” is gone" in changed.questions[0]
    assert (changed.links[4].unit, changed.links[5].codes) == ("cm", {"t1": "2", "t2": "1"})
    listed = workbook([link.heading for link in first.links], finish=validated("C2", type="list", formula1='"1,2"'))
    assert "“Side” has changed" in opened(listed, after=first).questions[0]


def test_duplicate_headings_are_told_apart_by_their_groups(workbook, opened):
    def merge(sheet):
        for cells in ("A1:A2", "B1:C1", "D1:E1"):
            sheet.merge_cells(cells)

    path = workbook(["ID", "Biopsy", None, "Excision"], [None, "Grade", "Nodes", "Grade", "pT"], finish=merge)
    assert [link.heading for link in opened(path).links] == ["ID", "Biopsy Grade", "Nodes", "Excision Grade", "pT"]
