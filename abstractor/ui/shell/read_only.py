"""The window of someone who may only read. The study refuses every change; this spares them preparing one."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtWidgets import QBoxLayout

from abstractor.ui.shell.workspace import Workspace
from abstractor.ui.widgets.commands import Command, Commands
from abstractor.ui.widgets.notices import Banner

_MENUS_THAT_READ = {command.value.menu for command in (Command.NEXT_FIELD, Command.VIEW_TABLE, Command.ABOUT)}
_OFFERED = {
    *(command for command in Command if command.value.menu in _MENUS_THAT_READ),
    *(Command.NEW_STUDY, Command.OPEN_STUDY, Command.CLOSE_STUDY, Command.REVIEWER, Command.QUIT),
    *(Command.HISTORY, Command.EXPLAIN, Command.EXPORT, Command.EXPORT_SHARING, Command.EXPORT_CONCEPTS),
    *(Command.COMPARE, Command.COMPARE_RUNS, Command.DISPUTED, Command.METHODS),
    Command.ACCEPT,  # which says why it saves nothing
}


def offer_commands(commands: Commands, is_read_only: bool) -> None:
    for command in Command:
        commands[command].setVisible(not is_read_only or command in _OFFERED)


def show_as_read_only(workspace: Workspace, open_again: Callable[[], object]) -> None:
    workspace.document.text.setReadOnly(True)
    workspace.banner.hide()  # an import that it offers to go on with may be running elsewhere
    if footer := workspace.keys.parentWidget():
        footer.hide()
    warning = Banner(is_warning=True)
    message = f"Reading only: the study as it stood at {datetime.now():%H:%M}. Nothing can be changed here."
    warning.tell(message, ("Open again", open_again))
    if isinstance(column := workspace.layout(), QBoxLayout):
        column.insertWidget(0, warning)
