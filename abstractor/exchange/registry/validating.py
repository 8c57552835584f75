"""Keeping a sheet's validations, cell by cell. Excel checks only what is typed, so a merge must do that itself."""

import operator
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache

from abstractor.exchange.registry.layout import Layout
from abstractor.exchange.registry.values import Coder, Unwritable
from abstractor.exchange.registry.workbook.evaluating import Evaluation
from abstractor.exchange.registry.workbook.formula_functions import ExcelError, as_number, as_text, as_truth
from abstractor.exchange.registry.workbook.formula_syntax import Unknown
from abstractor.exchange.registry.workbook.grid import Content, Stored, Validation
from abstractor.exchange.registry.workbook.references import LAST_ROW, Growth
from abstractor.exchange.registry.workbook.sheets import Block, Sheets
from abstractor.exchange.sheets.sheet import Value

_LIMITS: dict[str, Callable[..., bool]] = {
    "between": lambda amount, low, high: low <= amount <= high,
    "notBetween": lambda amount, low, high: not low <= amount <= high,
    "equal": operator.eq,
    "notEqual": operator.ne,
    "greaterThan": operator.gt,
    "greaterThanOrEqual": operator.ge,
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
}


class Validator:
    def __init__(self, layout: Layout, most_new_rows: int) -> None:
        self._layout, self._grid, self._sheets = layout, layout.grid, Sheets(layout.grid)
        self._last = max(layout.last, layout.first)
        growth = Growth(self._grid.name, layout.first, self._last, layout.last + most_new_rows, LAST_ROW + 1, 0)
        self._rules = [
            each._replace(formulas=[growth.formula(text, True, True) for text in each.formulas])
            for each in self._grid.validations
            if each.kind != "none" and (each.formulas or each.entries)
        ]
        self._rules_of = cache(self._find_rules)
        self._settled: dict[tuple[int, Coder, type, Value], Value | Unwritable] = {}  # whatever the row

    def fitted(self, row: int, values: dict[Coder, Value]) -> dict[Coder, Value | Unwritable]:
        """Each value as its cell's rule has it, or why it is refused. A rule may read the row's other values.

        Those for empty cells count as written from now on, unless the row is given to `forget`.
        """
        if not (self._rules and values):
            return dict(values)
        if row > self._layout.last:
            self._sheets.add_row(row)
        found: dict[Coder, Value | Unwritable] = dict(values)
        for coder, value in values.items():
            self._leave(row, coder, value)
        is_changed = True
        for _ in range(len(values) + 1):
            if is_changed:
                is_changed = self._check_each(row, found)
        return found

    def forget(self, row: int, coders: Iterable[Coder]) -> None:
        for coder in coders:
            self._leave(row, coder, None)

    def _check_each(self, row: int, found: dict[Coder, Value | Unwritable]) -> bool:
        is_changed = False
        for coder, value in found.items():
            if not isinstance(value, Unwritable) and (place := self._rule_at(row, coder.column.number)) is not None:
                fitted = found[coder] = self._fit(place, row, coder, value)
                self._leave(row, coder, None if isinstance(fitted, Unwritable) else fitted)
                is_changed |= fitted != value
        return is_changed

    def _leave(self, row: int, coder: Coder, value: Value) -> None:
        """A filled cell keeps its own value unless a person says otherwise."""
        held = self._grid.cell(row, coder.column.number).value if row <= self._layout.last else None
        self._sheets.put(row, coder.column.number, self._stored(value) if held is None else held)

    def _stored(self, value: Value) -> Stored:
        if isinstance(value, date):
            return float((value - self._grid.book.epoch.date()).days)
        return float(value) if type(value) is int else value

    def _find_rules(self, column: int) -> list[int]:
        return [at for at, rule in enumerate(self._rules) if any(column in each.columns for each in rule.areas)]

    def _rule_at(self, row: int, column: int) -> int | None:
        """A new row has the rule that was prepared for it, or else that of the last row."""
        is_new = row > self._layout.last
        for tried in (min(row, self._layout.moved_from - 1), self._last) if is_new else (row,):
            for place in self._rules_of(column):
                if self._rules[place].covers(tried, column):
                    return place
        return None

    def _fit(self, place: int, row: int, coder: Coder, value: Value) -> Value | Unwritable:
        if (key := (place, coder, type(value), value)) in self._settled:
            return self._settled[key]
        rule, column, shown = self._rules[place], coder.column.number, coder.shown(value)
        evaluation = Evaluation(self._sheets, row, column)
        self._sheets.put(row, column, self._stored(value))
        found: Value | Unwritable
        try:
            found = self._allowed(rule, rule.formulas_at(row, column), evaluation, coder, value)
        except ExcelError:
            found = None
        except Unknown:
            found = Unwritable(f"the cell's validation cannot be worked out here, so type “{shown}” in Excel")
        if found is None:
            is_list = rule.kind == "list"
            found = Unwritable(
                f"“{shown}” is not in the drop-down" if is_list else f"the cell's validation refuses “{shown}”"
            )
        if not evaluation.reads_own_row:
            self._settled[key] = found
        return found

    def _allowed(
        self, rule: Validation, formulas: list[str], evaluation: Evaluation, coder: Coder, value: Value
    ) -> Value:
        """None where the rule forbids it."""
        if rule.kind == "list":
            return coder.among(value, self._entries(rule, formulas, evaluation))
        results = [evaluation.single(evaluation.result(formula)) for formula in formulas]
        stored = self._stored(value)
        if rule.kind == "custom":
            return value if as_truth(results[0]) else None
        needed = 2 if rule.operator in ("between", "notBetween") else 1
        if len(results) < needed or rule.operator not in _LIMITS:
            raise Unknown
        if rule.kind == "textLength":
            amount = float(len(as_text(stored)))
        elif rule.kind in ("whole", "decimal") or (rule.kind == "date" and isinstance(value, date)):
            amount = as_number(stored)
        else:
            return None  # a study holds no time of day
        if rule.kind == "whole" and not amount.is_integer():
            return None
        return value if _LIMITS[rule.operator](amount, *map(as_number, results[:needed])) else None

    def _entries(self, rule: Validation, formulas: list[str], evaluation: Evaluation) -> list[Content]:
        if rule.entries:
            return [Content(entry) for entry in rule.entries]
        if isinstance(found := evaluation.result(formulas[0]), Block):
            return [Content(value) for *_, value in self._sheets.filled(found)]
        return [Content(found)]
