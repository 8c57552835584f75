"""Every format that a version has written must open whole. The scripts in `formats` say what each one holds."""

import json
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.codebook.loading import parse_codebook
from abstractor.exchange.records import Status
from abstractor.reading.formats.files import render_page
from abstractor.reasons import worded
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.cell_history import cell_history
from abstractor.study.exporting.merging import remembered_mappings
from abstractor.study.patients.links import cohort
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.second_reader.adjudication import all_disputes
from abstractor.study.second_reader.audits import latest_audit
from abstractor.study.second_reader.samples import samples
from abstractor.study.storage.schema import FORMAT_VERSION
from abstractor.study.study import Study
from abstractor.study.tables import keyword_models


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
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


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_an_override_of_each_format_is_in_force_however_its_check_is_reworded(version, tmp_path):
    fixture = Path(__file__).with_name("formats") / f"format-{version}.abstractor"
    message = "More nodes are positive than were examined."
    with closing(Study(Path(shutil.copy(fixture, tmp_path)), "later reader", Vectors())) as study:
        before = study.review(next(each.id for each in study.summaries() if each.name == "scanned"))
        study.set_codebook([before.report_id], parse_codebook(before.codebook.source.replace(message, "Too many.")))
        after = study.review(before.report_id)
        for review, wording in ((before, message), (after, "Too many.")):
            state, cells = review.rows[0].fields["nodes_positive"], review.records()[0].cells
            assert wording in worded(state.suggestion.reasons_to_check)
            assert (state.is_settled, state.failed_checks) == (True, ())
            assert cells["nodes_positive"].overridden_checks == (message,)
            assert cells["tumour_size_mm"].rule.startswith("After the label “")


@pytest.mark.parametrize("version", range(2, FORMAT_VERSION + 1))
def test_a_cohort_under_a_passphrase_opens_whole(version, tmp_path):
    fixture = shutil.copy(Path(__file__).with_name("formats") / f"format-{version}-cohort.abstractor", tmp_path)
    with closing(Study(Path(fixture), "later reader", Vectors(), "a fictitious passphrase")) as study:
        ids = {summary.name: summary.id for summary in study.summaries()}
        assert [member.record_number for member in cohort(study)] == ["0001234", "7700456"]
        rows = gather_operations(study, Watcher()).rows
        assert [(row.study_id, row.date, row.instance, *(r.report for r in row.records.values())) for row in rows] == [
            ("001", "2023-04-03", 1, "batch"),
            ("001", "2023-06-20", 2, "batch page 2"),
            ("003", "", 1, "row"),
        ]

        assert [(sample.reader, sample.seed) for sample in samples(study)] == [("Second Reader", 7)]
        (dispute,) = all_disputes(study, "Second Reader", Watcher())
        assert (dispute.first.value, dispute.second.value) == ("22", "23")
        assert (dispute.ruling, dispute.reason) == ("23", "Measured again")
        audit = latest_audit(study)
        assert (len(audit.cells), audit.checked, audit.wrong) == (2, 1, 0)
        (mapping,) = remembered_mappings(study)
        assert [link.heading for link in mapping.links if link.is_key] == ["Study ID", "Surgery date", "Side"]

        review = study.review(ids["row"])
        assert review.rows[0].decided == {"specimen": "Skin"}
        assert "The site is not needed" in repr(cell_history(study, review, review.rows[0].id, "specimen"))
        with study.database.transaction() as db:
            model = keyword_models.stored_models(db)["specimen-keywords"]
            assert keyword_models.tags_of(db, ids["row"]) == (("digest", "", ()),)
        assert keyword_models.model_files(study.database, model.id) == {"a": b"weights"}

        while study.undo():
            pass
        assert study.review(ids["batch"]).text.text.count("\f") == 1


def test_a_pages_doubts_and_problem_from_format_2_still_mark_its_values(tmp_path):
    fixture = Path(shutil.copy(Path(__file__).with_name("formats") / "format-2.abstractor", tmp_path))
    problem, doubt = "was read badly: in words of long ago", '"2" is hard to make out'
    with closing(sqlite3.connect(fixture)) as db, db:
        page_id, text, layout = db.execute("SELECT id, text, layout FROM pages WHERE text LIKE '%22 mm%'").fetchone()
        at = text.index("22 mm")
        layout = json.loads(zlib.decompress(layout)) | {"problem": problem, "doubts": [[[at, at + 2], doubt]]}
        db.execute("UPDATE pages SET layout = ? WHERE id = ?", (zlib.compress(json.dumps(layout).encode()), page_id))
    with closing(Study(fixture, "later reader", Vectors())) as study:
        review = study.review(next(each.id for each in study.summaries() if each.name == "scanned"))
        assert review.text.problems == (f"Page 1 {problem}",)
        size = review.rows[0].fields["tumour_size_mm"]
        assert worded(size.suggestion.reasons_to_check)[:2] == (f"Page 1 {problem}", doubt)
        assert size.is_settled
