"""The headers of a report: one for each page, or for each part of a page that several reports share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from abstractor.linking.headers.blocks import header_starts
from abstractor.linking.headers.header import Header, read_header, read_headers
from abstractor.linking.headers.splitting import propose_parts
from abstractor.linking.headers.titles import is_prose
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page_parts import PagePart, Region, joined
from abstractor.reading.side_by_side import halves
from abstractor.spans import Span


def read_regions(text: CorrectedText) -> tuple[Header, ...]:
    """A page is taken apart only where a report is proposed to begin on it."""
    read = zip(read_headers(text.text, text.doubts), text.pages, strict=False)
    pages = tuple(replace(header, attachment=page.attachment) for header, page in read)
    corrected = text.text.split("\f")
    found = [header for page in pages for header in _candidates(text, page, corrected[page.region.page])]
    if len(found) == len(pages):
        return pages
    parts = propose_parts(found)
    owner = {index: None if part.is_other else number for number, part in enumerate(parts) for index in part.pages}
    headers: list[Header] = []
    for page, on_page in groupby(enumerate(found), lambda each: each[1].region.page):
        runs = [[header for _, header in run] for _, run in groupby(on_page, lambda each: owner[each[0]])]
        headers += [pages[page]] if len(runs) == 1 else [_as_one(text, run) for run in runs]
    return tuple(headers)


def region_text(text: CorrectedText, region: Region) -> CorrectedText:
    """As a report of one page."""
    part = PagePart(text.pages[region.page], region.spans)
    return CorrectedText([part.page()], part.carry(each for each in text.replacements if each.page == region.page))


def region_header(text: CorrectedText, region: Region) -> Header:
    own = region_text(text, region)
    return replace(read_header(own.text, 0, own.doubts), attachment=own.pages[0].attachment, region=region)


def cut_region(text: CorrectedText, region: Region, offsets: Sequence[int]) -> list[Region]:
    """At those offsets of its own corrected text."""
    page, own = text.pages[region.page], region_text(text, region)
    whole, rest, regions = PagePart(page, region.spans), region.spans, []
    for offset in offsets:
        before, after = PagePart(page, rest).cut_at(whole.to_whole(own.to_read(Span(offset, offset + 1)).start))
        if all(any(span.of(page.text).strip() for span in spans) for spans in (before, after)):
            regions.append(Region(region.page, before))
            rest = after
    return [*regions, Region(region.page, rest)]


def _candidates(text: CorrectedText, page: Header, corrected: str) -> Iterator[Header]:
    number = page.region.page
    columns = [region_header(text, Region(number, spans)) for spans in halves(text.pages[number]) or ()]
    if not (columns and _are_two_pages(text, *columns)):
        columns = [page]
    for column in columns:
        if starts := header_starts(corrected if column is page else region_text(text, column.region).text):
            yield from (region_header(text, region) for region in cut_region(text, column.region, starts))
        else:
            yield column


def _are_two_pages(text: CorrectedText, left: Header, right: Header) -> bool:
    """A header in two columns has each fact once, and a table has no sentences or headings on both sides."""
    facts = (left.record_numbers and right.record_numbers) or (left.name and right.name) or (left.kind and right.kind)
    return bool(facts) and all(
        half.kind or half.seems or any(map(is_prose, region_text(text, half.region).text.splitlines()))
        for half in (left, right)
    )


def _as_one(text: CorrectedText, run: list[Header]) -> Header:
    spans = joined(chain(*(header.region.spans for header in run)))
    return run[0] if len(run) == 1 else region_header(text, Region(run[0].region.page, spans))
