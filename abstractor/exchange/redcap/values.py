"""One cell as the columns that REDCap takes for it."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from abstractor.codebook.model import Field
from abstractor.codebook.values import exported_value, split_sign
from abstractor.exchange.records import Cell
from abstractor.exchange.redcap.forms import SIGNS, Variable


class UnfitValue(ValueError):
    """The project's variable has no way to hold the value, and a near one would say something else."""


def cell_columns(variable: Variable, cell: Cell, missing_codes: Mapping[str, str]) -> dict[str, str]:
    field, missing = variable.field, missing_codes.get(cell.empty_reason, "")
    if variable.has_boxes and (cell.value or cell.status.is_reviewed):
        ticked = {*_chosen_codes(field, cell.value), missing}
        codes = *(str(choice.code) for choice in field.choices), *missing_codes.values()
        return {box(variable, code): str(int(code in ticked)) for code in codes}
    if not cell.value:
        return {name: missing for name in (variable.name, variable.sign) if name and missing}
    if field.kind == "choice":
        return {variable.name: "".join(_chosen_codes(field, cell.value))}
    validation = field.redcap.validation if field.redcap else ""
    if field.kind in ("date", "text"):
        return {variable.name: _date(cell.value, validation) if field.kind == "date" else cell.value}
    value = exported_value(field, cell.value)
    sign = split_sign(value)[0]
    if variable.sign:
        return {variable.name: value.removeprefix(sign), variable.sign: str(list(SIGNS).index(sign))}
    if sign:
        raise UnfitValue(f"The project takes a plain number there, and {value} is only a bound")
    is_slider = field.redcap is not None and field.redcap.type == "slider"
    return {variable.name: _number(value, "integer" if is_slider else validation)}


def box(variable: Variable, code: str) -> str:
    """REDCap's own name for a check box's column: -9 gives ____9, and 1.5 gives ___15."""
    return f"{variable.name}___{re.sub(r'[^a-z0-9_]', '', code.lower().replace('-', '_'))}"


def _chosen_codes(field: Field, value: str) -> Iterator[str]:
    return (str(choice.code) for choice in field.choices if choice.key in value.split("|"))


def _date(day: str, validation: str) -> str:
    if "YYYY" in validation:
        return validation.replace("YYYY", day[:4]).replace("MM", day[5:7]).replace("DD", day[8:])
    # The import tool takes this order whichever one the form shows.
    return day + " 00:00" * validation.startswith("datetime") + ":00" * ("seconds" in validation)


def _number(value: str, validation: str) -> str:
    if fixed := re.match(r"int|number_(\d)dp", validation):
        places = int(fixed[1] or 0)
        if Decimal(written := f"{Decimal(value):.{places}f}") != Decimal(value):
            raise UnfitValue(f"{value} has more decimals than the project takes there")
        value = written
    return value.replace(".", ",") if "comma" in validation else value
