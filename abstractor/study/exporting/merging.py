"""Merging a study into a registry workbook, with the mappings that the study remembers."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from abstractor.errors import AbstractorError
from abstractor.exchange.registry.mapping import ColumnMapping, Link, described, faults, gaps
from abstractor.exchange.registry.opening import Registry, open_registry
from abstractor.exchange.registry.plan import Admit, Plan, check_copy, plan_merge
from abstractor.exchange.registry.preview import Preview
from abstractor.exchange.registry.workbook.book import RegistryError, read_registry
from abstractor.study.batches import Watcher
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study
from abstractor.study.tables.codebooks import stored_codebooks
from abstractor.study.tables.merge_traces import drop_traces, keep_traces, set_of, stored_traces

CANCELLED = "The merge was cancelled, and nothing was written."
_SETTING = "registry mappings"
_MAPPINGS = TypeAdapter(list[ColumnMapping])


def remembered_mappings(study: Study) -> list[ColumnMapping]:
    """The latest first."""
    return _MAPPINGS.validate_json(study.database.run(setting, _SETTING) or "[]")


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
        traces = stored_traces(db)
        # What a type's last report gave is withdrawn too, so its columns must stay mapped.
        gone = {name.partition("/")[0] for trace in traces for name in trace.tokens}
        gone -= {codebook.name for codebook in operations.codebooks}
        codebooks = [*operations.codebooks, *(each for each in stored_codebooks(db) if each.name in gone)]
    opened = open_registry(path, replace(operations, codebooks=codebooks), remembered_mappings(study), sheet)
    return replace(opened, traces=traces)


def write_merge(
    study: Study, plan: Plan, copy: Path, overwrite: bool, watcher: Watcher, finish: Callable[[], object] = lambda: None
) -> None:
    """The copy gets its name last, after `finish` too. The study then knows where each report's values went."""
    if copy.exists() and copy.samefile(study.path):
        raise RegistryError(f"{copy.name} is the study itself. Give the copy another name.")
    traces, kept = set_of(plan.traces()) - set_of(plan.registry.traces), False

    def record() -> None:
        nonlocal kept
        if watcher.cancel.is_set():
            raise RegistryError(CANCELLED)
        with study.database.transaction() as db:
            keep_traces(db, traces)
            if not plan.registry.is_confirmed:
                remember_mapping(study, plan.registry, plan.registry.links)
        kept = True
        finish()

    try:
        plan.write(copy, overwrite, record)
    except BaseException:
        if kept:  # or what a person types into those cells would pass for the study's
            with suppress(AbstractorError):
                study.database.run(drop_traces, traces)
        raise


def merge_study(
    study: Study,
    registry: Path,
    copy: Path | None = None,
    *,
    sheet: str = "",
    accept_mapping: bool = False,
    unreviewed: bool = False,
    replace_conflicts: bool = False,
    clear_withdrawn: bool = False,
    overwrite: bool = False,
    watcher: Watcher | None = None,
    show: Callable[[Preview], object] = lambda preview: None,
) -> Preview:
    """Writes the merged registry to `copy`. Without one, only previews.

    A mapping that the study does not remember is used only with `accept_mapping`. If `show` fails, there is no copy.
    """
    watcher = watcher or Watcher()
    if copy:
        check_copy(registry, copy, overwrite)
    if not (opened := prepare_merge(study, registry, watcher, sheet)):
        raise RegistryError(CANCELLED)
    if (found := faults(opened.links, opened.sources)) or not (opened.is_confirmed or accept_mapping):
        remedy = "Do that in the window." if found else "Confirm it in the window, or with --accept-mapping."
        questions = opened.questions if opened.recalled else [f"The study has no mapping for {registry.name} yet."]
        raise RegistryError("\n".join([*questions, *_mapping_lines(opened), " ".join([*found, remedy])]))
    plan = plan_merge(opened, opened.links, Admit.ALL if unreviewed else Admit.REVIEWED)
    if replace_conflicts:
        plan.replaced = {entry.address for entry in plan.conflicts}
    if clear_withdrawn:
        plan.cleared = {each.address for each in plan.withdrawn}
    preview = Preview(plan)
    if copy:
        write_merge(study, plan, copy, overwrite, watcher, lambda: show(preview))
    else:
        show(preview)
    return preview


def _mapping_lines(registry: Registry) -> list[str]:
    lines = [f"Proposed for the sheet {registry.grid.name}, with headings in row {registry.header}:"]
    for column, link in zip(registry.columns, registry.links, strict=True):
        said = ["left alone"]
        if source := registry.sources.get(link.source):
            said = [source.label, "key" if link.is_key else "", described(link, source), gaps(link, source, column)]
        lines.append(f"  {column.letter} {column.title}: {'. '.join(filter(None, said))}")
    return lines
