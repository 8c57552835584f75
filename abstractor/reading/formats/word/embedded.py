"""Web pages and plain text inside a Word file, rewritten in Word's own markup so that one reader serves for all."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from urllib.parse import unquote

from bs4.dammit import EncodingDetector, UnicodeDammit
from lxml import etree

from abstractor.reading.formats.word.package import Allowance
from abstractor.reading.formats.word.styles import RELATION, Element, W, numeral
from abstractor.reading.layout.signs import TICKED, UNTICKED

_UNSHOWN = {"head", "title", "script", "style", "template", "xml", "button", "datalist", "rt"}
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt", "fieldset"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend", "li"),
    *("main", "ol", "p", "pre", "section", "summary", "table", "tr", "ul"),
}
_FOREIGN = {"iframe", "object", "embed", "frame"}
_TAG_STYLES = (
    dict.fromkeys(("s", "strike", "del"), "text-decoration:line-through")
    | dict.fromkeys(("pre", "textarea"), "white-space:pre")
    | {"u": "text-decoration:underline", "mark": "mso-highlight:yellow", "sup": "vertical-align:super"}
)
# A style that a run inherits, and Word's name and value for it.
_FORMATS = (
    (re.compile(r"text-decoration[\w-]*:[^;]*line-through"), "strike", "1"),
    (re.compile(r"text-decoration[\w-]*:[^;]*underline|mso-highlight:"), "u", "single"),
    (re.compile(r"vertical-align:super"), "vertAlign", "superscript"),
    (re.compile(r"text-transform:uppercase"), "caps", "1"),
)
_HIDDEN = re.compile(r"display:none|visibility:hidden|mso-hide:all")
_BOXED = re.compile(r"(?<![\w-])border:(?!none|0(?![.\d]))")
_FONT = re.compile(r"font-family:[\"']?(symbol|wingdings)(2)?")
_RULE = re.compile(r"(?:^|(?<=[{}]))([^{}]*)\{([^{}]*)\}")
_COMMENT_OR_SCREEN = re.compile(r"/\*(?s:.*?)(?:\*/|\Z)|<!--|-->|@media\s+screen[^{}]*\{(?:[^{}]*\{[^{}]*\})*")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMBERINGS = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
_EMU_A_PIXEL = 9525
_MOST_SPANNED = 63


def text_as_word(text: str) -> Element:
    body = etree.Element(f"{W}body")
    _add_text(etree.SubElement(etree.SubElement(body, f"{W}p"), f"{W}r"), text)
    return body


class WebPage:
    """Raises a `ValueError` or lxml's error where the page cannot be read whole."""

    def __init__(self, data: bytes, is_archive: bool, allowance: Allowance) -> None:
        self._files: dict[str, bytes] = {}
        self._rules: dict[str, str] = {}
        data, encoding = self._unpack(data) if is_archive else (data, None)
        allowance.spend(markup=len(data), elements=data.count(b"<") - data.count(b"</"))
        encodings = ["utf-8", encoding or EncodingDetector.find_declared_encoding(data, True) or "", "windows-1252"]
        text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or "\0"
        parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
        # The parser would stop at the first of several pages that a program has strung together.
        root = etree.fromstring(f"<html>{re.sub(r'(?i)</(?:html|body)>', '', text)}".encode(), parser)
        if "\0" in text or parser.error_log.filter_from_fatals():
            raise ValueError("It is no web page, or is nested too deeply.")
        for sheet in root.iter("style"):
            for selectors, style in _RULE.findall(_COMMENT_OR_SCREEN.sub("", sheet.text or "")):
                for selector in selectors.lower().split(","):
                    self._rules[selector.strip()] = f"{self._rules.get(selector.strip(), '')[-1000:]};{style[:1000]}"
        self.body = self._holder = etree.Element(f"{W}body")
        self._paragraph: Element | None = None
        self._wants_space = False
        self._label = ""
        self._add(root, frozenset())

    def picture(self, address: str) -> bytes:
        """Only what the file itself holds: nothing is fetched."""
        with suppress(ValueError):
            if address.startswith("data:"):
                return b64decode(unquote(address.partition(",")[2]))
        return self._files.get(_file_name(address), b"")

    def _unpack(self, data: bytes) -> tuple[bytes, str | None]:
        """Of an MHT file, which is a page with its pictures in the form of an e-mail."""
        pages = []
        for part in message_from_bytes(data.lstrip(b"\xef\xbb\xbf\r\n ")).walk():
            if not isinstance(content := part.get_payload(decode=True), bytes):
                continue
            if part.get_content_type() in ("text/html", "application/xhtml+xml"):
                pages.append((content, part.get_content_charset()))
            for address in (part.get("Content-Location", ""), part.get("Content-ID", "")):
                self._files[_file_name(str(address).strip("<> "))] = content
        self._files.pop("", None)
        return pages[0]

    def _add(self, element: Element, inherited: frozenset[tuple[str, str]]) -> None:
        tag, style = str(element.tag), self._style_of(element)
        if tag in _UNSHOWN or element.get("hidden") is not None or _HIDDEN.search(style):
            return
        formats = inherited | frozenset(_formats(element, style))
        is_block = "display:block" in style or (tag in _BLOCKS and "display:inline" not in style)
        if re.search("break-before:(?:always|page)", style):
            self._turn_page()
        if is_block:
            self._paragraph = None
        if tag == "li" and element.find(".//input") is None:
            self._label = _list_label(element)
        if tag == "table":
            self._add_table(element, formats)
        elif not self._add_whole(element, formats):
            self._write(element.text, formats)
            for child in element:
                self._add(child, formats)
                self._write(child.tail, formats)
        if is_block:
            if tag == "p" and self._paragraph is None and not len(element):
                self._new_run()
            self._paragraph = None
        elif re.search("display:(?:inline-block|table-cell)|float:(?:left|right)|mso-tab-count", style):
            etree.SubElement(self._new_run(), f"{W}tab")
        if re.search("break-after:(?:always|page)", style):
            self._turn_page()

    def _add_whole(self, element: Element, formats: frozenset[tuple[str, str]]) -> bool:
        """Whether it is a control, picture or the like, whose children do not show as text."""
        if element.tag == "br":
            self._new_run()
            self._paragraph = None
        elif element.tag == "img":
            self._write_space()
            drawing = etree.SubElement(self._new_run(), f"{W}drawing")
            width, height = (_whole_number(element, side, 0) * _EMU_A_PIXEL for side in ("width", "height"))
            if (width and height) or not self.picture(element.get("src", "")):  # a linked logo seldom states its size
                etree.SubElement(drawing, "extent", {"cx": str(width), "cy": str(height)})
            etree.SubElement(drawing, "blip", {f"{RELATION}embed": element.get("src", "")})
        elif element.tag in ("input", "select"):
            self._write(f" {_answer_in(element)} ", formats)
        elif element.tag in _FOREIGN:
            etree.SubElement(etree.SubElement(self._new_run(), f"{W}object"), f"{W}control")
        else:
            return False
        return True

    def _add_table(self, table: Element, formats: frozenset[tuple[str, str]]) -> None:
        """What stands in a table outside its cells is shown above it, as in a browser."""
        holder, made = self._holder, etree.Element(f"{W}tbl")
        covered: dict[int, int] = {}  # for each column, the row that a cell above reaches down to
        for number, (cells, of_row) in enumerate(list(self._rows(table, formats))):
            row, column = etree.SubElement(made, f"{W}tr"), 0
            for cell in cells:
                while covered.get(column, 0) > number and column < _MOST_SPANNED:
                    etree.SubElement(row, f"{W}tc")
                    column += 1
                span = min(_whole_number(cell, "colspan", 1), _MOST_SPANNED)
                covered |= dict.fromkeys(range(column, column + span), number + _whole_number(cell, "rowspan", 1))
                column += span
                self._holder, self._paragraph = etree.SubElement(row, f"{W}tc"), None
                etree.SubElement(etree.SubElement(self._holder, f"{W}tcPr"), f"{W}gridSpan", {f"{W}val": str(span)})
                self._add(cell, of_row)
        holder.append(made)
        self._holder = holder

    def _rows(
        self, parent: Element, formats: frozenset[tuple[str, str]]
    ) -> Iterator[tuple[list[Element], frozenset[tuple[str, str]]]]:
        if cells := list(parent.iterchildren("td", "th")):
            yield cells, formats
        self._write(parent.text, formats)
        for child in parent:
            if child.tag in ("td", "th"):
                pass
            elif child.tag == "table" or (child.find(".//td") is None and child.find(".//th") is None):
                self._add(child, formats)
            elif child.get("hidden") is None and not _HIDDEN.search(style := self._style_of(child)):
                yield from self._rows(child, formats | frozenset(_formats(child, style)))
            self._write(child.tail, formats)

    def _style_of(self, element: Element) -> str:
        """Of a style sheet, only the rules for a tag, a class or an id count."""
        tag = str(element.tag)
        names = ["", *(f".{name}" for name in element.get("class", "").split()[:20]), f"#{element.get('id', '')}"]
        rules = [self._rules.get(f"{start}{name}".lower(), "") for name in names for start in ("", tag)]
        font = f"font-family:{element.get('face', '')}" if tag == "font" else ""
        written = ";".join([_TAG_STYLES.get(tag, ""), font, *rules, element.get("style", "")])
        latest = {part.partition(":")[0]: part for part in "".join(written.lower().split()).split(";")}
        return ";".join(latest.values())

    def _write(self, text: str | None, formats: frozenset[tuple[str, str]]) -> None:
        if not text:
            return
        ends_with_space = False
        if ("pre", "") not in formats:
            text = re.sub(r"[ \t\r\n\f]+", " ", text)
            self._wants_space |= text.startswith(" ")
            ends_with_space, text = text.endswith(" "), text.strip(" ")
        if text:
            self._write_space()
            run = self._new_run()
            settings = etree.SubElement(run, f"{W}rPr")
            for name, setting in sorted(formats):
                etree.SubElement(settings, W + name, {f"{W}ascii" if name == "rFonts" else f"{W}val": setting})
            _add_text(run, text)
            self._wants_space = ends_with_space

    def _write_space(self) -> None:
        if before := self._label or " " * (self._wants_space and self._paragraph is not None):
            _add_text(self._new_run(), before)
        self._wants_space, self._label = False, ""

    def _new_run(self) -> Element:
        if self._paragraph is None:
            self._paragraph = etree.SubElement(self._holder, f"{W}p")
        return etree.SubElement(self._paragraph, f"{W}r")

    def _turn_page(self) -> None:
        _add_text(self._new_run(), "\f")
        self._paragraph = None


def _formats(element: Element, style: str) -> Iterator[tuple[str, str]]:
    yield from ((name, setting) for pattern, name, setting in _FORMATS if pattern.search(style))
    if element.tag == "span" and _BOXED.search(style):
        yield "bdr", "single"
    if font := _FONT.search(style):
        yield "rFonts", " ".join(filter(None, font.groups()))
    if re.search("white-space:pre|mso-spacerun:yes", style):
        yield "pre", ""


def _answer_in(control: Element) -> str:
    if control.tag == "select":
        options = list(control.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None]
        shown = chosen or (options[:1] if control.get("multiple") is None else [])
        return ", ".join(option.text or "" for option in shown if option.get("value") != "")
    kind = control.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return UNTICKED if control.get("checked") is None else TICKED
    return "" if kind in ("hidden", "password", "submit", "reset", "button") else control.get("value", "")


def _list_label(item: Element) -> str:
    holder = item.getparent()
    if holder is None or holder.tag != "ol":
        return "- "
    count = _whole_number(item, "value", _whole_number(holder, "start", 1))
    holder.set("start", str(count + 1))
    return f"{numeral(count, _NUMBERINGS.get(holder.get('type', ''), 'decimal'))}. "


def _add_text(run: Element, text: str) -> None:
    for part in re.split("(\r\n?|[\n\t\f])", _CONTROLS.sub("", text)):
        if part == "\t":
            etree.SubElement(run, f"{W}tab")
        elif part in ("\r\n", "\r", "\n", "\f"):
            etree.SubElement(run, f"{W}br", {f"{W}type": "page" if part == "\f" else ""})
        elif part:
            etree.SubElement(run, f"{W}t").text = part


def _whole_number(element: Element, name: str, otherwise: int) -> int:
    found = re.fullmatch(r"\s*([1-9]\d{0,5})(?:px)?\s*", element.get(name, ""))
    return int(found[1]) if found else otherwise


def _file_name(address: str) -> str:
    return re.split(r"[/\\:]", unquote(address))[-1]
