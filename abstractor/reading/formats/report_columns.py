"""A spreadsheet in which each row is a report: its sheets, its columns, and what they hold."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from abstractor.tables import Table, TableError, cell_at, find_headings, load_tables, plain_heading

Role: TypeAlias = Literal["text", "name", "study id", "record number", "date"]
Columns: TypeAlias = Mapping[Role, int]  # from 0; only the text is needed

# A bare "date" or "name" could be of birth, or the patient's.
_USUAL_HEADINGS: dict[Role, set[str]] = {
    "text": set(),
    "name": {"reportname", "reportid", "reportnumber", "accession", "accessionno", "accessionnumber"},
    "study id": {"studyid", "studyno", "studynumber", "subjectid", "participantid"},
    "record number": {"mrn", "recordnumber", "recordno", "medicalrecordnumber", "hospitalnumber", "hospitalno"},
    "date": {"surgerydate", "dateofsurgery", "operationdate", "dateofoperation", "proceduredate", "dateofprocedure"},
}
ROLES = tuple(_USUAL_HEADINGS)
_LONGEST_HEADING = 60
_SHORTEST_REPORT = 30  # characters, on average


@dataclass(frozen=True)
class ReportSheet:
    table: Table

    @cached_property
    def heading_row(self) -> int:
        """From 0, below any title. It is -1 where the reports begin at once."""
        widths = sorted(sum(map(bool, row)) for row in self.table.rows if row)
        usual = widths[len(widths) // 2]
        needed = max(1, min(usual, max(2, usual // 2 + 1)))
        if (
            at := find_headings(self.table.rows, lambda row: sum(bool(cell.strip()) for cell in row) >= needed)
        ) is None:
            return -1
        filled = [cell.strip() for cell in self.table.rows[at] if cell.strip()]
        longest = _LONGEST_HEADING if len(filled) > 1 else _SHORTEST_REPORT
        return at - any(len(text) > longest or text.isdecimal() for text in filled)

    @cached_property
    def rows(self) -> list[tuple[int, list[str]]]:
        """Each filled one, with its number in the sheet."""
        numbered = enumerate(self.table.rows[self.heading_row + 1 :], self.heading_row + 2)
        return [(number, row) for number, row in numbered if "".join(row).strip() and row != self._headings]

    @cached_property
    def headings(self) -> list[str]:
        width = max(map(len, self.table.rows[max(self.heading_row, 0) :]))
        return [" ".join(cell_at(self._headings, at).split()) or f"Column {at + 1}" for at in range(width)]

    @cached_property
    def text_columns(self) -> list[int]:
        """Those that could hold reports, the likeliest first."""
        lengths, counts = Counter[int](), Counter[int]()
        for _, row in self.rows:
            for at, text in enumerate(row):
                lengths[at] += len(text)
                counts[at] += bool(text)
        return [at for at, length in lengths.most_common() if length >= _SHORTEST_REPORT * max(counts[at], 1)]

    def usual_columns(self) -> dict[Role, int]:
        plain = list(map(plain_heading, self.headings))
        fitting = {
            role: [at for at, own in enumerate(plain) if own in usual] for role, usual in _USUAL_HEADINGS.items()
        }
        fitting["text"] = self.text_columns[:1]
        return {role: found[0] for role, found in fitting.items() if len(found) == 1}

    def is_torn(self, row: Sequence[str]) -> bool:
        """In a text file, a separator that was not quoted cuts a report short and shifts the cells after it."""
        return not self.table.sheet and len(row) > len(self._headings) > 0

    @property
    def _headings(self) -> list[str]:
        return self.table.rows[self.heading_row] if self.heading_row >= 0 else []


def report_sheets(path: Path) -> list[ReportSheet]:
    sheets = [sheet for table in load_tables(path) if table.rows and (sheet := ReportSheet(table)).rows]
    if not sheets:
        raise TableError(f"{path.name} has no rows below its headings. Choose a file with a report in each row.")
    return sheets if sheets[0].table.sheet else [max(sheets, key=_fit_of_separator)]


def chosen_columns(
    sheets: Sequence[ReportSheet], sheet_name: str, headings: Mapping[Role, str]
) -> tuple[ReportSheet, Columns]:
    """By their headings, for scripts. What is not named is taken only where there is no doubt."""
    named = [
        sheet for sheet in sheets if not sheet_name or plain_heading(sheet.table.sheet) == plain_heading(sheet_name)
    ]
    fitting = [
        sheet for sheet in named if (_found(sheet, headings["text"]) if "text" in headings else sheet.text_columns)
    ]
    if not named or len(fitting) > 1:
        titles = ", ".join(sheet.table.sheet for sheet in fitting or sheets) or "none, for it is a text file"
        raise TableError(f"Name the sheet that holds the reports. There are: {titles}.")
    sheet = (fitting or named)[0]
    choices = f"Its columns are: {', '.join(sheet.headings)}."
    if "text" not in headings and len(sheet.text_columns) != 1:
        raise TableError(f"Name the column of {sheet.table.name} that holds the reports' text. {choices}")
    columns = sheet.usual_columns()
    for role, heading in headings.items():
        if len(found := _found(sheet, heading)) != 1:
            raise TableError(f"{sheet.table.name} has {len(found) or 'no'} columns called “{heading}”. {choices}")
        columns[role] = found[0]
    return sheet, columns


def _found(sheet: ReportSheet, heading: str) -> list[int]:
    return [at for at, own in enumerate(sheet.headings) if plain_heading(own) == plain_heading(heading)]


def _fit_of_separator(sheet: ReportSheet) -> tuple[bool, float]:
    """The right one gives several headings and rows to match."""
    width = len(sheet.table.rows[sheet.heading_row]) if sheet.heading_row >= 0 else len(sheet.rows[0][1])
    share = sum(min(2, width) <= len(row) <= width for _, row in sheet.rows) / len(sheet.rows)
    return width > 1 and share > 0.5, share
