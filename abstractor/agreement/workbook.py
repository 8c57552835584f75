"""A comparison as a workbook: the scores with a chart, both sources' values with differences coloured, and notes."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from abstractor.agreement.comparison import Comparison
from abstractor.agreement.pairing import Pair, PairedRow
from abstractor.agreement.scores import MEASURES
from abstractor.codebook.values import display
from abstractor.exchange.destination import ExportError, check_writable, write_whole
from abstractor.exchange.sheets.sheet import cell_text, unused_name
from abstractor.exchange.sheets.xlsx import LONGEST_SHEET_NAME

_HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F", "text_wrap": True, "valign": "top"}
_KINDS = {"different": "#FFC7CE", "missed": "#FFE699", "extra": "#C9DDF5"}
_FIRST_MEASURE = 4


def check_workbook_path(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise ExportError(f"A comparison is saved as a workbook. End the name {path.name} in .xlsx.")
    check_writable(path)


def write_comparison(comparison: Comparison, path: Path) -> None:
    check_workbook_path(path)
    content = BytesIO()
    with Workbook(content, {"in_memory": True}) as workbook:
        writer = _Writer(workbook, comparison)
        writer.scores()
        writer.chart()
        writer.differences()
        for name in dict.fromkeys(row.codebook.name for row in comparison.pairing.rows):
            writer.values([row for row in comparison.pairing.rows if row.codebook.name == name])
        writer.notes()
    write_whole({path: lambda file: file.write(content.getbuffer())})


def _kind(pair: Pair) -> str:
    return "missed" if not pair.other else "extra" if not pair.reference else "different"


class _Writer:
    def __init__(self, workbook: Any, comparison: Comparison) -> None:
        self._workbook, self._comparison = workbook, comparison
        self._taken = {"scores", "chart", "differences", "notes", "history"}
        self._heading, self._bold = workbook.add_format(_HEADING), workbook.add_format({"bold": True})
        self._colours = {kind: workbook.add_format({"bg_color": colour}) for kind, colour in _KINDS.items()}

    def scores(self) -> None:
        scores = self._comparison.scores
        bounds = [f"{name}{part}" for name in MEASURES for part in ("", ", low", ", high")]
        sheet = self._sheet("scores", ["Field", "Reports", "Cells", "Differences", *bounds], [38, 9, 9, 12, *[10] * 15])
        plain, faint = (self._workbook.add_format({"num_format": "0.000", "font_color": c}) for c in ("black", "gray"))
        for at, score in enumerate(scores, 1):
            self._line(sheet, at, 0, [score.label], None if score.field else self._bold)
            sheet.write_row(at, 1, [score.reports, score.cells, score.differences])
            for index, estimate in enumerate(score.measures):
                for part, number in enumerate(estimate or ()):
                    sheet.write_number(at, _FIRST_MEASURE + 3 * index + part, number, faint if part else plain)

    def chart(self) -> None:
        """LibreOffice draws error bars only from cells."""
        found = [(score.label, score.accuracy) for score in self._comparison.scores if score.accuracy]
        sheet = self._sheet("chart", ["Field", "Accuracy", "Interval below", "Interval above"], [38, 10, 10, 10])
        number = self._workbook.add_format({"num_format": "0.000"})
        for at, (label, (value, low, high)) in enumerate(found, 1):
            self._line(sheet, at, 0, [label])
            sheet.write_row(at, 1, [value, value - low, high - value], number)
        labels, values, below, above = (f"=chart!${column}$2:${column}${len(found) + 1}" for column in "ABCD")
        bars = {"type": "custom", "minus_values": below, "plus_values": above, "line": {"color": "#1F3A5F"}}
        chart = self._workbook.add_chart({"type": "bar"})
        chart.add_series(
            {"categories": labels, "values": values, "fill": {"color": "#A9C7EE"}, "gap": 50, "x_error_bars": bars}
        )
        chart.set_title({"name": "Accuracy, with 95% intervals", "name_font": {"size": 12}})
        chart.set_legend({"none": True})
        chart.set_x_axis({"min": 0, "max": 1, "num_format": "0.0"})
        chart.set_y_axis({"reverse": True, "interval_unit": 1})
        chart.set_size({"width": 900, "height": 130 + 20 * len(found)})
        sheet.insert_chart(1, 5, chart)

    def differences(self) -> None:
        titles = self._comparison.reference, self._comparison.other
        sheet = self._sheet("differences", ["Report", "Row", "Field", *titles, "Kind"], [30, 12, 34, 30, 30, 11])
        differences = self._comparison.pairing.differences()
        for at, (row, pair) in enumerate(differences, 1):
            values = display(pair.field, pair.reference), display(pair.field, pair.other)
            self._line(sheet, at, 0, [row.entry.report, row.entry.key, pair.field.label])
            self._line(sheet, at, 3, [*values, _kind(pair)], self._colours[_kind(pair)])
        sheet.autofilter(0, 0, len(differences), 5)

    def values(self, rows: Sequence[PairedRow]) -> None:
        """A line for each row. A cell that differs holds both values."""
        compared = {pair.field.key for row in rows for pair in row.pairs}
        fields = [field for field in rows[0].codebook.fields if field.key in compared]
        columns = {field.key: at for at, field in enumerate(fields, 2)}
        legal = re.sub(r"\W+", " ", rows[0].codebook.name).strip() or "values"
        name = unused_name(legal, self._taken, LONGEST_SHEET_NAME)
        sheet = self._sheet(name, ["Report", "Row", *(field.label for field in fields)], [30, 12, *[20] * len(fields)])
        for at, row in enumerate(rows, 1):
            self._line(sheet, at, 0, [row.entry.report, row.entry.key])
            for pair in row.pairs:
                if not pair.agrees:
                    both = " → ".join(display(pair.field, value) or "(empty)" for value in (pair.reference, pair.other))
                    self._line(sheet, at, columns[pair.field.key], [both], self._colours[_kind(pair)])
                elif pair.reference:
                    self._line(sheet, at, columns[pair.field.key], [display(pair.field, pair.reference)])
        sheet.autofilter(0, 0, len(rows), len(fields) + 1)

    def notes(self) -> None:
        reference, other = self._comparison.reference, self._comparison.other
        sheet = self._sheet("notes", [self._comparison.title], [150])
        legend = {
            "different": f"different: both give a value. A cell reads “{reference} → {other}”.",
            "missed": f"missed: only {reference} gives a value.",
            "extra": f"extra: only {other} gives a value.",
        }
        for at, (kind, text) in enumerate(legend.items(), 1):
            self._line(sheet, at, 0, [text], self._colours[kind])
        for at, note in enumerate(self._comparison.notes, len(legend) + 2):
            self._line(sheet, at, 0, [note])

    def _sheet(self, name: str, headings: Sequence[str], widths: Sequence[int]) -> Any:
        sheet = self._workbook.add_worksheet(name)
        self._line(sheet, 0, 0, headings, self._heading)
        for at, width in enumerate(widths):
            sheet.set_column(at, at, width)
        sheet.set_row(0, 32)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.freeze_panes(1, 1 if len(widths) > 1 else 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        return sheet

    @staticmethod
    def _line(sheet: Any, at: int, start: int, texts: Sequence[str], look: Any = None) -> None:
        for column, text in enumerate(texts, start):
            sheet.write_string(at, column, cell_text(text), look)
