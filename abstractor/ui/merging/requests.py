"""The command that merges the study into a registry workbook."""

from abstractor.ui.context import StudyContext
from abstractor.ui.widgets.commands import Command


def bind(context: StudyContext) -> None:
    def merge() -> None:
        from abstractor.ui.merging.steps import ask_for_registry  # slow to import, and few sittings need it

        ask_for_registry(context)

    context.commands.bind({Command.MERGE: merge})
