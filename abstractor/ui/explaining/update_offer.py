"""Offers a study the newer bundled versions of its codebooks: once as it opens, and whenever asked."""

from functools import partial

from PySide6.QtCore import QObject

from abstractor.exchange.codebooks.updating import Update
from abstractor.study.codebook_updates import codebook_updates, decline, is_declined
from abstractor.ui.context import StudyContext
from abstractor.ui.explaining.update_dialog import UpdateDialog
from abstractor.ui.widgets.commands import Command


class UpdateOffer(QObject):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context, self._study, self.lane = context, context.study, context.lane()
        self.lane.start(self._undeclined, self._offer)

    def ask(self) -> None:
        self.lane.start_latest(lambda _: codebook_updates(self._study), self._go_through)

    def _undeclined(self, _: object) -> list[Update]:
        return [update for update in codebook_updates(self._study) if not is_declined(self._study, update)]

    def _offer(self, updates: list[Update]) -> None:
        """Not to someone who may not update, nor over another message."""
        action, banner = self._context.commands[Command.UPDATE_CODEBOOKS], self._context.banner
        if updates and action.isVisible() and action.isEnabled() and banner.isHidden():
            titles = " and ".join(f"“{update.in_use.title}”" for update in updates)
            banner.tell(
                f"This program has a newer version of {titles}.",
                ("See what changes…", self._take_offer),
                on_dismiss=partial(self._decline, *updates),
            )

    def _take_offer(self) -> None:
        self._context.banner.hide()
        self.lane.start_latest(self._undeclined, self._go_through)  # anew, for a codebook may have been edited since

    def _decline(self, *updates: Update) -> None:
        for update in updates:
            decline(self._study, update)

    def _go_through(self, updates: list[Update]) -> None:
        if not updates:
            self._context.banner.tell("The study's codebooks are as new as this program's.", is_passing=True)
            return
        self._context.navigator.about_to_act.emit()
        first, *rest = updates
        dialog = UpdateDialog(self._context, first, partial(self._decline, first))
        dialog.accepted.connect(self._context.follow_study)
        dialog.accepted.connect(partial(self._context.navigator.said.emit, f"“{first.in_use.title}” is updated."))
        if rest:
            dialog.finished.connect(lambda _: self._go_through(rest))
        dialog.open()
