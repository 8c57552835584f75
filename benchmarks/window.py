"""Times the real window, by key presses, on a small and a large study.

    python benchmarks/window.py [--reports 10000]

Both studies hold copies of the demo's reports, as the OCR read them. Each time runs from the key to the repainted
window. Compare figures within one run: the ratio shows what grows with the study. After a lesson, a large study
extracts its reports again in the background.
"""

import argparse
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from driving import Keyboard, open_window, wait_until
from PySide6.QtWidgets import QApplication

from abstractor.demo import demo_reports
from abstractor.exchange.records import ExportOptions
from abstractor.learning.lesson import Lesson
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher
from abstractor.study.importing.files import import_files
from abstractor.study.study import Study
from abstractor.study.tables.history import ActionKind
from abstractor.ui.shell.window import Window
from abstractor.ui.shell.workspace import Workspace

Timings = dict[str, list[float]]

# Reading 10,000 scans would take hours, so the demo's rows are copied under new ids, with no file twice.
COPY_REPORTS = """
INSERT INTO files SELECT id + :shift, path, sha256 || :shift, added_at, content FROM files WHERE id <= :count;
INSERT INTO pages SELECT id + 100 * :shift, file_id + :shift, position, text, layout FROM pages WHERE file_id <= :count;
INSERT INTO reports SELECT id + :shift, :shift || '-' || name, codebook FROM reports WHERE id <= :count;
INSERT INTO report_pages SELECT report_id + :shift, position, page_id + 100 * :shift FROM report_pages
    WHERE report_id <= :count;
INSERT INTO report_rows SELECT id + 100 * :shift, report_id + :shift, codebook, found_as FROM report_rows
    WHERE report_id <= :count;
INSERT INTO analyses SELECT report_id + :shift, stamp, analysis FROM analyses WHERE report_id <= :count;
INSERT INTO report_counts SELECT report_id + :shift, program, fields, settled, marked, postponed, unread_pages
    FROM report_counts WHERE report_id <= :count;
INSERT INTO report_programs SELECT report_id + :shift, program, changes FROM report_programs WHERE report_id <= :count;
INSERT INTO row_values SELECT report_id + :shift, row_id + 100 * :shift, layout, cells, standings, noted
    FROM row_values WHERE report_id <= :count;
INSERT INTO search_texts SELECT report_id + :shift, replace(text, '(' || name, '(' || :shift || '-' || name)
    FROM search_texts JOIN reports ON id = report_id WHERE report_id <= :count
"""


def make_studies(folder: Path, reports: int) -> tuple[Path, Path]:
    small, large = folder / "small.abstractor", folder / f"large-{reports}.abstractor"
    with closing(Study.create(small, "benchmark", Vectors())) as study:
        import_files(study, demo_reports(), Watcher())
    shutil.copy(small, large)
    with closing(sqlite3.connect(large)) as db, db:
        (read,) = db.execute("SELECT count(*) FROM reports").fetchone()
        for shift in range(read, reports, read):
            for statement in COPY_REPORTS.split(";"):
                db.execute(statement, {"shift": shift, "count": min(read, reports - shift)})
    return small, large


def time_start(study: Path) -> float:
    """From a new Python process to a first report on show."""
    begun = time.perf_counter()
    with subprocess.Popen([sys.executable, __file__, "--start", study], stdout=subprocess.PIPE) as process:
        assert process.stdout
        assert process.stdout.readline()
        return time.perf_counter() - begun


class Stopwatch:
    def __init__(self, window: Window) -> None:
        self.keys = Keyboard(window)
        self.timings: Timings = defaultdict(list)

    def time(self, name: str, key: str, done: Callable[[], object] = lambda: True) -> float:
        begun = time.perf_counter()
        self.keys.press(key)
        wait_until(done)
        self.timings[name].append(time.perf_counter() - begun)
        return begun


def undo_decisions(workspace: Workspace) -> None:
    """So that each round meets the same reports."""
    while action := workspace.study.undo():
        if action.kind is ActionKind.CHANGE_LESSONS:
            workspace.study.redo()
            break
    workspace.navigator.refresh()


def time_review(window: Window, workspace: Workspace, rounds: int = 10) -> Timings:
    watch, scan = Stopwatch(window), workspace.document.scan
    workspace.list.choose(0)
    for _ in range(rounds):
        wait_until(lambda: not scan.lane.is_busy)  # as a reader would
        begun = watch.time("next report", "PgDown")
        wait_until(lambda: scan.is_drawn)
        watch.timings["next report, scan drawn"].append(time.perf_counter() - begun)
        for _ in range(3):
            watch.time("next field", "Down")
            watch.time("accept, saved", "Return")
        watch.keys.press("Ctrl+T", "X")
        watch.time("edit, extracted again", "Esc")
        watch.keys.press("Ctrl+Return")
        while workspace.fields.bulk.show_more():
            pass
        watch.time("accept the rest, saved", "Return")
        undo_decisions(workspace)
    return watch.timings | time_views(window, workspace)


def time_views(window: Window, workspace: Workspace, rounds: int = 3) -> Timings:
    watch, views = Stopwatch(window), workspace.views
    for _ in range(rounds):
        watch.time("open one field", "F6", lambda: views.field_view.model.lines)
        for _ in range(4):
            watch.time("one field: accept, next report", "Return")
        watch.time("open the table", "F7", lambda: not views.table.rows.lane.is_busy)
        views.table.filter.setFocus()
        watch.time("table: filter", "L")
        watch.keys.press("Backspace")
        begun = time.perf_counter()
        views.table.sort_button.click()
        QApplication.processEvents()
        watch.timings["table: sort"].append(time.perf_counter() - begun)
        watch.time("open progress", "F8", lambda: not views.progress.rows.lane.is_busy)
        watch.keys.press("Ctrl+Shift+F")
        wait_until(lambda: views.search.is_current)
        views.search.words.setText("margin")
        watch.time("search", "Return", lambda: views.search.is_current)
        assert views.search.model.lines
        views.search.words.clear()
        watch.keys.press("Esc")
        undo_decisions(workspace)
    return watch.timings


def time_study(study: Path, scans: list[Path]) -> Timings:
    timings = {"start": [time_start(study) for _ in range(3)]}
    window, workspace = open_window(study)
    timings |= time_review(window, workspace)
    before = len(workspace.study.summaries())
    workspace.tasks.import_files(scans)
    wait_until(lambda: len(workspace.list.reports.entries) > before)
    timings |= {f"{name}, while importing": times for name, times in time_review(window, workspace).items()}
    assert workspace.tasks.importing.is_busy
    workspace.tasks.importing.stop()
    for _ in range(2 + 10_000 // before):  # enough to last the rounds in a small study too
        workspace.tasks.export(scans[0].with_name("export.jsonl"), ExportOptions())
    timings |= {f"{name}, while exporting": times for name, times in time_review(window, workspace).items()}
    assert workspace.tasks.exporting.is_busy
    workspace.tasks.exporting.cancel()
    wait_until(lambda: not workspace.tasks.exporting.is_busy)
    begun = time.perf_counter()
    workspace.study.keep_lessons([Lesson(kind="signpost", codebook="breast-pathology", field="er", words="Zeta")])
    workspace.teaching.taught.emit()
    QApplication.processEvents()
    timings["keep a lesson"] = [time.perf_counter() - begun]
    timings |= {f"{name}, after a lesson": times for name, times in time_review(window, workspace).items()}
    window.close()
    return timings


def unseen_scans(folder: Path) -> list[Path]:
    """The demo's scans with a comment added, which a study takes for other files. They sort last."""
    scans = []
    for number, source in enumerate(demo_reports() * 8):
        scans.append(folder / f"zz-{number}.pdf")
        scans[-1].write_bytes(source.read_bytes() + b"\n%% %d\n" % number)
    return scans


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--reports", type=int, default=10_000)
    parser.add_argument("--start", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.start:
        window, _ = open_window(arguments.start)
        print("usable", flush=True)
        window.close()
        return
    with tempfile.TemporaryDirectory() as scratch:
        scans = unseen_scans(Path(scratch))
        studies = make_studies(Path(scratch), arguments.reports)
        small, large = (time_study(study, scans) for study in studies)
    print(f"{'median ms (slowest)':50}{len(demo_reports()):>8} reports{arguments.reports:>8} reports   ratio")
    for name in small:
        medians = [statistics.median(timings[name]) for timings in (small, large)]
        cells = (f"{1000 * statistics.median(t[name]):.0f} ({1000 * max(t[name]):.0f})" for t in (small, large))
        print(f"{name:50}{''.join(f'{cell:>16}' for cell in cells)}{medians[1] / medians[0]:8.2f}")


if __name__ == "__main__":
    main()
