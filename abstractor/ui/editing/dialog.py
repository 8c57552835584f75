"""The codebook editor: opening and saving, around its pages."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QMenu,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from abstractor.codebook.model import Codebook
from abstractor.codebook.settings import Settings
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.source import (
    blank_settings,
    codebook_of,
    mean_the_same,
    naming_settings,
    settings_of,
)
from abstractor.learning.lesson import Lesson
from abstractor.learning.reports import Reports
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.checks import ChecksPage
from abstractor.ui.editing.draft import Draft
from abstractor.ui.editing.fields import FieldsPage
from abstractor.ui.editing.files import CodebookFiles
from abstractor.ui.editing.labels import LabelsPage
from abstractor.ui.editing.parts import Picker, row, show_text, text_setting
from abstractor.ui.editing.preview import PreviewPane
from abstractor.ui.editing.recognition import RecognitionPage
from abstractor.ui.editing.sample import Sample
from abstractor.ui.editing.versions import VersionsPage
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Question
from abstractor.ui.widgets.lanes import stop_lanes
from abstractor.ui.widgets.plain_text import caption, counted, label, set_or_hide

_SHOWN_IN_PAGES = (("fields",), ("checks",))


@dataclass(frozen=True, slots=True)
class Library:
    """A study's codebooks, as written: without lessons."""

    codebooks: Callable[[], Sequence[Codebook]]  # the newest of each name, bundled ones too
    versions: Callable[[str], Sequence[Codebook]]  # by name, oldest first; empty where the study has no copy
    lessons: Callable[[], Sequence[Lesson]]
    save: Callable[[Codebook], object]  # may raise an AbstractorError, which the editor shows


class CodebookEditor(QDialog):
    """Accepted once a version is saved."""

    def __init__(
        self, parent: QWidget, codebook: Codebook | None, library: Library, reports: Reports, vectors: Vectors
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Codebook editor")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._library = library
        self._known = {known.name: known for known in library.codebooks()}
        self._untouched: Settings = {}
        self._is_unnamed = False  # its name will come from its title
        self._sample = Sample(reports, library.lessons, vectors)
        self.files = CodebookFiles(self)
        self.draft = Draft(self)
        self.preview = PreviewPane(self.draft, self._sample)
        self.fields, self.checks = FieldsPage(self.draft, self.preview), ChecksPage(self.draft)
        self.labels, self.versions = LabelsPage(self.draft, self._sample), VersionsPage()
        self.recognition = RecognitionPage(self.draft)
        self.pages = QTabWidget(documentMode=True)
        titles = "&Fields", "&Checks", "&Unused labels", "&Recognition", "&Versions"
        for page, title in zip(
            (self.fields, self.checks, self.labels, self.recognition, self.versions), titles, strict=True
        ):
            self.pages.addTab(page, title)
        self.problem = problem_label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 14, 20, 14)
        layout.addWidget(self._header())
        layout.addWidget(self.pages, 1)
        layout.addWidget(self.problem)
        layout.addWidget(self._footer())
        self.pages.currentChanged.connect(self._enter_page)
        self.draft.changed.connect(self._show_status)
        self.files.imported.connect(self._show_imported)
        self.files.said.connect(self.status.setText)
        self.labels.field_changed.connect(self._show_field)
        self.versions.restored.connect(lambda version: self._unless_losing_work(partial(self._load, version)))
        QShortcut(QKeySequence.StandardKey.Save, self, self.accept)
        room = self.screen().availableSize()
        self.resize(min(1240, room.width() - 40), min(680, room.height() - 60))
        if codebook:
            self._open(codebook)
        else:
            self._start_anew(None)

    @property
    def is_busy(self) -> bool:
        return self.preview.is_busy or self.labels.lane.is_busy or self.files.lane.is_busy

    def go_to_field(self, key: str) -> None:
        for index, field in enumerate(self.draft.fields):
            if field["key"] == key:
                self._show_field(index)

    def _header(self) -> QWidget:
        self.title = text_setting("Codebook's title", lambda text: self.draft.set(self.draft.settings, "title", text))
        self.title.setObjectName("heading")
        self.tried_on = Picker("Reports to try it on", self._try_on)
        self.tried_on.offer({name: known.title for name, known in self._known.items()} | {"": "Reports with no type"})
        self.tried_on.setMinimumContentsLength(18)
        self.open_menu = QMenu(self)
        for known in self._known.values():
            self._offer(f"Edit {known.title}", partial(self._open, known))
        self.open_menu.addSeparator()
        for known in self._known.values():
            self._offer(f"New, from a copy of {known.title}", partial(self._start_anew, known))
        self._offer("New, from nothing", partial(self._start_anew, None))
        opener = QPushButton("&Open", autoDefault=False)
        opener.setMenu(self.open_menu)
        importer = button("&Import…", partial(self._unless_losing_work, self.files.ask_to_import))
        exporter = button("&Export…", self._choose_export)
        return row(self.title, label("   Try it on", "muted"), self.tried_on, opener, importer, exporter)

    def _offer(self, text: str, action: Callable[[], object]) -> None:
        self.open_menu.addAction(caption(text), partial(self._unless_losing_work, action))

    def _footer(self) -> QWidget:
        self.status = label(style="muted", wrap=True)
        self.save_button = button("&Save", self.accept)
        self.save_button.setDefault(True)
        return row(self.status, self.save_button, button("Cancel", self.reject))

    # Where the draft comes from

    def _open(self, codebook: Codebook) -> None:
        self._try_on(codebook.name if codebook.name in self._known else "")
        self._load(codebook)
        self._untouched = copy.deepcopy(self.draft.settings)

    def _start_anew(self, model: Codebook | None) -> None:
        settings = settings_of(model) if model else blank_settings("")
        settings.pop("recognition", None)  # two codebooks that claim the same reports would leave them all untyped
        settings.pop("bundled", None)
        named = naming_settings(f"{model.title}, copy" if model else "New codebook", self._known)
        self._try_on(model.name if model else "")
        self._replace(settings | named, is_unnamed=True)
        self._untouched = copy.deepcopy(self.draft.settings)
        self.title.setFocus()
        self.title.selectAll()

    def _load(self, codebook: Codebook) -> None:
        self._replace(settings_of(codebook), is_unnamed=False)
        self.fields.list.setFocus()

    def _replace(self, settings: Settings, is_unnamed: bool) -> None:
        self._is_unnamed = is_unnamed
        self.preview.saved = self._known.get(settings["name"])
        self._history = list(self._library.versions(settings["name"])) or list(filter(None, [self.preview.saved]))
        show_text(self.title, settings["title"])
        self.pages.setCurrentWidget(self.fields)
        self.draft.replace(settings)

    def _try_on(self, name: str) -> None:
        self._sample.type_name = name
        self.tried_on.show_key(name)
        self.preview.refresh()
        if self.pages.currentWidget() is self.labels:
            self.labels.refresh()

    def _unless_losing_work(self, action: Callable[[], object]) -> None:
        if self.draft.settings == self._untouched:
            action()
        else:
            question = Question(
                self, "Discard your changes?", "They are not saved in the study.", "Discard", loses_work=True
            )
            question.accepted.connect(action)
            question.open()

    def _show_imported(self, codebook: Codebook) -> None:
        if codebook.name in self._known:
            self._try_on(codebook.name)
        self._load(codebook)

    # Saving

    def _choose_export(self) -> None:
        if codebook := self._finished():
            self.files.ask_to_export(codebook)

    def _enter_page(self) -> None:
        page = self.pages.currentWidget()
        if not self.pages.tabBar().hasFocus() and (first := page.findChild(QAbstractItemView)):
            first.setFocus()
        if page is self.labels:
            self.labels.refresh()
        else:
            self.labels.lane.cancel()
        if page is self.checks:
            self.checks.go_to(self.checks.list.currentRow())  # its fields may have changed
        if page is self.versions:
            self.versions.show_versions(
                self._history, None if self.draft.problems else codebook_of(self.draft.settings)
            )

    def _show_field(self, index: int, choice: int | None = None) -> None:
        self.pages.setCurrentWidget(self.fields)
        self.fields.go_to(index, choice)

    @property
    def _next_version(self) -> int:
        return max((version.version for version in self._history), default=0) + 1

    def _show_status(self) -> None:
        general = [p.message for p in self.draft.problems if self.draft.fields and p.place[:1] not in _SHOWN_IN_PAGES]
        set_or_hide(self.problem, "\n".join(general[:3]))
        if self.draft.problems and self.draft.fields:
            self.status.setText(f"{counted(len(self.draft.problems), 'problem')} to mend before saving.")
        elif saved := self.preview.saved:
            stand = "Decisions stand; those whose suggestion changes get a second look."
            self.status.setText(f"Saving makes version {self._next_version} of {saved.title}. {stand}")
        else:
            self.status.setText("Saving adds a report type. Set it for reports, or fill in Recognition for new ones.")

    def _finished(self) -> Codebook | None:
        """The draft as a codebook. Where it has problems, goes to the first."""
        if typing := self.focusWidget():
            typing.clearFocus()  # so that a word that was typed but not added counts
            typing.setFocus()
        for place, message, *_ in self.draft.problems[:1]:
            if place[:1] == ("checks",):
                self.pages.setCurrentWidget(self.checks)
                self.checks.go_to(int(place[1]))
            elif place[:1] == ("fields",):
                self._show_field(int(place[1]), int(place[3]) if place[2:3] == ("choices",) else None)
            else:
                set_or_hide(self.problem, message)
            return None
        settings = self.draft.settings
        name = naming_settings(settings["title"], self._known)["name"] if self._is_unnamed else settings["name"]
        return codebook_of(settings | {"name": name})

    def accept(self) -> None:
        if not (codebook := self._finished()):
            return
        saved = self.preview.saved
        if saved and mean_the_same(codebook.model_copy(update={"version": saved.version}), saved):
            self.done(QDialog.DialogCode.Rejected)
            return
        try:
            self._library.save(codebook_of(settings_of(codebook) | {"version": str(self._next_version)}))
        except AbstractorError as error:
            set_or_hide(self.problem, str(error))
        else:
            super().accept()

    def reject(self) -> None:
        self._unless_losing_work(partial(self.done, QDialog.DialogCode.Rejected))

    def done(self, result: int) -> None:
        self.preview.timer.stop()
        stop_lanes(self)
        super().done(result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # Enter adds a word; it must not also save
            super().keyPressEvent(event)
