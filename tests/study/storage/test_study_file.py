import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.file_errors import NewerStudy, NotAStudy, StorageFailed, StudyInUse
from abstractor.study.storage.schema import FORMAT_VERSION
from abstractor.study.study import Study


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_a_closed_study_is_one_file_with_a_rollback_journal(study, add):
    add()
    study.close()
    assert list(study.path.parent.iterdir()) == [study.path]
    assert study.path.read_bytes()[18:20] == b"\1\1"  # 2 and 2 would mean a write-ahead log


@pytest.mark.skipif(os.name == "nt", reason="Windows files take their folder's permissions")
def test_a_study_and_its_journal_are_private_and_the_journal_is_left_empty(study, add):
    add()
    files = sorted(study.path.parent.iterdir())
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3  # the first is its lock
    assert files[2].stat().st_size == 0


def test_a_newer_format_is_refused_untouched(study, assert_refused_untouched):
    study.close()
    change(study.path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    assert_refused_untouched(study.path, NewerStudy)


def test_another_programs_database_is_refused_untouched(tmp_path, assert_refused_untouched):
    change(tmp_path / "other.abstractor", "PRAGMA journal_mode = WAL; CREATE TABLE reports (id)")
    assert_refused_untouched(tmp_path / "other.abstractor", NotAStudy)


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4 and so on"])
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, content, assert_refused_untouched):
    (tmp_path / "other.abstractor").write_bytes(content)
    assert_refused_untouched(tmp_path / "other.abstractor", NotAStudy)


def test_a_truncated_study_is_called_damaged(study, assert_refused_untouched):
    study.close()
    study.path.write_bytes(study.path.read_bytes()[:5000])
    assert_refused_untouched(study.path, StorageFailed)


def test_a_missing_study_is_not_created_by_opening_it(tmp_path):
    with pytest.raises(StorageFailed, match="cannot be opened"):
        Study(tmp_path / "gone.abstractor", "reader", Vectors())
    assert not list(tmp_path.iterdir())


def test_a_new_study_never_replaces_a_file(tmp_path):
    (tmp_path / "kept.abstractor").write_text("work")
    with pytest.raises(StorageFailed, match="exists already"):
        Study.create(tmp_path / "kept.abstractor", "reader", Vectors())
    assert (tmp_path / "kept.abstractor").read_text() == "work"


def test_there_is_one_writer(study):
    with pytest.raises(StudyInUse):
        Study(study.path, "second reader", Vectors())


def test_a_decision_outlasts_a_program_that_never_closes_the_study(study, add, reopen):
    review = add()
    study.close()
    script = f"""
import os, sys, pathlib
from abstractor.similarity.vectors import Vectors
from abstractor.study.study import Study
study = Study(pathlib.Path(sys.argv[1]), "reader", Vectors())
study.decide(study.review({review.report_id}), {review.rows[0].id}, "tumour_size_mm", "31")
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", script, study.path], check=True)
    assert reopen(study).review(review.report_id).rows[0].fields["tumour_size_mm"].value == "31"


@pytest.mark.parametrize("statement", ["DELETE FROM decisions", "UPDATE actions SET reviewer = 'other'"])
def test_the_file_itself_refuses_to_rewrite_history(study, add, statement):
    review = add()
    study.decide(review, review.rows[0].id, "tumour_size_mm", "31")
    study.close()
    with pytest.raises(sqlite3.IntegrityError, match="only ever added"):
        change(study.path, statement)


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE analyses SET analysis = x'00ff'",
        "UPDATE analyses SET analysis = x'789cab56ca2fca54b2520a4a2dc82f2a51aa0500297204fc'",
        "UPDATE analyses SET stamp = 'older'; UPDATE report_counts SET program = 'older', fields = 1",
        "DELETE FROM analyses; DELETE FROM report_counts",
    ],
)
def test_a_cache_from_another_version_is_made_again(study, add, reopen, spoil):
    review = add()
    review = study.decide(review, review.rows[0].id, "tumour_size_mm", "31")
    summaries = study.summaries()
    study.close()
    change(study.path, spoil)
    study = reopen(study)
    assert study.review(review.report_id).rows == review.rows
    assert study.summaries() == summaries
    assert study.outdated_reports() == []
