"""Corrected text to suggestions and export cells: the steps that the window and the command line share."""

import re
from collections.abc import Sequence
from dataclasses import replace

from abstractor.codebook.dates import Order
from abstractor.codebook.model import Codebook
from abstractor.exchange.records import Cell, Status
from abstractor.extraction.extract import Extractor
from abstractor.extraction.recognition import recognise
from abstractor.extraction.suggestion import Row, Suggestion
from abstractor.linking.headers.header import Header, read_headers
from abstractor.linking.headers.mixed_files import unwanted
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page_parts import Region
from abstractor.reasons import Reason, worded
from abstractor.spans import Doubt, Span


def report_type(text: str, codebooks: Sequence[Codebook]) -> Codebook | None:
    """Where its words fit an operative and a pathology codebook alike, its header decides."""
    if found := recognise(text, codebooks):
        return found
    (header,) = read_headers(text.partition("\f")[0])
    if header.kind == "other" or not (header.kind or header.accession):
        return None
    return recognise(text, [each for each in codebooks if each.is_operative == (header.kind == "operative")])


def suggest(
    extractor: Extractor,
    text: CorrectedText,
    doubt: Reason | None = None,
    date_order: Order | None = None,
    headers: Sequence[Header] = (),
) -> list[Row]:
    """`doubt` is a reason to check every field. By the `headers`, a chart's other pages are passed over."""
    doubts = [*text.doubts, Doubt(Span(0, len(text.text)), doubt)] if doubt else text.doubts
    others = [header.region for header in unwanted(headers, extractor.codebook.is_operative)]
    rows = extractor.extract(_without(text, others), doubts, date_order)
    rows = [_mark_all(extractor, row, doubt) for row in rows] if doubt and headers else rows
    return [_mark_gaps(extractor, row, text) for row in rows] if text.page_problems else rows


def suggested_cell(suggestion: Suggestion, text: CorrectedText) -> Cell:
    return Cell(
        suggestion.value,
        Status.MARKED if suggestion.reasons_to_check else Status.SUGGESTED,
        suggested=suggestion.value,
        raw_text=suggestion.raw_text,
        page=text.page_at(suggestion.evidence[0].start) + 1 if suggestion.evidence else None,
        rule=str(suggestion.rule or ""),
        reasons_to_check=worded(suggestion.reasons_to_check),
    )


def has_lost_page(text: CorrectedText) -> bool:
    return any(page.problem and not page.text.strip() for page in text.pages)


def _mark_gaps(extractor: Extractor, row: Row, text: CorrectedText) -> Row:
    """A badly read page may hold any missing value. An unread one may also overturn a found one."""
    page_is_lost = has_lost_page(text)
    stated = dict(row.stated)
    for field in extractor.codebook.fields:
        found = stated.get(field.key, Suggestion())
        if page_is_lost or not found.value:
            reasons = dict.fromkeys((*found.reasons_to_check, *text.page_problems))
            stated[field.key] = replace(found, reasons_to_check=tuple(reasons))
    return extractor.reconsider(replace(row, stated=stated), {})


def _mark_all(extractor: Extractor, row: Row, doubt: Reason) -> Row:
    """Two reports' statements can also cancel out, and leave a field empty. What is worked out inherits the mark."""
    stated = dict(row.stated)
    for key in extractor.codebook.fields_and_clues:
        found = stated.get(key, Suggestion())
        stated[key] = replace(found, reasons_to_check=tuple(dict.fromkeys((*found.reasons_to_check, doubt))))
    return extractor.reconsider(replace(row, stated=stated), {})


def _without(text: CorrectedText, regions: Sequence[Region]) -> str:
    """The body, with spaces in their place."""
    if not regions:
        return text.body
    characters = list(text.body)
    for page, spans in regions:
        at = text.page_starts[page]
        for span in spans or [Span(0, len(text.pages[page].text))]:
            start, end = text.to_corrected(Span(at + span.start, at + span.end))
            characters[start:end] = re.sub(r"[^\n]", " ", text.body[start:end])
    return "".join(characters)
