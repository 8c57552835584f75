"""Settings of an earlier format, rewritten as the present one."""

import re

from abstractor.codebook.codes import settle_codes
from abstractor.codebook.settings import Settings, entries

FORMAT = 2
_RATIOS_UP_TO = 99  # format 1 read no larger ratio, whatever the field's maximum


def migrate_file(settings: Settings) -> None:
    """For what a person brings. It is read anew, so only its keys and its kind of report are carried over."""
    _rename(settings)
    names = _names(settings)
    if _is_format_1(settings) and "patholog" in names:
        settings.setdefault("report_kind", "pathology")
    elif _is_format_1(settings) and re.search(r"(?<![a-z])operat", names):
        settings.setdefault("report_kind", "operative")


def migrate_stored(settings: Settings) -> None:
    """For what a study holds, which must go on giving the same: what format 1 implied is written out."""
    _rename(settings)
    settings.setdefault("sections", [{"key": "report", "label": "report", "opening": "true", "names_sides": "true"}])
    if _is_format_1(settings):
        if "operat" in _names(settings):
            settings.setdefault("report_kind", "operative")
        elif "patholog" in _names(settings):
            settings.setdefault("report_kind", "pathology")
        highest = {str(field.get("key")): field.get("maximum") for field in entries(settings, "fields", "clues")}
        for nodes in entries(settings, "node_counts"):
            if highest.get(str(nodes.get("examined"))) != str(_RATIOS_UP_TO):
                nodes.setdefault("largest_ratio", str(_RATIOS_UP_TO))
    settle_codes(settings)
    settings["format"] = str(FORMAT)


def _is_format_1(settings: Settings) -> bool:
    return bool(settings.get("format", "1") == "1")


def _names(settings: Settings) -> str:
    return f"{settings.get('name')} {settings.get('title')}".casefold()


def _rename(settings: Settings) -> None:
    def rename(holders: list[Settings], old: str, new: str) -> None:
        for holder in holders:
            if old in holder and new not in holder:
                holder[new] = holder.pop(old)

    rename([settings], "clearances", "margins")
    rename([settings], "tallies", "node_counts")
    rename(entries(settings, "node_counts"), "thing", "subject")
    rename(entries(settings, "fields", "clues"), "marker", "biomarker")
