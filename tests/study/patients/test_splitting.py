"""Splitting within a page, and taking the reports from a chart."""

import csv
import json
import random
import zlib
from contextlib import closing, suppress
from io import BytesIO

import docx
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from abstractor.batch_jobs import Job
from abstractor.exchange.records import ExportOptions
from abstractor.linking.headers.lines import places_to_cut
from abstractor.linking.headers.regions import cut_region
from abstractor.linking.model import Join, SetAside, Split, Topic
from abstractor.reading.formats.files import render_page
from abstractor.reading.page import Box, Method, Page, Word
from abstractor.reading.page_parts import Region
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.erasure.erase import erase
from abstractor.study.erasure.plan import SharedReport, people, plan_erasure
from abstractor.study.importing.unattended import import_reports
from abstractor.study.patients.answers import accept_splits, apply_changes, bring_back
from abstractor.study.patients.links import link_study
from abstractor.study.second_reader.samples import Draw, send_sample
from abstractor.study.study import Refused, Study
from abstractor.study.tables.arrangements import hidden_reports
from abstractor.study.tables.selection import Selection

PEOPLE = {"0001234": ("NOBODY, Ann", "22", "red"), "7700456": ("SOMEONE, Bea", "37", "blue")}
NOTE = "CLINIC NOTE\nPatient: NOBODY, Ann    MRN: 0001234\nDate: 2 May 2023\nLeft breast.\nTumour size: 55 mm\n"


@pytest.fixture
def two(headed):
    return [
        headed("pathology", name, number).replace("22 mm", f"{size} mm") for number, (name, size, _) in PEOPLE.items()
    ]


def linked(study):
    bring_up_to_date(study, Watcher())
    return link_study(study)


def texts(study):
    return {each.name: study.review(each.id).text.text for each in study.summaries()}


def size_in(review):
    return review.rows[0].fields["tumour_size_mm"]


def scan(reports, side_by_side, turn):
    """A sheet with each report in ink of its own colour, and the page as a reader would give it."""
    image, font = Image.new("RGB", (1700, 1100), "white"), ImageFont.load_default(22)
    draw, text, words = ImageDraw.Draw(image), "", []
    columns = [
        [(line, colour) for line in each.splitlines()]
        for each, (*_, colour) in zip(reports, PEOPLE.values(), strict=True)
    ]
    rows = zip(*columns, strict=True) if side_by_side else ([line] for column in columns for line in column)
    for number, row in enumerate(rows):
        for column, (line, colour) in enumerate(row):
            x, y = 60 + 850 * column, 60 + 40 * number
            text += " " * 20 * column
            for word in line.split(" "):
                left, top, right, bottom = draw.textbbox((x, y), word, font)
                draw.text((x, y), word, colour, font)
                box = Box(left / 1700, top / 1100, right / 1700, bottom / 1100)
                words += [Word(Span(len(text), len(text) + len(word)), box)] if word else []
                text, x = f"{text}{word} ", right + 8
        text += "\n"
    file = BytesIO()
    image.rotate(-turn, expand=True).save(file, "PNG", dpi=(200, 200))
    return file.getvalue(), Page(text, tuple(words), Method.SCAN, turn)


def inks(image):
    red, _, blue = np.asarray(image.convert("RGB"), dtype=int).transpose(2, 0, 1)
    return {name for name, lead in (("red", red - blue), ("blue", blue - red)) if (lead > 60).any()}


def all_that_is_kept(study):
    """Its text, and the inks of its pictures."""
    found, colours = [study.path.read_bytes()], set()
    with study.database.transaction() as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            for value in (
                each for row in db.execute(f"SELECT * FROM {table}") for each in row if isinstance(each, bytes)
            ):
                with suppress(zlib.error):
                    found.append(zlib.decompress(value))
                if value.startswith((b"\x89PNG", b"%PDF", b"II*")):
                    colours |= inks(render_page(value, 0, Page("", method=Method.SCAN), 2))
    return b"".join(found).decode("latin-1"), colours


def erase_patient(study, number):
    linking = linked(study)
    plan = plan_erasure(study, linking, next(each for each in people(linking) if each.record_number == number))
    erase(study, plan, plan.theirs)


@pytest.mark.parametrize(
    ("side_by_side", "turn", "erased"), [(False, 0, 0), (False, 90, 1), (True, 180, 0), (True, 0, 1)]
)
def test_each_patient_of_a_sheet_has_only_their_own_part(study, pathology, two, tmp_path, side_by_side, turn, erased):
    content, page = scan(two, side_by_side, turn)
    review = study.add_report(tmp_path / "sheet.png", content, [page], pathology)
    assert all(field.suggestion.reasons_to_check for field in review.rows[0].fields.values() if field.value)
    review = study.edit_text(review, review.text.text.replace("Equivocal", "Negative"))
    study.decide(review, review.rows[0].id, "histologic_grade", "3")
    with pytest.raises(SharedReport):
        erase_patient(study, "7700456")
    accept_splits(study)
    study.undo()  # which leaves parts that no report has
    linked(study)
    accept_splits(study)
    erase_patient(study, gone := list(PEOPLE)[erased])

    number, (_, size, colour) = next(each for each in PEOPLE.items() if each[0] != gone)
    (review,) = (study.review(each.id) for each in study.summaries())
    assert (size_in(review).value, size_in(review).suggestion.reasons_to_check) == (size, ())
    assert review.rows[0].fields["her2"].value == "negative"
    assert review.rows[0].decided == ({"histologic_grade": "3"} if erased else {})
    (place,) = review.text.places(Span(at := review.text.text.index(f"{size} mm"), at + 5))
    source = study.page_source(review.report_id, 0)
    image, box = render_page(source.content, source.position, source.page, 200 / 72), place.box
    assert inks(image.crop((box.left * 1700, box.top * 1100, box.right * 1700, box.bottom * 1100))) == {colour}
    kept, colours = all_that_is_kept(study)
    assert (number in kept, gone in kept, PEOPLE[gone][0] in kept, colours) == (True, False, False, {colour})
    assert study.report_holding(content)


def test_a_second_reader_gets_nothing_of_the_other_patient(study, pathology, two, tmp_path):
    content, page = scan(two, False, 90)
    study.add_report(tmp_path / "sheet.png", content, [page], pathology)
    accept_splits(study)
    second = max(each.id for each in study.summaries())
    send_sample(study, tmp_path / "sample.abstractor", Draw([second], 2), "Second Reader", False, Watcher())
    with closing(Study(tmp_path / "sample.abstractor", "Second Reader", Vectors())) as theirs:
        kept, colours = all_that_is_kept(theirs)
        assert ("7700456" in kept, "0001234" in kept, "NOBODY" in kept, colours) == (True, False, False, {"blue"})


def test_a_shared_page_leaves_the_file_and_its_other_pages_stay(study, pathology, two, tmp_path):
    content, shared = scan(two, False, 0)
    file = BytesIO()
    Image.open(BytesIO(content)).save(file, "TIFF", save_all=True, append_images=[Image.new("RGB", (850, 550), "blue")])
    study.add_report(tmp_path / "two.tif", file.getvalue(), [shared, Page("Signed", method=Method.SCAN)], pathology)
    accept_splits(study)
    erase_patient(study, "0001234")
    (hers,) = study.summaries()
    sources = [study.page_source(hers.id, position) for position in range(2)]
    assert [inks(render_page(each.content, each.position, each.page, 1)) for each in sources] == [{"blue"}] * 2
    assert all_that_is_kept(study)[1] == {"blue"}


def test_a_word_file_and_a_spreadsheets_cell_are_split_too(study, headed, two, tmp_path):
    document = docx.Document()
    for line in "".join(two).splitlines():
        document.add_paragraph(line)
    document.save(tmp_path / "letters.docx")
    with (tmp_path / "rows.csv").open("w", newline="") as file:
        operations = (headed("pathology", "", "", date) for date in ("2 May 2021", "9 June 2021"))
        csv.writer(file).writerows([["Name", "Study id", "Text"], ["row", "S-9", "".join(operations)]])
    columns = {"text": "Text", "name": "Name", "study id": "Study id"}
    import_reports(study, [tmp_path / "letters.docx", tmp_path / "rows.csv"], Watcher(), None, columns)
    assert accept_splits(study) == 2
    assert [(each.patient.study_id, each.when.date, each.reports[0].name) for each in linked(study).operations] == [
        ("P0001", "2023-03-14", "letters"),
        ("P0002", "2023-03-14", "letters part 2"),
        ("S-9", "2021-05-02", "row"),
        ("S-9", "2021-06-09", "row part 2"),
    ]


def test_the_marks_go_when_a_person_says_that_it_is_one_report_and_come_back_with_an_undo(study, add, two):
    review = add("".join(two).replace("37 mm", "22 mm"))
    (question,) = linked(study).questions
    apply_changes(study, question.answers[1].changes)
    assert review.report_id in study.outdated_reports()
    assert not size_in(study.review(review.report_id)).suggestion.reasons_to_check
    study.undo()
    assert review.report_id in study.outdated_reports()
    assert size_in(study.review(review.report_id)).suggestion.reasons_to_check


def test_typed_text_is_never_given_to_the_wrong_half(study, add, two):
    review = add("\n".join(f"{left:70}{right}" for left, right in zip(*map(str.splitlines, two), strict=True)))
    start = review.text.text.index("22 mm")
    study.edit_text(review, f"{review.text.text[:start]}21{review.text.text[review.text.text.index('37 mm') + 2 :]}")
    before = texts(study)
    linked(study)
    with suppress(Refused):
        accept_splits(study)
    assert texts(study) == before or [text.count("21") for text in texts(study).values()] == [1, 0]


@pytest.mark.parametrize("seed", range(4))
def test_any_cuts_and_joins_keep_every_line_and_edit_and_undo_retraces_them(study, add, seed):
    chance = random.Random(seed)
    add("\f".join("".join(f"line{page}{line}\n" for line in range(5)) for page in "ab"), codebook=None)
    states = [texts(study)]
    for step in range(14):
        one, other = (study.review(chance.choice(study.summaries()).id) for _ in range(2))
        before = sorted(" ".join(states[-1].values()).split())
        page = chance.randrange(len(one.text.pages))
        lines = places_to_cut(one.text.text.split("\f")[page])
        if chance.random() < 0.25:
            word = chance.choice(lines).text
            study.edit_text(one, one.text.text.replace(word, f"{word}x{step}"))
        elif len(lines) > 1 and (one.report_id == other.report_id or chance.random() < 0.5):
            regions = list(map(Region, range(len(one.text.pages))))
            regions[page : page + 1] = cut_region(one.text, Region(page), [chance.choice(lines[1:]).start])
            parts = tuple(range(page + 1)), tuple(range(page + 1, len(regions)))
            apply_changes(study, [Split(one.report_id, parts, tuple(regions))])
            assert sorted(" ".join(texts(study).values()).split()) == before
        elif one.report_id != other.report_id:
            apply_changes(study, [Join(one.report_id, other.report_id)])
            assert sorted(" ".join(texts(study).values()).split()) == before
        else:
            continue
        states.append(texts(study))
        with study.database.transaction() as db:
            assert not hidden_reports(db)
    for state in reversed(states[:-1]):
        study.undo()
        assert texts(study) == state


def test_joining_the_parts_gives_the_page_back(study, add, two):
    first = add("".join(two)).report_id
    accept_splits(study)
    second = study.review(max(each.id for each in study.summaries()))
    study.edit_text(second, second.text.text.replace("37 mm", "38 mm"))
    apply_changes(study, [Join(second.report_id, first)])
    assert texts(study) == {"report": "".join(two).replace("37 mm", "38 mm")}


@pytest.fixture
def chart(headed):
    return [NOTE, headed("operative"), NOTE.replace("2 May", "9 May"), headed("pathology"), NOTE.replace("55", "56")]


def test_a_chart_gives_its_reports_and_the_rest_can_come_back(study, add, chart):
    review = add("\f".join(chart), "chart.txt")
    review = study.edit_text(review, review.text.text.replace("56 mm", "57 mm"))
    words = Selection.of_spans(review.text, [Span(at := review.text.text.index("22 mm"), at + 5)])
    study.decide(review, review.rows[0].id, "tumour_size_mm", "22", selection=words)
    (question,) = linked(study).questions
    assert question.topic is Topic.CHART
    assert question.text.endswith("with an operative report on page 2 and a pathology report on page 4.")
    accept_splits(study)
    linking = linked(study)
    assert (linking.questions, linking.left_out, len(linking.operations)) == ([], [], 1)
    assert texts(study) == {"chart": chart[3], "chart page 2": chart[1]}
    review = study.review(review.report_id)
    assert [span.of(review.text.text) for span in size_in(review).decision.selection.spans(review.text)] == ["22 mm"]

    with study.database.transaction() as db:
        ((bulk, name),) = hidden_reports(db)
    bring_back(study, bulk, [2])
    assert (name, texts(study)["chart page 5"]) == ("chart other pages", chart[4].replace("56", "57"))
    bring_back(study, bulk)
    assert texts(study)["chart other pages"] == f"{chart[0]}\f{chart[2]}"
    for _ in range(3):
        study.undo()
    assert list(texts(study)) == ["chart"]


@pytest.mark.parametrize("between", ["\f", ""])
def test_a_charts_other_pages_are_erased_with_their_patient(study, add, chart, two, between):
    add(between.join([*chart, two[1]]), "chart.txt")
    accept_splits(study)
    erase_patient(study, "0001234")
    kept, _ = all_that_is_kept(study)
    assert ("NOBODY" in kept, "55 mm" in kept, list(texts(study).values())) == (False, False, [two[1]])


def test_edits_come_back_with_a_report_that_was_set_aside(study, add):
    review = add("Tumour size: 22 mm")
    study.edit_text(review, "Tumour size: 23 mm")
    apply_changes(study, [SetAside(review.report_id)])
    bring_back(study, review.report_id)
    assert texts(study) == {"report": "Tumour size: 23 mm"}


def test_extract_gives_no_sure_value_from_a_mixed_file(pathology, headed, two, chart, tmp_path):
    files = {
        "one page": "".join(two),
        "two pages": "\f".join(two),
        "two operations": headed("pathology") + headed("pathology", date="9 June 2023"),
        "chart": "\f".join(chart),
        "one note": NOTE,
        "notes": "\f".join(chart[::2]),
    }
    for name, text in files.items():
        (tmp_path / f"{name}.txt").write_text(text)
    problems, output = [], tmp_path / "out.jsonl"
    Job(sorted(tmp_path.glob("*.txt")), lambda _: None, problems.append).extract(pathology, output, ExportOptions())
    rows = {row["report"]: row for row in map(json.loads, output.read_text().splitlines())}
    assert (rows.keys(), len(problems)) == (files.keys(), len(files) - 1)
    assert all(set(row["values"]) <= set(row["check"]) for row in rows.values())
    assert rows["chart"]["values"]["tumour_size_mm"] == "22"
