"""The current field in full: why to check it, its evidence, choices and rivals, its rule, and the box to type in."""

from textwrap import shorten

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QScrollArea, QVBoxLayout, QWidget

from abstractor.codebook.model import Choice, Field
from abstractor.codebook.values import display
from abstractor.extraction.suggestion import Rival
from abstractor.reasons import How, worded
from abstractor.study.review.field_state import FieldState
from abstractor.study.tables.history import Verdict
from abstractor.study.tables.selection import Selection
from abstractor.ui.document.excerpts import Excerpts, ExcerptView
from abstractor.ui.review import answers
from abstractor.ui.widgets.chips import Chip, Chips
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.pane_frame import flat_button
from abstractor.ui.widgets.plain_text import caption, cut, label, set_or_hide
from abstractor.ui.widgets.status_styles import one_line, shown_value, style_of
from abstractor.ui.widgets.theme import Theme

_LONGEST_QUOTATION = 120
_LONGEST_RIVAL = 24
RIVAL_COMMANDS = (Command.RIVAL_1, Command.RIVAL_2, Command.RIVAL_3)


class FieldCard(QWidget):
    picked = Signal(str)  # a value, by a click or a digit

    def __init__(self, excerpts: Excerpts, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._state: FieldState | None = None
        self.selection: Selection | None = None  # pointed at, and not yet saved
        self._title = label(style="title", wrap=True)
        self._sign = label()
        self._status = label(style="muted")
        self.words = label(style="title", wrap=True)  # a text in full, which the list has no room for
        self.editor = QLineEdit()
        self.editor.setAccessibleName("Value")
        self.editor.setAcceptDrops(False)
        self.editor.textChanged.connect(self._show_choices)
        self.problem = label(style="problem", wrap=True)
        self.reasons = label(style="warning", wrap=True)
        self.to_rival = flat_button()
        self.to_rival.setObjectName("link")
        self.conflicts = label(style="warning", wrap=True)
        self.selected = label(style="remark", wrap=True)
        self.note = label(style="remark", wrap=True)
        self.crop = ExcerptView(excerpts, theme)
        self.choices = Chips(theme, "Choices")
        self.choices.clicked.connect(self._click_choice)
        self._rivals_title = label("The report also supports", "muted")
        self.rivals = Chips(theme, "Rival values")
        self.rivals.clicked.connect(self.take_rival)
        self.account = label(wrap=True)
        self._help = label(style="muted", wrap=True)

        heading = QHBoxLayout()
        heading.addWidget(self._title, 1)
        heading.addWidget(self._sign)
        heading.addWidget(self._status)
        details = QWidget()
        column = QVBoxLayout(details)
        column.setContentsMargins(0, 0, 0, 4)
        parts = (
            self.words,
            self.reasons,
            self.to_rival,
            self.note,
            self.crop,
            self.choices,
            self._rivals_title,
            self.rivals,
            self.account,
        )
        for part in (*parts, self._help):
            column.addWidget(part)
        column.addStretch()
        self._details = QScrollArea(widgetResizable=True)
        self._details.setWidget(details)
        self._details.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._details.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(10, 8, 10, 0)
        outer.addLayout(heading)
        outer.addWidget(self.editor)
        for remark in (self.selected, self.conflicts, self.problem):
            outer.addWidget(remark)
            remark.hide()
        outer.addWidget(self._details, 1)

    def show_field(self, state: FieldState, text: str) -> None:
        self._state = state
        look = style_of(state)
        self._title.setText(state.field.label)
        self._sign.setPixmap(look.icon(self._theme.colours).pixmap(16))
        self._status.setText(look.title)
        self.editor.setPlaceholderText(_prompt(state))
        set_or_hide(self.words, state.value.replace("|", "\n") if state.field.kind == "text" else "")
        set_or_hide(self.reasons, "\n".join(map(_sentence, worded(state.reasons_to_check))) or _dispute(state))
        set_or_hide(self.note, state.note and f"Note: {state.note}")
        keys = [command.keys[0] for command in RIVAL_COMMANDS]
        self.rivals.set_chips(
            [
                Chip(keys[index] if index < len(keys) else "", _rival_text(state.field, rival, text))
                for index, rival in enumerate(state.rivals)
            ]
        )
        self._rivals_title.setVisible(bool(state.rivals))
        set_or_hide(self.account, _account(state))
        set_or_hide(self._help, state.field.help)
        self._details.verticalScrollBar().setValue(0)
        self._show_choices()

    def offer_rival(self, shown: str) -> None:
        """The first other value that has a place in the report, if any has."""
        self.to_rival.setText(
            caption(f"Show why it may mean {cut(shown, _LONGEST_RIVAL)} ({Command.SHOW_RIVAL.keys[0]})")
        )
        self.to_rival.setVisible(bool(shown))

    def take_selection(self, selection: Selection, value: str) -> None:
        """The value that it gives waits in the box, so that the reviewer sees it before it is saved."""
        if not self._state:
            return
        self.selection = selection
        self.editor.setText(_editable(self._state.field, value))
        self.editor.selectAll()
        self.editor.setPlaceholderText("Type or pick the value")
        self.crop.hide()
        words = shorten(selection.words, _LONGEST_QUOTATION, placeholder="…")
        evidence = f"Your evidence: “{words}”." if words else "Your evidence is the box, in which no words were read."
        set_or_hide(self.selected, f"{evidence} {'Enter saves the value above.' if value else 'Give its value.'}")

    @property
    def typed(self) -> str:
        """Not what was put in the box for the reviewer, until they change it."""
        text = self.editor.text()
        is_given = self.selection or (self._state and text == _editable(self._state.field, self._state.value))
        return "" if is_given and not self.editor.isModified() else text

    def clear(self) -> None:
        self.selection = None
        self.selected.hide()
        self.editor.clear()

    def begin_typing(self, character: str) -> None:
        choice = answers.digit_keys(self._state.field).get(character) if self._state else None
        if choice:
            self._pick(choice)
        else:
            self.editor.setFocus()
            self.editor.insert(character)

    def amend(self) -> None:
        if self._state:
            self.editor.setText(_editable(self._state.field, self._state.value))
            self.editor.setFocus()
            if not (self._state.field.several or self._state.field.kind == "text"):
                self.editor.selectAll()

    def take_rival(self, index: int) -> None:
        if self._state and index < len(self._state.rivals):
            self.picked.emit(self._state.rivals[index].value)

    def _click_choice(self, index: int) -> None:
        if self._state:
            if self._state.field.several and not self.editor.text():
                self.amend()
            self._pick(self._state.field.choices[index])

    def _pick(self, choice: Choice) -> None:
        """Where several can be chosen, the keys stay with the list, so that the next digit adds another."""
        if self._state and self._state.field.several:
            self.editor.setText(answers.toggled(self._state.field, self.editor.text(), choice))
        else:
            self.picked.emit(choice.key)

    def _show_choices(self) -> None:
        self.problem.hide()
        if not self._state:
            return
        field, typed = self._state.field, self.editor.text()
        chosen = answers.chosen_keys(field, typed) if typed else self._state.value.split("|")
        digits = {choice.key: digit for digit, choice in answers.digit_keys(field).items()}
        self.choices.set_chips([Chip(digits.get(c.key, ""), c.label, c.key in chosen) for c in field.choices])


def _editable(field: Field, value: str) -> str:
    if field.kind != "choice":
        return display(field, value) if field.kind == "text" else value
    labels = [choice.label for choice in field.choices if choice.key in value.split("|")]
    return "".join(f"{each}; " for each in labels) if field.several else "".join(labels)


def _prompt(state: FieldState) -> str:
    field = state.field
    if field.kind == "choice":
        how = "digits pick several" if field.several else "a digit picks" if answers.digit_keys(field) else "or type"
    elif field.kind == "text":
        how = f"{Command.AMEND.keys[0]} edits" + ("  ·  “;” parts several" if field.several else "")
    else:
        how = {"length": "or type mm or cm", "date": "or type YYYY-MM-DD", "number": "or type a number"}[field.kind]
    value = shown_value(state) if state.value else "empty"
    if field.kind == "text" and state.value:
        value = "it"
    return f"Enter {'keeps' if state.decision else 'accepts'} {value}  ·  {how}"


def _dispute(state: FieldState) -> str:
    now = display(state.field, state.suggestion.value) or "no value"
    return f"A new version of the program suggests {now}. Your decision stands." if state.is_disputed else ""


def _rival_text(field: Field, rival: Rival, text: str) -> str:
    words = one_line(rival.evidence[0].of(text)) if rival.evidence else rival.rule or ""
    return f"{display(field, rival.value) or 'empty'}  ·  “{words}”"


def _account(state: FieldState) -> str:
    suggestion = state.suggestion
    lines = [_sentence(str(suggestion.rule or ("" if suggestion.value else How.NOT_FOUND())))]
    if suggestion.raw_text and not suggestion.value:
        lines.append(f"The report says “{one_line(suggestion.raw_text)}”.")
    if decision := state.decision:
        how = "Accepted in bulk" if decision.verdict is Verdict.BULK_ACCEPT else "Decided"
        lines.append(f"{how} by {decision.reviewer}, {decision.at.astimezone():%Y-%m-%d %H:%M}.")
        if decision.value != decision.seen.value:
            lines.append(f"The suggestion was {display(state.field, decision.seen.value) or 'empty'}.")
        if decision.override:
            lines.append(_sentence(f"A failed cross-check was overridden: {decision.override.reason}"))
    return " ".join(filter(None, lines))


def _sentence(text: str) -> str:
    return text if not text or text.endswith(".") else f"{text}."
