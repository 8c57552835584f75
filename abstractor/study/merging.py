"""Merging a study into a registry workbook, with the mappings that the study remembers."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from abstractor.exchange.registry.book import RegistryError, read_registry
from abstractor.exchange.registry.mapping import ColumnMapping, Link, described, faults, gaps
from abstractor.exchange.registry.opening import Registry, open_registry
from abstractor.exchange.registry.plan import Admit, Plan, check_copy, plan_merge
from abstractor.exchange.registry.preview import Preview
from abstractor.exchange.registry.traces import Trace
from abstractor.study.batches import Watcher
from abstractor.study.operation_rows import gather_operations
from abstractor.study.settings import keep_setting, setting
from abstractor.study.study import Study

_SETTING = "registry mappings"
_TRACES = """SELECT row_id, name, mark, tokens FROM merged_rows
    JOIN report_rows ON report_rows.id = row_id JOIN reports ON reports.id = report_id"""
_MAPPINGS = TypeAdapter(list[ColumnMapping])


def remembered_mappings(study: Study) -> list[ColumnMapping]:
    """The latest first."""
    with study.database.transaction() as db:
        return _MAPPINGS.validate_json(setting(db, _SETTING) or "[]")


def remember_mapping(study: Study, registry: Registry, links: Sequence[Link]) -> ColumnMapping:
    """In place of the one that it was made from."""
    mapping = ColumnMapping(sheet=registry.grid.name, links=tuple(links))
    with study.database.transaction() as db:
        others = [each for each in remembered_mappings(study) if each not in (registry.recalled, mapping)]
        keep_setting(db, _SETTING, _MAPPINGS.dump_json([mapping, *others], exclude_defaults=True).decode())
    return mapping


def prepare_merge(study: Study, path: Path, watcher: Watcher, sheet: str = "") -> Registry | None:
    """None if it was cancelled."""
    read_registry(path)  # one that is open or missing is refused before the long part
    if (operations := gather_operations(study, watcher)) is None:
        return None
    with study.database.transaction() as db:
        traces = [Trace(row_id, name, mark, json.loads(tokens)) for row_id, name, mark, tokens in db.execute(_TRACES)]
    return replace(open_registry(path, operations, remembered_mappings(study), sheet), traces=traces)


def write_merge(study: Study, plan: Plan, copy: Path) -> None:
    """The study remembers where each report's values went. It does so first: a trace that leads nowhere is harmless."""
    known = {(each.row_id, each.mark, json.dumps(each.tokens)) for each in plan.registry.traces}
    new = {(each.row_id, each.mark, json.dumps(each.tokens)) for each in plan.traces()} - known
    with study.database.transaction() as db:
        db.executemany("INSERT INTO merged_rows SELECT id, ?2, ?3 FROM report_rows WHERE id = ?1", new)
    plan.write(copy)


def merge_study(
    study: Study,
    registry: Path,
    copy: Path | None = None,
    *,
    sheet: str = "",
    accept_mapping: bool = False,
    unreviewed: bool = False,
    replace_conflicts: bool = False,
    overwrite: bool = False,
    watcher: Watcher | None = None,
) -> Preview:
    """Writes the merged registry to `copy`. Without one, only previews.

    A mapping that the study does not remember is used only with `accept_mapping`.
    """
    if copy:
        check_copy(registry, copy)
        if copy.exists() and not overwrite:
            raise RegistryError(f"{copy.name} exists. Give the copy another name, or allow it with --overwrite.")
    if not (opened := prepare_merge(study, registry, watcher or Watcher(), sheet)):
        raise RegistryError("The merge was cancelled, and nothing was written.")
    if (found := faults(opened.links, opened.sources)) or not (opened.is_confirmed or accept_mapping):
        remedy = "Do that in the window." if found else "Confirm it in the window, or with --accept-mapping."
        questions = opened.questions if opened.recalled else [f"The study has no mapping for {registry.name} yet."]
        raise RegistryError("\n".join([*questions, *_mapping_lines(opened), " ".join([*found, remedy])]))
    plan = plan_merge(opened, opened.links, Admit.ALL if unreviewed else Admit.REVIEWED)
    if replace_conflicts:
        plan.replaced = {entry.address for entry in plan.conflicts}
    if copy:
        write_merge(study, plan, copy)
        if not opened.is_confirmed:
            remember_mapping(study, opened, opened.links)
    return Preview(plan)


def _mapping_lines(registry: Registry) -> list[str]:
    lines = [f"Proposed for the sheet {registry.grid.name}, with headings in row {registry.header}:"]
    for column, link in zip(registry.columns, registry.links, strict=True):
        said = ["left alone"]
        if source := registry.sources.get(link.source):
            said = [source.label, "key" if link.is_key else "", described(link, source), gaps(link, source, column)]
        lines.append(f"  {column.letter} {column.heading}: {'. '.join(filter(None, said))}")
    return lines
