"""What killing.py interrupts, and what must hold afterwards."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from io import StringIO
from multiprocessing.connection import Connection
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple
from unittest.mock import patch

import openpyxl
from PIL import Image, ImageDraw, ImageFont
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from abstractor import cli
from abstractor.commands.common import PASSPHRASE_VARIABLE
from abstractor.similarity.vectors import Vectors
from abstractor.study.erasure.erase import erase
from abstractor.study.erasure.plan import people, plan_erasure
from abstractor.study.patients.links import link_study
from abstractor.study.storage.backups import automatic_backups, keep_automatic_backup
from abstractor.study.storage.connecting import address, connect, key_of
from abstractor.study.storage.file_errors import NeedsPassphrase
from abstractor.study.study import Study
from abstractor.ui.preferences import Preferences
from abstractor.ui.shell.window import Window
from abstractor.ui.widgets.theme import Theme

MARK = "Quillfeather"  # in every report
REPORTS = 12
KEY_PRESSES = 40
ERASED = "7001111"  # the first report's record number
FORMAT_1 = Path(__file__).parents[1] / "tests" / "study" / "formats" / "format-1.abstractor"
NEW_PASSPHRASE = "another long passphrase"
FORMER = b"an earlier file of that name"


def report(number: int) -> str:
    return (
        f"SURGICAL PATHOLOGY REPORT\nPatient: {MARK}, {'ABCDEFGHIJKLM'[number] * 5}\nMRN: {7001111 + 1111 * number}\n"
        f"Date of surgery: 2024-03-{number + 10}\nFINAL DIAGNOSIS\nLeft breast, lumpectomy: invasive carcinoma.\n"
        f"Tumour size: {number + 10} mm\nHistologic grade: 2\nLymphovascular invasion: Present\n"
    )


@dataclass(frozen=True)
class Site:
    folder: Path
    is_encrypted: bool
    with_scan: bool
    from_writing: bool  # the moment is drawn from the time after the task begins to write

    work = property(lambda self: self.folder / "work")
    home = property(lambda self: self.folder / "home")
    temporary = property(lambda self: self.folder / "temporary")
    log = property(lambda self: self.folder / "log")
    study = property(lambda self: self.work / "Study.abstractor")
    output = property(lambda self: self.work / "Out.xlsx")
    passphrase = property(lambda self: "a long passphrase" if self.is_encrypted else "")

    def lay_out(self, task: "Task") -> None:
        for folder in (self.work / "reports", self.home, self.temporary):
            folder.mkdir(parents=True, exist_ok=True)
        for number in range(REPORTS):
            (self.work / "reports" / f"report {number}.txt").write_text(report(number), encoding="utf-8")
        if self.with_scan:
            page = Image.new("L", (1700, 700), "white")
            ImageDraw.Draw(page).multiline_text((160, 60), report(REPORTS), font=ImageFont.load_default(34), spacing=22)
            page.save(self.work / "reports" / "report 5 scanned.pdf", resolution=200)
        if task.name == "import":
            return
        filled = self.folder / f"Filled {self.is_encrypted}.abstractor"
        if not filled.exists():
            assert self.command("import", filled, self.work / "reports") == 0
        shutil.copy(FORMAT_1 if task.name == "upgrade" else filled, self.study)
        self.study.chmod(0o600)
        self.output.write_bytes(FORMER)
        registry = openpyxl.Workbook()
        registry.worksheets[0].append(["MRN", "Date of surgery", "Side", "Tumour size (mm)", "Name"])
        for number in range(REPORTS):
            registry.worksheets[0].append([7001111 + 1111 * number, f"2024-03-{number + 10}", "Left", None, MARK])
        registry.save(self.work / "Registry.xlsx")

    def command(self, *arguments: object) -> int:
        with (
            patch.dict(os.environ, {PASSPHRASE_VARIABLE: self.passphrase}),
            redirect_stdout(StringIO()),
            redirect_stderr(StringIO()),
        ):
            return cli.main(list(map(str, arguments)))

    def opened(self, passphrase: str = "") -> closing[Study]:
        """Without being asked to take over, and undamaged."""
        study = Study(self.study, "checker", Vectors(), passphrase or self.passphrase)
        with study.database.transaction() as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            assert not db.execute("PRAGMA foreign_key_check").fetchall()
        return closing(study)


class Task(NamedTuple):
    name: str
    do: Callable[[Site, Connection], int]
    check: Callable[[Site, list[str]], str]  # returns the state that it found
    first_write: str


def perform(task: Task, site: Site, told: Connection) -> None:
    os.environ.update(dict.fromkeys(("TMPDIR", "TEMP"), str(site.temporary)), HOME=str(site.home))
    os.environ[PASSPHRASE_VARIABLE] = site.passphrase
    tempfile.tempdir = None
    with site.log.open("w") as log:
        os.dup2(log.fileno(), 2)
        sys.stdout = StringIO()
        if site.from_writing:
            _start_at(task.first_write, told)
        else:
            told.send("started")
        sys.exit(min(task.do(site, told), 1))


def _start_at(function: str, told: Connection) -> None:
    def announce(*arguments: object, **options: object) -> object:
        patched.stop()
        told.send("started")
        return resolve_name(function)(*arguments, **options)

    patched = patch(function, announce)
    patched.start()


def _import(site: Site, told: Connection) -> int:
    return cli.main(["import", str(site.study), str(site.work / "reports")])


def _check_import(site: Site, acknowledged: list[str]) -> str:
    wanted, kept = REPORTS + site.with_scan, []
    if site.study.exists():
        with site.opened() as study:
            kept = study.summaries()
            assert len(kept) in (0, wanted) or study.unfinished_imports() == [site.work / "reports"]
    assert site.command("import", site.study, site.work / "reports") == 0
    with site.opened() as study:
        reports = study.summaries()
        assert len(reports) == wanted
        assert {(report.id, report.name) for report in kept} <= {(report.id, report.name) for report in reports}
        assert all(MARK in study.review(report.id).text.text for report in reports)
        assert not study.unfinished_imports()
    return "no report saved" if not kept else "all saved" if len(kept) == wanted else "some saved"


def _review(site: Site, told: Connection) -> int:
    """A decision is acknowledged once the window holds it."""
    application = QApplication([])
    window = Window(Preferences(site.home / "window.ini"), Theme(application, dark=False), Vectors(), site.home)
    window.show()
    window.open_study(site.study, passphrase=site.passphrase)
    assert window.workspace
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    for press in range(KEY_PRESSES):
        review, position = window.workspace.navigator.review, window.workspace.navigator.position
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_PageDown if press % 4 == 3 else Qt.Key.Key_Return)
        application.processEvents()
        now = window.workspace.navigator.review
        if press % 4 < 3 and review and position and now and now.report_id == review.report_id:
            state = now.row(position[0]).fields[position[1]]
            assert state.decision
            told.send(f"{now.report_id}|{position[0]}|{position[1]}|{state.value}")
    return int(not window.close())


def _check_review(site: Site, acknowledged: list[str]) -> str:
    with site.opened() as study:
        for report_id, row_id, key, value in (line.split("|", 3) for line in acknowledged):
            decision = study.review(int(report_id)).row(int(row_id)).fields[key].decision
            assert decision and decision.value == value, "an acknowledged decision is lost"
    return "after a decision" if acknowledged else "before any decision"


def _merge(site: Site, told: Connection) -> int:
    files = map(str, (site.study, site.work / "Registry.xlsx", "-o", site.output))
    return cli.main(["merge", *files, "--accept-mapping", "--unreviewed", "--overwrite"])


def _export(site: Site, told: Connection) -> int:
    return cli.main(["export", str(site.study), "-o", str(site.output), "--overwrite"])


def _check_output(site: Site, acknowledged: list[str]) -> str:
    with site.opened() as study:
        assert len(study.summaries()) == REPORTS
    assert openpyxl.load_workbook(site.work / "Registry.xlsx").worksheets[0]["D2"].value is None
    if site.output.read_bytes() == FORMER:
        return "former file kept"
    cells = {cell for sheet in openpyxl.load_workbook(site.output) for row in sheet.values for cell in row}
    assert cells >= set(range(10, REPORTS + 10)), "the file lacks a tumour size"
    return "new file whole"


def _upgrade(site: Site, told: Connection) -> int:
    Study(site.study, "upgrader", Vectors()).close()
    return 0


def _check_upgrade(site: Site, acknowledged: list[str]) -> str:
    found = "file changed" if site.study.read_bytes() != FORMAT_1.read_bytes() else "file unchanged"
    assert found == "file unchanged" or automatic_backups(site.study)
    with site.opened() as study, study.database.transaction() as db, closing(connect(address(FORMAT_1, True))) as old:
        for query in (f"SELECT * FROM {table}" for table in ("files", "pages", "actions", "decisions")):
            assert db.execute(query).fetchall() == old.execute(query).fetchall()
    assert {backup.read_bytes() for backup in automatic_backups(site.study)} == {FORMAT_1.read_bytes()}
    return found


def _erase(site: Site, told: Connection) -> int:
    with closing(Study(site.study, "eraser", Vectors(), site.passphrase)) as study:
        linking = link_study(study)
        plan = plan_erasure(study, linking, next(each for each in people(linking) if each.record_number == ERASED))
        erase(study, plan, plan.theirs)
    return 0


def _check_erase(site: Site, acknowledged: list[str]) -> str:
    with site.opened() as study:
        texts = [study.review(report.id).text.as_read for report in study.summaries()]
    is_erased = report(0) not in texts
    assert sorted(texts) == sorted(map(report, range(is_erased, REPORTS)))
    assert not is_erased or ERASED.encode() not in site.study.read_bytes()
    return "erased" if is_erased else "not erased"


def _change_passphrase(site: Site, told: Connection) -> int:
    with closing(Study(site.study, "changer", Vectors(), site.passphrase)) as study:
        keep_automatic_backup(site.study, "before restoring")
        study.database.change_passphrase(NEW_PASSPHRASE)
    return 0


def _check_passphrase(site: Site, acknowledged: list[str]) -> str:
    is_changed = False
    with suppress(NeedsPassphrase):
        is_changed = bool(key_of(site.study, NEW_PASSPHRASE))
    with site.opened(NEW_PASSPHRASE if is_changed else "") as study:
        assert len(study.summaries()) == REPORTS
    assert not is_changed or all(key_of(backup, NEW_PASSPHRASE) for backup in automatic_backups(site.study))
    return "new passphrase" if is_changed else "former passphrase"


TASKS = (
    Task("import", _import, _check_import, "abstractor.study.tables.documents.add_report"),
    Task("review", _review, _check_review, "abstractor.study.tables.history.add_decision"),
    Task("merge", _merge, _check_output, "abstractor.system.files.replacing_path"),
    Task("export", _export, _check_output, "abstractor.system.files.replacing_path"),
    Task("upgrade", _upgrade, _check_upgrade, "abstractor.study.storage.database.upgrade_script"),
    Task("erase", _erase, _check_erase, "abstractor.study.erasure.erase.ask_for_compacting"),
    Task("passphrase", _change_passphrase, _check_passphrase, "abstractor.study.storage.passphrases.backups_left"),
)
