"""Word files: their text as pages, with a page of its own for each large picture, which may be a scan."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from docx.opc.exceptions import OpcError
from docx.opc.package import OpcPackage
from docx.opc.part import Part, XmlPart
from docx.oxml.parser import parse_xml
from lxml import etree

from abstractor.archives import ZIP_DAMAGE, has_more_elements, unpacked_size
from abstractor.reading.errors import (
    DamagedFileError,
    NoTextError,
    OddWordFileError,
    OversizedFileError,
    UnsupportedFileError,
)
from abstractor.reading.images import SIGNATURES, Picture
from abstractor.reading.limits import MAX_BYTES, MAX_CHARACTERS
from abstractor.reading.page import PAGE_BREAK, Page, unread_page
from abstractor.reading.word_styles import Element, Lists, Styles, W, is_on, value
from abstractor.reading.word_text import RELATION, Piece, TextReader, name_of, shown_children

MOST_MARKUP = 50_000_000  # bytes, unpacked
MOST_ELEMENTS = 500_000  # of XML
_DAMAGE = (*ZIP_DAMAGE, OpcError, etree.XMLSyntaxError, AttributeError, LookupError, TypeError)  # in python-docx


def word_pages(data: bytes, name: str) -> list[Page | Picture]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_package(archive, name)
    except ZIP_DAMAGE as error:
        raise (DamagedFileError if name.lower().endswith(".docx") else UnsupportedFileError)(name) from error
    try:
        document = _Document(OpcPackage.open(BytesIO(data)).main_document_part)
        pages = list(_paged(document.pieces()))
    except _DAMAGE as error:
        raise OddWordFileError(name) from error
    if not document.has_body:
        raise NoTextError(name)
    if sum(len(page.text) for page in pages if isinstance(page, Page)) > MAX_CHARACTERS:
        raise OversizedFileError(name, f"{MAX_CHARACTERS:,} characters")
    return pages


def _check_package(archive: ZipFile, name: str) -> None:
    if not any(member.startswith("word/") for member in archive.namelist()):
        raise UnsupportedFileError(name)
    if unpacked_size(archive) > MAX_BYTES:
        raise OversizedFileError(name, f"{MAX_BYTES // 1_000_000} MB")
    if sum(each.file_size for each in archive.infolist() if each.filename.endswith((".xml", ".rels"))) > MOST_MARKUP:
        raise OversizedFileError(name, f"{MOST_MARKUP // 1_000_000} MB of text and formatting")
    if has_more_elements(archive, MOST_ELEMENTS):
        raise OversizedFileError(name, f"{MOST_ELEMENTS:,} pieces of text and formatting")


class _Document:
    def __init__(self, main: Part) -> None:
        self.has_body = False
        self._main = main
        self._styles = Styles(self._root("styles"))
        self._lists = Lists(self._root("numbering"), self._styles)
        self._margins_shown: set[tuple[str, ...]] = set()

    def pieces(self) -> Iterator[Piece]:
        """A header stands once, before its section, and a footer once, after it."""
        reader = self._reader(self._main)
        margins: dict[tuple[str, str], str] = {}  # a section without its own keeps the last one's
        for settings, pieces in self._sections(reader):
            self.has_body |= any(not isinstance(piece, str) or piece.strip() for piece in pieces)
            for each in settings.iterchildren(f"{W}headerReference", f"{W}footerReference"):
                margins[name_of(each), value(each, "type")] = each.get(f"{RELATION}id", "")
            kinds = self._kinds_of_page(settings, len(list(_paged(pieces))))
            yield from [PAGE_BREAK] * (value(settings.find(f"{W}type")) not in ("continuous", "nextColumn"))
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
        settings = self._root("settings")
        has_even = settings is not None and is_on(settings.find(f"{W}evenAndOddHeaders"))
        first = "first" if is_on(section.find(f"{W}titlePg")) else "default"
        return [first, "even" if has_even else "default", "default"][: max(pages, 1)]

    def _margins(self, relations: Iterable[str | None]) -> Iterator[str]:
        for part in (self._main.related_parts[relation] for relation in relations if relation):
            lines = tuple(line for line in self._reader(part).blocks(_xml(part)) if isinstance(line, str))
            if any(lines) and lines not in self._margins_shown:
                self._margins_shown.add(lines)
                yield from ("", *lines, "")

    def _reader(self, part: Part) -> TextReader:
        return TextReader(self._styles, self._lists, partial(_picture, part))

    def _parts(self, kind: str) -> list[Part]:
        relations = self._main.rels.values()
        return [each.target_part for each in relations if each.reltype.endswith(f"/{kind}") and not each.is_external]

    def _root(self, kind: str) -> "Element | None":
        return next(map(_xml, self._parts(kind)), None)


def _xml(part: Part) -> Element:
    return part.element if isinstance(part, XmlPart) else parse_xml(part.blob)


def _picture(owner: Part, relation: str, cropped: tuple[float, ...]) -> Picture | Page:
    if (part := owner.related_parts.get(relation)) is not None and part.blob.startswith(SIGNATURES):
        return Picture(part.blob, cropped)
    return unread_page("it is a picture that is only linked, or is no PNG, JPEG or TIFF; print the Word file as a PDF")


def _paged(pieces: Iterable[Piece]) -> Iterator[Page | Picture]:
    lines: list[str] = []
    last: Piece = ""
    for piece in (*pieces, PAGE_BREAK):
        if isinstance(piece, str) and piece != PAGE_BREAK:
            lines.append(piece)
            continue
        if text := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n"):
            yield Page(f"{text}\n")
        lines = []
        if not isinstance(piece, str) and piece is not last:  # a form of a hundred controls is one unread page
            yield (last := piece)
