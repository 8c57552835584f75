"""What a Word file's styles and lists add to its text: inherited formats, automatic numbers and symbols."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from lxml import etree

from abstractor.reading.layout.signs import TICKED, UNTICKED

Element: TypeAlias = "etree._Element"
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
POINTS_IN = {"pt": 1, "pc": 12, "pi": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}

_LEVELS = 9
_HIGHEST_NUMBER = 32_767
_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4,
    "I": 1,
}  # fmt: skip
# These fonts draw signs in the places of letters.
_SYMBOLS = {
    "symbol": {chr(code): chr(code) for code in range(0x20, 0x40)}
    | dict(zip("£³´±m°·»®¢²", "≤≥×±µ°•≈→′″", strict=True)),
    "wingdings": {"ü": "✓", "û": "✗"}
    | dict.fromkeys("þýx", TICKED)
    | dict.fromkeys("¨opqr¡", UNTICKED)
    | dict.fromkeys("àè", "→"),
    "wingdings 2": {"O": "✗", "P": "✓"} | dict.fromkeys("QRST", TICKED) | dict.fromkeys("£*", UNTICKED),
}


def value(element: "Element | None", name: str = "val") -> str:
    return "" if element is None else element.get(W + name, "")


def number(element: "Element | None", name: str = "val") -> int:
    """A length with a unit, as Strict files have them, is in twentieths of a point like the others."""
    text = value(element, name)
    if length := re.fullmatch(r"(-?\d{1,6}(?:\.\d+)?)(pt|pc|pi|in|cm|mm)", text):
        return round(20 * float(length[1]) * POINTS_IN[length[2]])
    return int(text) if re.fullmatch(r"-?\d{1,9}", text) else 0


def is_on(element: "Element | None") -> bool:
    return element is not None and value(element) not in ("0", "false", "off", "none", "nil")


def in_font(text: str, font: str, unknown: str = "�") -> str:
    """Word keeps such a font's signs at U+F020 and above, or at the letters themselves."""
    if (signs := _SYMBOLS.get(font.casefold())) is None:
        return re.sub("[\uf000-\uf0ff]", unknown, text)
    return "".join(sign if sign.isspace() else signs.get(chr(ord(sign) & 0xFF), unknown) for sign in text)


class Styles:
    def __init__(self, root: "Element | None") -> None:
        self._styles = {value(style, "styleId"): style for style in ([] if root is None else root)}

    def lineage(self, style_id: str) -> Iterator[Element]:
        """The style, and those that it is based on."""
        seen = {""}
        while style_id not in seen and (style := self._styles.get(style_id)) is not None:
            seen.add(style_id)
            yield style
            style_id = value(style.find(f"{W}basedOn"))

    def of_paragraph(self, paragraph: Element) -> list[Element]:
        return [paragraph, *self.lineage(value(paragraph.find(f"{W}pPr/{W}pStyle")))]

    def of_run(self, run: Element, paragraph: Sequence[Element]) -> dict[str, Element]:
        """The formats in force, by name."""
        holders = [run, *self.lineage(value(run.find(f"{W}rPr/{W}rStyle"))), *paragraph[1:]]
        formats = (each for holder in reversed(holders) for each in holder.iterfind(f"{W}rPr/{W}*"))
        return {each.tag.removeprefix(W): each for each in formats}


def inherited(holders: Sequence[Element], *path: str) -> "Element | None":
    """The nearest setting of a paragraph."""
    steps = "/".join(W + step for step in ("pPr", *path))
    return next((found for holder in holders if (found := holder.find(steps)) is not None), None)


class Lists:
    """Counts a document's numbered paragraphs. Lists that share a definition share its counters, as in Word."""

    def __init__(self, root: "Element | None", styles: Styles) -> None:
        parts = [] if root is None else list(root)
        self._styles = styles
        self._lists = {value(part, "numId"): part for part in parts if part.tag == f"{W}num"}
        self._definitions = {value(part, "abstractNumId"): part for part in parts if part.tag == f"{W}abstractNum"}
        self._counts: dict[Element, dict[int, int]] = {}
        self._begun: set[Element] = set()

    def next_label(self, paragraph: Sequence[Element]) -> tuple[str, "Element | None"]:
        """The paragraph's number or bullet, and the level that gives it."""
        used = self._lists.get(value(inherited(paragraph, "numPr", "numId")))
        if used is None or (definition := self._definition(used)) is None:
            return "", None
        overrides = {number(each, "ilvl"): each for each in used.iterfind(f"{W}lvlOverride")}
        levels = {number(level, "ilvl"): level for level in (*definition.iter(f"{W}lvl"), *used.iter(f"{W}lvl"))}
        depth = number(inherited(paragraph, "numPr", "ilvl"))
        if (level := levels.get(depth)) is None or not 0 <= depth < _LEVELS:
            return "", None
        counts = self._counts.setdefault(definition, {})
        for above in range(depth):
            counts.setdefault(above, _start(levels.get(above)))
        counts[depth] = counts.get(depth, _start(level) - 1) + 1
        if (override := overrides.get(depth)) is not None and override not in self._begun:
            self._begun.add(override)
            if (restart := override.find(f"{W}startOverride")) is not None:
                counts[depth] = number(restart)
        for below in range(depth + 1, _LEVELS):
            restart = levels[below].find(f"{W}lvlRestart") if below in levels else None
            if restart is None or depth < number(restart):
                counts.pop(below, None)

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            is_plain = at not in levels or is_on(level.find(f"{W}isLgl"))
            return numeral(counts.get(at, 1), "decimal" if is_plain else value(levels[at].find(f"{W}numFmt")))

        template = value(level.find(f"{W}lvlText"))
        if value(level.find(f"{W}numFmt")) == "bullet":
            sign = in_font(template, value(level.find(f"{W}rPr/{W}rFonts"), "ascii"), "•")
            return sign if sign in (TICKED, UNTICKED, "✓", "✔", "✗", "✘", "☐", "☒", "☑") else "-", level
        return re.sub(r"%([1-9])", shown, template), level

    def _definition(self, used: Element) -> "Element | None":
        definition = self._definitions.get(value(used.find(f"{W}abstractNumId")))
        if definition is not None and (style_id := value(definition.find(f"{W}numStyleLink"))):
            linked = self._lists.get(value(inherited(list(self._styles.lineage(style_id)), "numPr", "numId")))
            return None if linked is None else self._definitions.get(value(linked.find(f"{W}abstractNumId")))
        return definition


def _start(level: "Element | None") -> int:
    return 1 if level is None else number(level.find(f"{W}start"))


def numeral(count: int, style: str) -> str:
    if style == "none":
        return ""
    if not 0 < count <= _HIGHEST_NUMBER or not style.endswith(("Letter", "Roman")):
        return f"{count:02}" if style == "decimalZero" else str(count)
    if style.endswith("Letter"):
        rounds, letter = divmod(count - 1, 26)
        text = chr(ord("A") + letter) * (rounds + 1)
    else:
        text = ""
        for signs, worth in _ROMAN.items():
            times, count = divmod(count, worth)
            text += signs * times
    return text.lower() if style.startswith("lower") else text
