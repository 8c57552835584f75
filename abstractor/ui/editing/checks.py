"""The cross-checks: when one applies, what it expects, and what the reviewer is told."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from abstractor.codebook.settings import Settings
from abstractor.exchange.codebooks.source import listed
from abstractor.ui.editing.conditions import ConditionForm, Rows, all_fields, remover
from abstractor.ui.editing.draft import Draft
from abstractor.ui.editing.parts import (
    Adder,
    Picker,
    beside,
    column,
    form,
    retitle,
    row,
    scrolled,
    show_text,
    text_setting,
)
from abstractor.ui.widgets.controls import button, problem_label
from abstractor.ui.widgets.notices import Notice
from abstractor.ui.widgets.plain_text import set_or_hide


class ChecksPage(QWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._check: Settings = {}
        self.list = QListWidget()
        self.list.setAccessibleName("Checks")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_check)
        self.adder = Adder("A new check's message", self._add)
        self.remove_button = button("Remove", self._remove, "Remove the check")
        listing = column(self.list, row(self.adder, self.remove_button))
        listing.setFixedWidth(400)
        self.message = text_setting("Message", lambda text: draft.set(self._check, "message", text))
        self.when, self.expect = ConditionForm(draft, "when"), ConditionForm(draft, "expect")
        self.order = Rows("Add a number", self._add_number)
        facts, rows = form(
            {"Where": self.when, "Expect": self.expect, "Smallest first": self.order, "Or else say": self.message}
        )
        rows.setVerticalSpacing(22)
        self._form = scrolled(facts)
        self.problem = problem_label("warning")
        self._empty = Notice()
        self._empty.tell(
            "No checks yet", "A check marks values that do not fit together. Type its message on the left."
        )
        layout = beside(listing, self)
        layout.addWidget(column(self._form, self._empty, self.problem, stretched=-1), 1)
        draft.replaced.connect(lambda: self.go_to(0))
        draft.changed.connect(self._refresh)

    @property
    def _checks(self) -> list[Settings]:
        checks: list[Settings] = self._draft.settings.get("checks", [])
        return checks

    def go_to(self, index: int) -> None:
        self._refresh()
        self.list.setCurrentRow(min(max(index, 0), self.list.count() - 1))
        self._show_check()

    def _refresh(self) -> None:
        problems = partial(self._draft.problems_in, "checks")
        retitle(self.list, [self._title(check) for check in self._checks], lambda index: bool(problems(index)))
        set_or_hide(self.problem, "\n".join(found.message for found in problems(self.list.currentRow())))

    def _title(self, check: Settings) -> str:
        """Checks that share a message are told apart by where they apply."""
        if sum(other["message"] == check["message"] for other in self._checks) == 1:
            return str(check["message"])
        tests = " and ".join(str(test).replace("_", " ") for test in check.get("when", {}).values())
        return f"{tests}: {check['message']}".removeprefix(": ")

    def _show_check(self) -> None:
        at = self.list.currentRow()
        self._check = self._checks[at] if 0 <= at < len(self._checks) else {}
        self._form.setVisible(bool(self._check))
        self._empty.setHidden(bool(self._check))
        self.remove_button.setEnabled(bool(self._check))
        show_text(self.message, self._check.get("message", ""))
        self.when.show_part(self._check)
        self.expect.show_part(self._check)
        self._show_order()
        self._refresh()

    def _add(self, message: str) -> None:
        self._draft.settings.setdefault("checks", []).append({"message": message})
        self._draft.touch()
        self.go_to(len(self._checks))

    def _remove(self) -> None:
        del self._checks[at := self.list.currentRow()]
        self._draft.touch()
        self.go_to(at)

    def _ascending(self) -> list[str]:
        return listed(self._check, "ascending", ",")

    def _numbers(self) -> dict[str, str]:
        used = self._ascending()
        fields = all_fields(self._draft)
        return {f["key"]: f["label"] for f in fields if f.get("kind") in ("number", "length") or f["key"] in used}

    def _show_order(self) -> None:
        rows = []
        keys, numbers = self._ascending(), self._numbers()
        for at, key in enumerate(keys):
            picker = Picker("Number", partial(self._set_number, at), numbers)
            picker.show_key(key)
            rows.append(row(picker, remover("Remove this number", partial(self._set_number, at, ""))))
        self.order.set_rows(rows)
        self.order.add_button.setEnabled(bool(numbers.keys() - keys))

    def _add_number(self) -> None:
        keys = self._ascending()
        self._set_number(len(keys), next(key for key in self._numbers() if key not in keys))

    def _set_number(self, at: int, key: str) -> None:
        keys = self._ascending()
        is_in_place = bool(key) and at < len(keys)
        keys[at : at + 1] = [key] if key else []
        self._draft.set(self._check, "ascending", ", ".join(keys))
        if not is_in_place:
            self._show_order()
