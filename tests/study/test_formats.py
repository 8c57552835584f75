"""Every format that a version has written must open whole. `formats/make_fixture.py` says what each one holds."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.exchange.records import Status
from abstractor.reading.files import render_page
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.schema import FORMAT_VERSION
from abstractor.study.study import Study


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION))
def test_a_study_of_each_format_opens_whole(version, tmp_path):
    fixture = Path(__file__).with_name("formats") / f"format-{version}.abstractor"
    with closing(Study(Path(shutil.copy(fixture, tmp_path)), "later reader", Vectors())) as study:
        reviews = {summary.name: study.review(summary.id) for summary in study.summaries()}
        assert reviews.keys() == {"scanned", "typed", "letter", "turned"}
        assert reviews["letter"].codebook is None
        assert [failed.name for failed in study.failed_files()] == ["empty.pdf"]
        assert study.unfinished_imports() == [Path("more reports")]

        assert study.fixes() == {"Pxesxnt": "Present"}
        assert "\fLymphovascular invasion: Present" in reviews["typed"].text.text

        scanned = reviews["scanned"]
        assert "examined: 4" in scanned.text.text
        assert "examined: 3" in scanned.text.as_read
        start = scanned.text.text.index("22 mm")
        (place,) = scanned.text.places(Span(start, start + 5))
        source = study.page_source(scanned.report_id, 0)
        image = render_page(source.content, source.position, source.page, 1).convert("L")
        box, (width, height) = place.box, image.size
        darkest, _ = image.crop(
            (box.left * width, box.top * height, box.right * width, box.bottom * height)
        ).getextrema()
        assert darkest < 160  # the box lies on ink

        (table,) = gather_tables(study, Watcher())
        left, right = (record.cells for record in table.records if record.report == "scanned")
        assert {key: (cell.value, cell.status) for key, cell in left.items() if cell.status.is_reviewed} == {
            "side": ("left", Status.ACCEPTED),
            "tumour_size_mm": ("22", Status.ACCEPTED),
            "histologic_grade": ("3", Status.CORRECTED),
            "er": ("", Status.LEFT_EMPTY),
            "nodes_positive": ("9", Status.CORRECTED),
        }
        grade = left["histologic_grade"]
        assert (grade.suggested, grade.page, grade.reviewer) == ("2", 1, "Example Reviewer")
        assert left["er"].empty_reason == "not stated"
        assert right["side"].value == "right"

        nodes = left["nodes_positive"]
        assert (nodes.selected_text, nodes.override_reason) == ("22 mm", "As printed")
        assert scanned.rows[0].fields["nodes_positive"].decision.selection.places(scanned.text) == [place]
        assert (left["pr"].note, scanned.rows[0].fields["pr"].is_postponed) == ("Wait for the addendum", True)

        assert [lesson.words for lesson in study.lessons()] == ["Girth"]
        size = reviews["typed"].rows[0].fields["tumour_size_mm"]
        assert (size.value, size.status) == ("17", Status.BULK_ACCEPTED)
        titles = [codebook.title for codebook in study.codebook_versions("breast-pathology")]
        assert titles == ["Breast pathology", "Second version"]
        assert [hit.report for hit in study.search("addendum")] == ["scanned"]

        assert reviews["turned"].text.pages[0].turn == 180
        study.undo()
        assert study.review(reviews["turned"].report_id).text.pages[0].turn == 0
