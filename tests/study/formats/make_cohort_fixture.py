"""Writes the current format's second fixture: patients, a second reader, a registry and a model, under a passphrase."""

import contextlib
import tempfile
from pathlib import Path

from openpyxl import Workbook

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.records import ExportOptions
from abstractor.extraction.keywords.tags import Tagged
from abstractor.linking.model import Decide, Patient, When
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.exporting.export import export_redcap
from abstractor.study.exporting.merging import merge_study
from abstractor.study.importing.unattended import import_reports
from abstractor.study.patients.answers import accept_splits, apply_changes
from abstractor.study.patients.links import load_cohort, set_date_order
from abstractor.study.second_reader.adjudication import adjudicate, all_disputes
from abstractor.study.second_reader.audits import accepted_in_bulk, check_cell, draw_audit, latest_audit
from abstractor.study.second_reader.samples import Draw, send_sample
from abstractor.study.second_reader.second_readings import merge_reading
from abstractor.study.storage.schema import FORMAT_VERSION
from abstractor.study.study import Study
from abstractor.study.tables import keyword_models

PASSPHRASE = "a fictitious passphrase"
PATHOLOGY = """PATHOLOGY REPORT (fictitious)
MRN: {number}    Date of surgery: 03/04/2023
FINAL DIAGNOSIS
Left breast, lumpectomy: invasive ductal carcinoma.
SYNOPTIC REPORT
Tumour size: 22 mm
Histologic grade: 2
"""
FILES = {
    "batch.txt": "\f".join(PATHOLOGY.format(number=number) for number in ("0001234", "7700456")),
    "cohort.csv": "Study id,MRN\n001,0001234\n002,7700456\n",
    "rows.csv": 'Name,Study id,Text\nrow,003,"A. Skin, forearm, punch biopsy: Basal cell carcinoma"\n',
}


def work_on(study: Study) -> None:
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    import_reports(study, [Path("batch.txt")], Watcher())
    columns = {"text": "Text", "name": "Name", "study id": "Study id"}
    import_reports(study, [Path("rows.csv")], Watcher(), load_codebook("specimen-keywords"), columns)
    load_cohort(study, Path("cohort.csv"))
    set_date_order(study, "day first")
    accept_splits(study)
    ids = {summary.name: summary.id for summary in study.summaries()}
    moved = ids["batch page 2"]
    apply_changes(study, [Decide(moved, Patient("001", "0001234")), Decide(moved, When("2023-06-20"))])

    review = study.review(ids["batch"])
    study.accept_in_bulk(review, review.rows[0].id, with_critical=True)
    send_sample(study, Path("sample.abstractor"), Draw([review.report_id], 2, 7), "Second Reader", False, Watcher())
    with contextlib.closing(Study(Path("sample.abstractor"), "Second Reader", Vectors(), PASSPHRASE)) as theirs:
        copy = theirs.review(1)
        theirs.decide(copy, copy.rows[0].id, "tumour_size_mm", "23")
    merge_reading(study, Path("sample.abstractor"), Watcher())
    (dispute,) = all_disputes(study, "Second Reader", Watcher())
    adjudicate(study, dispute, dispute.second, "Measured again")
    draw_audit(study, accepted_in_bulk(study, Watcher()), 2, 7, with_empty=False)
    cell = latest_audit(study).cells[0]
    check_cell(study, cell, cell.value)

    registry = Workbook()
    registry.active.append(["Study ID", "Surgery date", "Side", "Tumour size (mm)"])
    registry.save("registry.xlsx")
    merge_study(study, Path("registry.xlsx"), Path("merged.xlsx"), accept_mapping=True)
    export_redcap(study, Path("redcap.csv"), ExportOptions(reviewed_only=True), Watcher())

    review = study.review(ids["row"])
    study.decide(review, review.rows[0].id, "specimen", "Skin", why="The site is not needed")
    counts = dict.fromkeys(("reports", "specimens", "unseen_reports", "unseen_specimens"), 1)
    outcome = keyword_models.Outcome(base="none", trained_at="2027-01-02", scores=(), **counts)
    model = keyword_models.store_model(study.database, "specimen-keywords", outcome, {"a": b"weights"}, [ids["row"]])
    with study.database.transaction() as db:
        keyword_models.keep_tags(db, ids["row"], model.id, [Tagged("digest", "", ())])


if __name__ == "__main__":
    fixture = Path(__file__).resolve().with_name(f"format-{FORMAT_VERSION}-cohort.abstractor")
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.closing(Study.create(fixture, "Example Reviewer", Vectors(), PASSPHRASE)) as study,
    ):
        work_on(study)
