"""The middle pane: the scan above its text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QSplitter, QToolButton, QWidget

from abstractor.reading.layers import CorrectedText, Origin, Place
from abstractor.reading.page import Method
from abstractor.spans import Span
from abstractor.study.review.field_state import FieldState
from abstractor.study.tables.selection import Selection
from abstractor.ui.document.evidence import Piece, pieces_of, selected
from abstractor.ui.document.find_bar import FindBar
from abstractor.ui.document.rereading import TURNS, Rereading
from abstractor.ui.document.scan_view import ZOOM_STEP, ScanView
from abstractor.ui.document.text_view import TextView, describe
from abstractor.ui.navigation.field_order import Step
from abstractor.ui.navigation.navigator import Navigator
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.notices import Banner
from abstractor.ui.widgets.pane_frame import fill, flat_button, headed, header
from abstractor.ui.widgets.plain_text import caption, counted, label
from abstractor.ui.widgets.theme import Theme

_ZOOM_COMMANDS = (Command.ZOOM_OUT, Command.ZOOM_IN, Command.FIT_WIDTH, Command.FIT_PAGE)
_PROBLEMS_SHOWN = 3


class DocumentPane(QWidget):
    fix_remembered = Signal()
    selection_made = Signal(object)

    def __init__(
        self, navigator: Navigator, bulk: Callable[[], list[FieldState]], commands: Commands, theme: Theme
    ) -> None:
        super().__init__()
        self._navigator = navigator
        self._bulk = bulk
        self._commands = commands
        self._report_id = 0
        self._piece = 0  # of the evidence, the one in sight
        self._offered: tuple[str, str] | None = None
        self.scan = ScanView(navigator.study, theme)
        self.text = TextView(theme)
        self.find_bar = FindBar(navigator, self.scan, self.text, commands)
        self.rereading = Rereading(navigator, self.scan, commands)
        self.problems = Banner(is_warning=True)
        self.use_button = flat_button()
        self.use_button.clicked.connect(self._use_selected_text)
        self.offer = Banner()
        self._name = label(style="title")
        self._page = label(style="muted")
        self._page.setMargin(6)
        self._pieces = label(style="muted")
        self._type = flat_button()
        self._type.setToolTip(commands[Command.SET_TYPE].toolTip())
        self._type.clicked.connect(commands[Command.SET_TYPE].trigger)
        self.corrections = flat_button()
        self.corrections.setMenu(QMenu(self.corrections))
        self.corrections.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.corrections.menu().aboutToShow.connect(self._list_corrections)

        self.splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self.splitter.addWidget(self.scan)
        self.splitter.addWidget(headed(header(self._pieces, self.use_button, self.corrections), self.text, self.offer))
        self.splitter.setSizes([400, 260])
        turn = flat_button(commands[Command.TURN_RIGHT])
        zoom_buttons = [*(flat_button(commands[command]) for command in _ZOOM_COMMANDS), turn]
        self._of_the_scan = [self.scan, self._page, *zoom_buttons]
        top = header(self._name, self._type, self._page, *zoom_buttons, flat_button(commands[Command.FIND]))
        fill(self, top, self.find_bar, self.problems, self.splitter)

        commands.bind(
            {
                Command.ZOOM_IN: partial(self.scan.zoom_by, ZOOM_STEP),
                Command.ZOOM_OUT: partial(self.scan.zoom_by, 1 / ZOOM_STEP),
                Command.FIT_WIDTH: partial(self.scan.set_zoom, 1.0),
                Command.FIT_PAGE: partial(self.scan.set_zoom, None),
                Command.NEXT_EVIDENCE: self._to_next_piece,
                Command.SHOW_RIVAL: self._to_next_rival,
                Command.TO_TEXT: self.text.setFocus,
                Command.USE_SELECTION: self._use_selected_text,
                Command.RESTORE_READING: self._undo_at_cursor,
                Command.REMEMBER_FIX: self._remember,
            },
        )
        self._withdraw_offer()
        self.scan.clicked.connect(self._find_in_text)
        self.scan.boxed.connect(self._use_box)
        self.text.selection_entered.connect(self._use_selected_text)
        self.text.selectionChanged.connect(self._offer_selection)
        self.scan.page_changed.connect(self._show_page_number)
        self.text.cursorPositionChanged.connect(self._follow_cursor)
        self.text.edited.connect(self._save_edit)
        self.text.undo_asked.connect(navigator.undo_correction)
        navigator.about_to_act.connect(self.text.save)
        navigator.review_changed.connect(self._show_report)
        navigator.field_changed.connect(self._show_field)
        theme.changed.connect(self.text.restyle)

    def _show_report(self) -> None:
        if not (review := self._navigator.review):
            return
        if review.report_id != self._report_id:
            self._report_id = review.report_id
            self._withdraw_offer()
        has_scan = any(page.method is not Method.TEXT for page in review.text.pages)
        self._name.setText(review.name)
        self._type.setText(caption(f"{review.codebook.title if review.codebook else 'No type'} ▾"))
        self._commands.enable(has_scan, *_ZOOM_COMMANDS, *TURNS)
        for part in self._of_the_scan:
            part.setVisible(has_scan)
        self.scan.show_report(review.report_id, review.text.pages)
        self.text.show_text(review.report_id, review.text)
        self.find_bar.light()
        self._show_problems(review.text)
        self.corrections.setText(f"{counted(len(review.text.applied), 'correction')} ▾")
        self.corrections.setVisible(bool(review.text.applied))

    def _show_problems(self, text: CorrectedText) -> None:
        problems = list(text.problems)
        if not problems:
            self.problems.hide()
            return
        if len(problems) > _PROBLEMS_SHOWN:
            problems[_PROBLEMS_SHOWN:] = [f"So it is with {counted(len(problems) - _PROBLEMS_SHOWN, 'more page')}"]
        first = next((index for index, page in enumerate(text.pages) if page.problem), None)
        remedy = "type in what you can make out" if first is None else "turn the page if it lies wrong"
        advice = f"An empty field proves nothing here: read the scan itself, and {remedy}."
        offer = None if first is None else (f"Read page {first + 1} again", partial(self.rereading.read, first))
        self.problems.tell(". ".join([*(problem.removesuffix(".") for problem in problems), advice]), offer)

    def _show_field(self) -> None:
        self._piece = 0
        self._show_evidence()
        self._offer_selection()

    def _to_next_piece(self) -> None:
        self._piece += 1
        self._show_evidence()

    def _to_next_rival(self) -> None:
        """After the last, back to the value's own evidence."""
        review, state = self._navigator.review, self._field_in_hand
        pieces = pieces_of(state, review.text) if review and state else []
        if not any(piece.rival for piece in pieces):
            self._navigator.said.emit("No other value was found for this field.")
            return
        later = range(self._piece % len(pieces) + 1, len(pieces))
        self._piece = next((at for at in later if pieces[at].rival), 0)
        self._show_evidence()

    def _show_evidence(self) -> None:
        review, state = self._navigator.review, self._navigator.state
        if not review:
            return
        if self._navigator.at is Step.BULK:
            lit = [piece for each in self._bulk() for piece in pieces_of(each, review.text)[:1] if not piece.source]
            pieces = sorted(lit, key=lambda piece: list(piece.spans))
        else:
            pieces = pieces_of(state, review.text) if state else []
            lit = [piece for piece in pieces if not piece.source]
        at = self._piece % len(pieces) if pieces else 0
        piece = pieces[at] if pieces else Piece((), ())
        self._light([piece] if piece.source else lit, piece)
        source = f"{piece.source}: {piece.rival}" if piece.rival else piece.source
        alone = f"Text  ·  {source}" if piece.rival else "Text"
        more = ", ".join(filter(None, [f"place {at + 1} of {len(pieces)}", source]))
        self._pieces.setText(
            f"Text  ·  {more}  ·  {Command.NEXT_EVIDENCE.keys[0]} for the next" if pieces[1:] else alone
        )

    def _light(self, pieces: list[Piece], reveal: Piece) -> None:
        self.text.show_evidence([span for piece in pieces for span in piece.spans], next(iter(reveal.spans), None))
        places = list(dict.fromkeys(place for piece in pieces for place in piece.places))
        self.scan.show_evidence(places, () if self.text.hasFocus() else reveal.places)

    @property
    def _field_in_hand(self) -> FieldState | None:
        return None if self._navigator.at is Step.BULK else self._navigator.state

    def _offer_selection(self) -> None:
        state = self._field_in_hand if self.text.textCursor().hasSelection() else None
        self.use_button.setVisible(state is not None)
        if state:
            self.use_button.setText(caption(f"Use for {state.field.label}  {Command.USE_SELECTION.keys[0]}"))

    def _use_selected_text(self) -> None:
        self.text.save()
        if (review := self._navigator.review) and (span := self.text.selected):
            self._use(Selection.of_spans(review.text, [span]), review.text)
        else:
            self._navigator.said.emit("Select words in the text first, or drag a box on the scan.")

    def _use_box(self, place: Place) -> None:
        self.text.save()
        if review := self._navigator.review:
            self._use(Selection.of_box(review.text, place), review.text)

    def _use(self, selection: Selection, text: CorrectedText) -> None:
        if not self._field_in_hand:
            self._navigator.said.emit("Choose the field first, then its evidence.")
            return
        self.selection_made.emit(selection)
        self.find_bar.put_away()
        self._light([piece := selected(selection, text)], piece)

    def _show_page_number(self, index: int) -> None:
        if review := self._navigator.review:
            self._page.setText(f"Page {index + 1} of {len(review.text.pages)}")

    def _follow_cursor(self) -> None:
        """Whoever mends a word wants to see it on the scan."""
        if (review := self._navigator.review) and self.text.hasFocus() and not self.text.document().isModified():
            at = self.text.offset
            self.scan.show_evidence(self.scan.evidence, review.text.places(Span(max(at - 1, 0), at + 1)))

    def _find_in_text(self, page: int, x: float, y: float) -> None:
        self.text.save()
        if (review := self._navigator.review) and (span := review.text.span_at(page, x, y)):
            self.text.put_cursor(span)
            self.text.setFocus()

    def _save_edit(self, text: str) -> None:
        before = self._navigator.review
        self._navigator.edit_text(text)
        after = self._navigator.review
        self._withdraw_offer()
        if not (before and after):
            return
        for replacement, _, original in after.text.applied:
            wrong, mended = original.strip(), replacement.text.strip()
            is_new = replacement.origin is Origin.EDIT and replacement not in before.text.edits
            if is_new and self._navigator.study.can_remember(wrong, mended, after.codebook):
                self._offered = wrong, mended
                self._commands.enable(True, Command.REMEMBER_FIX)
                self.offer.tell(
                    f"Change “{wrong}” to “{mended}” in every report of this study, future ones too?",
                    (f"Remember  {Command.REMEMBER_FIX.keys[0]}", self._remember),
                )

    def _remember(self) -> None:
        self.text.save()
        if self._offered and (review := self._navigator.review):
            self._navigator.study.remember_fix(*self._offered, review.codebook)
            self._navigator.said.emit("The fix is remembered. Study ▸ Lessons lists it.")
            self._withdraw_offer()
            self.fix_remembered.emit()

    def _withdraw_offer(self) -> None:
        self._offered = None
        self.offer.hide()
        self._commands.enable(False, Command.REMEMBER_FIX)

    def _undo_at_cursor(self) -> None:
        self.text.save()
        if applied := self.text.correction_at(self.text.textCursor()):
            self._navigator.undo_correction(applied.replacement)
        elif self.corrections.isVisible():
            self.corrections.menu().popup(self.corrections.mapToGlobal(self.corrections.rect().bottomLeft()))

    def _list_corrections(self) -> None:
        self.text.save()
        menu = self.corrections.menu()
        menu.clear()
        for applied in self._navigator.review.text.applied if self._navigator.review else ():
            undo = partial(self._navigator.undo_correction, applied.replacement)
            menu.addAction(caption(f"Undo {describe(applied)}, page {applied.replacement.page + 1}"), undo)
