"""Writes the fixture of the current study format. Run it when the format's version goes up; keep the older ones."""

import contextlib
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from abstractor.codebook.loading import load_codebook, parse_codebook
from abstractor.learning.lesson import Lesson
from abstractor.reading.formats.files import load_file, read_page
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span
from abstractor.study.batches import Watcher
from abstractor.study.importing.files import import_files
from abstractor.study.storage.schema import FORMAT_VERSION
from abstractor.study.study import Study
from abstractor.study.tables.history import EmptyReason, Override
from abstractor.study.tables.selection import Selection

SCANNED = """SURGICAL PATHOLOGY REPORT (fictitious)
FINAL DIAGNOSIS
Left breast, lumpectomy: invasive ductal carcinoma.
SYNOPTIC REPORT
Tumour size: 22 mm
Histologic grade: 2
Number of lymph nodes examined: 3"""
TYPED = """SURGICAL PATHOLOGY REPORT (fictitious)
FINAL DIAGNOSIS
Right breast, mastectomy: invasive lobular carcinoma.\fLymphovascular invasion: Pxesxnt
Girth: 17 mm
"""


def write_reports() -> list[Path]:
    page = Image.new("1", (1700, 2200), "white")
    ImageDraw.Draw(page).multiline_text((160, 180), SCANNED, font=ImageFont.load_default(34), spacing=22)
    page.save("scanned.pdf", resolution=200)
    page.crop((100, 100, 1200, 300)).save("turned.pdf", resolution=200)
    texts = {"typed.txt": TYPED, "letter.txt": "A fictitious letter of referral.", "empty.pdf": ""}
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")
    return [Path(name) for name in ("scanned.pdf", "turned.pdf", *texts)]


def work_on(study: Study) -> None:
    import_files(study, write_reports(), Watcher())
    reports = {summary.name: summary.id for summary in study.summaries()}
    review = study.review(reports["scanned"])
    left = review.rows[0].id
    review = study.edit_text(review, review.text.text.replace("examined: 3", "examined: 4"))
    review = study.decide(review, left, "side", "left")
    review = study.decide(review, left, "tumour_size_mm", "22")
    review = study.decide(review, left, "histologic_grade", "3")
    review = study.decide(review, left, "er", "", EmptyReason.NOT_STATED)
    review = study.add_side(review, "right")
    study.decide(review, left, "tumour_size_mm", "99")
    study.undo()
    review = study.postpone(review, left, "pr")
    review = study.leave_note(review, left, "pr", "Wait for the addendum")
    start = review.text.text.index("22 mm")
    (place,) = review.text.places(Span(start, start + 5))
    (failed,) = study.checks_failed_by(review, left, "nodes_positive", "9")
    override = Override(checks=(failed.reason,), reason="As printed")
    study.decide(review, left, "nodes_positive", "9", None, Selection.of_box(review.text, place), override)

    study.remember_fix("Dxctxl", "Ductal", review.codebook)
    study.forget_fix("Dxctxl")
    study.remember_fix("Pxesxnt", "Present", review.codebook)
    study.keep_lessons([Lesson(kind="signpost", codebook="breast-pathology", field="tumour_size_mm", words="Girth")])
    written = study.codebook_versions("breast-pathology")[0].source
    study.set_codebook([], parse_codebook(written.replace("title: Breast pathology", "title: Second version")))
    study.set_codebook([reports["letter"]], load_codebook("breast-operative"))
    study.undo()

    typed = study.review(reports["typed"])
    study.accept_in_bulk(typed, typed.rows[0].id)
    study.replace_page(reports["turned"], 0, read_page(load_file(Path("turned.pdf")), 0, turn=180))
    study.undo()
    study.redo()
    study.note_import([Path("more reports")], is_over=False)


if __name__ == "__main__":
    fixture = Path(__file__).resolve().with_name(f"format-{FORMAT_VERSION}.abstractor")
    # From inside the folder, so that the study records no path of this machine.
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.closing(Study.create(fixture, "Example Reviewer", Vectors())) as study,
    ):
        work_on(study)
