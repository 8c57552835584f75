"""The files inside a PDF: those of a portfolio, and those that are clipped to the document or to a page."""

from collections.abc import Generator
from contextlib import closing, suppress

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from abstractor.reading.formats.pdf.annotations import annotations_of
from abstractor.reading.formats.pdf.document import opened


def attached_files(data: bytes, most_files: int, most_bytes: int) -> list[tuple[str, bytes]]:
    """Names and contents, each content once. It stops at the file that passes a limit. A damaged one is empty."""
    found: list[tuple[str, bytes]] = []
    with suppress(pdfium.PdfiumError), opened(data) as document, closing(_attachments(document, data)) as attachments:
        for attachment in attachments:
            name, content = "attachment", b""
            with suppress(pdfium.PdfiumError):
                name = attachment.get_name() or name
            with suppress(pdfium.PdfiumError):
                content = bytes(attachment.get_data())
            most_bytes -= len(content)
            if not (content and most_bytes >= 0 and any(content == other for _, other in found)):
                found.append((name, content))
            if len(found) > most_files or most_bytes < 0:
                break
    return found


def _attachments(document: pdfium.PdfDocument, data: bytes) -> Generator[pdfium.PdfAttachment, None, None]:
    for index in range(document.count_attachments()):
        yield pdfium.PdfAttachment(pdfium_c.FPDFDoc_GetAttachment(document, index), document)
    if b"/EmbeddedFile" not in data and b"/FileAttachment" not in data:  # spares most files the loading of each page
        return
    for index in range(len(document)):
        with suppress(pdfium.PdfiumError), closing(document[index]) as page:
            clipped = [pdfium_c.FPDFAnnot_GetFileAttachment(annotation) for annotation in annotations_of(page)]
            yield from (pdfium.PdfAttachment(raw, document) for raw in clipped if raw)
