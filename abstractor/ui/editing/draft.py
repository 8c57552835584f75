"""The codebook being edited. Forms change its settings in place, and then call `touch`."""

import copy
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from abstractor.codebook.codes import fill_codes
from abstractor.codebook.faults import Flaw
from abstractor.codebook.model import SIDE
from abstractor.codebook.settings import Settings
from abstractor.errors import AbstractorError
from abstractor.exchange.codebooks.problems import Problem, problems
from abstractor.exchange.codebooks.source import (
    add_choice,
    blank_settings,
    find_yes_and_no,
    set_kind,
    usual_sections,
)


class InUse(AbstractorError):
    pass


class Draft(QObject):
    changed = Signal()
    replaced = Signal()  # by other settings altogether

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.replace(blank_settings(""))

    @property
    def fields(self) -> list[Settings]:
        fields: list[Settings] = self.settings["fields"]
        return fields

    def replace(self, settings: Settings) -> None:
        self.settings = settings
        self.problems = problems(settings)
        self._set_aside: dict[str, Settings] = {}
        self._uncoded: list[Settings] = []  # new choices, whose codes follow their labels until one is typed
        self.replaced.emit()
        self.changed.emit()

    def touch(self) -> None:
        self.problems = problems(self.settings)
        self.changed.emit()

    def set(self, part: Settings, setting: str, text: str) -> None:
        """An empty text gives the setting its default."""
        if text.strip() or setting in ("label", "title", "message", "code"):
            part[setting] = text.strip()
        else:
            part.pop(setting, None)
        self.touch()

    def problems_in(self, *place: int | str) -> list[Problem]:
        return [problem for problem in self.problems if problem.place[: len(place)] == place]

    def remove_field(self, index: int) -> None:
        """A field that rules rest on is still read, as a clue, but is no longer shown or exported."""
        if self.fields[index]["key"] == SIDE and self.settings.get("rows") == "side":
            raise InUse("This codebook has a row for each side, so it needs this field.")
        if self.fields[index]["key"] in self.settings.get("keywords", {}).get("fields", {}).values():
            raise InUse("This field holds one of the three keywords, so it stays. You can rename it.")
        concepts = self.settings.get("concepts", {})
        if self.fields[index]["key"] in (concepts.get("labels"), *(own["key"] for own in concepts.get("fields", ()))):
            raise InUse("This codebook's graphs and labels are made from this field, so it stays. You can rename it.")
        if self._is_needed(index):
            self.settings.setdefault("clues", []).append(self.fields[index])
        del self.fields[index]
        self.touch()

    def add_choice(self, field: Settings, label: str) -> None:
        self._uncoded.append(add_choice(field, label))
        find_yes_and_no(field)
        self._recode(field)
        self.touch()

    def set_in_choice(self, field: Settings, choice: Settings, setting: str, text: str) -> None:
        if setting == "code":
            self._uncoded = [other for other in self._uncoded if other is not choice]
        elif setting == "label":
            choice["label"] = text
            self._recode(field)
        self.set(choice, setting, text)

    def _recode(self, field: Settings) -> None:
        for choice in field["choices"]:
            if any(choice is new for new in self._uncoded):
                del choice["code"]
        fill_codes(field["choices"])

    def set_report_kind(self, kind: str) -> None:
        """The usual sections follow the kind. Any others are the person's own, and stay."""
        if self.settings["sections"] == usual_sections(self.settings.get("report_kind", "")):
            self.settings["sections"] = usual_sections(kind)
        self.set(self.settings, "report_kind", kind)

    def set_repeating(self, form: str, repeats: bool) -> None:
        for field in self.fields:
            if field.get("redcap", {}).get("form") == form:
                field["redcap"]["repeats"] = str(repeats).lower()
        self.touch()

    def remove_choice(self, index: int, at: int) -> None:
        if self._would_break(lambda settings: settings["fields"][index]["choices"].pop(at)):
            raise InUse("A check or rule of this codebook uses this choice, so it stays. You can rename it.")
        del self.fields[index]["choices"][at]
        self.touch()

    def change_kind(self, index: int, kind: str) -> None:
        """Choices come back with their kind."""
        field = self.fields[index]
        if self._is_needed(index):
            raise InUse("A check or rule of this codebook uses this field, so its kind stays. Add a new field instead.")
        if "choices" in field:
            self._set_aside[field["key"]] = {s: field[s] for s in ("choices", "several", "pick") if s in field}
        set_kind(field, kind)
        if kind == "choice":
            field.update(self._set_aside.get(field["key"], {}))
        self.touch()

    def _is_needed(self, index: int) -> bool:
        return self._would_break(lambda settings: settings["fields"].pop(index))

    def _would_break(self, removal: Callable[[Settings], object]) -> bool:
        """Whether something would then name what is not there."""

        def dangling(settings: Settings) -> frozenset[tuple[str | int, ...]]:
            found = problems(settings)
            if any(problem.is_malformed and problem.place[:1] == ("fields",) for problem in found):
                raise InUse("First mend the marked problem: until then it is not known what depends on this.")
            faults = (problem.fault for problem in found if problem.fault)
            return frozenset(fault.arguments for fault in faults if fault.flaw in (Flaw.UNKNOWN, Flaw.NO_SIDE))

        removal(trial := copy.deepcopy(self.settings))
        after = dangling(trial)
        return bool(after and after - dangling(self.settings))
