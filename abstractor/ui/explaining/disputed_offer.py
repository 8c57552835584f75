"""Offers the list of disputed values once for each new version of the program, and opens it whenever asked."""

from abstractor.study.storage.settings import keep_setting, setting
from abstractor.ui.context import StudyContext
from abstractor.ui.explaining.disputed_dialog import DisputedDialog
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.notices import Banner
from abstractor.ui.widgets.plain_text import counted

_OFFERED = "disputed values offered"  # under which version


class DisputedOffer(Banner):
    """A strip of its own, since a new version often has a codebook to offer too."""

    def __init__(self, context: StudyContext) -> None:
        super().__init__()
        self._context, self._study, self.lane = context, context.study, context.lane()
        self._line = 0
        context.commands.bind({Command.DISPUTED: self._open_list})
        context.tasks.updating.busy_changed.connect(self.look)

    def look(self) -> None:
        """Waits until every report has been extracted again."""
        if not (self._context.tasks.updating.is_busy or self._study.database.is_read_only or self._was_offered()):
            self.lane.start_latest(lambda _: self._count(), self._offer)

    def _was_offered(self) -> bool:
        return self._study.database.run(setting, _OFFERED) == self._study.analyst.program

    def _count(self) -> int:
        return 0 if self._study.outdated_reports() else len(self._study.disputed())

    def _offer(self, count: int) -> None:
        if count and not self._was_offered():
            message = f"This version of the program disputes {counted(count, 'decided value')}. Your decisions stand."
            self.tell(message, ("See the list…", self._open_list), on_dismiss=self._note_offered)

    def _note_offered(self) -> None:
        self._study.database.run(keep_setting, _OFFERED, self._study.analyst.program)

    def _open_list(self) -> None:
        if not self.isHidden():
            self.hide()
            self._note_offered()
        self._context.navigator.about_to_act.emit()
        dialog = DisputedDialog(self._context, self._line)
        dialog.finished.connect(lambda _: self._keep_place(dialog))
        dialog.open()

    def _keep_place(self, dialog: DisputedDialog) -> None:
        self._line = max(dialog.table.current_row, 0)
