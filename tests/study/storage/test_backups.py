import shutil
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.reading.finding import find_files
from abstractor.similarity.vectors import Vectors
from abstractor.study.storage import database
from abstractor.study.storage.backups import automatic_backups, backups_folder, keep_automatic_backup, restore
from abstractor.study.storage.connecting import address, connect
from abstractor.study.storage.file_errors import NeedsPassphrase, OnlyReadable, StorageFailed, StudyInUse
from abstractor.study.storage.schema import upgrade_script
from abstractor.study.study import Study

FORMAT_1 = Path(__file__).parents[1] / "formats" / "format-1.abstractor"


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FORMAT_1, tmp_path))


@pytest.fixture
def backup(study, add, tmp_path):
    """From before the second report was added."""
    add(name="first.txt")
    study.database.back_up(tmp_path / "Monday.abstractor-backup")
    add(name="second.txt")
    return tmp_path / "Monday.abstractor-backup"


def names(path, passphrase=None):
    with closing(Study(path, "reader", Vectors(), passphrase)) as study:
        return [report.name for report in study.summaries()]


def test_one_backup_precedes_an_upgrade(old):
    assert names(old) == names(old)
    assert [backup.read_bytes() for backup in automatic_backups(old)] == [FORMAT_1.read_bytes()]


def test_an_older_study_that_is_only_read_gives_the_files_that_its_upgrade_would(old):
    def files(access):
        with closing(Study(old, "reader", Vectors(), access=access)) as study, study.database.transaction() as db:
            return db.execute("SELECT content FROM files ORDER BY id").fetchall()

    with closing(connect(address(old))) as db:
        db.execute("UPDATE files SET content = x'504B0304' WHERE id = 1")  # a Word file's start, which format 3 marks
    assert files(database.Access.READ) == files(database.Access.WORK)


def test_without_a_backup_there_is_no_upgrade(old):
    backups_folder(old).write_text("in the way")
    with pytest.raises(StorageFailed, match="left as it is"):
        names(old)
    assert old.read_bytes() == FORMAT_1.read_bytes()


def test_a_failed_upgrade_changes_nothing_and_holds_nothing(old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "upgrade_script", lambda old: upgrade_script(old).removesuffix("COMMIT;") + "WRONG")
        with pytest.raises(StorageFailed):
            names(old)
    assert old.read_bytes() == FORMAT_1.read_bytes()
    assert len(names(old)) == 4


def test_restoring_keeps_the_present_state_so_that_it_can_be_restored_in_turn(study, backup):
    with pytest.raises(StudyInUse):
        restore(backup, study.path, "reader", None)
    study.close()
    kept = restore(backup, study.path, "reader", None)
    assert names(study.path) == ["first"]
    assert restore(kept, study.path, "reader", None) != kept
    assert names(study.path) == ["first", "second"]


def test_a_damaged_study_can_be_restored_but_a_damaged_backup_restores_nothing(study, backup):
    study.close()
    study.path.write_bytes(b"spoilt")
    assert restore(backup, study.path, "reader", None).read_bytes() == b"spoilt"
    backup.write_bytes(backup.read_bytes()[:-5000])
    with pytest.raises(StorageFailed, match="damaged"):
        restore(backup, study.path, "reader", None)
    assert names(study.path) == ["first"]


def test_backups_among_the_reports_are_not_taken_for_reports(study, backup, tmp_path):
    keep_automatic_backup(study.path, "before upgrading")
    assert find_files([tmp_path]) == []


def test_nobody_works_in_a_backup_and_none_replaces_a_study(study, backup):
    with pytest.raises(OnlyReadable, match="is a backup"):
        names(backup)
    with pytest.raises(StorageFailed, match="name ends in"):
        study.database.back_up(study.path)


def test_a_passphrase_covers_backups_and_restoring_cannot_remove_it(tmp_path, backup):
    path, copy = tmp_path / "Secret.abstractor", tmp_path / "Secret.abstractor-backup"
    with closing(Study.create(path, "reader", Vectors(), "a long passphrase")) as secret:
        secret.database.back_up(copy)
    with pytest.raises(NeedsPassphrase):
        restore(copy, path, "reader", None)
    with pytest.raises(StorageFailed, match="has no passphrase"):
        restore(backup, path, "reader", "a long passphrase")
    restore(copy, path, "reader", "a long passphrase")
    assert names(path, "a long passphrase") == []
