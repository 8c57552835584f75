"""A spreadsheet that was abstracted by hand, as rows to compare. Whatever cannot be used is named."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from abstractor.agreement.hand_columns import (
    DATE,
    RECORD_NUMBER,
    REPORT,
    SIGN,
    STUDY_ID,
    UNREVIEWED,
    Layout,
    Meaning,
    layouts,
)
from abstractor.agreement.hand_mapping import Mapper
from abstractor.agreement.hand_rows import RowFinder, Target, Unmatched
from abstractor.agreement.hand_units import settle_units
from abstractor.agreement.hand_values import ColumnReader, NoUnit, Unreadable, read_date
from abstractor.agreement.pairing import Entry
from abstractor.codebook.dates import Order, date_readings, only_order
from abstractor.codebook.model import SIDE, SURGERY_DATE, Codebook, Field
from abstractor.codebook.values import choice_value
from abstractor.errors import AbstractorError
from abstractor.exchange.registry.mapping import ColumnMapping
from abstractor.tables import Table, cell_at

_OF_THE_EXPORT = re.compile(r"row|review(_\w+)?")  # columns of Abstractor's own that hold no value
_TICKS = {"1": True, "1.0": True, "true": True, "0": False, "0.0": False, "false": False, "": False}


class HandSheetError(AbstractorError):
    pass


@dataclass(slots=True)
class HandSheet:
    entries: dict[int, list[Entry]] = field(default_factory=dict)  # by report
    problems: list[str] = field(default_factory=list)
    unit_questions: list[str] = field(default_factory=list)  # the headings of lengths that state no unit


def usable_layouts(
    tables: Sequence[Table],
    codebooks: Sequence[Codebook],
    name: str,
    remembered: Sequence[ColumnMapping] = (),
    units: Mapping[str, str] = {},
) -> list[Layout]:
    mapper = Mapper(codebooks, remembered)
    found = layouts(tables, codebooks, mapper.knows)
    for layout in found:
        mapper.complete(layout)
        settle_units(layout, units)
    if usable := [layout for layout in found if layout.names_rows and layout.fields]:
        return usable
    if any(layout.fields for layout in found):
        raise HandSheetError(f"{name} does not say whose rows it holds. Head a column Report, Study id or MRN.")
    raise HandSheetError(f"No column of {name} is a field of this study. Head each with a field's key or label.")


def read_hand_sheet(
    usable: Sequence[Layout], codebooks: Sequence[Codebook], finder: RowFinder, order: Order | None = None
) -> HandSheet:
    """`order` is for dates such as 03/04/2024, where the sheet's other dates do not settle it."""
    sheet = HandSheet()
    by_name = {codebook.name: codebook for codebook in codebooks}
    rows: dict[tuple[Target, str], list[tuple[str, dict[str, str]]]] = defaultdict(list)
    for layout in usable:
        sheet.problems += layout.notes
        sheet.unit_questions += layout.unit_questions
        seen: Counter[Target] = Counter()
        for place, target, values in _TableReader(layout, finder, order, sheet.problems).rows():
            seen[target] += 1
            is_specimen = by_name[target.codebook].rows == "specimen"
            rows[target, f"specimen {seen[target]}" if is_specimen else values.get(SIDE, "")].append((place, values))
    for (target, key), found in rows.items():
        values = {name: value for _, some in found for name, value in some.items()}
        if any(values[name] != value for _, some in found for name, value in some.items()):
            places = " and ".join(place for place, _ in found)
            sheet.problems.append(f"{places} are about the same row of {target.name}, and differ, so none is used.")
        else:
            sheet.entries.setdefault(target.report_id, []).append(Entry(target.report_id, target.name, key, values))
    sheet.problems = list(dict.fromkeys(sheet.problems))
    return sheet


class _TableReader:
    def __init__(self, layout: Layout, finder: RowFinder, order: Order | None, problems: list[str]) -> None:
        self._layout, self._finder, self._problems = layout, finder, problems
        below = enumerate(layout.table.rows[layout.headings + 1 :], layout.headings + 2)
        self._rows = [(number, row) for number, row in below if any(text.strip() for text in row)]
        dated = {at for at, meanings in layout.columns.items() if meanings[0].field.kind == "date"}
        dated |= {layout.keys[DATE]} if DATE in layout.keys else set()
        stated = next((link.date_order for link in layout.links.values() if link.date_order), None)
        self._order = (
            order or stated or only_order(map(date_readings, {text for at in dated for text in self._column(at)}))
        )
        self._readers = {
            (at, meaning.codebook, meaning.field.key): ColumnReader(
                meaning.field, self._column(at), self._order, layout.links.get(at), layout.units.get(at, "")
            )
            for at, meanings in layout.columns.items()
            for meaning in meanings
        }
        self._fields: dict[str, dict[str, list[tuple[int, Meaning]]]] = defaultdict(lambda: defaultdict(list))
        self._place_columns()
        if coded := dict.fromkeys(layout.heading(at) for (at, *_), each in self._readers.items() if each.assumes_codes):
            problems.append(f"{layout.table.name}: numbers are read as the codebook's codes in {', '.join(coded)}.")

    def rows(self) -> Iterator[tuple[str, Target, dict[str, str]]]:
        for number, row in self._rows:
            place = f"{self._layout.table.name}, row {number}"
            try:
                targets, is_by_date = self._targets(row)
            except (Unmatched, Unreadable) as error:
                self._problems.append(f"{place} is not compared: {error}.")
                continue
            keys = self._layout.keys.values()
            if not any(_cell(row, at) for at in self._layout.columns if at not in keys):
                self._problems.append(f"{place} is not compared: it has no values.")
            elif not (targets := [target for target in targets if self._has_values_for(target.codebook)]):
                self._problems.append(f"{place} is not compared: the study has no report for it with these fields.")
            else:
                for target in targets:
                    values = self._values(row, target.codebook, place)
                    if is_by_date:  # it agrees because the row was found by it
                        values.pop(SURGERY_DATE, None)
                    yield place, target, values

    def _has_values_for(self, codebook: str) -> bool:
        return bool(self._fields[codebook].keys() - {SIDE, SURGERY_DATE})

    def _column(self, at: int) -> list[str]:
        return [_cell(row, at) for _, row in self._rows]

    def _place_columns(self) -> None:
        layout, unused = self._layout, []
        own = {found[0].codebook for found in layout.columns.values() if len(found) == 1}
        for at in range(max((len(row) for _, row in self._rows), default=0)):
            meanings = layout.columns.get(at, [])
            if len(meanings) > 1 and REPORT not in layout.keys and at not in layout.keys.values():
                meanings = self._likeliest(at, [each for each in meanings if each.codebook in own] or meanings)
            elif not meanings and at not in layout.keys.values() and any(self._column(at)):
                unused.append(layout.heading(at) or f"column {at + 1}")
            for meaning in meanings:
                self._fields[meaning.codebook][meaning.field.key].append((at, meaning))
        if unused := [heading for heading in unused if not _OF_THE_EXPORT.fullmatch(heading)]:
            self._problems.append(f"{layout.table.name}: no field has the key or label {', '.join(unused)}.")

    def _likeliest(self, at: int, meanings: list[Meaning]) -> list[Meaning]:
        """Of the types of report that share a heading, the one whose field can hold most of the column."""

        def fits(meaning: Meaning, text: str) -> bool:
            try:
                return bool(self._readers[at, meaning.codebook, meaning.field.key].read(text))
            except Unreadable as error:
                return isinstance(error, NoUnit)

        texts = set(self._column(at))
        counts = [sum(fits(meaning, text) for text in texts) for meaning in meanings]
        if len(best := [each for each, count in zip(meanings, counts, strict=True) if count == max(counts)]) == 1:
            return best
        names = " or ".join(f"“{meaning.codebook} {meaning.field.key}”" for meaning in best)
        self._problems.append(f"The column {self._layout.heading(at)} is not compared. Head it {names}.")
        return []

    def _targets(self, row: list[str]) -> tuple[list[Target], bool]:
        given = {key: text for key, at in self._layout.keys.items() if (text := _cell(row, at))}
        if REPORT in given:
            return [self._finder.by_name(given[REPORT])], False
        if not (ids := {key: given[key] for key in (STUDY_ID, RECORD_NUMBER) if key in given}):
            raise Unmatched("it names no report or patient")
        date, side = read_date(given[DATE], self._order) if DATE in given else "", ""
        for meaning in self._layout.columns.get(self._layout.keys[SIDE], [])[:1] if SIDE in given else ():
            side = self._readers[self._layout.keys[SIDE], meaning.codebook, SIDE].read(given[SIDE])
        return self._finder.by_operation(ids, date, side), bool(date)

    def _values(self, row: list[str], codebook: str, place: str) -> dict[str, str]:
        values = {}
        for key, columns in self._fields[codebook].items():
            try:
                if (value := self._value(row, columns[0][1].field, columns)) is not None:
                    values[key] = value
            except NoUnit:
                continue  # said once for the column
            except Unreadable as error:
                texts = ", ".join(f"“{text}”" for at, _ in columns if (text := _cell(row, at)))
                self._problems.append(
                    f"{place}, {self._layout.heading(columns[0][0])}: {texts} is not compared: {error}."
                )
        return values

    def _value(self, row: list[str], of: Field, columns: list[tuple[int, Meaning]]) -> str | None:
        parts = [(at, meaning, _cell(row, at)) for at, meaning in columns if meaning.part != UNREVIEWED]
        if not parts:
            return None
        if any(_cell(row, at) for at, meaning in columns if meaning.part == UNREVIEWED):
            if any(text for *_, text in parts):
                return None
            raise Unreadable("nobody has reviewed it")
        sign = "".join(text for _, meaning, text in parts if meaning.part == SIGN)
        found = {
            self._readers[at, meaning.codebook, of.key].read(sign + text)
            for at, meaning, text in parts
            if not meaning.part
        }
        if ticks := {each.part: self._tick(at, text) for at, each, text in parts if each.part not in ("", SIGN)}:
            if None in ticks.values():
                raise Unreadable("a column for one choice holds 0 or 1")
            found.add(choice_value(of, (key for key, is_ticked in ticks.items() if is_ticked)))
        if len(found) > 1:
            raise Unreadable("two columns give this field, and they differ")
        if ticks and len(ticks) < len(of.choices) and any(at in self._layout.links for at, *_ in parts):
            raise Unreadable("only some of its choices have a column")
        return found.pop() if found else None

    def _tick(self, at: int, text: str) -> bool | None:
        codes = link.codes if (link := self._layout.links.get(at)) else {}
        own = {codes[key].casefold(): key == "yes" for key in ("yes", "no") if key in codes}
        return (_TICKS | own).get(text.casefold())


def _cell(row: list[str], at: int) -> str:
    """An apostrophe in front only keeps a spreadsheet from taking the text for a formula or a number."""
    return cell_at(row, at).strip().removeprefix("'")
