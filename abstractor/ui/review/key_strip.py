"""The keys of review, always in sight. Each can be clicked too."""

from PySide6.QtGui import QResizeEvent

from abstractor.ui.widgets.chips import Chip, Chips
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.theme import Theme

_OF_VIEWS = {
    Command.VIEW_TABLE: [Chip("Enter", "Open this cell"), Chip("Alt+F", "Field"), Chip("Alt+T", "Sort by it")],
    Command.VIEW_PROGRESS: [Chip("Enter", "Review these values across reports")],
    Command.VIEW_PATIENTS: [
        Chip("1 to 7", "Answer a question"),
        Chip("Enter", "Open the report"),
        Chip("Ctrl+Shift+P", "Relink it"),
        Chip("Tab", "Next list"),
        Chip("/", "Find"),
    ],
    Command.VIEW_SEARCH: [Chip("Enter", "Open this report at the words")],
}
_WITHOUT_FIELDS = {Command.ADD_FILES: "Add files", Command.SET_TYPE: "Report type", Command.UNDO: "Undo"}


class KeyStrip(Chips):
    def __init__(self, commands: Commands, theme: Theme) -> None:
        super().__init__(theme, "Keys", framed=False)
        self._commands = commands
        self._hints: list[tuple[Chip, Command | None]] = []
        self._shown = self._hints
        self.clicked.connect(self._trigger)
        self.show_keys(Command.VIEW_REPORT, is_editing_text=False)

    def show_keys(self, view: Command, is_editing_text: bool, has_fields: bool = True) -> None:
        hints = {command: command.value.text_hint if is_editing_text else command.value.hint for command in Command}
        if view is not Command.VIEW_REPORT:
            hints |= {Command.TO_FIELDS: "Back to the report", Command.NEXT_REPORT: ""}
        elif not (has_fields or is_editing_text):
            hints = {each: hint for each, hint in _WITHOUT_FIELDS.items() if self._commands[each].isEnabled()}
            hints[Command.KEYS] = Command.KEYS.value.hint
        self._hints = [(chip, None) for chip in _OF_VIEWS.get(view, ())]
        self._hints += [
            (Chip(each.keys[0], hint), each) for each, hint in hints.items() if hint and each.works_in(view)
        ]
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """It keeps to one line. The last key, which lists them all, stays."""
        self._shown = list(self._hints)
        self.chips = [chip for chip, _ in self._shown]
        while len(self._shown) > 2 and self.places(self.width())[-1].y():
            del self._shown[-2]
            self.chips = [chip for chip, _ in self._shown]
        self.set_chips(self.chips)

    def _trigger(self, index: int) -> None:
        if command := self._shown[index][1]:
            self._commands[command].trigger()
