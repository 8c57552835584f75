import re
import zlib
from contextlib import closing, suppress
from io import BytesIO
from pathlib import PurePath

import docx
import openpyxl
import pytest
from PIL import Image

from abstractor.codebook.loading import load_codebook
from abstractor.learning.lesson import Lesson
from abstractor.linking.cohort import Member
from abstractor.linking.model import Decide, Join, Patient, SetAside, Setting
from abstractor.reading.formats.files import open_file, render_page
from abstractor.reading.page import Method, Page
from abstractor.reasons import How, Why
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.erasure.erase import erase
from abstractor.study.erasure.plan import SharedReport, people, plan_erasure
from abstractor.study.exporting.export import export_as
from abstractor.study.exporting.merging import merge_study
from abstractor.study.importing.unattended import import_reports
from abstractor.study.patients.answers import accept_splits, apply_changes, bring_back
from abstractor.study.patients.links import cohort, keep_cohort, link_study
from abstractor.study.patients.operation_rows import gather_operations
from abstractor.study.second_reader.adjudication import adjudicate, all_disputes
from abstractor.study.second_reader.audits import accepted_in_bulk, draw_audit, latest_audit
from abstractor.study.second_reader.samples import Draw, send_sample
from abstractor.study.second_reader.second_readings import merge_reading
from abstractor.study.storage import database
from abstractor.study.storage.file_errors import StorageFailed
from abstractor.study.study import Study
from abstractor.study.tables.arrangements import hidden_reports
from abstractor.study.tables.history import ActionKind, Seen, Verdict, add_action, add_decision
from abstractor.study.tables.keyword_models import Outcome, store_model

TRACES = re.compile(rb"quillfeather|zenobia|7001111|S-041|xylophone|marzipan", re.IGNORECASE)


def pathology_of(name, number, line="Tumour size: 22 mm"):
    return (
        f"SURGICAL PATHOLOGY REPORT\nPatient: {name}\nMRN: {number}\nDate of surgery: 2024-03-14\n"
        f"FINAL DIAGNOSIS\nLeft breast, lumpectomy: invasive ductal carcinoma.\n{line}\n"
    )


HERS = pathology_of("Quillfeather, Zenobia", 7001111, "Tumour size: 37 mm xylophone\nMarzipan girth: 4 mm")
HIS = pathology_of("Oakhollow, Bram", 8552364, "Histologic grade: 2")


def erase_her(study):
    bring_up_to_date(study, Watcher())
    linking = link_study(study)
    (person,) = (each for each in people(linking) if each.record_number == "7001111")
    plan = plan_erasure(study, linking, person)
    erase(study, plan, plan.theirs)
    return plan


def traces(study):
    """In every file's bytes, and in every stored value, unpacked."""
    found = [file.read_bytes() for file in study.path.parent.glob(f"*{study.path.name}*")]
    with study.database.transaction() as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            for value in (value for row in db.execute(f"SELECT * FROM {table}") for value in row):
                found.append(f"{table} {value}".encode())
                with suppress(zlib.error, TypeError):
                    found.append(zlib.decompress(value))
    return [each[:40] + trace[0] for each in found if (trace := TRACES.search(each))]


@pytest.mark.parametrize("passphrase", [None, "a long passphrase"])
def test_nothing_of_a_patient_is_left_and_the_others_lose_nothing(tmp_path, pathology, passphrase, tmp_path_factory):
    def add(name, text):
        return study.add_report(PurePath(name), f"{name}{text}".encode(), [Page(text)], pathology)

    with closing(Study.create(tmp_path / "Study.abstractor", "reader", Vectors(), passphrase)) as study:
        keep_cohort(study, [Member("S-041", "7001111", ()), Member("S-042", "8552364", ())])
        hers, his = add("S-041 path.txt", HERS), add("S-042 path.txt", HIS)
        copy, addendum = add("copy.txt", HERS + " "), add("more.txt", "ADDENDUM\nMRN: 7001111\nA xylophone.")
        study.add_report(PurePath("letter.txt"), b"l", [Page("Patient: Zenobia Quillfeather\nMRN: 7001111")], None)
        study.leave_note(addendum, addendum.rows[0].id, "er", "Ask Mrs Quillfeather")
        apply_changes(study, [SetAside(copy.report_id), Join(addendum.report_id, hers.report_id)])
        hers = study.review(hers.report_id)
        study.decide(hers, hers.rows[0].id, "tumour_size_mm", "38")
        study.edit_text(hers, hers.text.text.replace("xylophone", "xylophones"))
        study.undo()
        study.decide(his, his.rows[0].id, "histologic_grade", "3")
        taught = [
            Lesson(kind="signpost", codebook=pathology.name, field="tumour_size_mm", words=words)
            for words in ("Marzipan girth", "Date of surgery")
        ]
        study.keep_lessons(taught)
        for name in ("Quillfeather op.pdf", "S-041/scan.pdf", "7001111.tif", "S-042.pdf"):
            study.note_failure(PurePath(name), "it is empty")
        sent = tmp_path_factory.mktemp("sent") / "Second.abstractor"
        send_sample(study, sent, Draw([hers.report_id, his.report_id], 2), "second", False, Watcher())
        gather_operations(study, Watcher())
        assert traces(study)

        erase_her(study)

        assert traces(study) == []
        assert [report.name for report in study.summaries()] == ["S-042 path"]
        assert [member.study_id for member in cohort(study)] == ["S-042"]
        assert [failed.name for failed in study.failed_files()] == ["S-042.pdf"]
        assert study.lessons() == (taught[1],)
        assert study.undo() is None
    with closing(Study(study.path, "reader", Vectors(), passphrase)) as study:
        assert study.review(his.report_id).rows[0].fields["histologic_grade"].value == "3"
        with pytest.raises(Exception, match="only ever added"), study.database.transaction() as db:
            db.execute("DELETE FROM decisions")


@pytest.mark.parametrize(("kind", "her_place"), [("PDF", 0), ("TIFF", 1)])
def test_their_pages_leave_a_file_that_holds_others_too(study, pathology, kind, her_place):
    texts, shades = ([HERS, HIS], [40, 200]) if her_place == 0 else ([HIS, HERS], [200, 40])
    pictures = [Image.new("L", (425, 550), shade) for shade in shades]
    pictures[0].save(file := BytesIO(), kind, save_all=True, append_images=pictures[1:], title="Zenobia")
    pages = [Page(text, method=Method.SCAN) for text in texts]
    review = study.add_report(PurePath(f"Quillfeather.{kind}"), file.getvalue(), pages, pathology)
    review = study.replace_page(review.report_id, 1 - her_place, Page(f"{HIS}Read again", method=Method.SCAN))
    review = study.edit_text(
        review, review.text.text.replace("37 mm", "37 mm marzipan").replace("grade: 2", "grade: 1")
    )
    study.decide(review, review.rows[0].id, "tumour_size_mm", "37")
    with pytest.raises(SharedReport, match="Split it first"):
        erase_her(study)
    accept_splits(study)

    erase_her(study)

    assert traces(study) == []
    (his,) = study.summaries()
    assert study.review(his.id).text.text == f"{HIS}Read again".replace("grade: 2", "grade: 1")
    source = study.page_source(his.id, 0)
    assert source.position == 1 - her_place
    drawn = [render_page(source.content, place, source.page, 0.1) for place in range(source.position + 1)]
    assert [image.convert("L").getpixel((9, 9)) for image in drawn] == [255, 200][her_place:]
    assert study.report_holding(file.getvalue()) == his.name


def test_another_patients_report_that_names_them_is_pointed_out_and_kept(study, add):
    add(HERS, "hers.txt")
    his = add(f"{HIS}Sister: Zenobia Quillfeather", "his.txt")
    assert erase_her(study).perhaps == {his.report_id: "his"}
    assert [report.name for report in study.summaries()] == ["his"]


def test_a_file_that_could_not_be_written_afresh_is_at_the_next_opening(study, add, reopen, monkeypatch):
    def fail(*_):
        raise StorageFailed("The disk is full.")

    add(HERS)
    with study.database.transaction() as db:
        db.execute("PRAGMA secure_delete = OFF")
    with monkeypatch.context() as patch:
        patch.setattr(database, "compacted", fail)
        with pytest.raises(StorageFailed, match="scraps of them may stay"):
            erase_her(study)
    assert study.summaries() == []
    assert traces(study)
    assert traces(reopen(study)) == []


def joined(study, pathology, texts, content=b"joined", method=Method.TEXT):
    return study.add_report(PurePath("batch"), content, [Page(text, method=method) for text in texts], pathology)


def test_their_edits_go_though_a_page_of_another_was_read_again_after_them(study, pathology):
    review = joined(study, pathology, [HERS, HIS])
    study.edit_text(review, review.text.text.replace("37 mm", "37 mm marzipan"))
    study.replace_page(review.report_id, 1, Page(f"{HIS}Read again"))
    accept_splits(study)
    erase_her(study)
    assert traces(study) == []
    assert [study.review(each.id).text.text for each in study.summaries()] == [f"{HIS}Read again"]


@pytest.mark.parametrize("is_set_aside", [False, True])
def test_a_report_that_once_held_their_page_keeps_nothing_of_them(study, pathology, is_set_aside):
    review = joined(study, pathology, [HIS, HERS])
    row = review.rows[0].id
    study.leave_note(review, row, "er", "Page 2 is Mrs Quillfeather's, MRN 700-1111")
    study.decide(review, row, "tumour_size_mm", "37", why="as for 7001111")
    accept_splits(study)
    if is_set_aside:
        apply_changes(study, [SetAside(review.report_id)])
    erase_her(study)
    assert traces(study) == []
    if not is_set_aside:
        assert study.review(review.report_id).rows[0].fields["er"].note == "Page 2 is Mrs erased's, MRN erased"


@pytest.mark.parametrize("was_replaced", [False, True])
def test_pages_of_another_that_were_set_aside_with_theirs_can_still_be_brought_back(
    study, pathology, add, was_replaced
):
    his = [HIS, "Margins are clear."]
    old = joined(study, pathology, his if was_replaced else [HERS, "A xylophone.", *his]).report_id
    hers = add(HERS).report_id
    apply_changes(study, [Join(hers, old, replaces=True) if was_replaced else SetAside(old)])
    erase_her(study)
    assert traces(study) == []
    with study.database.transaction() as db:
        ((kept, _),) = hidden_reports(db)
    bring_back(study, kept)
    assert [page.text for page in study.review(kept).text.pages] == his


def test_a_picture_page_of_another_stays_in_a_word_file_that_begins_with_text(study, pathology):
    document = docx.Document()
    document.add_paragraph(pathology_of("Fernside, Ada", 9120457))
    document.add_page_break()
    document.add_paragraph(HERS)
    document.add_page_break()
    Image.new("L", (1275, 1650), 200).save(picture := BytesIO(), "PNG", dpi=(200, 200))
    document.add_picture(picture)
    document.save(file := BytesIO())
    first, second, _ = open_file(file.getvalue(), "batch.docx").parts
    study.add_report(PurePath("batch"), file.getvalue(), [first, second, Page(HIS, method=Method.SCAN)], pathology)
    accept_splits(study)
    erase_her(study)
    source = study.page_source(max(each.id for each in study.summaries()), 0)
    assert not source.content.startswith(b"PK")
    assert render_page(source.content, 2, source.page, 0.1).convert("L").getpixel((9, 9)) == 200


def test_a_patient_from_a_spreadsheet_goes_after_every_kind_of_use(study, tmp_path_factory):
    def saved(name, *rows):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(folder / name)
        return folder / name

    folder, watcher = tmp_path_factory.mktemp("outside"), Watcher()
    rows = ["S-041", 7001111, HERS], ["S-042", 8552364, HIS.replace("Left", "Right")]
    import_reports(study, [saved("all.xlsx", ["Study id", "MRN", "Report text"], *rows)], watcher, None, None, "")
    hers, his = ids = [each.id for each in study.summaries()]
    for review in map(study.review, ids):
        study.accept_in_bulk(review, review.rows[0].id, with_critical=True)
    study.decide(review, review.rows[0].id, "tumour_size_mm", "20")
    draw_audit(study, accepted_in_bulk(study, watcher), 50, 1, False)
    send_sample(study, folder / "Second.abstractor", Draw(ids, 2), "second", False, watcher)
    with closing(Study(folder / "Second.abstractor", "second", Vectors())) as second:
        for review in (second.review(each.id) for each in second.summaries()):
            second.decide(review, review.rows[0].id, "tumour_size_mm", "55")
    merge_reading(study, folder / "Second.abstractor", watcher)
    dispute = next(each for each in all_disputes(study, "second", watcher) if each.report_id == hers)
    adjudicate(study, dispute, dispute.second, "Asked Zenobia")
    outcome = Outcome(base="", trained_at="", reports=2, specimens=2, unseen_reports=0, unseen_specimens=0, scores=())
    store_model(study.database, "keywords", outcome, {"weights": b"xylophone"}, ids)
    registry = saved("registry.xlsx", ["MRN", "Date of surgery", "Side", "Tumour size (mm)"], [1, "2020-01-01", "Left"])
    for patient in (Patient("S-041", "7001111"), Patient("S-042", "8552364")):  # his is hers for a while
        apply_changes(study, [Decide(his, patient)])
        export_as("redcap", study, folder / "redcap.csv", watcher, False, True, False)
        merge_study(study, registry, folder / "merged.xlsx", accept_mapping=True, unreviewed=True, overwrite=True)
    before = study.review(his).rows, all_disputes(study, "second", watcher)[-1]

    erase_her(study)

    assert traces(study) == []
    assert (study.review(his).rows, *all_disputes(study, "second", watcher)) == before
    assert {cell.report_id for cell in latest_audit(study).cells} == {his}
    assert [row.study_id for row in gather_operations(study, watcher).rows] == ["S-042"]


def test_an_answer_on_dates_goes_if_it_is_kept_under_her_name(study, add):
    add(f"Quillfeather, Zenobia\n{HERS}", "a.txt")
    add(f"Lakeside Clinic\n{HIS}", "b.txt")
    apply_changes(
        study, [Setting(f"date order {top}", "day first") for top in ("QUILLFEATHERZENOBIA", "LAKESIDECLINIC")]
    )
    erase_her(study)
    assert not traces(study)
    assert b"date order LAKESIDECLINIC" in study.path.read_bytes()


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_that_was_set_aside_goes_whichever_reading_says_whose_it_is(study, add, order):
    first, later = ["~ ,, '", f"Quillfeather, Zenobia\n{HERS}"][::order]
    add(HERS, "a.txt")
    copy = add(first, "b.txt").report_id
    study.replace_page(copy, 0, Page(later, method=Method.SCAN, turn=180))
    apply_changes(study, [SetAside(copy), Setting("date order QUILLFEATHERZENOBIA", "day first")])
    erase_her(study)
    assert traces(study) == []


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (f"{HIS}\f{HERS}", Seen(rule=How.IN_SECTION(How.AFTER_LABEL("Marzipan girth"), "diagnosis"))),
        (f"{HIS}\f{HERS}", Seen(reasons_to_check=(Why.STRAY_WORDS("xylophone"),))),
        (HIS, Seen(reasons_to_check=(Why.DERIVED_DIFFERS(How.FIELD_VALUE("Note", "Quillfeather"), "2"),))),
        (HIS, Seen(reasons_to_check=(Why.SENTENCE('"Quillfeather" is unclear on the scan'),))),
    ],
)
def test_her_words_go_from_the_rules_and_reasons_that_a_reviewer_saw(study, add, text, seen):
    add(HERS.replace("37", "12"), "hers.txt")
    review = add(text, "his.txt")
    with study.database.transaction() as db:
        action = add_action(db, review.report_id, ActionKind.DECIDE, "reader", review.rows[0].id, "histologic_grade")
        add_decision(db, action, review.rows[0].id, "histologic_grade", Verdict.ACCEPT, "2", seen)
    accept_splits(study)
    erase_her(study)
    assert traces(study) == []
    assert study.review(review.report_id).rows[0].decided == {"histologic_grade": "2"}


def test_a_value_that_quotes_only_a_later_reading_of_her_page_goes(study, add):
    both = add(f"{HIS}\f{HERS}", "both.txt", load_codebook("specimen-keywords")).report_id
    review = study.replace_page(both, 1, Page(f"{HERS}Zenobia nodule", method=Method.SCAN))
    study.decide(review, review.rows[0].id, "pathology", "Zenobia nodule")
    accept_splits(study)
    erase_her(study)
    assert traces(study) == []
    assert [row.id for row in study.review(both).rows] == [review.rows[0].id]
