"""A merge from the window: choose the workbook, map its columns, preview, write a copy."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QFileDialog
from shiboken6 import isValid

from abstractor.exchange.registry.mapping import Link, faults
from abstractor.exchange.registry.opening import Registry, open_registry
from abstractor.exchange.registry.plan import Admit, Plan, RowKey, plan_merge
from abstractor.study.batches import Watcher
from abstractor.study.exporting.merging import (
    CANCELLED,
    prepare_merge,
    remember_mapping,
    remembered_mappings,
    write_merge,
)
from abstractor.ui.context import StudyContext
from abstractor.ui.merging.mapping_dialog import MappingDialog
from abstractor.ui.merging.preview_dialog import PreviewDialog
from abstractor.ui.widgets.notices import folder_offer
from abstractor.ui.widgets.plain_text import counted

T = TypeVar("T")


def ask_for_registry(context: StudyContext) -> None:
    context.navigator.about_to_act.emit()
    folder, kinds = str(context.study.path.parent), "Excel workbooks (*.xlsx *.xlsm);;All files (*)"
    if name := QFileDialog.getOpenFileName(context.parent, "Merge into a registry workbook", folder, kinds)[0]:
        _start(context, partial(prepare_merge, context.study, Path(name)), partial(_opened, context))


def _start(context: StudyContext, work: Callable[[Watcher], T | None], then: Callable[[T], object]) -> None:
    def unless_cancelled(watcher: Watcher) -> T | None:
        result = work(watcher)
        return None if watcher.cancel.is_set() else result

    cancelled = partial(context.banner.tell, CANCELLED)
    context.tasks.exporting.start(unless_cancelled, lambda result: cancelled() if result is None else then(result))


def _opened(context: StudyContext, registry: Registry) -> None:
    if registry.is_confirmed and not faults(registry.links, registry.sources):
        _preview(context, registry)
    else:
        _map(context, registry)


def _map(context: StudyContext, registry: Registry) -> None:
    def look_elsewhere(sheet: str, header: int) -> None:
        path, remembered = registry.grid.book.path, remembered_mappings(context.study)
        reopen = partial(open_registry, path, registry.operations, remembered, sheet, header)
        _start(context, lambda _: replace(reopen(), traces=registry.traces), partial(_map, context))

    def go_on(links: list[Link]) -> None:
        mapping = remember_mapping(context.study, registry, links)
        _preview(context, replace(registry, links=links, recalled=mapping, questions=[]))

    dialog = MappingDialog(context.parent, registry)
    dialog.place_changed.connect(look_elsewhere)
    dialog.confirmed.connect(go_on)
    dialog.open()


def _preview(context: StudyContext, registry: Registry) -> None:
    def show(plan: Plan) -> None:
        def plan_again(admit: Admit, answers: dict[RowKey, int]) -> None:
            context.tasks.exporting.start(lambda _: plan_merge(registry, registry.links, admit, answers), show_again)

        def show_again(new: Plan) -> None:
            if isValid(dialog):
                dialog.show_new_plan(new)

        dialog = PreviewDialog(context.parent, plan, context.tasks.importing.is_busy)
        dialog.choices_changed.connect(plan_again)
        dialog.mapping_wanted.connect(partial(_map, context, registry))
        dialog.confirmed.connect(partial(_write, context))
        dialog.open()

    _start(context, lambda _: plan_merge(registry, registry.links), show)


def _write(context: StudyContext, plan: Plan, copy: Path, overwrite: bool) -> None:
    def tell(_: None) -> None:
        cells = len(plan.changes) + len(plan.replaced | plan.cleared)
        kept = len({each.address for each in plan.withdrawn} - plan.cleared - plan.replaced)
        to_do = f" The copy still holds {counted(kept, 'withdrawn value')}." if kept else ""
        context.banner.tell(
            f"Wrote {copy.name}, with {counted(len(plan.additions), 'new row')} and {counted(cells, 'changed cell')}."
            f" {plan.registry.grid.book.path.name} is as it was.{to_do}",
            folder_offer(copy),
        )

    context.tasks.exporting.start(partial(write_merge, context.study, plan, copy, overwrite), tell)
