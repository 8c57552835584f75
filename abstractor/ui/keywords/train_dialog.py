"""What a keyword model is trained from, and how the last one did."""

import os
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QGridLayout, QLineEdit, QPushButton, QRadioButton, QWidget

from abstractor.learning.base_models import DEFAULT_MODEL, NEEDS_PYTORCH, check_base, has_pytorch
from abstractor.study.tables.keyword_models import FieldScore, Outcome
from abstractor.study.training.keyword_training import FEWEST_REPORTS, account_of
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import counted, label, problems_shown_in, set_or_hide
from abstractor.ui.widgets.text_table import NO_ROW, SPARE, TextTable, Tone

_TABLE_HEIGHT = 108


class TrainDialog(Dialog):
    confirmed = Signal(object)  # a model's name, or the Path of its folder
    removal_asked = Signal()

    def __init__(self, parent: QWidget, reviewed: int, current: Outcome | None) -> None:
        intro = (
            f"The keywords of {counted(reviewed, 'report')} are reviewed. A fifth are set aside to score the model, "
            "which then suggests only the keywords in which it beats the rules. You can review while it trains."
        )
        super().__init__(parent, "Train a keyword model", intro)
        self.setMinimumWidth(600)
        if current:
            self.column.addWidget(label("The study's model", "title"))
            _add_scores(self, current)
        self.column.addWidget(label("Start from", "title"))
        self.from_hub, self.from_folder = QRadioButton("A model to &download"), QRadioButton("A model in a &folder")
        self.name, self.folder = QLineEdit(DEFAULT_MODEL), QLineEdit(placeholderText="With model.safetensors in it")
        browse = button("&Browse…", self._browse)
        grid = QGridLayout()
        for row, (option, edit) in enumerate(((self.from_hub, self.name), (self.from_folder, self.folder))):
            edit.setAccessibleName(option.text().replace("&", ""))
            edit.textEdited.connect(lambda _, option=option: option.setChecked(True))
            option.clicked.connect(edit.setFocus)
            grid.addWidget(option, row, 0)
            grid.addWidget(edit, row, 1, 1, 2 - row)
        grid.addWidget(browse, 1, 2)
        self.from_hub.setChecked(True)
        self.column.addLayout(grid)
        privacy = (
            "A download comes from Hugging Face, which is sent the model's name and nothing from the study. "
            "The trained model is kept inside the study, and makes it 130 MB or more larger."
        )
        self.column.addWidget(label(privacy, "muted", wrap=True))
        self.problem = problem_label()
        self.column.addWidget(self.problem)
        remove = QPushButton("&Remove the model…", autoDefault=False)
        remove.clicked.connect(self.reject)
        remove.clicked.connect(self.removal_asked)
        too_few = (
            f"Review the keywords of at least {FEWEST_REPORTS} reports first." if reviewed < FEWEST_REPORTS else ""
        )
        set_or_hide(self.problem, too_few if has_pytorch() else NEEDS_PYTORCH)
        self.end_with("Train", *([remove] if current else [])).setEnabled(self.problem.isHidden())
        self.name.setFocus()

    def accept(self) -> None:
        base = self.name.text().strip() if self.from_hub.isChecked() else Path(self.folder.text().strip().strip('"'))
        with problems_shown_in(self.problem):
            check_base(base)
            self.confirmed.emit(base)
            super().accept()

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "A pretrained model's folder", self.folder.text()):
            self.folder.setText(os.path.normpath(name))
            self.from_folder.setChecked(True)


class ScoresDialog(Dialog):
    def __init__(self, parent: QWidget, outcome: Outcome) -> None:
        super().__init__(parent, "The model against the rules", account_of(outcome))
        self.setMinimumWidth(600)
        _add_scores(self, outcome)
        self.end_with("Close", can_cancel=False)


def _add_scores(dialog: Dialog, outcome: Outcome) -> None:
    def texts(score: FieldScore) -> list[str]:
        shares = (f"{right:,}  ({right / outcome.unseen_specimens:.0%})" for right in (score.rules, score.model))
        return [score.label, *shares, "The model" if score.is_used else "The rules"]

    widths = {"Keyword": SPARE, "Right by the rules": 145, "Right by the model": 145, "Suggested by": 115}
    table = TextTable("Scores", widths, texts, lambda score: Tone(is_bold=score.is_used))
    table.load(outcome.scores, NO_ROW)
    table.setFixedHeight(_TABLE_HEIGHT)
    dialog.column.addWidget(table)
    told = (
        f"Trained on {outcome.trained_at[:10]} from {outcome.base}, on {counted(outcome.reports, 'report')}. Scored on "
        f"{counted(outcome.unseen_specimens, 'specimen')} of {counted(outcome.unseen_reports, 'other report')}."
    )
    dialog.column.addWidget(label(told, "muted", wrap=True))
