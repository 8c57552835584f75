"""Erasing a patient: who, exactly what, and what is left for the user to do."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from abstractor.linking.link import Linking
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.erasure.erase import erase
from abstractor.study.erasure.plan import Person, Plan, people, plan_erasure
from abstractor.study.made_backups import made_backups
from abstractor.study.patients.links import link_study
from abstractor.study.second_reader.samples import samples
from abstractor.study.storage.backups import automatic_backups, backups_left
from abstractor.study.storage.file_errors import ScrapsLeft
from abstractor.study.study import Study
from abstractor.ui.context import StudyContext
from abstractor.ui.preferences import Preferences
from abstractor.ui.safekeeping.backing_up import is_idle
from abstractor.ui.safekeeping.dialogs import Waiting
from abstractor.ui.widgets.dialogs import Dialog, LongMessage
from abstractor.ui.widgets.plain_text import label, show_message

_CONFIRMATION = "erase"
_ITS = Qt.ItemDataRole.UserRole


class PersonDialog(Dialog):
    chosen = Signal(Person)

    def __init__(self, parent: QWidget, everyone: list[Person]) -> None:
        intro = "The next step shows what would go. If all of a patient's reports are set aside, bring one back first."
        super().__init__(parent, "Erase a patient", intro)
        self._everyone, self._shown = everyone, everyone
        search = QLineEdit(placeholderText="Study id, name or record number")
        search.setAccessibleName("Find a patient")
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setAccessibleName("Patients")
        self.column.addWidget(search)
        self.column.addWidget(self.list)
        self._next = self.end_with("Next…")
        search.textChanged.connect(self._show_matching)
        self.list.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(lambda: self.chosen.emit(self._shown[self.list.currentRow()]))
        self._show_matching("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.list.hasFocus():
            self.list.setFocus()
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _show_matching(self, typed: str) -> None:
        words = typed.casefold().split()
        self._shown = [person for person in self._everyone if all(word in str(person).casefold() for word in words)]
        self.list.clear()
        self.list.addItems(list(map(str, self._shown)))
        self.list.setCurrentRow(0)
        self._next.setEnabled(bool(self._shown))


class EraseDialog(Dialog):
    confirmed = Signal(list, bool)  # the reports' ids, and whether the automatic backups go too

    def __init__(self, parent: QWidget, plan: Plan, backups: int) -> None:
        intro = (
            "Their line in the cohort list goes, and the ticked reports with every copy, decision and second reading. "
            "So does any keyword model that was trained on them. Neither this nor any earlier step can then be undone."
        )
        super().__init__(parent, "Erase this patient for good?", intro)
        self.column.addWidget(label(str(plan.person), "title", wrap=True))
        self.reports = QListWidget()
        self.reports.setAccessibleName("Reports to erase")
        for report_id, name in plan.theirs.items():
            self._add(report_id, name, Qt.CheckState.Checked)
        for report_id, name in plan.perhaps.items():
            self._add(report_id, f"{name}: mentions them, but is not linked to them", Qt.CheckState.Unchecked)
        self.column.addWidget(self.reports)
        self.backups = QCheckBox(f"Also &delete this study's automatic backups ({backups:,})")
        self.backups.setChecked(True)
        self.column.addWidget(self.backups)
        self.backups.setVisible(backups > 0)
        typed = QLineEdit(placeholderText=f"Type “{_CONFIRMATION}” to confirm")
        typed.setAccessibleName(typed.placeholderText())
        self.column.addWidget(typed)
        go_ahead = self.end_with("Erase")
        go_ahead.setEnabled(False)
        typed.textChanged.connect(lambda text: go_ahead.setEnabled(text.strip().casefold() == _CONFIRMATION))
        typed.setFocus()
        self.accepted.connect(self._confirm)

    def _add(self, report_id: int, text: str, state: Qt.CheckState) -> None:
        item = QListWidgetItem(text, self.reports)
        item.setData(_ITS, report_id)
        item.setCheckState(state)
        if state is Qt.CheckState.Checked:
            item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)

    def _confirm(self) -> None:
        items = map(self.reports.item, range(self.reports.count()))
        ticked = [item.data(_ITS) for item in items if item.checkState() is Qt.CheckState.Checked]
        self.confirmed.emit(ticked, self.backups.isChecked())


def ask_to_erase(
    context: StudyContext, preferences: Preferences, put_away: Callable[[], object], show_again: Callable[[], object]
) -> None:
    """The study's views are made anew afterwards, so that none keeps the patient on show or in a cache."""
    study, window = context.study, context.parent.window()

    def link() -> Linking:
        bring_up_to_date(study, Watcher())
        return link_study(study)

    def ask_who(linking: Linking) -> None:
        if not (everyone := people(linking)):
            show_message(window, "The study has no patients.")
            return
        dialog = PersonDialog(window, everyone)
        dialog.chosen.connect(partial(find_reports, linking))
        dialog.open()

    def find_reports(linking: Linking, person: Person) -> None:
        work = partial(plan_erasure, study, linking, person)
        Waiting(window, "Finding their reports…", work, lambda outcome: ask_if_sure(outcome.result()))

    def ask_if_sure(plan: Plan) -> None:
        dialog = EraseDialog(window, plan, len(automatic_backups(study.path)))
        dialog.confirmed.connect(partial(go_ahead, plan))
        dialog.open()

    def go_ahead(plan: Plan, report_ids: list[int], with_backups: bool) -> None:
        def work() -> str:
            made = made_backups(study)  # while their paths are whole
            try:
                return _what_is_left(study, made, erase(study, plan, report_ids, keep_backups=not with_backups))
            except ScrapsLeft as error:  # they are gone from the list, so there is no second chance to say the rest
                mentioning = [name for each, name in plan.perhaps.items() if each not in report_ids]
                return f"{error}\n\n{_what_is_left(study, made, mentioning)}"

        put_away()
        preferences.forget_recent(plan.identifier_pattern)
        Waiting(window, "Erasing…", work, finish)

    def finish(outcome: Future[str]) -> None:
        show_again()
        LongMessage(window, "The patient is erased from the study", outcome.result()).open()

    if is_idle(context):
        Waiting(window, "Listing the patients…", link, lambda outcome: ask_who(outcome.result()))


def _what_is_left(study: Study, made: list[str], mentioning: list[str]) -> str:
    readers = dict.fromkeys(sample.reader for sample in samples(study))
    places = [
        "The files that their reports were imported from, and the cohort list's file",
        "Every earlier export and merged registry",
        *(f"The backup {backup}" for backup in (*backups_left(study.path), *made)),
        *(f"Any file that was sent to the second reader {reader}" for reader in readers),
        "Any other copy of the study, such as the drive's own backups",
        *(f"The report {name}, which mentions them and is still in the study" for name in mentioning),
    ]
    return "\n".join(
        ["These may still hold them, and are yours to delete or replace:", "", *(f"• {p}" for p in places)]
    )
