"""Adding a passphrase to the open study, or changing it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from abstractor.study.made_backups import made_backups
from abstractor.study.second_reader.samples import samples
from abstractor.study.study import Study
from abstractor.ui.context import StudyContext
from abstractor.ui.safekeeping.backing_up import is_idle
from abstractor.ui.safekeeping.dialogs import ChangePassphraseDialog, Waiting
from abstractor.ui.widgets.dialogs import LongMessage


def ask_to_change_passphrase(
    context: StudyContext, put_away: Callable[[], object], show_again: Callable[[], object]
) -> None:
    """The study's views are put away meanwhile, since any of them would wait for its file."""
    study, window = context.study, context.parent.window()

    def go_ahead(passphrase: str) -> None:
        put_away()
        Waiting(window, "Encrypting the study…", partial(study.database.change_passphrase, passphrase), finish)

    def finish(outcome: Future[list[Path]]) -> None:
        show_again()
        LongMessage(window, "The passphrase is set", _not_covered(study, outcome.result())).open()

    if is_idle(context):
        dialog = ChangePassphraseDialog(window, study.path.stem, study.database.passphrase)
        dialog.accepted.connect(lambda: go_ahead(dialog.passphrase.text()))
        dialog.open()


def _not_covered(study: Study, backups: list[Path]) -> str:
    readers = dict.fromkeys(sample.reader for sample in samples(study))
    places = [
        *(f"The backup {backup}" for backup in (*backups, *made_backups(study))),
        *(f"Any file that was sent to the second reader {reader}" for reader in readers),
        "Exports, and the files that reports were imported from",
        "Any other copy of the study, such as the drive's own backups",
    ]
    return "\n".join(["These are as they were, and do not have it:", "", *(f"• {place}" for place in places)])
