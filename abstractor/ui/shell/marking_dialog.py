"""The choice of how carefully a study's values are marked."""

from PySide6.QtWidgets import QRadioButton, QWidget

from abstractor.extraction.judging.weights import bundled_weights
from abstractor.study.review.marking import choose_marking, costs, marking_of
from abstractor.study.study import Study
from abstractor.ui.widgets.controls import problem_label
from abstractor.ui.widgets.dialogs import Dialog
from abstractor.ui.widgets.plain_text import label, problems_shown_in

_INTRO = (
    "More marks take longer to review, and leave fewer wrong values looking sure. "
    "Only the marks of undecided values change."
)
_INDENT = 24


class MarkingDialog(Dialog):
    """Accepted once the level is saved."""

    def __init__(self, parent: QWidget, study: Study) -> None:
        super().__init__(parent, "Level of marking", _INTRO)
        self._study, in_force = study, study.database.run(marking_of)
        self.levels = {marking: QRadioButton(f"&{marking.capitalize()}") for marking in costs()}
        for marking, cost in costs().items():
            self.levels[marking].setAccessibleDescription(cost)
            self.column.addWidget(self.levels[marking])
            self.column.addWidget(explanation := label(cost))
            explanation.setIndent(_INDENT)
        judged = " and ".join(each.title.lower() for each in study.codebooks() if each.name in bundled_weights().fields)
        scope = (
            f"This concerns {judged}. The figures are from the hospitals on which the levels were chosen. At a new "
            "hospital, several times as many wrong values can go unmarked. "
            "Doubtful scans and failed cross-checks are marked at every level."
        )
        self.problem = problem_label()
        self.column.addSpacing(4)
        self.column.addWidget(label(scope, "muted", wrap=True))
        self.column.addWidget(self.problem)
        self.end_with("Save")
        self.levels[in_force].setChecked(True)
        self.levels[in_force].setFocus()

    def accept(self) -> None:
        with problems_shown_in(self.problem):
            chosen = next(marking for marking, option in self.levels.items() if option.isChecked())
            self._study.database.run(choose_marking, chosen)
            super().accept()
