"""The command that merges the study into a registry workbook."""

from abstractor.ui.desk import Desk
from abstractor.ui.widgets.commands import Command


def bind(desk: Desk) -> None:
    def merge() -> None:
        from abstractor.ui.merging.steps import ask_for_registry  # slow to import, and few sittings need it

        ask_for_registry(desk)

    desk.commands.bind({Command.MERGE: merge})
