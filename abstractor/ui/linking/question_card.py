"""One question about links, with the pages that it concerns and its answers."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from abstractor.linking.model import SPLIT_TOPICS, Question, Split, Topic
from abstractor.reading.page_parts import Region
from abstractor.ui.context import StudyContext
from abstractor.ui.linking.current_links import CurrentLinks
from abstractor.ui.linking.page_head import PageHead
from abstractor.ui.widgets.dialogs import Question as Confirmation
from abstractor.ui.widgets.plain_text import caption, counted, label

_MOST_ANSWERS = 7
# Whether two patients are one is never settled in bulk.
_IN_BULK = *SPLIT_TOPICS, Topic.LOST_ZEROS, Topic.NOT_IN_COHORT, Topic.DUPLICATE, Topic.ADDENDUM, Topic.NEAR_OPERATION
_JOINABLE = Topic.NO_PATIENT, Topic.FALSE_NUMBER, Topic.NO_DATE, Topic.NOT_IN_COHORT


class QuestionCard(QWidget):
    split_wanted = Signal(int)
    join_wanted = Signal(int)
    link_wanted = Signal(list)

    def __init__(self, context: StudyContext, links: CurrentLinks) -> None:
        super().__init__()
        self._links = links
        self._may_answer = not context.study.database.is_read_only
        self.question: Question | None = None
        self.heading, self.text = label(style="heading"), label(wrap=True)
        self.heads = PageHead(context), PageHead(context)
        self.answers = [_button() for _ in range(_MOST_ANSWERS)]
        self.other, self.join, self.all = _button(), _button(), _button()
        self.join.setText("&Join to a report, or set aside…")
        column, extras = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(16, 10, 16, 10)
        for part in (self.heading, self.text, *self.answers):
            column.addWidget(part)
        for button in (self.other, self.join, self.all):
            button.setEnabled(self._may_answer)
            extras.addWidget(button)
        extras.addStretch()
        column.addLayout(extras)
        for head in self.heads:
            column.addWidget(head, 1)
        for index, button in enumerate(self.answers):
            button.setStyleSheet("text-align: left")
            button.setEnabled(self._may_answer)
            button.clicked.connect(partial(self.answer, index))
        self.other.clicked.connect(self._answer_otherwise)
        self.join.clicked.connect(lambda: self.question and self.join_wanted.emit(self.question.reports[0]))
        self.all.clicked.connect(self._ask_to_answer_all)
        links.lane.busy_changed.connect(lambda: self.setDisabled(links.is_changing))

    def show_question(self, question: Question) -> None:
        self.question = question
        self.heading.setText(question.topic.value)
        waiting = f" {counted(len(question.reports), 'report')} wait for this." if len(question.reports) > 2 else ""
        self.text.setText(question.text + waiting)
        for number, button in enumerate(self.answers, 1):
            button.setVisible(number <= len(question.answers))
            if number <= len(question.answers):
                button.setText(caption(f"{number}    {question.answers[number - 1].label}"))
        self.other.setText("&Choose the pages…" if question.topic in SPLIT_TOPICS else "&Enter the patient and date…")
        self.other.setVisible(question.topic not in (Topic.STUDY_IDS, Topic.DATE_ORDER))
        self.join.setVisible(question.topic in _JOINABLE)
        alike = len(self._alike())
        self.all.setText(f"Answer 1 to a&ll {alike:,} of this kind…")
        self.all.setVisible(question.topic in _IN_BULK and alike > 1)
        pages = [(report_id, Region(0)) for report_id in (*question.reports[:1], *question.shown)]
        if question.answers and isinstance(split := question.answers[0].changes[0], Split):
            pages = [(split.report_id, split.regions[part[0]]) for part in split.parts]
        for at, head in enumerate(self.heads):
            head.setVisible(at < len(pages))
            if at < len(pages):
                report_id, region = pages[at]
                place = f"{'part of ' if region.spans else ''}page {region.page + 1}"
                head.show_page(f"{self._links.linking.reports[report_id].name}, {place}", report_id, *region)

    def answer(self, index: int) -> None:
        if self._may_answer and self.question and index < len(self.question.answers) and not self._links.is_changing:
            answer = self.question.answers[index]
            self._links.apply(answer.changes, f"Answered: {answer.label}.")

    def _alike(self) -> list[Question]:
        return [each for each in self._links.linking.questions if self.question and each.topic is self.question.topic]

    def _answer_otherwise(self) -> None:
        if self.question and self.question.topic in SPLIT_TOPICS:
            self.split_wanted.emit(self.question.reports[0])
        elif self.question:
            self.link_wanted.emit([each for each in self.question.reports if each not in self.question.shown])

    def _ask_to_answer_all(self) -> None:
        alike = self._alike()
        changes = [change for question in alike for change in question.answers[0].changes]
        consequence = f"Each “{alike[0].topic.value}” gets its first answer. One undo takes them all back."
        confirmation = Confirmation(self, f"Answer {len(alike):,} questions?", consequence, "Answer all")
        confirmation.accepted.connect(partial(self._links.apply, changes, f"Answered {len(alike):,} questions."))
        confirmation.open()


def _button() -> QPushButton:
    button = QPushButton(autoDefault=False)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the list of questions
    return button
