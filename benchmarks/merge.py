"""Times `abstractor merge`, from opening the study to the written copy, beside openpyxl's load and save of that copy.

python benchmarks/merge.py [ROWS]

Each row is a made-up patient with a pathology report and an operative note, both reviewed.
"""

import random
import sys
import time
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

import openpyxl
import xlsxwriter
from window import COPY_REPORTS

from abstractor.cli import main
from abstractor.codebook.loading import load_codebook
from abstractor.linking.cohort import Member
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.patients.links import keep_cohort
from abstractor.study.study import Study

NUMBER = "00482137"
HEADER = f"MRN: {NUMBER}\nDate of surgery: 25 March 2024\n"
REPORTS = {
    "breast-pathology": f"""SURGICAL PATHOLOGY REPORT\n{HEADER}FINAL DIAGNOSIS
Left breast, lumpectomy: invasive ductal carcinoma, upper outer quadrant.
Ductal carcinoma in situ, high grade, solid and cribriform, with necrosis.
SYNOPTIC REPORT
Tumour size: 22 mm\nFocality: Single\nTubule score: 3\nNuclear pleomorphism: 2\nMitotic score: 1
Lymphovascular invasion: Present\nMargins: Uninvolved by invasive carcinoma, 3 mm from the posterior margin
Number of lymph nodes examined: 3\nNumber of sentinel nodes examined: 3\nNumber of lymph nodes with metastases: 1
Size of largest deposit: 4 mm\nExtranodal extension: Absent\nStage: pT2 pN1a
ER: Positive (90%)\nPR: Positive (40%)\nHER2: Negative (1+)""",
    "breast-operative": f"""OPERATIVE REPORT\n{HEADER}Preoperative diagnosis: Invasive carcinoma of the left breast.
Procedure: Left wire-localized lumpectomy and sentinel node biopsy.
Indication: A core biopsy showed invasive carcinoma.\nA periareolar incision was made.""",
}
COPY_HEADERS = """INSERT INTO report_headers
    SELECT report_id + :shift, fingerprint || :shift, replace(headers, :old, :new)
    FROM report_headers WHERE report_id <= :count"""


def make_study(path: Path, rows: int) -> None:
    """Reading and reviewing so many would take hours, so one patient's reports are copied under other numbers."""
    numbers = [NUMBER, *(f"{number:08}" for number in random.Random(1).sample(range(10**6, 10**8), rows - 1))]
    with closing(Study.create(path, "benchmark", Vectors())) as study, study.database.transaction() as db:
        for name, text in REPORTS.items():
            review = study.add_report(PurePath(f"{name}.txt"), text.encode(), [Page(text)], load_codebook(name))
            for key, state in review.rows[0].fields.items():
                review = study.decide(review, review.rows[0].id, key, state.value)
        for index, number in enumerate(numbers[1:], 1):
            values = {"shift": index * len(REPORTS), "count": len(REPORTS), "old": NUMBER, "new": number}
            for statement in (*COPY_REPORTS.split(";"), COPY_HEADERS):
                db.execute(statement, values)
        keep_cohort(study, [Member(f"{index:05}", number, ()) for index, number in enumerate(numbers)])


def make_registry(path: Path, rows: int) -> None:
    """Rows that have only their keys, with a column for every field, two of formulas, and totals underneath."""
    fields = [field for name in REPORTS for field in load_codebook(name).fields[2:]]
    headings = [field.label + " (mm)" * (field.kind == "length") for field in fields]
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Registry")
        sheet.write_row("A1", ["Study ID", "MRN", "Date", "Side (1=right, 2=left)", "Year", "Is left", *headings])
        for row in range(2, rows + 2):
            keys = f"{row - 2:05}", None, "2024-03-25", 2
            sheet.write_row(f"A{row}", [*keys, f"=LEFT(C{row},4)", f"=IF(D{row}=2,1,0)"])
        sheet.write_row(f"A{rows + 3}", ["Total", None, None, None, None, f"=SUM(F2:F{rows + 2})"])
        sheet.data_validation(f"D2:D{rows + 1}", {"validate": "list", "source": [1, 2]})


def merge(study: Path, registry: Path, copy: Path) -> str:
    with redirect_stdout(StringIO()) as printed, redirect_stderr(StringIO()) as errors:
        status = main(["merge", str(study), str(registry), "-o", str(copy), "--accept-mapping"])
    assert status == 0, errors.getvalue()
    return " ".join(printed.getvalue().splitlines()[1:3])


def timed(name: str, work: Callable[[], object]) -> float:
    started, cpu = time.perf_counter(), time.process_time()
    said = work() or ""
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
    print(f"{name:14}{seconds:6.1f} s ({cpu:.1f} s of CPU) {said}")
    return cpu


if __name__ == "__main__":
    rows = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    with TemporaryDirectory() as folder:
        study = Path(folder, "study.abstractor")
        short, long, added, again, filled = (Path(folder, f"{number}.xlsx") for number in range(5))
        make_study(study, rows)
        make_registry(short, 1)
        make_registry(long, rows)
        adding = timed("adding", partial(merge, study, short, added))
        timed("merging again", partial(merge, study, added, again))
        timed("filling", partial(merge, study, long, filled))
        plain = timed("openpyxl", lambda: openpyxl.load_workbook(added).save(again))
        print(f"Adding takes {adding / plain:.1f} times as much CPU as openpyxl's load and save.")
