"""How many reports link as a list says, under meaningless file names and as one PDF.

    python benchmarks/linking.py FOLDER LIST.csv

FOLDER holds a PDF or text file for each report. The list has the columns report, mrn and surgery_date, and
with study_id it is also loaded as the cohort list. Proposed splits are accepted, and no other question is answered.
"""

import csv
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import pypdfium2

from abstractor.ids import plain_code
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, bring_up_to_date
from abstractor.study.importing.files import import_files
from abstractor.study.patients.answers import accept_splits, join_addenda
from abstractor.study.patients.links import load_cohort
from abstractor.study.patients.operation_rows import current_links
from abstractor.study.study import Study
from abstractor.study.tables.arrangements import page_ids

Place = tuple[str, int]  # a file's stem, and a page in it


def count_pages(report: Path) -> int:
    return len(pypdfium2.PdfDocument(report)) if report.suffix == ".pdf" else report.read_text("utf-8").count("\f") + 1


def write_apart(reports: list[Path], folder: Path) -> dict[Place, str]:
    origins = {}
    for number, report in enumerate(reports):
        (folder / f"{number + 100:04}{report.suffix}").write_bytes(report.read_bytes())
        origins |= {(f"{number + 100:04}", page): report.stem for page in range(count_pages(report))}
    return origins


def write_joined(reports: list[Path], folder: Path) -> dict[Place, str]:
    if reports[0].suffix == ".pdf":
        whole = pypdfium2.PdfDocument.new()
        for report in reports:
            whole.import_pages(pypdfium2.PdfDocument(report))
        whole.save(folder / "all.pdf")
    else:
        (folder / "all.txt").write_text("\f".join(report.read_text("utf-8") for report in reports), "utf-8")
    names = [report.stem for report in reports for _ in range(count_pages(report))]
    return {("all", page): name for page, name in enumerate(names)}


def score(study: Study, origins: dict[Place, str], truth: dict[str, dict[str, str]], with_ids: bool) -> str:
    """A report is right where every page of it lies under its patient and date."""
    current = current_links(study, Watcher())
    assert current
    pages: Counter[tuple[str, bool]] = Counter()
    with study.database.transaction() as db:
        query = "SELECT pages.id, path, position FROM pages JOIN files ON files.id = file_id"
        origin_of = {page_id: origins[Path(path).stem, position] for page_id, path, position in db.execute(query)}
        for operation in current[0].operations:
            study_id, number = operation.patient
            found = plain_code(number), operation.when.date, with_ids and study_id
            for name in (origin_of[page] for report in operation.reports for page in page_ids(db, report.id)):
                line = truth[name]
                listed = plain_code(line["mrn"]), line["surgery_date"], with_ids and line["study_id"]
                pages[name, found == listed] += 1
    wrong = {name for name, is_right in pages if not is_right}
    right = sum(pages[name, True] == count for name, count in Counter(origins.values()).items())
    return f"{right} of {len(truth)} right, {len(wrong)} wrong, {len(current[0].questions)} questions"


def main(folder: Path, listing: Path) -> None:
    with listing.open(encoding="utf-8-sig") as file:
        truth = {line["report"]: line for line in csv.DictReader(file)}
    reports = sorted(path for path in folder.iterdir() if path.stem in truth)
    random.Random(0).shuffle(reports)
    for title, write in (("Apart", write_apart), ("Joined", write_joined)):
        with tempfile.TemporaryDirectory() as scratch:
            (files := Path(scratch, "files")).mkdir()
            origins = write(reports, files)
            with closing(Study.create(Path(scratch, "study.abstractor"), "benchmark", Vectors())) as study:
                import_files(study, [files], Watcher())
                accept_splits(study)
                bring_up_to_date(study, Watcher())
                join_addenda(study, [summary.id for summary in study.summaries()])
                print(f"{title}: {score(study, origins, truth, with_ids=False)}")
                if "study_id" in next(iter(truth.values())):
                    load_cohort(study, listing)
                    print(f"{title}, with the cohort list: {score(study, origins, truth, with_ids=True)}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
