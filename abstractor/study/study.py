"""What people do to an open study. Each method has saved its change by the time it returns, and undo takes it back."""

from collections.abc import Iterable
from itertools import takewhile
from sqlite3 import Connection

from abstractor.codebook.model import SIDE, UNKNOWN_SIDE, Codebook
from abstractor.errors import AbstractorError
from abstractor.extraction.rows.specimen_keys import SpecimenKey
from abstractor.learning.lesson import Lesson, with_lessons
from abstractor.reading.layers import CorrectedText, Replacement
from abstractor.reading.page import Page
from abstractor.study.collection import Collection
from abstractor.study.review.cross_checks import FailedCheck, failed_checks
from abstractor.study.review.report import Review
from abstractor.study.review.upgrades import digest
from abstractor.study.tables import arrangements, codebooks, documents, fixes, history, lessons, reports
from abstractor.study.tables.caches import progress
from abstractor.study.tables.history import Action, ActionKind, EmptyReason, Override, Verdict
from abstractor.study.tables.selection import Selection


class Refused(AbstractorError):
    """An action that would leave the study saying something impossible."""


class Study(Collection):
    """An open study. Each action takes the report as its reviewer saw it, and returns it as it then stands.

    `review = study.decide(review, review.rows[0].id, "tumour_size_mm", "25")` corrects one field.
    """

    # Fields

    def code(self, review: Review, key: str, selection: Selection) -> str:
        """The value that the selected words give; empty if they give none."""
        if not review.codebook:
            return ""
        words = selection.words
        if words[-1:].isdigit() and (spans := selection.spans(review.text)):
            # The 2.5 of "2.5 cm" must not pass for millimetres.
            unit = "".join(takewhile(str.isalpha, review.text.text[spans[-1].end :].lstrip()))
            words += f" {unit}" if unit.lower() in review.codebook.language.millimetres else ""
        return self.analyst.extractor(review.codebook).code(key, words)

    def checks_failed_by(self, review: Review, row_id: int, key: str, value: str) -> list[FailedCheck]:
        if not review.codebook:
            return []
        row = review.row(row_id)
        decided = row.decided | {key: value}
        followed = self.analyst.extractor(review.codebook).reconsider(row.extracted, decided)
        return [check for check in failed_checks(review.codebook, followed, decided) if key in check.keys]

    def decide(
        self,
        review: Review,
        row_id: int,
        key: str,
        value: str,
        reason: EmptyReason | None = None,
        selection: Selection | None = None,
        override: Override | None = None,
        why: str = "",
    ) -> Review:
        """Accepts or corrects a field, or with a `reason` leaves it empty.

        A correction that fails a cross-check is saved, and stays up for a second look until it has an `override`.
        """
        value = "" if reason else value
        if key == SIDE and review.codebook and review.codebook.rows == "side":
            _check_side_is_free(review, value, row_id)
        seen = review.row(row_id).fields[key].seen(review.text)
        verdict = Verdict.LEAVE_EMPTY if reason else Verdict.ACCEPT if value == seen.value else Verdict.CORRECT
        with self.database.transaction() as db:
            action_id = history.add_action(
                db, review.report_id, ActionKind.DECIDE, self.reviewer, row_id, key, note=why or None
            )
            history.add_decision(db, action_id, row_id, key, verdict, value, seen, reason, selection, override)
            return self._review(review.report_id, review.analysis)

    def accept_in_bulk(self, review: Review, row_id: int, with_critical: bool = False) -> Review:
        bulk = review.row(row_id).bulk(with_critical)
        if not bulk:
            return review
        if any(state.field.key == SIDE for state in bulk) and review.codebook and review.codebook.rows == "side":
            _check_side_is_free(review, review.row(row_id).side, row_id)
        with self.database.transaction() as db:
            action_id = history.add_action(db, review.report_id, ActionKind.ACCEPT_IN_BULK, self.reviewer, row_id)
            for state in bulk:
                seen = state.seen(review.text)
                history.add_decision(db, action_id, row_id, state.field.key, Verdict.BULK_ACCEPT, seen.value, seen)
            return self._review(review.report_id, review.analysis)

    def postpone(self, review: Review, row_id: int, key: str) -> Review:
        """Until its next decision. An earlier one stands meanwhile."""
        return self._act(review, ActionKind.POSTPONE, row_id, key)

    def leave_note(self, review: Review, row_id: int, key: str, note: str) -> Review:
        """An empty note takes the earlier one away."""
        return self._act(review, ActionKind.NOTE, row_id, key, note.strip())

    def keep_as_decided(self, review: Review, row_id: int, key: str = "") -> Review:
        """Turns down what a new version of the program suggests: for a field, or with no `key` a new row."""
        suggested = digest(review.row(row_id).fields[key].suggestion.value) if key else None
        return self._act(review, ActionKind.KEEP, row_id, key or None, suggested)

    # Sides and specimens

    def add_new_row(self, review: Review, row_id: int) -> Review:
        """One of the review's `new_rows`."""
        return self._act(review, ActionKind.ADD_ROW, row_id)

    def add_side(self, review: Review, side: str) -> Review:
        """A side that was removed earlier comes back with its decisions."""
        if not review.codebook or review.codebook.rows != "side":
            raise Refused("This type of report has no sides.")
        _check_side_is_free(review, side, None)
        with self.database.transaction() as db:
            earlier = reports.stored_rows(db, review.report_id, review.codebook.name)
            row = next((row for row in reversed(earlier) if row.history.removed and row.side == side), None)
            row = row or reports.add_row(db, review.report_id, review.codebook.name, side)
            return self._act(review, ActionKind.ADD_ROW, row.id)

    def remove_side(self, review: Review, row_id: int) -> Review:
        if len(review.rows) < 2:
            raise Refused("A report keeps at least one side. Correct this one's side, or add the other first.")
        return self._act(review, ActionKind.REMOVE_ROW, row_id)

    def add_specimen(self, review: Review, after_row: int, why: str = "") -> int:
        """Returns the new row's id. It stands after the given row."""
        if not review.codebook or review.codebook.rows != "specimen":
            raise Refused("This type of report has no specimens.")
        before = SpecimenKey.read(review.row(after_row).extracted.key) or SpecimenKey(0)
        with self.database.transaction() as db:
            row = reports.add_row(db, review.report_id, review.codebook.name, str(SpecimenKey(before.number)))
            self._act(review, ActionKind.ADD_ROW, row.id, note=why or None)
        return row.id

    def remove_specimen(self, review: Review, row_id: int) -> Review:
        if len(review.rows) < 2:
            raise Refused("A report keeps at least one specimen. Correct this one, or add the other first.")
        return self._act(review, ActionKind.REMOVE_ROW, row_id)

    # Text

    def edit_text(self, review: Review, new_text: str) -> Review:
        return self._replace(review, review.text.after_edit(new_text))

    def undo_correction(self, review: Review, correction: Replacement) -> Review:
        return self._replace(review, review.text.after_undo(correction))

    def replace_page(self, report_id: int, position: int, page: Page) -> Review:
        """Puts a new reading in place. Only that page's edits go, since their offsets mean nothing in it."""
        with self.database.transaction() as db:
            kept = tuple(edit for edit in documents.edits_in_force(db, report_id) if edit.page != position)
            action_id = history.add_action(db, report_id, ActionKind.READ_PAGE, self.reviewer)
            documents.add_reading(db, action_id, position, page)
            documents.add_edits(db, action_id, kept)
            return self.review(report_id)

    # The whole study

    def set_codebook(self, report_ids: Iterable[int], codebook: Codebook | None) -> None:
        """Decisions under a report's former type are kept, and come back with it.

        A new version of a codebook that the study has takes its place in every report.
        """
        with self.database.transaction() as db:
            action_id = history.add_action(db, None, ActionKind.SET_TYPE, self.reviewer)
            codebooks.add_type_changes(db, action_id, report_ids, codebook.name if codebook else None)
            if codebook:
                codebooks.store_codebook(db, codebook, action_id)
            progress.outdate_counts(db, codebooks.apply_type_changes(db, action_id, is_undone=False))

    def fixes(self) -> dict[str, str]:
        return self.database.run(fixes.remembered)

    def can_remember(self, wrong: str, mended: str, codebook: Codebook | None) -> bool:
        return self.analyst.corrector(codebook, {}).is_safe_to_remember(wrong, mended)

    def remember_fix(self, wrong: str, mended: str, codebook: Codebook | None) -> None:
        if not self.can_remember(wrong, mended, codebook):
            raise Refused(f"“{wrong}” could be right in another report, so this fix stays with this one.")
        self._change_fix(wrong, mended)

    def forget_fix(self, wrong: str) -> None:
        self._change_fix(wrong, None)

    def keep_lessons(self, new: Iterable[Lesson]) -> None:
        self._change_lessons(with_lessons(self.lessons(), new))

    def forget_lesson(self, lesson: Lesson) -> None:
        self._change_lessons([known for known in self.lessons() if known != lesson])

    def undo(self) -> Action | None:
        """Takes back the study's last action, and returns it."""
        return self.database.run(self._go_through_history, is_undone=True)

    def redo(self) -> Action | None:
        return self.database.run(self._go_through_history, is_undone=False)

    def _go_through_history(self, db: Connection, is_undone: bool) -> Action | None:
        taught = lessons.in_force(db)
        action = (history.undo if is_undone else history.redo)(db, self.reviewer)
        if action and action.report_id:
            self.review(action.report_id)
        elif action and action.kind in (ActionKind.SET_TYPE, ActionKind.LINK):
            arrangements.apply_arrangements(db, action.id, is_undone)
            progress.outdate_counts(db, codebooks.apply_type_changes(db, action.id, is_undone))
        elif action and action.kind is ActionKind.CHANGE_LESSONS:
            progress.outdate_counts(db, lessons.reports_concerned(db, taught))
        elif action:
            progress.outdate_counts(db, fixes.reports_concerned(db, action.id))
        return action

    def _act(
        self, review: Review, kind: ActionKind, row_id: int, key: str | None = None, note: str | None = None
    ) -> Review:
        with self.database.transaction() as db:
            history.add_action(db, review.report_id, kind, self.reviewer, row_id, key, note=note)
            return self._review(review.report_id, review.analysis)

    def _change_lessons(self, changed: list[Lesson]) -> None:
        with self.database.transaction() as db:
            if list(before := lessons.in_force(db)) != changed:
                lessons.add_change(db, history.add_action(db, None, ActionKind.CHANGE_LESSONS, self.reviewer), changed)
                progress.outdate_counts(db, lessons.reports_concerned(db, before))

    def _change_fix(self, wrong: str, mended: str | None) -> None:
        with self.database.transaction() as db:
            action_id = history.add_action(db, None, ActionKind.CHANGE_FIXES, self.reviewer)
            fixes.add_change(db, action_id, wrong, mended)
            progress.outdate_counts(db, fixes.reports_concerned(db, action_id))

    def _replace(self, review: Review, replacements: tuple[Replacement, ...]) -> Review:
        edits = CorrectedText(review.text.pages, replacements).edits
        with self.database.transaction() as db:
            if edits != review.text.edits:
                action_id = history.add_action(db, review.report_id, ActionKind.EDIT_TEXT, self.reviewer)
                documents.add_edits(db, action_id, edits)
            return self._review(review.report_id, review.analysis)


def _check_side_is_free(review: Review, side: str, row_id: int | None) -> None:
    if not side:
        raise Refused("The side cannot be empty. Choose unknown if the report never says.")
    if side != UNKNOWN_SIDE and any(row.side == side and row.id != row_id for row in review.rows):
        raise Refused(f"This report has a {side} side already. Remove or change that one first.")
