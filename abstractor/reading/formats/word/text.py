"""One part of a Word file as what it shows once every tracked change is accepted."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from abstractor.reading.formats.images import PICTURE_SIGNATURES, Picture
from abstractor.reading.formats.word.drawings import cropped_off, is_floating, metafile_has_text, size_of, turn_of
from abstractor.reading.formats.word.layout import TWIPS_A_CHARACTER, Cell, paragraph_lines, table_lines
from abstractor.reading.formats.word.pictures import LARGE, Pasted
from abstractor.reading.formats.word.placeholders import CHOSEN, END_CHOSEN, PICTURE, picture_placeholder
from abstractor.reading.formats.word.styles import (
    POINTS_IN,
    RELATION,
    Element,
    Lists,
    Styles,
    W,
    in_font,
    inherited,
    is_on,
    number,
    value,
)
from abstractor.reading.layout.signs import TICKED, UNTICKED
from abstractor.reading.page import COMMENT, PAGE_BREAK, Page, unread_page
from abstractor.reasons import PageProblem

Piece: TypeAlias = str | Picture | Page  # a line or PAGE_BREAK, or something that takes a page of its own

EMBEDDED = unread_page(PageProblem.EMBEDDED())
_UNSHOWN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"}
_LISTS = "dropDownList", "comboBox"
_SIGNS = {"tab": "\t", "ptab": "\t", "cr": "\n", "noBreakHyphen": "-"}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPACES = str.maketrans("\xa0\u2002\u2003\u2009\u202f\n\r", "       ", "\xad\u200b\ufeff\ufe0e\ufe0f")
_SIDE_OF_A_PAGE = 3 * 72  # a picture with no shorter side may be a scan of one
_POINTS_A_CHARACTER = TWIPS_A_CHARACTER // 20
_MOST_ROOM = 24  # characters, for a picture in a line


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def shown_children(parent: Element, *names: str) -> Iterator[Element]:
    """Also from inside content controls and tracked insertions."""
    for child in parent:
        if name_of(child) in names:
            yield child
        elif not _is_unshown(child):
            yield from shown_children(child, *names)


def _is_unshown(element: Element) -> bool:
    """An unfilled cell keeps its place."""
    return name_of(element) in _UNSHOWN or (_is_prompt(element) and element.find(f"{W}sdtContent/{W}tc") is None)


def _is_prompt(element: Element) -> bool:
    """What an unfilled control shows, such as "Choose an item", is no answer."""
    return element.tag == f"{W}sdt" and is_on(element.find(f"{W}sdtPr/{W}showingPlcHdr"))


@dataclass
class TextReader:
    styles: Styles
    lists: Lists
    picture: Callable[[str], bytes]  # by its relation's id
    embedded: Callable[[str], Iterator[Piece]]  # likewise
    paste: Callable[[Pasted], int]  # keeps a picture that stands in the text, and gives its number
    pages_as_formerly: bool  # leaves out what could change the pages of a file that a study has already
    comments: Mapping[str, str]  # by id
    in_margin: bool = False
    notes: list[Element] = field(default_factory=list)  # the references to footnotes and endnotes
    _fields: list[bool] = field(default_factory=list)  # whether each open field has come to its result
    _run_on: str = ""  # from a paragraph whose end was deleted

    def blocks(self, parent: Element) -> Iterator[Piece]:
        for block in shown_children(parent, "p", "tbl", "altChunk"):
            yield from self.block(block)
        yield from self.rest()

    def block(self, block: Element) -> Iterator[Piece]:
        if name_of(block) == "p":
            yield from self._paragraph(block)
        else:
            yield from self.rest()
            yield from self._table(block) if name_of(block) == "tbl" else self._embedded(block)

    def _embedded(self, chunk: Element) -> Iterator[Piece]:
        yield from [EMBEDDED] if self.pages_as_formerly else self.embedded(chunk.get(f"{RELATION}id", ""))

    def rest(self) -> Iterator[Piece]:
        text, self._run_on = self._run_on, ""
        yield from paragraph_lines(text.replace(PAGE_BREAK, "\n"), 0, []) if text else ()

    def _paragraph(self, paragraph: Element) -> Iterator[Piece]:
        holders = self.styles.of_paragraph(paragraph)
        after: list[Piece] = []
        text, self._run_on = self._run_on, ""
        text += "".join(self._inline(paragraph, holders, after))
        if any(paragraph.find(f"{W}pPr/{W}rPr/{W}{change}") is not None for change in ("del", "moveFrom")):
            self._run_on = text
            yield from after
            return
        label, level = self.lists.next_label(holders)
        holders[1:1] = [] if level is None else [level]
        margin, tabs = inherited(holders, "ind"), inherited(holders, "tabs")
        indent = number(margin, "left") + number(margin, "start") - number(margin, "hanging")
        stops = [number(tab, "pos") // TWIPS_A_CHARACTER for tab in ([] if tabs is None else tabs)]
        # Where Word last turned the page is kept, but moved so that it never parts a label from its value.
        turn = next(paragraph.iterfind(f"{W}r/{W}lastRenderedPageBreak"), None)
        if is_on(inherited(holders, "pageBreakBefore")) or (turn is not None and PAGE_BREAK not in text):
            yield PAGE_BREAK
        for at, part in enumerate(text.split(PAGE_BREAK)):
            yield from [PAGE_BREAK] * bool(at)
            if label and part.strip():
                part, label = f"{label} {part}", ""
            yield from paragraph_lines(part, indent // TWIPS_A_CHARACTER, stops)
        yield from after

    def _inline(self, parent: Element, holders: Sequence[Element], after: list[Piece]) -> Iterator[str]:
        for child in parent:
            if child.tag == f"{W}sdt" and (box := child.find(f"{W}sdtPr/{{*}}checkbox/{{*}}checked")) is not None:
                yield TICKED if {"1", "true"} & set(box.values()) else UNTICKED
            elif not self.pages_as_formerly and (choice := _choice_in(child)) is not None:
                yield choice
            elif name_of(child) == "r":
                yield from self._run(child, holders, after)
            elif not _is_unshown(child):
                yield from self._inline(child, holders, after)

    def _run(self, run: Element, holders: Sequence[Element], after: list[Piece]) -> Iterator[str]:
        formats = self.styles.of_run(run, holders)
        is_hidden = any(is_on(formats.get(name)) for name in ("vanish", "strike", "dstrike"))
        for child in run if self.pages_as_formerly else _contents(run):
            name = name_of(child)
            if name == "fldChar":
                answer = self._follow_field(child)
                yield "" if is_hidden else answer
            elif is_hidden or not all(self._fields):
                continue
            elif name == "t":
                yield _as_printed(child.text or "", formats)
            elif name == "symEx" and not self.pages_as_formerly:
                yield _as_printed(_emoji(child), formats)
            elif name == "sym":
                code = value(child, "char")
                sign = chr(int(code, 16) | 0xF000) if re.fullmatch("(?:[fF]0|00)[0-9a-fA-F]{2}", code) else "�"
                yield in_font(sign, value(child, "font"))
            elif name == "br":
                yield PAGE_BREAK if value(child, "type") == "page" else "\n"
            elif name in ("footnoteReference", "endnoteReference"):
                self.notes.append(child)
            elif name == "commentReference":
                after.extend(COMMENT + text for text in [self.comments.get(value(child, "id"))] if text)
            elif name in ("drawing", "pict", "object", "AlternateContent"):
                yield from self._drawing(child, after)
            else:
                yield _SIGNS.get(name, "")

    def _follow_field(self, character: Element) -> str:
        """Returns the answer in one of the older form fields, which have no text of their own."""
        if (step := value(character, "fldCharType")) != "begin":
            self._fields[-1:] = [True] if step == "separate" else []
            return ""
        self._fields.append(False)
        if (box := character.find(f"{W}ffData/{W}checkBox")) is not None:
            states = (*box.iterfind(f"{W}checked"), box.find(f"{W}default"))
            return TICKED if is_on(states[0]) else UNTICKED
        if (choices := character.find(f"{W}ffData/{W}ddList")) is not None:
            chosen = number((*choices.iterfind(f"{W}result"), choices.find(f"{W}default"))[0])
            return "".join(map(value, choices.findall(f"{W}listEntry")[chosen : chosen + 1]))
        return ""

    def _drawing(self, drawing: Element, after: list[Piece]) -> Iterator[str]:
        """What does not stand in the line follows the paragraph."""
        for part in shown_children(drawing, "txbxContent", "blip", "imagedata", "control"):
            if name_of(part) == "txbxContent":
                after.extend(replace(self, _fields=[], _run_on="").blocks(part))
            elif name_of(part) == "control":
                after.append(EMBEDDED)
            elif isinstance(piece := self._picture(drawing, part), str) and not is_floating(drawing):
                yield piece
            elif piece:
                after.append(piece)

    def _picture(self, drawing: Element, image: Element) -> Piece:
        data = self.picture(image.get(f"{RELATION}embed") or image.get(f"{RELATION}id") or "")
        picture = Picture(data, cropped_off(image)) if data.startswith(PICTURE_SIGNATURES) else None
        unread = unread_page(PageProblem.LINKED_PICTURE())
        size = size_of(drawing)
        is_large = not size or size[0] * size[1] >= LARGE
        if self.pages_as_formerly:
            return (picture or unread) if is_large else ""
        if drawing.find(".//{*}signatureline") is not None:
            return ""
        if not size:
            across, down = picture.size() if picture else (0, 0)
            size = across * POINTS_IN["px"], down * POINTS_IN["px"]
        if not self.in_margin and not picture and (is_large or metafile_has_text(data)):
            return unread
        if not self.in_margin and picture and min(size) >= _SIDE_OF_A_PAGE:
            return picture
        pasted = Pasted(picture, size, turn_of(image), self.in_margin)
        return picture_placeholder(self.paste(pasted), int(min(size[0] / _POINTS_A_CHARACTER, _MOST_ROOM)))

    def _table(self, table: Element) -> Iterator[Piece]:
        rows: list[list[Cell]] = []
        others: list[list[Piece]] = []
        for row in shown_children(table, "tr"):
            if row.find(f"{W}trPr/{W}del") is not None:
                continue
            rows.append([])
            others.append([])
            column = number(row.find(f"{W}trPr/{W}gridBefore"))
            for cell in shown_children(row, "tc"):
                is_empty = cell.find(f"{W}tcPr/{W}cellDel") is not None or any(map(_is_prompt, cell.iterancestors()))
                pieces = [] if is_empty else list(self.blocks(cell))
                lines = [piece for piece in pieces if isinstance(piece, str) and piece != PAGE_BREAK]
                others[-1] += [piece for piece in pieces if not isinstance(piece, str) or piece == PAGE_BREAK]
                span = max(number(cell.find(f"{W}tcPr/{W}gridSpan")), 1)
                rows[-1].append(Cell(column, span, "\n".join(lines).rstrip().split("\n")))
                column += span
        for lines, rest in zip(table_lines(rows), others, strict=True):
            yield from [PAGE_BREAK] * (PAGE_BREAK in rest)
            yield from (*lines, *(piece for piece in rest if piece != PAGE_BREAK))
        yield ""


def _contents(run: Element) -> Iterator[Element]:
    """Word saves an emoji in two ways, as it does a drawing, for older programs to fall back on."""
    for child in run:
        choice, fallback = (child.find("{*}Choice"), child.find("{*}Fallback")) if len(child) else (None, None)
        if choice is not None and any(name_of(each) in ("symEx", "t") for each in choice):
            yield from choice
        elif fallback is not None and fallback.find(f"{W}t") is not None:
            yield from fallback
        else:
            yield child


def _emoji(sign: Element) -> str:
    code = next((str(code) for name, code in sign.items() if str(name).endswith("char")), "")
    is_sign = re.fullmatch("0*1?[0-9a-fA-F]{1,4}", code) and chr(int(code, 16)).isprintable()
    return chr(int(code, 16)) if is_sign else "�"


def _choice_in(control: Element) -> str | None:
    """Of a drop-down list whose own text is missing, or is its entry for no answer."""
    if control.tag != f"{W}sdt":
        return None
    choices = next((each for each in control.iterfind(f"{W}sdtPr/*") if name_of(each) in _LISTS), None)
    if choices is None or _is_prompt(control):
        return None
    entries = {value(entry, "value"): value(entry, "displayText") for entry in choices}
    shown = "".join(text.text or "" for text in control.iterfind(f"{W}sdtContent//{W}t"))
    if shown.strip():
        return "" if shown == entries.get("") else None
    last = value(choices, "lastValue")
    return last and _as_printed(entries.get(last) or last, {})


def _as_printed(text: str, formats: dict[str, Element]) -> str:
    text = in_font(PICTURE.sub("�", text.translate(_SPACES)), value(formats.get("rFonts"), "ascii"))
    if value(formats.get("vertAlign")) == "superscript":
        return text.translate(_RAISED)  # or grade 2 with footnote 1 would be grade 21
    if is_on(formats.get("u")) and text.strip() in ("<", ">"):  # how typists write these signs
        return text.replace("<", "≤").replace(">", "≥")
    text = text.upper() if is_on(formats.get("caps")) else text
    if (words := text.strip()) and any(is_on(formats.get(name)) for name in ("u", "bdr", "highlight")):
        return text.replace(words, CHOSEN + words + END_CHOSEN, 1)
    return text
