"""The values in one column of a spreadsheet that was abstracted by hand. Nothing is guessed."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from abstractor.codebook.dates import Order, date_readings, settled_day
from abstractor.codebook.model import SIDE, Field
from abstractor.codebook.tnm import is_category
from abstractor.codebook.values import choice_value, parse_typed
from abstractor.errors import AbstractorError
from abstractor.exchange.registry.codes import meaning
from abstractor.exchange.registry.mapping import Link, is_empty_key

_EMPTY = {"", "-", "–", "—", "na", "n/a", "not stated", "not applicable", "cannot be determined", "illegible"}
_POLAR = {"yes": ("yes", "y", "true"), "no": ("no", "n", "false"), "unsure": ()}
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}\b")


class Unreadable(AbstractorError):
    pass


class NoUnit(Unreadable):
    pass


def read_date(text: str, order: Order | None) -> str:
    found = date_readings(re.sub(r"(?<=\d)T(?=\d\d:)", " ", text))
    if not found:
        raise Unreadable("it is not a date")
    if not (day := settled_day(found, order)):
        raise Unreadable(f"it could be {found[0].day} or {found[1].day}; say whether the day or the month is first")
    return day.isoformat()


class ColumnReader:
    def __init__(
        self, field: Field, texts: Iterable[str], order: Order | None, link: Link | None = None, unit: str = ""
    ) -> None:
        """`texts` are all of the column, which may show whether a 2 is a choice's name or its code.

        With a `link`, a number means only what that says. `unit` is that of a length's plain numbers.
        """
        self._field, self._order, self._link, self._unit = field, order, link, unit
        texts = set(texts)
        names: dict[str, set[str]] = {}
        for choice in field.choices:
            short = [choice.key[0]] if field.key == SIDE else list(_POLAR[choice.polarity or "unsure"])
            short = [choice.key[1:]] if is_category(choice.key) else short  # a 1 under pT is T1, whatever its code
            for name in (choice.key, choice.label, *short):
                names.setdefault(_plain(name), set()).add(choice.key)
        self._schemes = [names, {_plain(str(choice.code)): {choice.key} for choice in field.choices}]
        if link:
            self._schemes = [{name: keys for name, keys in names.items() if not name.isdecimal()} | _codes(link, field)]
        # A dash is an empty cell, unless the column has plus signs.
        for part in {part for text in texts for part in self._parts(text)} - (_EMPTY - {"-" * ("+" in texts)}):
            if not (part.isdecimal() or self._keys(part, self._schemes)) and (key := meaning(part, field.choices)):
                self._schemes[0][part] = {key}
        self._empty = (
            _EMPTY | {_plain(code) for key, code in link.codes.items() if is_empty_key(key)} if link else _EMPTY
        )
        used = {part for text in texts for part in self._parts(text) if self._keys(part, self._schemes)}
        self._preferred = [scheme for scheme in self._schemes if used <= scheme.keys()] or self._schemes
        self.assumes_codes = not link and self._preferred == self._schemes[1:]
        self._known: dict[str, str] = {}

    def read(self, text: str) -> str:
        """Raises `Unreadable`."""
        if text not in self._known:
            self._known[text] = self._read(text if self._field.kind == "text" else normalize("NFKC", text))
        return self._known[text]

    def _read(self, text: str) -> str:
        field, plain = self._field, _plain(text)
        if plain in self._empty and not self._keys(plain, self._schemes):
            return ""
        if field.kind == "choice":
            return choice_value(field, map(self._choice, self._parts(text)))
        if field.kind == "date":
            return read_date(text, self._order)
        if field.kind != "text" and _THOUSANDS.search(text):
            raise Unreadable("its comma could mark thousands or decimals")
        if field.kind == "length" and text[-1:].isdecimal():
            if not self._unit:
                raise NoUnit("its column does not say whether it is in mm or cm")
            text = f"{text} {normalize('NFKC', self._unit)}"
        try:
            return parse_typed(field, text)
        except AbstractorError as error:
            raise Unreadable(f"it does not fit the field ({str(error).removesuffix('.').lower()})") from None

    def _parts(self, text: str) -> list[str]:
        """A label may itself hold a comma."""
        if not self._field.several or self._keys(_plain(text), self._schemes):
            return [_plain(text)]
        if self._link and (separator := self._link.separator.strip()):
            text = text.replace(separator, "|")
        pieces = [_plain(piece) for piece in re.split(r"[|;]", text)]
        parts = (re.split(",", piece) if not self._keys(piece, self._schemes) else [piece] for piece in pieces)
        return [_plain(part) for some in parts for part in some if part.strip()]

    def _choice(self, part: str) -> str:
        keys = self._keys(part, self._preferred)
        if len(keys) > 1:
            raise Unreadable(f"“{part}” could be {' or '.join(sorted(keys))}")
        if not keys:
            raise Unreadable(f"“{part}” is no key, label or code of this field")
        return keys.pop()

    @staticmethod
    def _keys(part: str, schemes: list[dict[str, set[str]]]) -> set[str]:
        return {key for scheme in schemes for key in scheme.get(part, ())}


def _codes(link: Link, field: Field) -> dict[str, set[str]]:
    """Several choices may share one."""
    codes: dict[str, set[str]] = {}
    for choice in field.choices:
        if code := link.codes.get(choice.key):
            codes.setdefault(_plain(code), set()).add(choice.key)
    return codes


def _plain(text: str) -> str:
    """Programs that hold a column of codes as decimals write 2.0."""
    return re.sub(r"^(\d+)\.0+$", r"\1", " ".join(text.casefold().replace("_", " ").split()))
