import errno
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.similarity.vectors import Vectors
from abstractor.study.storage import database
from abstractor.study.storage.backups import automatic_backups, check_backup, keep_automatic_backup, restore
from abstractor.study.storage.connecting import recognise
from abstractor.study.storage.database import Access
from abstractor.study.storage.file_errors import NeedsPassphrase, NotSaved, StorageFailed, WrongPassphrase
from abstractor.study.study import Study

FORMATS = Path(__file__).parents[1] / "formats"
NEW = 'l\'été "sans" fin; --'


def contents(study):
    with study.database.transaction() as db:
        tables = db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return {table: sorted(db.execute(f"SELECT * FROM {table}"), key=repr) for (table,) in tables}


@pytest.mark.parametrize(("name", "former"), [("format-1", None), ("format-2-cohort", "a fictitious passphrase")])
def test_the_study_and_its_backups_open_whole_with_the_new_passphrase_alone(tmp_path, name, former):
    path = Path(shutil.copy(FORMATS / f"{name}.abstractor", tmp_path))
    version = recognise(path, former)[1]
    with closing(Study(path, "reader", Vectors(), former)) as study:
        before = contents(study)
        assert study.database.change_passphrase(NEW) == []
        assert contents(study) == before
        study.forget_fix("anything")
    (backup,) = automatic_backups(path)
    assert set(tmp_path.rglob("*")) == {path, backup, backup.parent}
    for file in (path, backup):
        assert b"CREATE TABLE" not in file.read_bytes()
        with pytest.raises(WrongPassphrase if former else NeedsPassphrase):
            recognise(file, former)
    assert recognise(backup, NEW)[1] == version
    restore(backup, path, "reader", NEW)
    with closing(Study(path, "reader", Vectors(), NEW)) as study:
        assert contents(study) == before


def test_a_change_that_is_cut_short_leaves_the_study_as_it_was_and_can_be_made_again(study, add, monkeypatch):
    def then_fail(*arguments):
        cover_backups(*arguments)
        raise OSError(errno.ENOSPC, "")

    add()
    backup, cover_backups = keep_automatic_backup(study.path, "before restoring"), database.cover_backups
    before = study.path.read_bytes()
    with monkeypatch.context() as patch, pytest.raises(StorageFailed, match="disk is full"):
        patch.setattr(database, "cover_backups", then_fail)
        study.database.change_passphrase(NEW)
    assert (study.path.read_bytes(), study.database.passphrase) == (before, None)
    add(name="second.txt")
    assert study.database.change_passphrase(NEW) == []
    assert check_backup(backup, NEW).startswith("1 report")


def test_a_damaged_backup_does_not_stay_legible_and_one_under_another_passphrase_is_named(study):
    damaged = keep_automatic_backup(study.path, "before restoring")
    damaged.write_bytes(damaged.read_bytes()[:-5000])
    other = Path(shutil.copy(FORMATS / "format-2-cohort.abstractor", damaged.with_stem("other")))
    assert study.database.change_passphrase(NEW) == automatic_backups(study.path) == [other]


def test_someone_who_has_been_taken_over_cannot_change_it(study):
    with closing(Study(study.path, "other", Vectors(), access=Access.TAKE_OVER)), pytest.raises(NotSaved):
        study.database.change_passphrase(NEW)
    assert recognise(study.path, None)[0] == ""


def test_a_second_readers_file_from_before_the_passphrase_can_still_be_read(study, tmp_path):
    study.create_beside(tmp_path / "second.abstractor", "second reader").close()
    study.database.change_passphrase(NEW)
    with closing(study.open_beside(tmp_path / "second.abstractor")) as second:
        assert second.summaries() == []
