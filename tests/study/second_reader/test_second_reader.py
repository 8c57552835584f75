import shutil
from contextlib import closing
from io import BytesIO
from pathlib import PurePath

import pytest
from PIL import Image

from abstractor.codebook.loading import bundled_codebooks, load_codebook, parse_codebook
from abstractor.errors import AbstractorError
from abstractor.reading.formats.files import render_page
from abstractor.reading.page import Method, Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.review.analysis import Material
from abstractor.study.review.blinding import BlindAnalyst
from abstractor.study.second_reader.adjudication import adjudicate, all_disputes
from abstractor.study.second_reader.audits import accepted_in_bulk, check_cell, draw_audit, latest_audit
from abstractor.study.second_reader.comparing import compare
from abstractor.study.second_reader.methods import methods_counts
from abstractor.study.second_reader.samples import Draw, draw_reports, samples, send_sample
from abstractor.study.second_reader.second_readings import Answer, merge_reading
from abstractor.study.second_reader.sources import Kind, Source
from abstractor.study.study import Study

FIRST, SECOND = Source(Kind.FIRST), Source(Kind.SECOND, "Bo")
MACHINE, ADJUDICATED = Source(Kind.MACHINE), Source(Kind.ADJUDICATED)
SIZE = "tumour_size_mm"


def finish(study, review, row=0, **values):
    row_id = review.rows[row].id
    for key, value in values.items():
        review = study.decide(review, row_id, key, value)
    review = study.accept_in_bulk(review, row_id, with_critical=True)
    for key, state in review.row(row_id).fields.items():
        if not state.decision:
            review = study.decide(review, row_id, key, state.value)
    return review


@pytest.fixture
def send(study, tmp_path):
    def send(*reviews, is_blind=False):
        path = tmp_path / "for Bo.abstractor"
        draw = Draw([review.report_id for review in reviews], len(reviews))
        assert send_sample(study, path, draw, "Bo", is_blind, Watcher())
        return path

    return send


def as_bo(path):
    return closing(Study(path, "Bo", Vectors()))


def differences(study, reference, other):
    found = compare(study, reference, other, Watcher()).pairing.differences()
    return [(pair.field.key, pair.reference, pair.other) for _, pair in found]


def test_a_seed_gives_the_same_sample_again():
    assert draw_reports(range(50), 5, 7) == draw_reports(range(49, -1, -1), 5, 7) != draw_reports(range(50), 5, 8)


def test_the_file_holds_nothing_of_the_first_reader_or_of_other_reports(study, add, send, report_text):
    review = add(report_text + "Zeppelin", "one.txt")
    add(report_text + "Quokka", "two.txt")
    review = study.edit_text(review, review.text.text.replace("22 mm", "23 mm"))
    review = study.leave_note(review, review.rows[0].id, SIZE, "Marmalade")
    finish(study, study.add_side(review, "right"), tumour_size_mm="77")
    path = send(review)
    assert b"Zeppelin" in path.read_bytes()
    assert not any(word in path.read_bytes() for word in (b"Quokka", b"Marmalade", b"first reader", b"23 mm"))
    with as_bo(path) as theirs:
        (report,) = theirs.summaries()
        (row,) = theirs.review(report.id).rows
        assert (report.name, row.fields[SIZE].value, row.decided) == ("one", "22", {})
    with pytest.raises(AbstractorError, match="exists"):
        send(review)


def test_only_its_own_pages_of_a_shared_pdf_travel(study, pathology, send, report_text):
    pdf, (light, dark) = BytesIO(), (Image.new("L", (850, 1100), shade) for shade in (220, 40))
    light.save(pdf, "PDF", save_all=True, append_images=[dark], resolution=100)
    pages = [Page(report_text, method=Method.SCAN), Page("Another patient", method=Method.SCAN)]
    review = study.add_report(PurePath("both.pdf"), pdf.getvalue(), pages, pathology)
    with study.database.transaction() as db:
        db.execute("DELETE FROM report_pages WHERE position = 1")
    path = send(review)
    assert b"Another patient" not in path.read_bytes()
    with as_bo(path) as theirs:
        source = theirs.page_source(1, 0)
    assert source.content.count(b"/DCTDecode") == 1
    assert render_page(source.content, 0, source.page, 1).getpixel((300, 300)) == pytest.approx((220,) * 3, abs=3)


def test_a_cancelled_sample_leaves_nothing(study, add, tmp_path):
    watcher, before = Watcher(), set(tmp_path.iterdir())
    watcher.cancel.set()
    assert not send_sample(study, tmp_path / "x.abstractor", Draw([add().report_id], 1), "Bo", True, watcher)
    assert not samples(study)
    assert not [path for path in set(tmp_path.iterdir()) - before if not path.name.startswith(study.path.stem)]


def test_a_blind_file_suggests_nothing_even_after_decisions(add, send):
    with as_bo(send(add(), is_blind=True)) as theirs:
        review = theirs.review(1)
        for key, value in {"side": "left", "invasive_carcinoma": "present", "nodes_positive": "2"}.items():
            review = theirs.decide(review, review.rows[0].id, key, value)
        states = review.rows[0].fields
        assert not any(s.suggestion.value or s.suggestion.evidence or s.rivals for s in states.values())
        assert states[SIZE].reasons_to_check
        assert not any(cell.suggested or cell.raw_text for cell in review.records()[0].cells.values())


def test_a_blind_file_does_not_date_the_operation(add, send, report_text):
    with as_bo(send(add(f"MRN: 00412345\nDate of surgery: 27 March 2024\n{report_text}"), is_blind=True)) as theirs:
        assert [(row.date, row.side) for row in gather_operations(theirs, Watcher()).rows] == [("", "")]


def test_a_partly_done_file_a_repeat_a_newer_and_an_older_one(study, add, send, tmp_path):
    path = send(finish(study, add(name="a.txt")), finish(study, add(name="b.txt")))
    with pytest.raises(AbstractorError, match="Nothing has been read"):
        merge_reading(study, path, Watcher())
    with as_bo(path) as theirs:
        review = theirs.review(1)
        theirs.decide(review, review.rows[0].id, SIZE, "25")
    older = shutil.copy(path, tmp_path / "older.abstractor")
    merged = merge_reading(study, path, Watcher())
    assert (merged.finished, merged.begun, merged.is_repeat) == (0, 1, False)
    assert compare(study, FIRST, SECOND, Watcher()).scores[0].cells == 1
    assert merge_reading(study, path, Watcher()).is_repeat
    adjudicate(study, all_disputes(study, "Bo", Watcher())[0], Answer("22"), "Printed so")
    with as_bo(path) as theirs:
        finish(theirs, theirs.review(1), tumour_size_mm="26", surgery_date="2024-03-04")
    assert merge_reading(study, path, Watcher()).finished == 1
    assert [(each.second.value, each.ruling) for each in all_disputes(study, "Bo", Watcher())][1] == ("26", None)
    with pytest.raises(AbstractorError, match="newer file"):
        merge_reading(study, older, Watcher())


def test_files_that_belong_elsewhere_are_refused(study, add, send, tmp_path):
    path = send(add())
    with closing(Study.create(tmp_path / "other.abstractor", "Cy", Vectors())) as other:
        with pytest.raises(AbstractorError, match="another study"):
            merge_reading(other, path, Watcher())
        with pytest.raises(AbstractorError, match="that is open"):
            merge_reading(other, other.path, Watcher())
    with pytest.raises(AbstractorError, match="not a second reader's file"):
        merge_reading(study, other.path, Watcher())


def test_the_file_has_the_studys_passphrase(tmp_path, pathology, report_text):
    path = tmp_path / "for Bo.abstractor"
    with closing(Study.create(tmp_path / "s.abstractor", "Al", Vectors(), "a long secret")) as study:
        study.add_report(PurePath("a.txt"), b"a", [Page(report_text)], pathology)
        send_sample(study, path, Draw([1], 1), "Bo", False, Watcher())
        assert b"PATHOLOGY" not in path.read_bytes()
        with closing(Study(path, "Bo", Vectors(), "a long secret")) as theirs:
            finish(theirs, theirs.review(1))
        assert merge_reading(study, path, Watcher()).finished == 1


def test_a_value_that_a_changed_codebook_cannot_hold_is_named(study, add, send, pathology):
    path = send(finish(study, add()))
    with as_bo(path) as theirs:
        theirs.set_codebook((), parse_codebook(pathology.source.replace("upper_inner", "inner_top")))
        finish(theirs, theirs.review(1), tumour_quadrant="inner_top")
    notes = " ".join(merge_reading(study, path, Watcher()).notes)
    assert "no place for “inner_top”" in notes
    assert "differs from this study's in tumour_quadrant" in notes
    assert not differences(study, FIRST, SECOND)


def test_a_ruling_becomes_the_value_and_leaves_the_first_reading(study, add, send):
    review = finish(study, add(), tumour_size_mm="21")
    with as_bo(path := send(review)) as theirs:
        finish(theirs, theirs.review(1), tumour_size_mm="25")
    merge_reading(study, path, Watcher())
    (dispute,) = all_disputes(study, "Bo", Watcher())
    assert not differences(study, ADJUDICATED, SECOND)
    with pytest.raises(AbstractorError, match="reason"):
        adjudicate(study, dispute, dispute.second, " ")
    review = adjudicate(study, dispute, dispute.second, "The addendum gives 25")
    assert review.rows[0].fields[SIZE].value == "25"
    assert differences(study, FIRST, SECOND) == [(SIZE, "21", "25")]
    assert differences(study, ADJUDICATED, MACHINE) == [(SIZE, "25", "22")]
    assert "adjudicated: 1 (0 for the first reader, 1 for the second" in methods_counts(study, Watcher())
    with study.database.transaction() as db:
        assert db.execute("SELECT note FROM actions ORDER BY id DESC").fetchone()[0].endswith("addendum gives 25")
    study.undo()
    assert all_disputes(study, "Bo", Watcher())[0].ruling is None
    study.decide(study.review(1), review.rows[0].id, SIZE, "25")  # a change of mind must not improve agreement
    assert differences(study, FIRST, SECOND) == [(SIZE, "21", "25")]


def test_a_side_that_only_the_second_reader_has(study, add, send):
    with as_bo(path := send(finish(study, add()))) as theirs:
        finish(theirs, theirs.add_side(finish(theirs, theirs.review(1)), "right"), 1, er="positive")
    merge_reading(study, path, Watcher())
    before = differences(study, FIRST, SECOND)
    assert before == [("side", "", "right"), ("er", "", "positive")]
    (dispute,) = all_disputes(study, "Bo", Watcher())
    assert len(adjudicate(study, dispute, dispute.first, "History only").rows) == 1
    assert [each.ruling for each in all_disputes(study, "Bo", Watcher())] == [""]
    adjudicate(study, dispute, dispute.second, "Part C is the right breast")
    row, er = all_disputes(study, "Bo", Watcher())
    assert (row.ruling, er.ruling) == ("present", None)
    review = adjudicate(study, er, er.second, "Part C")
    assert review.rows[1].decided == {"side": "right", "er": "positive"}
    assert differences(study, FIRST, SECOND) == before


def test_a_side_that_only_the_first_reader_has(study, add, send):
    review = finish(study, study.add_side(finish(study, add()), "right"), 1, er="positive")
    with as_bo(path := send(review)) as theirs:
        finish(theirs, theirs.review(1))
    merge_reading(study, path, Watcher())
    (dispute,) = all_disputes(study, "Bo", Watcher())
    assert len(adjudicate(study, dispute, dispute.second, "History only").rows) == 1
    assert [each.ruling for each in all_disputes(study, "Bo", Watcher())] == [""]
    assert differences(study, FIRST, ADJUDICATED) == [("side", "right", ""), ("er", "positive", "")]


def test_the_machine_is_judged_without_peoples_edits(study, add):
    review = add()
    finish(study, study.edit_text(review, review.text.text.replace("22 mm", "23 mm")))
    assert differences(study, FIRST, MACHINE) == [(SIZE, "23", "22")]
    assert not differences(study, FIRST, Source(Kind.TAUGHT))


def test_an_audit_estimates_the_error_left(study, add):
    finish(study, add())
    cells = accepted_in_bulk(study, Watcher())
    draw_audit(study, cells, 4, seed=3, with_empty=False)
    audit = latest_audit(study)
    assert (audit.drawn_from, audit.error_rate) == (sum(bool(cell[3]) for cell in cells), None)
    for at, cell in enumerate(audit.cells):
        check_cell(study, cell, cell.value if at else "")
    audit = latest_audit(study)
    assert audit.error_rate == pytest.approx((0.25, 0.0456, 0.6994), abs=1e-4)
    assert audit.errors_left.value == (audit.drawn_from - 4) / 4
    study.undo()
    assert latest_audit(study).checked == 3


def test_specimens_and_free_text_are_read_blind_compared_and_adjudicated(study, add, send, tmp_path):
    text = "A. Gallbladder, cholecystectomy:\nChronic cholecystitis\n\nB. Liver, wedge biopsy:\nSteatosis\n"
    review = finish(study, finish(study, add(text, codebook=load_codebook("specimen-keywords"))), 1)
    with as_bo(path := send(review, is_blind=True)) as theirs:
        (row,) = theirs.review(1).rows
        assert not any(state.value for state in row.fields.values())
        for at, organ in enumerate(("GALLBLADDER", "Liver", "Node")):
            if at:
                theirs.add_specimen(theirs.review(1), theirs.review(1).rows[-1].id)
            same = {**review.rows[at].decided} if at < 2 else {}
            finish(theirs, theirs.review(1), at, **same | {"specimen": organ})
    merge_reading(study, path, Watcher())
    assert differences(study, FIRST, SECOND) == [("specimen", "", "Node")]
    for _ in range(2):
        dispute = all_disputes(study, "Bo", Watcher())[-1]
        review = adjudicate(study, dispute, dispute.second, "Named in the gross description")
    assert [row.fields["specimen"].value for row in review.rows] == ["Gallbladder", "Liver", "Node"]
    (sheet := tmp_path / "hand.csv").write_text("report,specimen\nreport,gallbladder\nreport,Spleen\n")
    assert differences(study, Source(Kind.SPREADSHEET, str(sheet)), MACHINE) == [("specimen", "Spleen", "Liver")]


def test_a_spreadsheet_finds_its_rows_by_record_number_and_date(study, add, report_text, tmp_path):
    add(f"MRN: 00412345\nDate of surgery: 27 March 2024\n{report_text}")
    (sheet := tmp_path / "hand.csv").write_text(f"MRN,Date,Side,{SIZE}\n00412345,27/03/2024,Left,23\n")
    assert differences(study, Source(Kind.SPREADSHEET, str(sheet)), MACHINE) == [(SIZE, "23", "22")]


@pytest.mark.parametrize("codebook", bundled_codebooks(), ids=lambda codebook: codebook.name)
def test_no_codebook_suggests_anything_blind(codebook, report_text):
    analysis = BlindAnalyst(Vectors()).analyse(Material((Page(report_text),), codebook, {}))
    (row,) = analysis.rows
    assert not any(found.value or found.evidence or found.raw_text for found in row.suggestions.values())
