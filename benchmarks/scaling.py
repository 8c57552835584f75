"""Times a study's work at several sizes, each in a process of its own, on short made-up reports.

python benchmarks/scaling.py [--sizes 1000 10000] [--spreadsheet] [--keep STUDY]
"""

import argparse
import csv
import random
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from abstractor.exchange.records import ExportOptions
from abstractor.similarity.store import load_vectors
from abstractor.study.batches import Watcher
from abstractor.study.exporting.export import export_operations
from abstractor.study.importing.unattended import import_reports
from abstractor.study.patients.links import link_study
from abstractor.study.study import Study

HEADER = """HAREBELL IMAGINARY HOSPITAL
{title}
Patient: {name}      MRN: {number}
Date of surgery: {day:%d %B %Y}
"""
OPERATION = """
PREOPERATIVE DIAGNOSIS: Invasive carcinoma of the {side} breast.
PROCEDURES PERFORMED: {side} {procedure} and sentinel lymph node biopsy.
DESCRIPTION OF PROCEDURE: Under general anesthesia the incision was made, and {nodes} sentinel nodes were removed.
ESTIMATED BLOOD LOSS: {size} mL.
"""
PATHOLOGY = """Accession: S-{number}

FINAL DIAGNOSIS:
A. {side} breast, {procedure}: Invasive ductal carcinoma, grade {grade}.
Tumor size: {size} mm
Margins: Negative
Lymphovascular invasion: Not identified
B. Sentinel lymph nodes: Negative for carcinoma (0/{nodes}).
"""


def made_up_reports(count: int) -> Iterator[tuple[str, str]]:
    """An operative and a pathology report for each patient."""
    chance = random.Random(1)
    for patient, number in enumerate(chance.sample(range(10_000_000, 99_999_999), count // 2)):
        facts = {
            "name": "EXAMPLE, " + "".join(chance.choices("aeiolmnrst", k=7)).title(),
            "number": number,
            "day": date(2015, 1, 1) + timedelta(chance.randrange(3000)),
            "side": chance.choice(["Left", "Right"]),
            "procedure": chance.choice(["lumpectomy", "total mastectomy"]),
            "grade": chance.randint(1, 3),
            "size": chance.randint(3, 60),
            "nodes": chance.randint(2, 5),
        }
        yield f"{patient:05}-op", (HEADER + OPERATION).format(title="OPERATIVE REPORT", **facts)
        yield f"{patient:05}-path", (HEADER + PATHOLOGY).format(title="SURGICAL PATHOLOGY REPORT", **facts)


def saved_reports(folder: Path, count: int, as_spreadsheet: bool) -> Path:
    if as_spreadsheet:
        with (folder / "reports.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("Report name", "Text"), *made_up_reports(count)])
        return folder / "reports.csv"
    (folder / "reports").mkdir()
    for name, text in made_up_reports(count):
        (folder / "reports" / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder / "reports"


def measure(count: int, as_spreadsheet: bool, keep: Path | None) -> dict[str, float]:
    """Seconds of CPU, which other programs disturb less than they do the clock."""
    figures = {}

    def timed(step: str, work: Callable[[], object]) -> None:
        started = time.process_time()
        work()
        figures[f"{step}, s"] = time.process_time() - started

    with TemporaryDirectory() as name:
        folder, vectors = Path(name), load_vectors()
        source, path = saved_reports(folder, count, as_spreadsheet), keep or folder / "study.abstractor"
        study = Study.create(path, "benchmark", vectors)
        timed("import", lambda: import_reports(study, [source], Watcher()))
        study.close()
        started = time.process_time()
        study = Study(path, "benchmark", vectors)
        assert len(study.summaries()) == count and not study.outdated_reports()
        figures["opening, s"] = time.process_time() - started
        timed("linking", lambda: link_study(study))
        timed("operations export", lambda: export_operations(study, folder / "out.xlsx", ExportOptions(), Watcher()))
        timed("search", lambda: study.search("ductal carcinoma"))
        study.close()
        figures["study file, MB"] = path.stat().st_size / 1e6
    if sys.platform == "linux":
        import resource

        figures["peak memory, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000])
    parser.add_argument("--spreadsheet", action="store_true", help="import rows of a CSV file, and not text files")
    parser.add_argument("--keep", type=Path, help="where to leave the last study")
    options = parser.parse_args()
    results = []
    for size in options.sizes:
        with ProcessPoolExecutor(1) as process:
            kept = options.keep if size == options.sizes[-1] else None
            results.append(process.submit(measure, size, options.spreadsheet, kept).result())
    print(f"{'reports':22}", *(f"{size:9,}" for size in options.sizes), "    ratio")
    for step in results[0]:
        print(f"{step:22}", *(f"{each[step]:9.2f}" for each in results), f"{results[-1][step] / results[0][step]:9.1f}")
