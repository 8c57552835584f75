"""A report's own pages as a file, for a study that must hold nothing of other reports."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from abstractor.reading.formats.files import render_page
from abstractor.reading.page import Method, Page
from abstractor.study.study import Study
from abstractor.study.tables import documents

_DOTS_AN_INCH = 200


def own_file(study: Study, report_id: int) -> tuple[bytes, tuple[Page, ...]]:
    """The original, if the report is all of it. Otherwise pictures of its pages.

    Pages cut from a PDF would bring along the pictures that they share a resource list with.
    """
    with study.database.transaction() as db:
        pages = documents.report_pages(db, report_id)
        is_whole = documents.is_whole_file(db, report_id)
    # A study keeps each file once, so the id keeps two reports with the same pages apart.
    if all(page.method is Method.TEXT for page in pages):
        return "\f".join([*(page.text for page in pages), str(report_id)]).encode(errors="replace"), pages
    if is_whole and (source := study.page_source(report_id, 0)):
        return source.content, pages
    file = BytesIO()
    for position in range(len(pages)):
        picture = _picture(study.page_source(report_id, position))
        picture.save(file, "PDF", append=position > 0, resolution=_DOTS_AN_INCH, quality=85, title=str(report_id))
    return file.getvalue(), pages


def _picture(source: documents.PageSource | None) -> Image.Image:
    """As it was scanned, since the page's stored turn and tilt will be applied to it again."""
    drawn = source and render_page(
        source.content, source.position, replace(source.page, turn=0, tilt=0.0), _DOTS_AN_INCH / 72
    )
    return drawn or Image.new("L", (1700, 2200), "white")
