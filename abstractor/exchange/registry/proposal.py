"""A mapping proposed from a registry's headings and contents, or carried over from the one that was remembered."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from openpyxl.styles.numbers import is_date_format
from rapidfuzz import fuzz

from abstractor.codebook.model import SIDE
from abstractor.exchange.operations import OperationRow
from abstractor.exchange.registry.codes import legend, meaning, propose_codes, propose_separator
from abstractor.exchange.registry.columns import Column, same_heading
from abstractor.exchange.registry.groups import GROUP_SIGN, is_of_operation, is_of_something_else
from abstractor.exchange.registry.mapping import DateOrder, Link, Unit
from abstractor.exchange.registry.sources import DATE, IDS, KEYS, RECORD_NUMBER, SPECIMEN, STUDY_ID, Source
from abstractor.exchange.registry.stages import holds_stage_groups
from abstractor.ids import loose_id

_FILLERS = frozenset({"of", "the", "with", "to", "status", "mm", "cm", "lymph"})
_SPELLINGS = {"no": "number", "num": "number", "nr": "number", "tumor": "tumour", "ln": "node", "lns": "node"}
_SPELLINGS |= {"pos": "positive", "removed": "examined", "retrieved": "examined", "harvested": "examined"}
_REMARK = re.compile(r"\((?:[^)]*[=/,;][^)]*|[cm]m|\d ?- ?\d+)\)|\[[^\]]*\]|\b\w+\s*=.*")
_ALIKE = 60  # of 100, between a column's old and new heading


@lru_cache(20_000)
def _words(heading: str) -> frozenset[str]:
    """Without order or endings. Edit distance would take micro for macro, and pT for pN."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", _REMARK.sub(" ", heading)).casefold()
    text = re.sub(r"\b(micro|macro|lympho|extra|pre|neo|her)[- ]", r"\1", text)
    text = re.sub(r"\+(?:ve)?(?=\s*$)|^\s*\+(?:ve)?", " positive ", text)
    words = re.findall(r"[^\W_]+", text.replace("#", " number ").replace("%", " percent "))
    return frozenset(_SPELLINGS.get(word, word).removesuffix("s")[:7] for word in words if word not in _FILLERS)


class Proposer:
    def __init__(self, sources: Mapping[str, Source], rows: Sequence[OperationRow]) -> None:
        self._sources, self._rows = sources, rows
        self._by_words: dict[frozenset[str], dict[str, int]] = {}
        for source in sources.values():
            ranked = [(heading, 1) for heading in source.loose_headings]
            ranked += [(heading, 4 if source.name in KEYS else 2) for heading in source.headings]
            ranked += [] if source.name in KEYS else [(source.headings[0], 3)]  # its label
            for heading, rank in ranked:
                self._by_words.setdefault(_words(heading), {})[source.name] = rank

    def knows(self, heading: str) -> bool:
        return bool(self._candidates(heading))

    def links(self, columns: Sequence[Column]) -> list[Link]:
        """A column that fits two sources equally, or a source that fits two columns, is left to a person."""
        ids = {name: self._ids(name) for name in (STUDY_ID, RECORD_NUMBER)}
        fits: dict[tuple[int, str], tuple[int, bool, int, int]] = {}
        own = {each.name for column in columns if is_of_operation(column.group) for each in self.hints(column)}
        is_named = any(self._candidates(column.heading).keys() & ids.keys() for column in columns)
        for column in columns:
            ranks, is_own = self._candidates_of(column), is_of_operation(column.group)
            # Values show which id a column holds, and which column if no heading does. Short ones may be chance.
            is_stand_in = not (is_named or ranks) and all(len(text) > 3 for text in column.values)
            may_hold_ids = is_stand_in or ranks.keys() & ids.keys()
            shared = Counter(n for n in ids if may_hold_ids for text in column.values if loose_id(text) in ids[n])
            for name in {*ranks, *shared}:
                if _is_anothers(column, name) or (column.group and not is_own and name in own):
                    continue
                if (name in KEYS or not column.has_formulas) and self._suits(column, name):
                    fits[column.number, name] = shared[name], is_own, ranks.get(name, 0), self._fit(column, name)
        chosen = {
            number: name
            for (number, name), fit in fits.items()
            if sum(other >= fit for (n, s), other in fits.items() if n == number or s == name) == 1
        }
        matching = {name: fits[number, name][0] for number, name in chosen.items() if name in ids}
        patient = max(sorted(matching, reverse=True), key=lambda name: (matching[name], len(ids[name])), default="")
        names = [chosen.get(column.number, "") for column in columns]
        keys = patient, DATE, SIDE, SPECIMEN
        return [self.link(each, name, name in keys) for each, name in zip(columns, names, strict=True)]

    def link(self, column: Column, name: str, is_key: bool) -> Link:
        if not (source := self._sources.get(name)):
            return Link(heading=column.heading)
        return Link(
            heading=column.heading,
            source=name,
            is_key=is_key,
            codes=propose_codes(column, source) if source.choices else {},
            separator=propose_separator(column) if source.kind == "several" else "",
            unit=stated_unit(column) if source.kind == "length" else "",
            date_order=_stated_order(column) if source.kind == "date" else "",
            evidence=_evidence(column, source),
        )

    def hints(self, column: Column) -> list[Source]:
        """What a column that was left to a person might take."""
        words = _words(column.own_heading)
        wider = [pair for known, ranks in self._by_words.items() if words and words <= known for pair in ranks.items()]
        names = dict.fromkeys(name for name, _ in sorted(wider, key=lambda pair: -pair[1]))
        found = (self._sources[name] for name in names if name not in KEYS)
        return [source for source in found if source.kind != "flag" and self._suits(column, source.name)]

    def carried_over(self, old: Sequence[Link], columns: Sequence[Column]) -> tuple[list[Link], list[str]]:
        """The links for today's columns, and what a person must confirm."""
        known = {same_heading(link.heading): link for link in old}
        found = {column.number: link for column in columns if (link := known.get(same_heading(column.heading)))}
        questions = []
        for link in old:
            if link.source and link not in found.values():
                if column := _renamed(link, old, columns, self._taken_for(link, columns, found)):
                    found[column.number] = link
                    questions.append(f"The column “{link.heading}” is gone. Is “{column.heading}” the same?")
                else:
                    questions.append(f"The column “{link.heading}” is gone, or has another heading.")
        if questions:  # it may well be another registry, and is to be confirmed anyway
            found |= self._for_new_columns(columns, found)
        links = []
        for column in columns:
            link = found.get(column.number, Link(heading=column.heading))
            if link.source in self._sources and link.evidence != _evidence(column, self._sources[link.source]):
                if _is_anothers(column, link.source) and not link.evidence.startswith(column.group):
                    link = Link(heading=column.heading)
                    questions.append(
                        f"“{column.heading}” stands under “{column.group}”. Map it again if that is meant."
                    )
                else:
                    link = self.link(column, link.source, link.is_key)
                    questions.append(f"The drop-down, legend or unit of “{column.heading}” has changed. Check it.")
            links.append(link.model_copy(update={"heading": column.heading}))
        return links, questions

    def _taken_for(self, link: Link, columns: Sequence[Column], found: Collection[int]) -> set[int]:
        """The columns that cannot be the link's, such as "PR" in the place of "ER"."""
        meant = {column.number: self._candidates_of(column) for column in columns}
        return {*found, *(number for number, names in meant.items() if names and link.source not in names)}

    def _for_new_columns(self, columns: Sequence[Column], found: Mapping[int, Link]) -> dict[int, Link]:
        used = {link.source for link in found.values()}
        has_patient = any(link.is_key and link.source in IDS for link in found.values())
        return {
            column.number: link.model_copy(update={"is_key": False}) if has_patient and link.source in IDS else link
            for column, link in zip(columns, self.links(columns), strict=True)
            if column.number not in found and link.source not in used
        }

    def _candidates_of(self, column: Column) -> dict[str, int]:
        """ "Grade" under "DCIS" is the DCIS grade, and "Nuclear grade" there is no score of the invasive tumour."""
        group = column.group.rpartition(GROUP_SIGN)[2]
        if group and (together := self._candidates(f"{group} {column.own_heading}")):
            return together
        found = self._candidates(column.heading) or self._candidates(column.own_heading)
        wanted = _words(group) | _words(column.own_heading)
        narrower = {name for known, ranks in self._by_words.items() if group and wanted <= known for name in ranks}
        return {name: rank for name, rank in found.items() if not narrower or name in narrower or name in KEYS}

    def _candidates(self, heading: str) -> dict[str, int]:
        words = _words(heading)
        for wanted in (words, words - {"number"}, words | {"number"}):
            if len(wanted) and (found := self._by_words.get(wanted)):
                # "Operation" is no count of operations, and "Record" no record number.
                return found if wanted == words else {name: rank for name, rank in found.items() if name not in KEYS}
        return {}

    def _suits(self, column: Column, name: str) -> bool:
        source = self._sources[name]
        if source.is_stage and holds_stage_groups(column):
            return False
        return source.kind in ("length", "date") or not _own_units(column)

    def _fit(self, column: Column, name: str) -> int:
        choices = self._sources[name].choices
        values = column.drop_down or [value for value, _ in column.values.most_common(50)]
        return len(legend(column, choices)) + sum(bool(meaning(value, choices)) for value in values) if choices else 0

    def _ids(self, name: str) -> set[str]:
        return {loose_id(cell.value) for cell in map(self._sources[name].read, self._rows) if cell} - {""}


def _is_anothers(column: Column, name: str) -> bool:
    """Under "Core biopsy" the patient and the side are the same, but not the date or the findings."""
    return name not in (*IDS, SIDE) and is_of_something_else(column.group)


def stated_unit(column: Column) -> Unit:
    units = _own_units(column) or _units(column.group)
    return "" if len(units) != 1 else "cm" if "c" in units else "mm"


def _own_units(column: Column) -> set[str]:
    shown = "" if is_date_format(column.number_format) else column.number_format.replace("\\", "")
    return _units(f"{column.legend} {shown}")


def _units(text: str) -> set[str]:
    text = re.sub(r"(?i)\bcM(?=[01X]\b)|\b(dd?\Wmm|mm\Wdd?|mm\Wyy)", "", text).casefold()  # a stage, a date's pattern
    return {unit[0] for unit in re.findall(r"(?<![^\W_\d])(?:[cm]m(?![^\W_])|(?:centi|milli)met)", text)}


def _stated_order(column: Column) -> DateOrder:
    """From words such as "dd/mm/yyyy". A cell's format says nothing of text that was typed into it."""
    orders = set(re.findall(r"\b(dd?\Wm|mm?\Wd)[dm]?\Wyy", column.legend.casefold()))
    return "" if len(orders) != 1 else "day first" if orders.pop().startswith("d") else "month first"


def _evidence(column: Column, source: Source) -> str:
    return (column.group if _is_anothers(column, source.name) else "") + _said_of_values(column, source)


def _said_of_values(column: Column, source: Source) -> str:
    if source.kind == "length":
        return stated_unit(column)
    if not source.choices:
        return _stated_order(column)
    stated = [f"{code}={key}" for key, code in legend(column, source.choices).items()]
    return "\n".join(sorted([*stated, *column.drop_down]))


def _renamed(link: Link, old: Sequence[Link], columns: Sequence[Column], taken: Collection[int]) -> Column | None:
    """The new heading that is most like the old one, or that stands where it stood."""

    def similarity(column: Column) -> float:
        beside = zip(_neighbours(old, old.index(link)), _neighbours(columns, columns.index(column)), strict=True)
        in_place = sum(before == now for before, now in beside)
        return fuzz.token_set_ratio(link.heading.casefold(), column.heading.casefold()) + in_place * _ALIKE / 2

    best = max((column for column in columns if column.number not in taken), key=similarity, default=None)
    return best if best and similarity(best) >= _ALIKE else None


def _neighbours(items: Sequence[Link] | Sequence[Column], index: int) -> Iterator[str]:
    return (items[other].heading if 0 <= other < len(items) else "" for other in (index - 1, index + 1))
