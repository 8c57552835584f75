"""All that has happened to one cell, undone steps too."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from abstractor.codebook.model import Field
from abstractor.codebook.values import display
from abstractor.errors import AbstractorError
from abstractor.reasons import worded
from abstractor.study.review.report import Review
from abstractor.study.study import Study
from abstractor.study.tables.history import ActionKind, Override, Seen, Verdict, add_action, cell_actions
from abstractor.study.tables.selection import Selection

_VERDICTS = {
    Verdict.ACCEPT: "Accepted",
    Verdict.BULK_ACCEPT: "Accepted in bulk",
    Verdict.CORRECT: "Corrected",
    Verdict.LEAVE_EMPTY: "Left empty",
}
_OTHERS = {
    ActionKind.POSTPONE: "Postponed",
    ActionKind.NOTE: "Note",
    ActionKind.GIVE_REASON: "Reason given",
    ActionKind.KEEP: "Kept as decided",
    ActionKind.ADD_ROW: "Row added",
    ActionKind.REMOVE_ROW: "Row removed",
}


class NothingToExplain(AbstractorError):
    pass


@dataclass(frozen=True, slots=True)
class Step:
    """Values are as the window shows them, with the reason in place of an empty one."""

    what: str
    who: str = ""  # empty for the program
    when: datetime | None = None
    old: str = ""
    new: str = ""
    reason: str = ""
    page: int | None = None  # from 1
    rule: str = ""
    words: str = ""  # of the report
    is_undone: bool = False


def cell_history(study: Study, review: Review, row_id: int, key: str) -> list[Step]:
    """Oldest first. The first step is the suggestion, and the last is too where it has changed since."""
    state = review.row(row_id).fields[key]
    actions = study.database.run(cell_actions, review.report_id, row_id, key)
    story = _Story(state.field)
    for action in actions:
        story.add(*action)
    story.suggest(state.seen(review.text))
    return story.steps()


def give_reason(study: Study, review: Review, row_id: int, key: str, reason: str) -> None:
    """For the decision in force. It is asked for afterwards, so that no decision waits for it."""
    if not (review.row(row_id).fields[key].decision and reason.strip()):
        raise NothingToExplain("Decide the value first, then type the reason.")
    with study.database.transaction() as db:
        add_action(db, review.report_id, ActionKind.GIVE_REASON, study.reviewer, row_id, key, note=reason.strip())


class _Story:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._steps: dict[int, Step] = {}  # by action; a suggestion, which has none, takes a number below 0
        self._targets: dict[int, int] = {}  # what each undo took back
        self._decisions: list[int] = []
        self._suggested: str | None = None

    def steps(self) -> list[Step]:
        first = max(number for number in self._steps if number < 0)
        return [self._steps[first], *(step for number, step in self._steps.items() if number != first)]

    def suggest(self, seen: Seen) -> None:
        if (value := self._shown(seen.value)) != self._suggested:
            self._steps[-1 - len(self._steps)] = Step(
                "Suggested" if self._suggested is None else "Suggested anew",
                old=self._suggested or "",
                new=value,
                reason=" ".join(f"{reason.removesuffix('.')}." for reason in worded(seen.reasons_to_check)),
                page=seen.page,
                rule=str(seen.rule or ""),
                words=seen.raw_text,
            )
            self._suggested = value

    def add(self, number: int, kind: ActionKind, undoes: int | None, who: str, at: str, *details: Any) -> None:
        step = Step(_OTHERS.get(kind, kind), who, datetime.fromisoformat(at), reason=details[0] or "")
        if undoes:
            step = self._take_back(step, number, undoes)
        elif details[1]:
            step = self._decide(step, *details[1:])
            self._decisions.append(number)
        elif kind == ActionKind.KEEP:
            step = replace(step, reason="A new version of the program suggested otherwise.")
        elif kind == ActionKind.NOTE and not step.reason:
            step = replace(step, what="Note removed")
        self._steps[number] = step

    def _decide(
        self, step: Step, verdict: Verdict, value: str, empty: str, seen: str, selection: str, override: str
    ) -> Step:
        self.suggest(suggestion := Seen.model_validate_json(seen))
        step = replace(step, what=_VERDICTS[verdict], old=self._value(), new=empty or self._shown(value))
        if override:
            reasons = step.reason, f"Against a cross-check: {Override.model_validate_json(override).reason}"
            step = replace(step, reason=" ".join(filter(None, reasons)))
        if selection:
            selected = Selection.model_validate_json(selection)
            return replace(step, page=selected.page + 1, rule="Selected by the reviewer", words=selected.words)
        if value and value == suggestion.value:
            return replace(step, page=suggestion.page, rule=str(suggestion.rule or ""), words=suggestion.raw_text)
        return step

    def _take_back(self, step: Step, number: int, undoes: int) -> Step:
        is_undo, old = undoes not in self._targets, self._value()
        target = self._targets[number] = self._targets.get(undoes, undoes)
        self._steps[target] = replace(self._steps[target], is_undone=is_undo)
        step = replace(step, what=f"{'Undid' if is_undo else 'Redid'}: {self._steps[target].what.lower()}")
        return replace(step, old=old, new=self._value()) if target in self._decisions else step

    def _value(self) -> str:
        standing = [step for number in self._decisions if not (step := self._steps[number]).is_undone]
        return standing[-1].new if standing else self._suggested or ""

    def _shown(self, value: str) -> str:
        return display(self._field, value) if value else "empty"
