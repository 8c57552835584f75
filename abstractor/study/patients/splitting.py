"""Carrying out a split. What is slow is prepared first, so that the study is held only for the saving."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from sqlite3 import Connection

from abstractor.linking.headers.header import Header, whole_header
from abstractor.linking.headers.regions import region_header, region_text
from abstractor.linking.headers.splitting import is_another_patient
from abstractor.linking.model import Split
from abstractor.pipeline import report_type
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page_parts import PagePart, Region, joined
from abstractor.spans import Span
from abstractor.study.study import Refused, Study
from abstractor.study.tables import arrangements, codebooks, documents, page_parts
from abstractor.study.tables.patients import copy_identity

OTHER_PAGES = " other pages"
OUT_OF_DATE = "Those reports have changed meanwhile. Look at the question again."


@dataclass(frozen=True, slots=True)
class _Report:
    regions: list[Region]
    codebook: str | None
    header: Header


class PreparedSplit:
    def __init__(self, study: Study, split: Split) -> None:
        self._study, self._review = study, study.review(split.report_id)
        text = self._review.text
        regions = split.regions or tuple(map(Region, range(len(text.pages))))
        _check(text, regions, split)
        *parts, self._aside = _fewest_regions([[regions[at] for at in part] for part in (*split.parts, split.aside)])
        self._reports = self._typed(parts)
        self._cuts = self._cut([region for part in (*parts, self._aside) for region in part if region.spans])

    def save(self, db: Connection, action_id: int) -> None:
        review, reports = self._review, self._reports
        if documents.report_pages(db, review.report_id) != review.text.pages:
            raise Refused(OUT_OF_DATE)
        for codebook in self._study.codebooks():
            if any(report.codebook == codebook.name for report in reports):
                codebooks.store_if_new(db, codebook)
        ids, edits = self._page_ids(db)
        wanted = {review.report_id: [ids[region] for region in reports[0].regions]}
        codebooks.add_type_changes(db, action_id, [review.report_id], reports[0].codebook)
        for report in reports[1:]:
            report_id = documents.add_empty_report(db, self._name(report.regions[0]), report.codebook)
            wanted[report_id] = [ids[region] for region in report.regions]
            if not is_another_patient(reports[0].header, report.header):  # a spreadsheet's row names the patient once
                copy_identity(db, review.report_id, report_id)
        aside = [documents.add_empty_report(db, review.name + OTHER_PAGES, None)] if self._aside else []
        wanted |= {report_id: [ids[region] for region in self._aside] for report_id in aside}
        arrangements.arrange(db, action_id, wanted, aside, edits)

    def _typed(self, parts: list[list[Region]]) -> list[_Report]:
        """The first takes the report's place. Its decisions stay, so that is one of the type they were made under."""
        review, known = self._review, self._study.codebooks()
        own = review.codebook.name if review.codebook else None
        reports = []
        for part in parts:
            found = review.codebook
            if not (found and found.keywords):  # which a person chose, and which fits any organ
                found = report_type("\f".join(region_text(review.text, region).text for region in part), known)
            header = whole_header([region_header(review.text, region) for region in part])
            reports.append(_Report(part, found.name if found else None, header))
        has_decisions = any(row.decided for row in review.rows)
        heir = next((at for at, each in enumerate(reports) if has_decisions and each.codebook == own), 0)
        first = reports.pop(heir)
        codebook = own if has_decisions else first.codebook or own
        return [_Report(first.regions, codebook, first.header), *reports]

    def _cut(self, regions: Sequence[Region]) -> dict[Region, page_parts.Cut]:
        cuts: dict[Region, page_parts.Cut] = {}
        for page in {region.page for region in regions}:
            own = [region for region in regions if region.page == page]
            if not (source := self._study.page_source(self._review.report_id, page)):
                raise Refused(OUT_OF_DATE)
            cuts |= zip(own, page_parts.cut_page(source, [region.spans for region in own]), strict=True)
        return cuts

    def _page_ids(self, db: Connection) -> tuple[dict[Region, int], page_parts.Edits]:
        pages = arrangements.page_ids(db, self._review.report_id)
        in_force = documents.edits_in_force(db, self._review.report_id)
        ids = {Region(position): page_id for position, page_id in enumerate(pages)}
        edits: page_parts.Edits = []
        for region, cut in self._cuts.items():
            own = [edit for edit in in_force if edit.page == region.page]
            typed = [edit.span for edit in own if edit.text.strip()]
            if any(cut.part.holds(span) and not cut.part.holds_all(span) for span in typed):
                raise Refused(
                    f"Text that was typed on page {region.page + 1} stands in for lines of two reports. "
                    "Undo that edit, split the page, and then type it again."
                )
            ids[region] = page_parts.add_part(db, pages[region.page], cut)
            edits += [(ids[region], edit) for edit in cut.part.carry(own)]
        return ids, edits

    def _name(self, first: Region) -> str:
        pages = len(self._review.text.pages)
        page = f" page {first.page + 1:0{len(str(pages))}}" if pages > 1 else ""
        shared = sorted(region for region in self._cuts if region.page == first.page)
        part = f" part {shared.index(first) + 1:0{len(str(len(shared)))}}" if first.spans else ""
        return self._review.name + page + part


def _check(text: CorrectedText, regions: Sequence[Region], split: Split) -> None:
    """All that is printed must go to one report, or aside."""
    placed = sorted(chain(*split.parts, split.aside))
    is_sound = placed == list(range(len(regions))) and all(split.parts) and bool(split.parts)
    if not is_sound or {region.page for region in regions} != set(range(len(text.pages))):
        raise Refused(OUT_OF_DATE)
    for number in {region.page for region in regions if region.spans}:
        page = text.pages[number]
        spans = joined(span for region in regions if region.page == number for span in region.spans)
        if spans[-1].end > len(page.text) or not PagePart(page, spans).holds_all(Span(0, len(page.text))):
            raise Refused(OUT_OF_DATE)


def _fewest_regions(parts: list[list[Region]]) -> list[list[Region]]:
    """A page is cut only between reports."""
    owners = defaultdict(set)
    for number, part in enumerate(parts):
        for region in part:
            owners[region.page].add(number)
    fewest: list[list[Region]] = []
    for part in parts:
        fewest.append(own := [])
        for region in part:
            if len(owners[region.page]) == 1:
                own += [] if Region(region.page) in own else [Region(region.page)]
            elif own and own[-1].page == region.page and own[-1].spans[-1].end <= region.spans[0].start:
                own[-1] = Region(region.page, joined((*own[-1].spans, *region.spans)))
            else:
                own.append(region)
    return fewest
