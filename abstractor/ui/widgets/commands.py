"""The one table of commands, from which keys, menus, the toolbar and help are made."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar, QWidget

from abstractor.ui.widgets.theme import Theme, icon

_STUDY, _REVIEW, _GO, _REPORT, _VIEW, _HELP = "&Study", "&Review", "&Go", "Re&port", "&View", "&Help"
_DATA, _ACCURACY = "&Data", "&Accuracy"
_ON_MACOS = {"Ctrl+M": "Ctrl+Shift+N", "Ctrl+H": "Ctrl+Shift+H"}  # Ctrl is Cmd there, and these would hide the window


@dataclass(frozen=True)
class _Entry:
    menu: str
    text: str
    keys: tuple[str, ...] = ()
    icon: str = ""
    hint: str = ""  # its name in the strip of keys under the panes
    text_hint: str = ""  # the same, while the text is being edited
    in_fields: bool = False  # its keys mean something else in the text and in the list of reports
    repeats: bool = False  # whether holding its key down does it again; never for one that decides
    starts_group: bool = False
    while_blind: bool = False  # whether a blind second reader may use it


_AlsoBlind = partial(_Entry, while_blind=True)  # only for one that shows nothing of what the machine makes of a report


class Command(Enum):
    NEW_STUDY = _AlsoBlind(_STUDY, "New study…", ("Ctrl+N",))
    OPEN_STUDY = _AlsoBlind(_STUDY, "Open study…", ("Ctrl+O",))
    CLOSE_STUDY = _AlsoBlind(_STUDY, "Close study", ("Ctrl+W",))
    ADD_FILES = _AlsoBlind(_STUDY, "Add files…", ("Ctrl+I",), "add-files", starts_group=True)
    ADD_FOLDER = _AlsoBlind(_STUDY, "Add folder…", ("Ctrl+Shift+I",), "folder")
    ADD_SPREADSHEET = _AlsoBlind(_STUDY, "Add reports from a spreadsheet…")
    EDIT_CODEBOOK = _Entry(_STUDY, "Edit, import or export a codebook…", ("Ctrl+Shift+K",), starts_group=True)
    NEW_CODEBOOK = _Entry(_STUDY, "New codebook…")
    UPDATE_CODEBOOKS = _AlsoBlind(_STUDY, "Update bundled codebooks…")
    LESSONS = _Entry(_STUDY, "Lessons and remembered fixes…", ("Ctrl+Shift+L",))
    MARKING = _Entry(_STUDY, "Level of marking…")
    REVIEWER = _AlsoBlind(_STUDY, "Reviewer name…")
    TRAIN = _Entry(_STUDY, "Train a keyword model…")
    VOCABULARY = _Entry(_STUDY, "Load a vocabulary for keywords…")
    BACK_UP = _AlsoBlind(_STUDY, "Make a backup…", starts_group=True)
    RESTORE = _AlsoBlind(_STUDY, "Restore a backup…")
    PASSPHRASE = _AlsoBlind(_STUDY, "Passphrase…")
    QUIT = _AlsoBlind(_STUDY, "Quit", ("Ctrl+Q",), starts_group=True)

    ACCEPT = _AlsoBlind(_REVIEW, "Accept and move on", ("Return", "Enter"), hint="Accept", in_fields=True)
    ACCEPT_IN_BULK = _AlsoBlind(_REVIEW, "Accept the rest in one step…", ("Ctrl+Return", "Ctrl+Enter"), in_fields=True)
    POSTPONE = _AlsoBlind(_REVIEW, "Postpone", ("Space", "Ctrl+P"), "postponed", hint="Postpone", in_fields=True)
    NOTE = _AlsoBlind(_REVIEW, "Note…", ("Ctrl+M",), "note", hint="Note")
    HISTORY = _AlsoBlind(_REVIEW, "History of this value…", ("Ctrl+H",))
    GIVE_REASON = _AlsoBlind(_REVIEW, "Reason for the last change…", ("Alt+Y",))
    USE_SELECTION = _AlsoBlind(
        _REVIEW, "Use the selected text as the value", ("Ctrl+D",), text_hint="Use the selected text as the value"
    )
    AMEND = _AlsoBlind(_REVIEW, "Change the value", ("F2",), in_fields=True, starts_group=True)
    RIVAL_1 = _AlsoBlind(_REVIEW, "Take the first rival value", ("Alt+1",), in_fields=True)
    RIVAL_2 = _AlsoBlind(_REVIEW, "Take the second rival value", ("Alt+2",), in_fields=True)
    RIVAL_3 = _AlsoBlind(_REVIEW, "Take the third rival value", ("Alt+3",), in_fields=True)
    NOT_STATED = _AlsoBlind(
        _REVIEW, "Empty: not stated", ("Ctrl+1", "Del"), hint="Not stated", in_fields=True, starts_group=True
    )
    NOT_APPLICABLE = _AlsoBlind(_REVIEW, "Empty: not applicable", ("Ctrl+2",), hint="Not applicable", in_fields=True)
    UNDETERMINED = _AlsoBlind(_REVIEW, "Empty: cannot be determined", ("Ctrl+3",), hint="Undetermined", in_fields=True)
    ILLEGIBLE = _AlsoBlind(_REVIEW, "Empty: illegible", ("Ctrl+4",), hint="Illegible", in_fields=True)
    UNDO = _AlsoBlind(_REVIEW, "Undo", ("Ctrl+Z",), "undo", hint="Undo", starts_group=True)
    REDO = _AlsoBlind(_REVIEW, "Redo", ("Ctrl+Y", "Ctrl+Shift+Z"), "redo")
    KEEP_LESSON = _AlsoBlind(_REVIEW, "Keep the offered lesson", ("Alt+K",), starts_group=True)
    SHOW_CHANGES = _AlsoBlind(_REVIEW, "Show what it would change", ("Alt+W",))
    DISMISS_LESSON = _AlsoBlind(_REVIEW, "Dismiss it", ("Alt+X",))

    NEXT_FIELD = _AlsoBlind(_GO, "Next field", ("Down",), in_fields=True, repeats=True)
    PREVIOUS_FIELD = _AlsoBlind(_GO, "Previous field", ("Up",), in_fields=True, repeats=True)
    NEXT_MARKED = _AlsoBlind(_GO, "Next marked field", ("Tab",), in_fields=True)
    OTHER_SIDE = _AlsoBlind(_GO, "Next side or specimen", ("Right",), in_fields=True)
    PREVIOUS_ROW = _AlsoBlind(_GO, "Previous side or specimen", ("Left",), in_fields=True)
    NEXT_EVIDENCE = _AlsoBlind(_GO, "Next piece of evidence", ("Ctrl+G",))
    SHOW_RIVAL = _AlsoBlind(_GO, "To where the report gives a rival value", ("Alt+0",))
    NEXT_REPORT = _AlsoBlind(_GO, "Next report", ("PgDown",), hint="Next report", in_fields=True, starts_group=True)
    PREVIOUS_REPORT = _AlsoBlind(_GO, "Previous report", ("PgUp",), in_fields=True)
    NEXT_UNFINISHED = _AlsoBlind(_GO, "Next unfinished report", ("Ctrl+J",))
    TO_REPORTS = _AlsoBlind(_GO, "To the reports", ("Ctrl+L",), starts_group=True)
    TO_TEXT = _AlsoBlind(_GO, "To the text", ("Ctrl+T",), hint="Text")
    TO_FIELDS = _AlsoBlind(_GO, "Back to the fields", ("Esc",), text_hint="Back to the fields")

    FIND = _AlsoBlind(_GO, "Find in this report", ("Ctrl+F",), "find", text_hint="Find", starts_group=True)
    FIND_NEXT = _AlsoBlind(_GO, "Find the next", ("F3",), repeats=True)
    FIND_PREVIOUS = _AlsoBlind(_GO, "Find the previous", ("Shift+F3",), repeats=True)

    SET_TYPE = _AlsoBlind(_REPORT, "Report type…", ("Ctrl+K",))
    ADD_SIDE = _AlsoBlind(_REPORT, "Add a side or specimen…", ("Ctrl+B",), "plus")
    REMOVE_SIDE = _AlsoBlind(_REPORT, "Remove this side or specimen", ("Ctrl+Shift+B",), "minus")
    LINK = _Entry(_REPORT, "Patient and operation…", ("Ctrl+Shift+P",), starts_group=True)
    SPLIT = _AlsoBlind(_REPORT, "Split into reports…", ("Ctrl+Shift+S",))
    JOIN = _AlsoBlind(_REPORT, "Join to another report…", ("Ctrl+Shift+J",))
    EXPLAIN = _Entry(_REPORT, "Explain the concepts and labels…", ("Ctrl+Shift+X",))
    RESTORE_READING = _AlsoBlind(
        _REPORT,
        "Undo the correction at the cursor",
        ("Ctrl+U",),
        text_hint="Undo the correction at the cursor",
        starts_group=True,
    )
    REMEMBER_FIX = _AlsoBlind(_REPORT, "Remember the offered fix", ("Ctrl+R",))
    TURN_RIGHT = _AlsoBlind(_REPORT, "Turn this page right and read it", ("Ctrl+]",), "turn", starts_group=True)
    TURN_LEFT = _AlsoBlind(_REPORT, "Turn this page left and read it", ("Ctrl+[",))
    TURN_OVER = _AlsoBlind(_REPORT, "Turn this page upside down and read it")
    READ_AGAIN = _AlsoBlind(_REPORT, "Read this page again")
    REMOVE = _AlsoBlind(_REPORT, "Remove from the study…", starts_group=True)

    EXPORT = _AlsoBlind(_DATA, "Export…", ("Ctrl+E",), "export")
    MERGE = _Entry(_DATA, "Merge into a registry workbook…", ("Ctrl+Shift+E",))
    EXPORT_REDCAP = _Entry(_DATA, "Export for REDCap…")
    EXPORT_SHARING = _Entry(_DATA, "Export for sharing…")
    EXPORT_CONCEPTS = _Entry(_DATA, "Export concept graphs or labels…")
    COHORT = _Entry(_DATA, "&Cohort list and study ids…", starts_group=True)
    REMOVE_PATIENT = _AlsoBlind(_DATA, "Erase a patient…")

    SEND_SAMPLE = _AlsoBlind(_ACCURACY, "Send a sample to a second reader…")
    TAKE_READING = _AlsoBlind(_ACCURACY, "Merge a second reader's file…")
    ADJUDICATE = _AlsoBlind(_ACCURACY, "Adjudicate differences…")
    COMPARE = _AlsoBlind(_ACCURACY, "Compare…", starts_group=True)
    COMPARE_RUNS = _Entry(_ACCURACY, "Compare two versions of a codebook…")
    DISPUTED = _Entry(_ACCURACY, "Values that a new version disputes…", ("Ctrl+Shift+D",))
    AUDIT = _AlsoBlind(_ACCURACY, "Audit values accepted in bulk…", starts_group=True)
    METHODS = _AlsoBlind(_ACCURACY, "Counts for a methods section…")

    VIEW_REPORT = _AlsoBlind(_VIEW, "One report", ("F5",))
    VIEW_FIELD = _AlsoBlind(_VIEW, "One field across reports", ("F6",))
    VIEW_TABLE = _AlsoBlind(_VIEW, "Table of the study", ("F7",))
    VIEW_PROGRESS = _AlsoBlind(_VIEW, "Progress", ("F8",))
    VIEW_PATIENTS = _Entry(_VIEW, "Patients and operations", ("F9",))
    VIEW_SEARCH = _AlsoBlind(_VIEW, "Search all reports", ("Ctrl+Shift+F",))
    ZOOM_IN = _AlsoBlind(_VIEW, "Zoom in", ("Ctrl++", "Ctrl+="), "plus", repeats=True, starts_group=True)
    ZOOM_OUT = _AlsoBlind(_VIEW, "Zoom out", ("Ctrl+-",), "minus", repeats=True)
    FIT_WIDTH = _AlsoBlind(_VIEW, "Fit width", ("Ctrl+0",), "fit-width")
    FIT_PAGE = _AlsoBlind(_VIEW, "Fit page", ("Ctrl+9",), "fit-page")
    APPEARANCE = _AlsoBlind(_VIEW, "Switch light and dark", starts_group=True)

    KEYS = _AlsoBlind(_HELP, "Keys and signs", ("F1",), hint="All keys", text_hint="All keys")
    DOCTOR = _AlsoBlind(_HELP, "Check this installation…")
    ABOUT = _AlsoBlind(_HELP, "About Abstractor")

    @property
    def shortcuts(self) -> list[QKeySequence]:
        others = _ON_MACOS if sys.platform == "darwin" else {}
        return [QKeySequence(others.get(key, key)) for key in self.value.keys]

    @property
    def keys(self) -> list[str]:
        """As this system writes them."""
        native = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.shortcuts)
        return list(dict.fromkeys(key.replace("Return", "Enter") for key in native))

    def works_in(self, view: "Command") -> bool:
        """Outside the view of one report, nothing may act on what is out of sight."""
        anywhere = self.value.menu in (_STUDY, _DATA, _ACCURACY, _HELP) or self.name.startswith("VIEW_")
        if anywhere or view is Command.VIEW_REPORT or self in _IN_EVERY_VIEW:
            return True
        if self in (Command.LINK, Command.SPLIT, Command.JOIN):
            return view is Command.VIEW_PATIENTS
        if self in (Command.HISTORY, Command.GIVE_REASON):
            return view in (Command.VIEW_FIELD, Command.VIEW_TABLE)
        return (
            view is Command.VIEW_FIELD
            and self not in _OF_A_WHOLE_REPORT
            and (self.value.in_fields or self is Command.NOTE)
        )


_OF_LESSONS = Command.KEEP_LESSON, Command.SHOW_CHANGES, Command.DISMISS_LESSON
_IN_EVERY_VIEW = Command.UNDO, Command.REDO, Command.TO_FIELDS, Command.APPEARANCE, *_OF_LESSONS
_OF_A_WHOLE_REPORT = Command.ACCEPT_IN_BULK, Command.NEXT_MARKED


class Commands(QObject):
    """The window's action for each command. One that nothing is bound to is disabled."""

    def __init__(self, window: QWidget, theme: Theme) -> None:
        super().__init__(window)
        self._theme = theme
        self._handlers: dict[Command, Callable[[], object]] = {}
        self._lasting: dict[Command, Callable[[], object]] = {}
        self._enabled: set[Command] = set()
        self._suspended: set[Command] = set()
        self._withheld: set[Command] = set()
        self._actions = {command: QAction(command.value.text, window) for command in Command}
        for command, action in self._actions.items():
            action.setShortcuts(command.shortcuts)
            action.setAutoRepeat(command.value.repeats)
            action.setToolTip("  ".join([command.value.text.removesuffix("…"), *command.keys[:1]]))
            action.setEnabled(False)
            action.triggered.connect(lambda _=False, command=command: self._handlers[command]())
            if command.value.in_fields:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._colour_icons()
        theme.changed.connect(self._colour_icons)

    def __getitem__(self, command: Command) -> QAction:
        return self._actions[command]

    def bind(self, handlers: dict[Command, Callable[[], object]]) -> None:
        self._handlers.update(handlers)
        self.enable(True, *handlers)

    def keep_bindings(self) -> None:
        """What is bound by now is the window's own, and outlasts any study."""
        self._lasting = dict(self._handlers)

    def release_others(self) -> None:
        self.enable(False, *(self._handlers.keys() - self._lasting))
        self._handlers = dict(self._lasting)
        self._withheld.clear()
        self.suspend(())

    def withhold(self, *commands: Command) -> None:
        """These stay disabled for as long as this study is open."""
        self._withheld.update(commands)
        self.enable(False, *commands)

    def enable(self, enabled: bool, *commands: Command) -> None:
        (self._enabled.update if enabled else self._enabled.difference_update)(commands)
        for command in commands:
            self[command].setEnabled(enabled and command not in self._suspended and command not in self._withheld)

    def suspend(self, commands: Iterable[Command]) -> None:
        """These alone are disabled, whatever enables them: they would act on something that is out of sight."""
        self._suspended = set(commands)
        self.enable(True, *self._enabled)

    def fill(self, bar: QMenuBar) -> None:
        menus = {title: bar.addMenu(title) for title in dict.fromkeys(command.value.menu for command in Command)}
        for command, action in self._actions.items():
            menu = menus[command.value.menu]
            if command.value.starts_group:
                menu.addSeparator()
            menu.addAction(action)

    def _colour_icons(self) -> None:
        for command, action in self._actions.items():
            if command.value.icon:
                action.setIcon(icon(command.value.icon, self._theme.colours.text))
