"""A study's background work, and what the reviewer is told of it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from abstractor.exchange.records import ExportOptions
from abstractor.reading.finding import is_spreadsheet
from abstractor.study.batches import bring_up_to_date
from abstractor.study.exporting.export import Exporter, export_reports
from abstractor.study.importing.files import ImportResult, import_files
from abstractor.study.study import Study
from abstractor.ui.widgets.dialogs import LongMessage
from abstractor.ui.widgets.lanes import Lane
from abstractor.ui.widgets.notices import Banner, folder_offer
from abstractor.ui.widgets.plain_text import counted

_FILES_NAMED = 3


class Tasks(QObject):
    said = Signal(str)
    spreadsheet_given = Signal(Path)
    types_wanted = Signal()

    def __init__(self, study: Study, banner: Banner, parent: QObject) -> None:
        super().__init__(parent)
        self._study = study
        self._banner = banner
        self._type_offer = "Give them a type…", self.types_wanted.emit
        self.importing, self.updating, self.exporting = Lane(self), Lane(self), Lane(self)
        self.lanes = {"Reading": self.importing, "Updating": self.updating, "Exporting": self.exporting}
        self.training, self.suggesting = Lane(self), Lane(self)
        self.lanes |= {"Training": self.training, "Suggesting": self.suggesting}

    def import_files(self, paths: list[Path], quietly: bool = False) -> None:
        """`quietly` says nothing unless a file fails."""
        self._banner.hide()
        for spreadsheet in filter(is_spreadsheet, paths):
            self.spreadsheet_given.emit(spreadsheet)
        if not (paths := [path for path in paths if not is_spreadsheet(path)]):
            return
        self._study.note_import(paths, is_over=False)  # it may wait behind another, and never begin
        self.importing.start(partial(import_files, self._study, paths), partial(self.tell_imported, quietly))

    def offer_to_go_on(self, so_far: str = "An import was interrupted.") -> None:
        """Never unasked: in a study from someone else, the paths mean something else."""
        if paths := self._study.unfinished_imports():
            self._banner.tell(
                f"{so_far} Some reports from {_some_names([path.name for path in paths])} may be missing.",
                ("Go on importing", partial(self.import_files, paths)),
                on_dismiss=partial(self._study.note_import, paths, is_over=True),
            )

    def bring_up_to_date(self) -> None:
        self.updating.cancel()
        if self._study.outdated_reports():
            self.updating.start(partial(bring_up_to_date, self._study))

    def export(self, path: Path, options: ExportOptions, exporter: Exporter = export_reports) -> None:
        work = partial(exporter, self._study, path, options)
        self.exporting.start(work, lambda done: self.tell_exported(done.paths, done.left_out))

    def tell_imported(self, quietly: bool, result: ImportResult) -> None:
        if result.was_cancelled:
            self.offer_to_go_on("Stopped. What was finished is kept.")
            return
        parts = [f"Added {counted(result.added, 'report')}."]
        if not result.failed and (quietly or not (result.untyped or result.duplicates or result.joined)):
            self.said.emit("" if quietly else parts[0])
            return
        if result.untyped:
            parts.append(f"No codebook fits {result.untyped:,} of them.")
        if result.joined:
            addenda = _some_names([f"{name} joined {report}" for name, report in result.joined])
            parts.append(f"As an addendum, {addenda}. Fields that this changed are open again.")
        if result.failed:
            parts.append(f"Could not read {_some_names([name for name, _ in result.failed])}.")
        if result.duplicates:
            parts.append(f"Already in the study: {_some_names([name for name, _ in result.duplicates])}.")
        details = [f"{name}: {cause}" for name, cause in result.failed]
        details += [f"{name}: already in the study, as {report}." for name, report in result.duplicates]
        offer = "Details…", lambda: LongMessage(self._banner, "Files not added", "\n".join(details)).open()
        typing = self._type_offer if result.untyped else None
        self._banner.tell(" ".join(parts), offer if details else typing)

    def drop_type_offer(self) -> None:
        if self._banner.button.offer is self._type_offer:
            self._banner.hide()

    def tell_exported(self, paths: list[Path], left_out: Sequence[tuple[str, str]] = ()) -> None:
        said = f"Exported to {', '.join(path.name for path in paths)}."
        if left_out:
            details = "\n".join(f"{name}: {why}" for name, why in left_out)
            listing = "Details…", lambda: LongMessage(self._banner, "Left out of the export", details).open()
            self._banner.tell(f"{said} Left out: {_some_names([name for name, _ in left_out])}.", listing)
        elif paths:
            self._banner.tell(said, folder_offer(paths[0]))
        else:
            self._banner.tell("The export was cancelled, and nothing was written.")


def _some_names(files: list[str]) -> str:
    names = ", ".join(files[:_FILES_NAMED])
    return names if len(files) <= _FILES_NAMED else f"{names} and {len(files) - _FILES_NAMED:,} more"
