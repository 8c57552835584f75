"""Works a built folder as a user would, with no Python on the path: smoke_test.py FOLDER.

Run it with the Python that the folder was built from, whose Abstractor it is compared with.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import psutil
from openpyxl import Workbook, load_workbook
from PIL import Image
from pypdfium2 import PdfDocument
from rdflib import Graph

from abstractor.demo import demo_reports
from abstractor.study.review.analysis import code_fingerprint

_PATIENCE_SECONDS = 300
_PASSPHRASE = {"ABSTRACTOR_PASSPHRASE": "four unrelated wörds"}
_SCANS = [path for path in demo_reports() if path.name.startswith("0001-")]
_SCAN = next(path for path in _SCANS if path.stem == "0001-path")
_SIZE = 18  # of the tumour in it, in mm


class Build:
    def __init__(self, folder: Path, home: Path) -> None:
        self.folder, self.home = folder, home
        self._programs = folder / "Abstractor.app/Contents/MacOS" if sys.platform == "darwin" else folder
        homes = "HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"
        kept = "SYSTEMROOT", "TEMP", "TMP", "DISPLAY", "XAUTHORITY"
        self._environment = {name: os.environ[name] for name in kept if name in os.environ}
        self._environment |= dict.fromkeys((*homes, "PATH"), str(home)) | {"USERNAME": "Tester", "USER": "Tester"}
        if sys.platform == "linux" and "DISPLAY" not in os.environ:
            self._environment["QT_QPA_PLATFORM"] = "offscreen"

    def run(self, *arguments: str | Path, status: int = 0, **variables: str) -> str:
        done = subprocess.run(
            [self._programs / "abstractor-cli", *arguments],
            cwd=self.home,
            env=self._environment | variables,
            input=b"",
            capture_output=True,
            timeout=_PATIENCE_SECONDS,
        )
        said = (done.stdout + done.stderr).decode(errors="replace")
        assert done.returncode == status, f"{arguments[0]} ended with {done.returncode}:\n{said}"
        return said

    @contextmanager
    def window(self, *arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen([self._programs / "Abstractor", *arguments], env=self._environment) as program:
            try:
                yield program
                workers = psutil.Process(program.pid).children()
            finally:
                program.kill()
        psutil.wait_procs(workers, _PATIENCE_SECONDS)  # they end with it, and until then Windows deletes nothing

    def rows(self, name: str) -> list[dict]:
        return [json.loads(line) for line in (self.home / name).read_text(encoding="utf-8").splitlines()]

    def cells(self, name: str) -> set[object]:
        return {cell for sheet in load_workbook(self.home / name) for row in sheet.values for cell in row}


def doctor_finds_it_whole(build: Build) -> None:
    said = build.run("doctor")
    assert "desktop build" in said, said
    assert "Training is not in this build" in build.run("train", "Study.abstractor", status=1)
    assert code_fingerprint() in said, "a study could not tell this build's suggestions from another's"


def every_kind_of_file_is_extracted(build: Build) -> None:
    (reports := build.home / "reports").mkdir()
    shutil.copyfile(_SCAN, reports / "σάρωση é.pdf")
    page: Image.Image = PdfDocument(_SCAN.read_bytes())[0].render(200 / 72).to_pil()
    page.save(reports / "picture.tif", compression="tiff_lzw", dpi=(200, 200))
    lines = (
        "Left breast, lumpectomy",
        "Histologic type: Invasive ductal carcinoma",
        f"Tumor size: {_SIZE} mm",
        "Dr Muñoz",
    )
    (reports / "typed.txt").write_text("\n".join(lines), encoding="windows-1252")
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    document.save(str(reports / "word.docx"))
    build.run("extract", reports, "--codebook", "breast-pathology", "-o", "values.jsonl")
    sizes = {row["report"]: row["values"].get("tumour_size_mm") for row in build.rows("values.jsonl")}
    assert sizes == dict.fromkeys(("σάρωση é", "picture", "typed", "word"), str(_SIZE)), sizes


def an_encrypted_study_is_made_and_exported(build: Build) -> None:
    assert "Added: 2" in build.run("import", "Study.abstractor", *_SCANS, **_PASSPHRASE)
    assert b"SQLite" not in (build.home / "Study.abstractor").read_bytes()
    assert "passphrase" in build.run("export", "Study.abstractor", "-o", "Refused.xlsx", status=1)
    assert "Εξαγωγή.xlsx" in build.run("export", "Study.abstractor", "-o", "Εξαγωγή.xlsx", **_PASSPHRASE)
    assert {"0001-op", "0001-path", _SIZE} <= build.cells("Εξαγωγή.xlsx")


def it_is_merged_into_a_registry(build: Build) -> None:
    registry = Workbook()
    registry.active.append(["Record number", "Side", "Tumour size (mm)"])
    registry.active.append(["00410001", "Left"])
    registry.save(build.home / "Registry.xlsx")
    choices = "--accept-mapping", "--unreviewed", "-o", "Merged.xlsx"
    build.run("merge", "Study.abstractor", "Registry.xlsx", *choices, **_PASSPHRASE)
    assert list(load_workbook(build.home / "Merged.xlsx").active.values)[1:] == [("00410001", "Left", _SIZE)]


def it_is_compared_with_a_spreadsheet(build: Build) -> None:
    (build.home / "hand.csv").write_text("report,side,tumour_size_mm\n0001-path,left,99\n", encoding="utf-8")
    assert "Overall" in build.run("compare", "Study.abstractor", "hand.csv", "-o", "Compared.xlsx", **_PASSPHRASE)
    assert f"99 mm → {_SIZE} mm" in build.cells("Compared.xlsx")


def concepts_are_written_as_rdf(build: Build) -> None:
    (build.home / "colon.txt").write_text("Sigmoid colon, biopsy: tubular adenoma.", encoding="utf-8")
    build.run("import", "Colon.abstractor", "colon.txt", "--codebook", "colon-concepts")
    for name in ("graph.ttl", "graph.jsonld"):
        build.run("export", "Colon.abstractor", "-o", name)
        assert "adenoma" in Graph().parse(build.home / name).serialize().lower()


def the_window_reads_the_demo(build: Build) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    study = build.home / "abstractor" / "Demo.abstractor"
    with build.window("demo") as program:
        while not study.exists() or study.stat().st_size < sum(path.stat().st_size for path in demo_reports()):
            assert program.poll() is None, f"the window ended with {program.returncode}"
            assert time.monotonic() < deadline, "the window did not read the demo"
            time.sleep(1)
    build.run("export", study, "-o", "Demo.xlsx")
    assert {"0001-path", _SIZE} <= build.cells("Demo.xlsx")


def licences_are_listed(build: Build) -> None:
    listed = (build.folder / "Licences" / "README.txt").read_text(encoding="utf-8")
    assert all(name in listed for name in ("PySide6_Essentials", "rapidocr", "sqlcipher3", "numpy", "Python 3")), listed
    assert (build.folder / "Licences" / "rapidocr" / "MODEL_LICENSES.md").is_file()


_STEPS = (
    doctor_finds_it_whole,
    every_kind_of_file_is_extracted,
    an_encrypted_study_is_made_and_exported,
    it_is_merged_into_a_registry,
    it_is_compared_with_a_spreadsheet,
    concepts_are_written_as_rdf,
    the_window_reads_the_demo,
    licences_are_listed,
)

if __name__ == "__main__":
    with TemporaryDirectory(prefix="smoke tëst ") as scratch:
        built = Build(Path(sys.argv[1]).resolve(), Path(scratch))
        for step in _STEPS:
            print(step.__name__.replace("_", " "), end=": ", flush=True)
            step(built)
            print("yes")
