"""What the headings of a spreadsheet that was abstracted by hand stand for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from abstractor.codebook.model import SIDE, SURGERY_DATE, Codebook, Field
from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.groups import group_headings
from abstractor.exchange.registry.mapping import Link
from abstractor.tables import Table, cell_at, find_headings, plain_heading

REPORT, STUDY_ID, RECORD_NUMBER, DATE = "report", "study id", "record number", "date"
SIGN, UNREVIEWED = "<sign>", "<unreviewed>"
_KEY_HEADINGS = {
    REPORT: ("report", "report name", "report id", "file", "file name", "document"),
    STUDY_ID: ("study id", "study number", "study no", "record id", "subject id", "participant id", "patient id", "id"),
    RECORD_NUMBER: ("record number", "record no", "mrn", "medical record number", "hospital number", "chart number"),
    DATE: (SURGERY_DATE, "date of surgery", "operation date", "date of operation", "procedure date", "date"),
    SIDE: (SIDE, "laterality"),
}


class Meaning(NamedTuple):
    codebook: str
    field: Field
    part: str = ""  # a choice's key for its 0/1 column, or SIGN, or UNREVIEWED, as Abstractor's own export has them


@dataclass(slots=True)
class Layout:
    table: Table
    headings: int  # the row that holds them, from 0
    keys: dict[str, int] = field(default_factory=dict)  # the columns that say whose row it is
    columns: dict[int, list[Meaning]] = field(default_factory=dict)  # codebooks can share a heading
    links: dict[int, Link] = field(default_factory=dict)  # for the columns that have codes or units of their own
    units: dict[int, str] = field(default_factory=dict)  # of the columns of lengths; empty where it is not known
    unit_questions: list[str] = field(default_factory=list)  # the headings of those that do not state one
    notes: list[str] = field(default_factory=list)

    @property
    def names_rows(self) -> bool:
        return bool(self.keys.keys() & {REPORT, STUDY_ID, RECORD_NUMBER})

    @property
    def fields(self) -> int:
        return sum(at not in self.keys.values() for at in self.columns)

    def heading(self, at: int) -> str:
        return cell_at(self.table.rows[self.headings], at).strip()

    def group(self, at: int) -> str:
        above = [[text.strip() or None for text in row] for row in self.table.rows[: self.headings]]
        return group_headings(above, len(self.table.rows[self.headings]))[at]

    def column(self, at: int) -> Column:
        """As a merge would see it."""
        cells = (row[at].strip() for row in self.table.rows[self.headings + 1 :] if at < len(row))
        heading, values = self.heading(at), Counter(filter(None, cells))
        return Column(at, heading, heading, values, 0, "", False, None, [], heading, self.group(at))


def layouts(tables: Sequence[Table], codebooks: Sequence[Codebook], is_known: Callable[[str], bool]) -> list[Layout]:
    """For each table, under the row that most looks like its headings."""

    def fit(layout: Layout) -> int:
        known = {at for at, text in enumerate(layout.table.rows[layout.headings]) if text and is_known(text)}
        return len({*layout.keys.values(), *layout.columns, *known})

    meanings = _meanings(codebooks)
    found = []
    for table in (table for table in tables if table.rows):
        tried = (_layout(table, at, meanings) for at in range(len(table.rows)))
        found.append(_layout(table, find_headings(tried, fit) or 0, meanings))
    return found


def _layout(table: Table, at: int, meanings: dict[str, list[Meaning]]) -> Layout:
    headings = [plain_heading(heading) for heading in table.rows[at]]
    layout = Layout(table, at, columns={at: meanings[text] for at, text in enumerate(headings) if text in meanings})
    for key, names in _KEY_HEADINGS.items():
        if given := [headings.index(text) for text in map(plain_heading, names) if text in headings]:
            layout.keys[key] = given[0]
    return layout


def _meanings(codebooks: Sequence[Codebook]) -> dict[str, list[Meaning]]:
    meanings: dict[str, list[Meaning]] = defaultdict(list)
    for codebook in codebooks:
        for each in codebook.fields:
            unit = each.unit or ("mm" if each.kind == "length" else "")
            also = _KEY_HEADINGS[SIDE] if each.key == SIDE else ()
            parts = dict.fromkeys((each.key, each.label, f"{each.label} {unit}", *also), "")
            if each.several:
                parts |= {f"{each.key} {c.key}": c.key for c in each.choices}
                parts |= {f"{each.key} {c.code}": c.key for c in each.choices}
            if each.signed:
                parts[f"{each.key} sign"] = SIGN
            parts |= {f"unreviewed {name}": UNREVIEWED for name in parts}
            for name, part in parts.items():
                for heading in {plain_heading(f"{lead} {name}") for lead in ("", codebook.name, codebook.title)}:
                    if heading and (meaning := Meaning(codebook.name, each, part)) not in meanings[heading]:
                        meanings[heading].append(meaning)
    return dict(meanings)
