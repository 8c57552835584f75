"""The unit of each column of lengths in a hand-made spreadsheet. As in a merge, one that is not stated is asked."""

from collections.abc import Mapping

from abstractor.agreement.hand_columns import Layout
from abstractor.exchange.registry.columns import same_heading
from abstractor.exchange.registry.proposal import stated_unit

EVERY_COLUMN = ""  # in place of a heading


def settle_units(layout: Layout, chosen: Mapping[str, str]) -> None:
    """`chosen` has the units that a person gave, by heading. They never overrule what a column says."""
    given = {same_heading(heading): unit for heading, unit in chosen.items()}
    is_own_export = "review" in layout.table.rows[layout.headings]
    for at, (meaning, *_) in layout.columns.items():
        if meaning.field.kind != "length" or meaning.part:
            continue
        column, link = layout.column(at), layout.links.get(at)
        stated = (link.unit if link else "") or stated_unit(column)
        unit: str = meaning.field.export_unit if is_own_export else stated
        if not unit and any(text[-1].isdecimal() for text in column.values):
            layout.unit_questions.append(column.heading)
            if unit := given.get(same_heading(column.heading)) or given.get(EVERY_COLUMN, ""):
                layout.notes.append(f"{layout.table.name}: “{column.heading}” is read in {unit}.")
            else:
                layout.notes.append(
                    f"{layout.table.name}: “{column.heading}” does not say whether it is in mm or cm, so its plain"
                    " numbers are left out. Choose its unit, or put (mm) or (cm) in its heading."
                )
        layout.units[at] = unit
