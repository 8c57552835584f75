"""Lessons and the codebook editor, joined to an open study."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from abstractor.codebook.model import Codebook
from abstractor.learning.implying import Correction
from abstractor.learning.lesson import Lesson
from abstractor.spans import Span
from abstractor.study.batches import reports_to_learn_from
from abstractor.study.review.blinding import is_blind
from abstractor.study.review.report import Review
from abstractor.study.tables.history import Action, ActionKind
from abstractor.ui.editing.dialog import CodebookEditor, Library
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.teaching.lessons_dialog import LessonsDialog, Shelf
from abstractor.ui.teaching.offer import LessonOffer
from abstractor.ui.widgets.commands import Command, Commands


class Teaching(QObject):
    taught = Signal()
    codebook_saved = Signal(object)

    def __init__(self, parent: QWidget, navigator: Navigator, commands: Commands) -> None:
        super().__init__(parent)
        self._parent = parent
        self._navigator = navigator
        self._study = navigator.study
        self._reports = partial(reports_to_learn_from, self._study)
        self.offer = LessonOffer(self._reports, self._study.vectors, self._keep)
        self.offer.name_keys(Command.KEEP_LESSON.keys[0], Command.SHOW_CHANGES.keys[0])
        commands.bind(
            {
                Command.KEEP_LESSON: self.offer.keep_offered,
                Command.SHOW_CHANGES: self.offer.show_changes,
                Command.DISMISS_LESSON: self.offer.dismiss,
                Command.LESSONS: self._list_lessons,
                Command.EDIT_CODEBOOK: self._edit_current,
                Command.NEW_CODEBOOK: partial(self._edit, None),
            }
        )
        navigator.decided.connect(self._consider)
        navigator.undone.connect(self._withdraw)

    def _consider(self, before: Review, row_id: int, keys: Sequence[str]) -> None:
        review = self._navigator.review
        if not (before.codebook and review) or is_blind(self._study.analyst):
            return
        self._withdraw_from(review)
        earlier, row = before.row(row_id), review.row(row_id)
        for key in keys:
            state, suggestion = row.fields[key], earlier.fields[key].suggestion
            if state.decision and (state.value or suggestion.value):
                spans = state.decision.selection.spans(before.text) if state.decision.selection else []
                selection = Span(spans[0].start, spans[-1].end) if spans else None
                text, side = before.text.body, earlier.extracted.key
                correction = Correction(before.name, text, side, key, suggestion, state.value, selection, row.decided)
                self.offer.consider(before.codebook, correction)

    def _withdraw(self, undone: Action) -> None:
        if undone.report_id is not None and undone.kind in (ActionKind.DECIDE, ActionKind.ACCEPT_IN_BULK):
            self._withdraw_from(self._study.review(undone.report_id))

    def _withdraw_from(self, review: Review) -> None:
        """A decision that was taken back or replaced teaches nothing."""
        standing = {decided for row in review.rows for decided in row.decided.items()}
        self.offer.withdraw(lambda made: made.report == review.name and (made.field, made.value) not in standing)

    def _keep(self, lessons: Sequence[Lesson]) -> None:
        self._study.keep_lessons(lessons)
        self.taught.emit()
        self._navigator.said.emit("The lesson is kept. Study ▸ Lessons lists it, and undo takes it back.")

    def _keep_fix(self, wrong: str, mended: str) -> None:
        review = self._navigator.review
        self._study.remember_fix(wrong, mended, review.codebook if review else None)

    def _list_lessons(self) -> None:
        study = self._study
        shelf = Shelf(
            study.codebooks,
            study.lessons,
            study.keep_lessons,
            study.forget_lesson,
            study.fixes,
            self._keep_fix,
            study.forget_fix,
        )
        dialog = LessonsDialog(self._parent, shelf, self._reports, study.vectors)
        dialog.changed.connect(self.taught)
        dialog.open()

    def _edit_current(self) -> None:
        """As written: a review's codebook has the lessons worked in."""
        review, in_use = self._navigator.review, self._study.codebooks_in_use()
        name = review.codebook.name if review and review.codebook else ""
        editor = self._edit(
            next((each for each in in_use if each.name == name), (in_use or self._study.codebooks())[0])
        )
        if state := self._navigator.state:
            editor.go_to_field(state.field.key)

    def _edit(self, codebook: Codebook | None) -> CodebookEditor:
        self._navigator.about_to_act.emit()
        library = Library(self._study.codebooks, self._study.codebook_versions, self._study.lessons, self._save)
        editor = CodebookEditor(self._parent, codebook, library, self._reports, self._study.vectors)
        editor.open()
        return editor

    def _save(self, codebook: Codebook) -> None:
        self._study.set_codebook((), codebook)
        self.codebook_saved.emit(codebook)
