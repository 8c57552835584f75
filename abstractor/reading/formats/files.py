"""A file's bytes to pages. Nothing here needs a path but `load_file`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from PIL import Image

from abstractor.reading.errors import (
    BadFileError,
    DamagedFileError,
    EmptyFileError,
    OldWordFileError,
    OversizedFileError,
    ProtectedFileError,
    SpreadsheetFileError,
    TooManyAttachmentsError,
    TooManyPixelsError,
    UnreadableFileError,
    UnsupportedFileError,
)
from abstractor.reading.finding import SPREADSHEET_SUFFIXES
from abstractor.reading.formats import images
from abstractor.reading.formats.pdf import document as pdf
from abstractor.reading.formats.pdf.attachments import attached_files
from abstractor.reading.formats.texts import split_text
from abstractor.reading.formats.word.pictures import PicturedScan, PicturedText
from abstractor.reading.limits import MAX_ATTACHMENTS, MAX_BYTES, MAX_NESTING, MAX_PAGES
from abstractor.reading.page import COMMENT, Method, Page, unread_page
from abstractor.reading.scan import SCAN_SCALE, Scan, straighten
from abstractor.reasons import PageProblem
from abstractor.system.archives import OLD_OFFICE_SIGNATURE, ZIP_SIGNATURE

_Part = Page | images.Picture | PicturedText
_LONGEST_HEADER = 65_536  # bytes that may stand in front of a PDF
_LONGEST_NAME = 255
# Attached for programs, and shown by no viewer.
_MACHINE_DATA = (".xml", ".xsd", ".xsl", ".xslt", ".xmp", ".json", ".hl7", ".joboptions", ".icc", ".p7s", ".cer")


@dataclass(frozen=True, slots=True)
class ReportFile:
    name: str
    data: bytes = field(repr=False)
    page_count: int
    parts: tuple[_Part, ...] = field(default=(), repr=False)  # each page of a text or Word file
    attached: tuple["ReportFile", ...] = ()  # a PDF's, at any depth; their pages follow its own, and count as its pages

    @property
    def is_pdf(self) -> bool:
        return not (self.parts or self.data.startswith(images.SIGNATURES))

    def locate(self, index: int) -> tuple["ReportFile", int]:
        """The file that holds a page, this or an attached one, and the page's place in it."""
        start = self.page_count
        for file in reversed(self.attached):
            start -= file.page_count
            if index >= start:
                return file, index - start
        return self, index

    def completed(self, index: int, page: Page) -> Page:
        """The page, with its comments and the number of the attachment that it is from."""
        holder, index = self.locate(index)
        page = pdf.with_comments(page, holder.data, index) if holder.is_pdf else page
        if COMMENT in page.text:  # which may correct any value on the page
            page = replace(page, problem=page.problem or PageProblem.COMMENTED())
        number = next((number for number, file in enumerate(self.attached, 1) if file is holder), 0)
        return replace(page, attachment=number)


def load_file(path: Path) -> ReportFile:
    """Raises a `BadFileError`."""
    try:
        _check_size(path.stat().st_size, path.name)
        return open_file(path.read_bytes(), path.name)
    except OSError as error:
        raise UnreadableFileError(path.name, error.strerror or str(error)) from error


def open_file(data: bytes, name: str) -> ReportFile:
    """The content says what a file is; only plain text needs its suffix. Raises a `BadFileError`."""
    file = _open_alone(data, name)
    attached = _open_attached(file)
    count = file.page_count + sum(each.page_count for each in attached)
    if count > MAX_PAGES:
        raise OversizedFileError(name, f"{MAX_PAGES:,} pages")
    return replace(file, page_count=count, attached=attached)


def _open_attached(outer: ReportFile) -> tuple[ReportFile, ...]:
    """One that cannot be read is an unread page, which names it."""
    files: list[ReportFile] = []
    room = MAX_BYTES

    def add_from(holder: ReportFile, depth: int) -> None:
        nonlocal room
        if not holder.is_pdf:
            return
        found = attached_files(holder.data, MAX_ATTACHMENTS - len(files), room)
        room -= sum(len(content) for _, content in found)
        if room < 0 or len(files) + len(found) > MAX_ATTACHMENTS or (found and depth > MAX_NESTING):
            raise TooManyAttachmentsError(outer.name)
        for name, content in found:
            try:
                file = _open_alone(content, name)
            except BadFileError as error:
                if PurePath(name).suffix.lower() in _MACHINE_DATA:
                    continue
                shown = " ".join(name[:_LONGEST_NAME].split())
                page = unread_page(PageProblem.BAD_ATTACHMENT(shown, error.cause))
                file = ReportFile(name, content, 1, (page,))
            files.append(file)
            add_from(file, depth + 1)

    add_from(outer, 1)
    return tuple(files)


def _open_alone(data: bytes, name: str) -> ReportFile:
    _check_size(len(data), name)
    parts: Sequence[_Part] = ()
    suffix = PurePath(name).suffix.lower()
    if data.startswith(images.SIGNATURES):
        count = images.count_pages(data, name)
    elif suffix in SPREADSHEET_SUFFIXES and not data.startswith(b"%PDF-"):
        raise SpreadsheetFileError(name)
    elif data.startswith(ZIP_SIGNATURE):
        count = len(parts := _word_pages(data, name))
    elif data.startswith(OLD_OFFICE_SIGNATURE) and suffix == ".docx" and "EncryptedPackage".encode("utf-16-le") in data:
        raise ProtectedFileError(name)
    elif data.find(b"%PDF-", 0, _LONGEST_HEADER) >= 0:
        count = pdf.count_pages(data, name)
    elif suffix == ".txt":
        count = len(parts := [Page(text) for text in split_text(data, name)])
    elif suffix in (".doc", ".rtf") or (suffix == ".docx" and data.startswith((OLD_OFFICE_SIGNATURE, b"{\\rtf"))):
        raise OldWordFileError(name)
    else:
        raise UnsupportedFileError(name)
    if count < 1:
        raise DamagedFileError(name)
    return ReportFile(name, data, count, tuple(parts))


def read_page(file: ReportFile, index: int, turn: int | None = None) -> Page:
    """Reads one page in this process. A `turn` sets the page's way up, and has even a digital page read by OCR."""
    prepared = prepare_page(file, index, turn)
    return file.completed(index, prepared if isinstance(prepared, Page) else read_scan(prepared))


def prepare_page(file: ReportFile, index: int, turn: int | None = None) -> Page | Scan:
    """The quick half of reading: the finished page, or its pixels where it needs OCR."""
    file, index = file.locate(index)
    try:
        if file.parts:
            part = file.parts[index]
            if isinstance(part, PicturedText):
                return PicturedScan(Image.new("L", (0, 0)), turn=turn, page=part)
            return part if isinstance(part, Page) else Scan(part.render(file.name, SCAN_SCALE).convert("L"), turn=turn)
        if turn is None and not file.data.startswith(images.SIGNATURES):
            return pdf.prepare(file.data, file.name, index)
        return Scan(_render(file.data, file.name, index, SCAN_SCALE).convert("L"), turn=turn)
    except TooManyPixelsError:
        return unread_page(PageProblem.TOO_LARGE())
    except BadFileError:
        return unread_page(PageProblem.DAMAGED())


def read_scan(scan: Scan) -> Page:
    """The slow half of reading."""
    from abstractor.reading.ocr.page_reading import (
        read_by_ocr,  # slow to load, which text and most digital pages need not pay
    )

    page = scan.page.read(read_by_ocr, scan.turn) if isinstance(scan, PicturedScan) else read_by_ocr(scan)
    return scan.extras.add_to(page, scan.image.size) if scan.extras else page


def render_page(data: bytes, index: int, page: Page, scale: float) -> Image.Image | None:
    """The upright, straightened image that the page's boxes refer to, with `scale` pixels for each point (1/72 inch).

    None for a text file, and for a page too damaged to draw. Any thread may call this.
    """
    if page.method is Method.TEXT:
        return None
    try:
        data, index = find_page(data, index)
        return straighten(_render(data, "", index, scale).convert("RGB"), page.turn, page.tilt)
    except BadFileError:
        return None


def find_page(data: bytes, index: int) -> tuple[bytes, int]:
    """The content of the file that holds a page, which may be an attached one, and its place there."""
    if data.startswith((*images.SIGNATURES, ZIP_SIGNATURE)) or index < pdf.count_pages(data, ""):
        return data, index
    file, index = open_file(data, "").locate(index)
    if file.parts and isinstance(file.parts[index], Page):
        raise DamagedFileError(file.name)
    return file.data, index


def _render(data: bytes, name: str, index: int, scale: float) -> Image.Image:
    if data.startswith(ZIP_SIGNATURE):
        if isinstance(part := _word_pages(data, name)[index], Page):
            raise DamagedFileError(name)
        return part.render(name, scale)
    render = images.render if data.startswith(images.SIGNATURES) else pdf.render
    return render(data, name, index, scale)


def _word_pages(data: bytes, name: str) -> list[_Part]:
    from abstractor.reading.formats.word.document import word_pages  # slow to import, and most runs read no Word file

    return word_pages(data, name)


def _check_size(size: int, name: str) -> None:
    if size == 0:
        raise EmptyFileError(name)
    if size > MAX_BYTES:
        raise OversizedFileError(name, f"{MAX_BYTES // 1_000_000} MB")
