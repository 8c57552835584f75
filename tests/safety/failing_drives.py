"""Run by test_drives.py, in a mount namespace of its own: a study on a small drive that really fails."""

import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PurePath

import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.errors import AbstractorError
from abstractor.exchange.export import export
from abstractor.reading.page import Page
from abstractor.similarity.vectors import Vectors
from abstractor.study.batches import Watcher, gather_tables
from abstractor.study.storage.backups import restore
from abstractor.study.storage.database import Access
from abstractor.study.study import Study

OLD = Path(__file__).parents[1] / "study" / "formats" / "format-1.abstractor"
top = Path(sys.argv[1])
disk, drive = top / "disk", top / "drive"
path = drive / "Study.abstractor"


def run(*command):
    subprocess.run(command, check=True)


def refused(words):
    return pytest.raises(AbstractorError, match=words)


def contents():
    return {file: file.read_bytes() for file in disk.rglob("*") if file.is_file() and file.stat().st_size}


def fill(room=0):
    with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
        while ballast.write(bytes(65_536)):
            pass
    with (disk / "ballast").open("r+b") as ballast:
        ballast.truncate((disk / "ballast").stat().st_size - room)


def opened(access=Access.WORK):
    return closing(Study(path, "reader", Vectors(), access=access))


def decide(study, size):
    study.decide(review, review.rows[0].id, "tumour_size_mm", size)


def size_in(study):
    return study.review(review.report_id).rows[0].fields["tumour_size_mm"].value


def nothing_can_be_written(words):
    for name in ("Registry.xlsx", "New.csv"):
        with refused(words):
            export(tables, drive / name)
    with refused(words):
        Study.create(drive / "New.abstractor", "reader", Vectors())


for folder in (disk, drive):
    folder.mkdir()
run("mount", "-t", "tmpfs", "-o", "size=4m", "none", disk)
run("mount", "--bind", disk, drive)
(drive / OLD.name).write_bytes(OLD.read_bytes())
with closing(Study.create(path, "reader", Vectors())) as study:
    pages = [Page("FINAL DIAGNOSIS\nLeft breast: invasive carcinoma.\nTumour size: 22 mm")]
    review = study.add_report(PurePath("a.txt"), b"a", pages, load_codebook("breast-pathology"))
    decide(study, "31")
    tables = gather_tables(study, Watcher())
    export(tables, drive / "Registry.xlsx")
    study.database.back_up(top / "Monday.abstractor-backup")

    fill()
    before = contents()
    with refused("disk is full"):
        decide(study, "32")
    with refused("disk is full"):
        study.database.back_up(drive / "Tuesday.abstractor-backup")
    nothing_can_be_written("full")
    assert contents() == before
    assert size_in(study) == "31"  # looking still works

    fill(room=300_000)  # enough for the journal, so the study itself is written to and put back
    before = contents()
    with refused("disk is full"):
        study.add_report(PurePath("b.txt"), bytes(1_000_000), pages, None)
    assert contents() == before
    (disk / "ballast").unlink()
    decide(study, "33")

fill(room=20_000)
before = contents()
with refused("left as it is.*disk is full"):
    Study(drive / OLD.name, "reader", Vectors())
with refused("left as it is.*disk is full"):
    restore(top / "Monday.abstractor-backup", path, "reader", None)
assert contents() == before
(disk / "ballast").unlink()
print("full disk")

run("mount", "-o", "remount,bind,ro", drive)
before = contents()
with refused("read-only"):
    opened()
with opened(Access.READ) as study:
    assert size_in(study) == "33"
nothing_can_be_written("read-only")
assert contents() == before
run("mount", "-o", "remount,bind,rw", drive)
print("read-only folder")

with opened() as study:
    run("umount", "--lazy", drive)
    drive.rmdir()
    before = contents()
    with refused("Not saved.*out of reach"):
        decide(study, "34")
    nothing_can_be_written("not there|does not exist")
    assert contents() == before
    drive.mkdir()
    run("mount", "--bind", disk, drive)
    assert size_in(study) == "33"
    decide(study, "35")
with opened() as study:
    assert size_in(study) == "35"
print("vanished drive")
