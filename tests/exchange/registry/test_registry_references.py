import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.formula.translate import Translator

from abstractor.exchange.registry.workbook.references import Growth, copied

# Data in rows 4 to 9, totals in row 10, and three new rows.
GROWTH = Growth("Bob's data", first=4, last=9, new_last=12, moved_from=10, moved_by=3)
SHEET = "'Bob''s data'!"

cells = st.from_regex(r"\$?[C-Z]\$?[3-9][0-9]?", fullmatch=True)
operands = st.one_of(
    cells,
    st.builds("{}:{}".format, cells, cells),
    st.builds("'A1 and B2'!{}".format, cells),
    st.sampled_from(['"A1"', '"say ""B2"""', "LOG10(3)", "D:E", "$4:5", "Cases[[#This Row],[HER2]]", "1.5", "my_A1"]),
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(operands, min_size=1, max_size=4), st.integers(-2, 50), st.integers(-2, 5))
def test_formulas_are_copied_as_openpyxl_translates_them(parts, down, right):
    formula = f"SUM({','.join(parts)})"
    expected = Translator(f"={formula}", "F20").translate_formula(row_delta=down, col_delta=right)
    assert f"={copied(formula, down, right)}" == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (f"SUM({SHEET}D4:D9)", f"SUM({SHEET}D4:D12)"),
        (f"SUM({SHEET}$D$3:$D$500)", f"SUM({SHEET}$D$3:$D$503)"),
        (f"SUM({SHEET}D4:D1048576)", None),
        (f"{SHEET}D10+{SHEET}D9", f"{SHEET}D13+{SHEET}D9"),
        (f"SUM({SHEET}D4:D6)+SUM({SHEET}D7:D9)", None),
        (f"SUM({SHEET}$D$4:D9)", f"SUM({SHEET}$D$4:D12)"),
        (f"SUM({SHEET}D:D)", None),
        ("SUM(D4:D9)+Other!D10", None),
        ("SUM('[1]Bob''s data'!D4:D9)", None),
        (f'"{SHEET}D10"', None),
    ],
)
def test_references_from_another_sheet_follow_the_data(old, new):
    assert GROWTH.formula(old) == (new or old)


def test_a_rows_own_ranges_do_not_grow():
    assert GROWTH.formula("SUM(D4:D9)/SUM(D$4:D$9)/D$10", True, True) == "SUM(D4:D9)/SUM(D$4:D$12)/D$13"
