"""Training a keyword model, letting it read new reports, and loading a vocabulary."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog

from abstractor.codebook.model import Codebook
from abstractor.exchange.codebooks.vocabulary import read_vocabulary, with_vocabulary
from abstractor.learning.base_models import NEEDS_PYTORCH, ModelError, has_pytorch
from abstractor.study.batches import Watcher
from abstractor.study.tables.keyword_models import Outcome
from abstractor.study.training.keyword_tagging import Tagging
from abstractor.study.training.keyword_training import (
    account_of,
    keyword_codebook,
    remove_model,
    reviewed_reports,
    train,
)
from abstractor.ui.context import StudyContext
from abstractor.ui.keywords.train_dialog import ScoresDialog, TrainDialog
from abstractor.ui.widgets.commands import Command
from abstractor.ui.widgets.dialogs import Question
from abstractor.ui.widgets.plain_text import counted

_SETTLING_MS = 400
_LISTS = "Lists of terms (*.xlsx *.ods *.csv *.tsv *.txt);;All files (*)"


def bind(context: StudyContext) -> None:
    requests = KeywordRequests(context)
    context.commands.bind({Command.TRAIN: requests.ask_to_train, Command.VOCABULARY: requests.ask_for_vocabulary})


class KeywordRequests(QObject):
    def __init__(self, context: StudyContext) -> None:
        super().__init__(context.parent)
        self._context = context
        self._tagging = Tagging(context.study)
        self._is_paused = False  # by Cancel or an error, until there is a new model or a new import
        self._last_read: tuple[int, str] | None = None
        self._soon = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._soon.timeout.connect(self._catch_up)
        if not context.study.database.is_read_only:
            context.navigator.review_changed.connect(self._soon.start)
            context.tasks.importing.busy_changed.connect(self._go_on)

    def _codebook(self) -> Codebook:
        review = self._context.navigator.review
        shown = review.codebook if review else None
        return keyword_codebook(self._context.study, shown.name if shown and shown.keywords else "")

    def ask_to_train(self) -> None:
        if self._context.tasks.training.is_busy:
            self._context.navigator.said.emit("A model is being trained already.")
            return
        if not has_pytorch() and not self._tagging.models():  # one that the study has can still be seen and removed
            raise ModelError(NEEDS_PYTORCH)
        codebook = self._codebook()
        current = self._tagging.models().get(codebook.name)
        reviewed = len(reviewed_reports(self._context.study, codebook))
        dialog = TrainDialog(self._context.parent, reviewed, current.outcome if current else None)
        dialog.confirmed.connect(partial(self._train, codebook))
        dialog.removal_asked.connect(partial(self._ask_to_remove, codebook))
        dialog.open()

    def _train(self, codebook: Codebook, base: str | Path) -> None:
        self._context.tasks.training.start(partial(train, self._context.study, codebook, base), self._tell_trained)

    def _tell_trained(self, outcome: Outcome | None) -> None:
        if outcome:
            offer = "Scores…", lambda: ScoresDialog(self._context.parent, outcome).open()
            self._context.banner.tell(account_of(outcome), offer)
            self._go_on()
        else:
            self._context.banner.tell("Training was cancelled, and nothing was changed.")

    def _ask_to_remove(self, codebook: Codebook) -> None:
        def remove() -> None:
            self._context.tasks.suggesting.cancel()
            self._context.tasks.suggesting.start(
                lambda _: remove_model(self._context.study, codebook.name), lambda _: self._context.follow_study()
            )

        consequence = "The rules suggest every keyword again, and decisions stand. Undo does not bring the model back."
        question = Question(self._context.parent, "Remove the keyword model?", consequence, "Remove", loses_work=True)
        question.accepted.connect(remove)
        question.open()

    def _go_on(self) -> None:
        self._is_paused = False
        self._soon.start()

    def _catch_up(self) -> None:
        """The model reads the reports that are new to it, and the one on show if its text was edited."""
        tasks, review = self._context.tasks, self._context.navigator.review
        if self._is_paused or tasks.importing.is_busy or tasks.suggesting.is_busy or not self._tagging.models():
            return
        if not has_pytorch():
            self._is_paused = True
            self._context.banner.tell(
                "This study has a trained keyword model, which needs PyTorch, and this installation has none. The "
                "model's earlier suggestions stay, and the rules read new reports."
            )
            return
        waiting = self._tagging.waiting()
        shown = (review.report_id, review.text.body) if review else None
        is_edited = bool(shown and self._last_read and shown[0] == self._last_read[0] and shown != self._last_read)
        self._last_read = shown
        if shown and (is_edited or shown[0] in waiting):
            waiting = list(dict.fromkeys([shown[0], *waiting]))
        if waiting:
            self._is_paused = True
            tasks.suggesting.start(partial(self._read, waiting), self._follow_reading)

    def _read(self, report_ids: list[int], watcher: Watcher) -> bool:
        return self._tagging.read(report_ids, watcher) == len(report_ids)

    def _follow_reading(self, is_whole: bool) -> None:
        self._is_paused = not is_whole
        self._context.navigator.refresh()

    def ask_for_vocabulary(self) -> None:
        codebook = self._codebook()
        if name := QFileDialog.getOpenFileName(self._context.parent, "Load a vocabulary for keywords", "", _LISTS)[0]:
            self.load_vocabulary(codebook, Path(name))

    def load_vocabulary(self, codebook: Codebook, path: Path) -> None:
        study = self._context.study

        def load(_: Watcher) -> int:
            terms = read_vocabulary(path)
            study.set_codebook((), with_vocabulary(codebook, terms))
            study.get_ready()
            return len(terms)

        def tell(count: int) -> None:
            self._context.follow_study()
            told = f"Keywords are now linked to the {counted(count, 'term')} of {path.name} too. Undo takes them out."
            self._context.banner.tell(told, is_passing=True)

        self._context.tasks.updating.start(load, tell)
