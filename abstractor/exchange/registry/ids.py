"""A study's ids in the form that a registry's column has them, and the study's id that each of its cells means."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from abstractor.exchange.registry.columns import Column
from abstractor.exchange.registry.workbook.grid import Content
from abstractor.exchange.sheets.sheet import cell_text
from abstractor.ids import letters_of, loose_id

_PARTS = re.compile(r"(\D*)([0-9](?:[0-9 ./_-]*[0-9])?)(\D*)")
_ID = re.compile(r"(?=.*\d)[^\s=:]+( [^\s=:]+)?( \d+)*")
_SHOWN_WHOLE, _STORED_WHOLE = 11, 15  # digits of a number: in Excel's General format, and at all
_NEARLY_ALL = 0.9


def formatted(digits: str, number_format: str) -> str:
    """As a format such as 00000, "P"000 or 000-00-00 shows a whole number."""
    pieces = re.findall(r'"[^"]*"|\\.|.', number_format)
    places = pieces.count("0")
    if not places or not digits.isdecimal() or not set(pieces).isdisjoint(".#,;%E_*["):
        return digits
    padded = digits.zfill(places)
    fill = iter([padded[: len(padded) - places + 1], *padded[len(padded) - places + 1 :]])
    return "".join(next(fill) if piece == "0" else piece.strip('"').removeprefix("\\") for piece in pieces)


class _Form(NamedTuple):
    prefix: str
    mask: str  # such as 000-00-00, where the digits stand in groups
    suffix: str
    width: int  # that zeros fill; 0 where no id shows one
    shortest: int

    def of(self, body: str) -> str | None:
        """None where the digits do not fit it."""
        digits = re.sub(r"\D", "", body)
        if self.mask:
            fits = len(digits) == self.mask.count("0") and (digits == body or _groups(body) == _groups(self.mask))
            body = formatted(digits, "".join(each if each == "0" else f"\\{each}" for each in self.mask))
        else:
            fits = digits == body or len(digits) == (self.width or self.shortest)
            # Ids that are all as long as this one say nothing against its zeros.
            body = (digits.lstrip("0") or "0").zfill(self.width or (len(digits) <= self.shortest) * len(digits))
        return f"{self.prefix}{body}{self.suffix}" if fits else None


class Ids:
    def __init__(self, column: Column, ids: Collection[str]) -> None:
        self._format = column.number_format
        self._known = {each.casefold() for each in ids}
        held = {text: count for text, count in column.values.items() if _ID.fullmatch(text)}  # but no totals or notes
        has_format = formatted("1", self._format) != "1" or self._format == "0"
        is_numeric = column.numbers * 2 >= sum(held.values()) if held else has_format
        self._holds_numbers = not column.is_text and (column.expects_numbers or is_numeric)
        models = list(held or column.drop_down)
        self._forms = {} if self._holds_numbers else _forms(models)
        lettered = "".join(text for text in models if letters_of(text))
        self._case = str.upper if lettered.isupper() else str.lower if lettered.islower() else str
        numbers = {each: number for each in ids if (number := self._number(each)) is not None}
        self._by_number = _unshared({each: str(number) for each, number in numbers.items()})
        texts = {each: self._text(each) for each in ids}
        self._by_text = _unshared({each: text.casefold() for each, text in texts.items()})
        self._written: dict[str, str | int] = {
            each: text for each, text in texts.items() if text.casefold() in self._by_text
        }
        if self._holds_numbers:
            longest = _STORED_WHOLE if has_format else _SHOWN_WHOLE
            self._written |= {e: n for e, n in numbers.items() if str(n) in self._by_number and len(str(n)) <= longest}

    def written(self, identifier: str) -> str | int:
        """Unchanged where another of the study's ids would look the same."""
        found = self._written.get(identifier, identifier)
        return cell_text(found) if isinstance(found, str) else found

    def token(self, content: Content) -> str:
        """A number has lost its leading zeros, so it stands for the study's one id with those digits."""
        text = content.text.casefold()
        if not isinstance(content.value, float):
            return text if text in self._known else self._by_text.get(text, text)
        shown = formatted(text, self._format).casefold()
        return shown if shown in self._known and shown != text else self._by_number.get(text, f"#{shown}")

    def _number(self, identifier: str) -> int | None:
        """That the column would show as this id, signs and zeros aside."""
        if (
            not (parts := _PARTS.fullmatch(identifier))
            or len(digits := re.sub(r"\D", "", parts[2])) > 2 * _STORED_WHOLE
        ):
            return None
        shown = formatted(str(int(digits)), self._format)
        is_same = loose_id(shown) == loose_id(identifier) and (digits == parts[2] or parts[2] in shown)
        return int(digits) if identifier == digits or is_same else None

    def _text(self, identifier: str) -> str:
        parts = _PARTS.fullmatch(identifier)
        form = self._forms.get(letters_of(identifier))
        return (form.of(parts[2]) if form and parts else None) or self._case(identifier)


def _forms(ids: list[str]) -> dict[str, _Form]:
    """By their letters: the form that most ids with those letters have. Bare digits take the prefix of nearly all."""
    alike: dict[str, list[re.Match[str]]] = defaultdict(list)
    for parts in filter(None, map(_PARTS.fullmatch, ids)):
        alike[letters_of(parts[0])].append(parts)
    forms = {}
    for letters, found in alike.items():
        shapes = [(each[1], "" if each[2].isdecimal() else re.sub(r"\d", "0", each[2]), each[3]) for each in found]
        ((shape, count),) = Counter(shapes).most_common(1)
        if count * 2 > len(found):
            bodies = [each[2] for each, own in zip(found, shapes, strict=True) if own == shape]
            forms[letters] = _Form(*shape, _width(bodies), min(map(len, bodies)))
            if len(found) >= _NEARLY_ALL * len(ids):
                return {"": forms[letters], letters: forms[letters]}
    return forms


def _width(bodies: list[str]) -> int:
    padded = Counter(len(body) for body in bodies if body.startswith("0") and len(body) > 1)
    return next((width for width, n in padded.most_common(1) if n > sum(len(body) < width for body in bodies)), 0)


def _groups(body: str) -> list[int]:
    return [len(digits) for digits in re.findall(r"\d+", body)]


def _unshared(forms: dict[str, str]) -> dict[str, str]:
    """Ids by their forms, for the forms that only one has."""
    owners: dict[str, set[str]] = defaultdict(set)
    for identifier, form in forms.items():
        owners[form].add(identifier.casefold())
    return {form: found.pop() for form, found in owners.items() if len(found) == 1}
