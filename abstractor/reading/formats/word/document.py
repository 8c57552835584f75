"""Word files: their text as pages, with a page of its own for each large picture, which may be a scan."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from docx.opc.exceptions import OpcError
from docx.opc.part import Part
from docx.oxml.parser import parse_xml
from lxml import etree

from abstractor.reading.errors import BadFileError, NoTextError, OddWordFileError, OversizedFileError
from abstractor.reading.formats.images import Picture
from abstractor.reading.formats.texts import split_text
from abstractor.reading.formats.word.answers import find_unclear_ticks, with_tick_boxes
from abstractor.reading.formats.word.embedded import WebPage, text_as_word
from abstractor.reading.formats.word.package import Allowance, main_part
from abstractor.reading.formats.word.pictures import Pasted, PicturedText
from abstractor.reading.formats.word.placeholders import PICTURE, picture_number
from abstractor.reading.formats.word.styles import RELATION, Element, Lists, Styles, W, is_on, value
from abstractor.reading.formats.word.text import EMBEDDED, Piece, TextReader, name_of, shown_children
from abstractor.reading.limits import MAX_CHARACTERS, MAX_NESTING
from abstractor.reading.page import PAGE_BREAK, Page
from abstractor.system.archives import ZIP_DAMAGE, ZIP_SIGNATURE

# Ends a file whose pages a study numbered before small pictures and embedded documents were read.
FORMER_PAGING = b"Pages as in study format 2"
MOST_PICTURES = 10_000
_DAMAGE = (*ZIP_DAMAGE, OpcError, etree.LxmlError, AttributeError, LookupError, TypeError)  # in python-docx


def word_pages(data: bytes, name: str) -> list[Page | Picture | PicturedText]:
    whole = _WholeFile(Allowance(name), data.endswith(FORMER_PAGING))
    try:
        document = _Document(main_part(data, whole.allowance), whole)
        pages = list(_paged(document.pieces()))
    except _DAMAGE as error:
        raise OddWordFileError(name) from error
    if not document.has_body:
        raise NoTextError(name)
    if sum(len(page) for page in pages if isinstance(page, str)) > MAX_CHARACTERS:
        raise OversizedFileError(name, f"{MAX_CHARACTERS:,} characters")
    return [whole.text_page(page, len(pages) == 1) if isinstance(page, str) else page for page in pages]


@dataclass
class _WholeFile:
    """What a document shares with those that are embedded in it."""

    allowance: Allowance
    pages_as_formerly: bool
    pasted: list[Pasted] = field(default_factory=list)

    def paste(self, pasted: Pasted) -> int:
        if len(self.pasted) == MOST_PICTURES:
            raise OversizedFileError(self.allowance.name, f"{MOST_PICTURES:,} pictures")
        self.pasted.append(pasted)
        return len(self.pasted) - 1

    def text_page(self, written: str, is_only: bool) -> Page | PicturedText:
        text = with_tick_boxes(written)
        if pictures := tuple(self.pasted[picture_number(found)] for found in PICTURE.finditer(text)):
            return PicturedText(text, pictures, is_only)
        return Page(text, doubts=tuple(find_unclear_ticks(text)))


class _Document:
    def __init__(self, main: Part, whole: _WholeFile, depth: int = 0) -> None:
        self.has_body = False
        self._main = main
        self._whole = whole
        self._depth = depth
        self._styles = Styles(self._root("styles"))
        self._lists = Lists(self._root("numbering"), self._styles)
        settings = self._root("settings")
        self._has_even = settings is not None and is_on(settings.find(f"{W}evenAndOddHeaders"))
        comments = None if whole.pages_as_formerly else self._root("comments")
        self._comments = {value(each, "id"): _words_of(each) for each in (() if comments is None else comments)}
        self._margins_read: set[Part] = set()
        self._margins_shown: set[tuple[str, ...]] = set()

    def pieces(self) -> Iterator[Piece]:
        """A header stands once, before its section, and a footer once, after it."""
        reader = self._reader(self._main)
        margins: dict[tuple[str, str], str] = {}  # a section without its own keeps the last one's
        for at, (settings, pieces) in enumerate(self._sections(reader)):
            self.has_body |= any(not isinstance(piece, str) or piece.strip() for piece in pieces)
            for each in settings.iterchildren(f"{W}headerReference", f"{W}footerReference"):
                margins[name_of(each), value(each, "type")] = each.get(f"{RELATION}id", "")
            kinds = self._kinds_of_page(settings, len(list(_paged(pieces))))
            yield from [PAGE_BREAK] * (at > 0 and value(settings.find(f"{W}type")) not in ("continuous", "nextColumn"))
            yield from self._margins(margins.get(("headerReference", kind)) for kind in kinds)
            yield from pieces
            yield from self._margins(margins.get(("footerReference", kind)) for kind in kinds)
        for kind in ("footnote", "endnote"):
            cited = {value(note, "id") for note in reader.notes if name_of(note) == f"{kind}Reference"}
            for part in self._parts(f"{kind}s") if cited else ():
                for note in _xml(part):
                    yield from self._reader(part).blocks(note) if value(note, "id") in cited else ()

    def _sections(self, reader: TextReader) -> Iterator[tuple[Element, list[Piece]]]:
        body = _xml(self._main).findall(f"{W}body")[0]
        pieces: list[Piece] = []
        for block in shown_children(body, "p", "tbl", "altChunk"):
            pieces += reader.block(block)
            if (settings := block.find(f"{W}pPr/{W}sectPr")) is not None:
                yield settings, pieces
                pieces = []
        yield next(body.iterchildren(f"{W}sectPr"), etree.Element("none")), [*pieces, *reader.rest()]

    def _kinds_of_page(self, section: Element, pages: int) -> list[str]:
        """A header that no page shows may be left over from another patient's report."""
        first = "first" if is_on(section.find(f"{W}titlePg")) else "default"
        return [first, "even" if self._has_even else "default", "default"][: max(pages, 1)]

    def _margins(self, relations: Iterable[str | None]) -> Iterator[str]:
        for part in (self._main.related_parts[relation] for relation in relations if relation):
            if part not in self._margins_read:
                self._margins_read.add(part)
                pieces = replace(self._reader(part), in_margin=True).blocks(_xml(part))
                lines = [line for line in pieces if isinstance(line, str)]
                shown = tuple(
                    PICTURE.sub(lambda found: str(hash(self._whole.pasted[picture_number(found)])), line)
                    for line in lines
                )
                if any(lines) and shown not in self._margins_shown:
                    self._margins_shown.add(shown)
                    yield from ("", *lines, "")

    def _reader(self, part: Part) -> TextReader:
        picture, embedded, whole = partial(_picture, part), partial(self._embedded, part), self._whole
        return TextReader(
            self._styles, self._lists, picture, embedded, whole.paste, whole.pages_as_formerly, self._comments
        )

    def _embedded(self, owner: Part, relation: str) -> Iterator[Piece]:
        """Word merges such a part into the text when it opens the file."""
        try:
            yield from list(self._merged(owner, owner.related_parts[relation]))
        except OversizedFileError:
            raise
        except (*_DAMAGE, BadFileError):
            yield EMBEDDED

    def _merged(self, owner: Part, part: Part) -> Iterator[Piece]:
        allowance, kind = self._whole.allowance, part.content_type.lower()
        allowance.spend(embedded=1)
        opening = part.blob[:2000].lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
        is_archive = bool(re.match(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*(?:mime-version|content-type):", opening))
        reader = replace(self._reader(owner), styles=Styles(None))
        if part.blob.startswith(ZIP_SIGNATURE) and self._depth < MAX_NESTING:
            yield from _Document(main_part(part.blob, allowance), self._whole, self._depth + 1).pieces()
        elif opening.startswith((b"{\\rtf", b"pk\x03\x04")):
            yield EMBEDDED
        elif kind == "text/plain":
            allowance.spend(markup=len(part.blob), elements=len(re.findall(rb"[\n\r\t\f]", part.blob[:MAX_CHARACTERS])))
            text = PAGE_BREAK.join(split_text(part.blob, allowance.name)) if opening else ""
            yield from reader.blocks(text_as_word(text))
        elif is_archive or "html" in kind or b"<html" in opening:
            page = WebPage(part.blob, is_archive, allowance)
            yield from replace(reader, picture=page.picture).blocks(page.body)
        else:
            yield EMBEDDED

    def _parts(self, kind: str) -> list[Part]:
        relations = self._main.rels.values()
        return [each.target_part for each in relations if each.reltype.endswith(f"/{kind}") and not each.is_external]

    def _root(self, kind: str) -> "Element | None":
        return next(map(_xml, self._parts(kind)), None)


def _xml(part: Part) -> Element:
    return parse_xml(part.blob)


def _words_of(comment: Element) -> str:
    paragraphs = ("".join(each.text or "" for each in block.iter(f"{W}t")) for block in comment.iter(f"{W}p"))
    return PICTURE.sub("", " ".join(" ".join(paragraphs).split()))


def _picture(owner: Part, relation: str) -> bytes:
    return b"" if (part := owner.related_parts.get(relation)) is None else part.blob


def _paged(pieces: Iterable[Piece]) -> Iterator[Piece]:
    lines: list[str] = []
    last: Piece = ""
    for piece in (*pieces, PAGE_BREAK):
        if isinstance(piece, str) and piece != PAGE_BREAK:
            lines.append(piece)
            continue
        if text := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n"):
            yield f"{text}\n"
        lines = []
        if not isinstance(piece, str) and piece is not last:  # a form of a hundred controls is one unread page
            yield (last := piece)
