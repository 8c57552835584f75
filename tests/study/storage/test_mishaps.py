"""Two programs at one file, a file that Windows will not let go of, and what a crash leaves."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.similarity.vectors import Vectors
from abstractor.study.made_backups import back_up, made_backups
from abstractor.study.storage import backups
from abstractor.study.storage.backups import automatic_backups, keep_automatic_backup, restore
from abstractor.study.storage.connecting import journal_of
from abstractor.study.storage.database import Access
from abstractor.study.storage.file_errors import NotSaved, StorageFailed
from abstractor.study.storage.lock import Lock, lock_of
from abstractor.study.study import Study

replaces_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows replaces no file that is open")


def opened(path, access=Access.WORK):
    return closing(Study(path, "second reader", Vectors(), access=access))


def names(path):
    with opened(path) as study, study.database.transaction() as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return [report.name for report in study.summaries()]


def crash_in_a_save(study):
    """Leaves the file half written and its journal beside it, as a kill does."""
    files = study.path, journal_of(study.path)
    with pytest.raises(KeyError), study.database.transaction() as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE reports SET name = 'half saved ' || id")
        db.execute("UPDATE files SET content = zeroblob(300000)")
        left = [file.read_bytes() for file in files]
        raise KeyError
    study.close()
    for file, content in zip(files, left, strict=True):
        file.write_bytes(content)


@pytest.fixture
def backup(study, add, tmp_path):
    add(name="first.txt")
    back_up(study, tmp_path / "Monday.abstractor-backup")
    add(name="second.txt")
    return tmp_path / "Monday.abstractor-backup"


@replaces_open_files
@pytest.mark.parametrize("looks_first", [True, False])
def test_a_laptop_that_wakes_leaves_alone_the_journal_of_whoever_took_over(study, add, looks_first):
    add()
    with opened(study.path, Access.TAKE_OVER) as taker:
        taker.database.compact()
        crash_in_a_save(taker)
    if looks_first:
        with pytest.raises(NotSaved, match="taken over"):
            study.summaries()
    study.close()
    assert names(study.path) == ["report"]


def test_with_its_lock_file_deleted_a_study_saves_nothing(study, add, reopen):
    add()
    lock_of(study.path).unlink()
    with pytest.raises(NotSaved):
        add(name="late.txt")
    assert len(reopen(study).summaries()) == 1


def test_what_is_kept_on_restoring_after_a_crash_can_be_restored(study, backup):
    crash_in_a_save(study)
    restore(restore(backup, study.path, "reader", None), study.path, "reader", None)
    assert names(study.path) == ["first", "second"]


def test_restoring_stops_if_someone_takes_over_meanwhile(study, backup, monkeypatch):
    def keep(path, occasion):
        Lock(path, "second reader", take_over=True).close()
        return keep_automatic_backup(path, occasion)

    study.close()
    monkeypatch.setattr(backups, "keep_automatic_backup", keep)
    with pytest.raises(NotSaved):
        restore(backup, study.path, "reader", None)
    assert names(study.path) == ["first", "second"]


def test_a_restored_study_knows_of_its_backup_and_none_knows_of_one_that_failed(study, backup, tmp_path):
    with pytest.raises(StorageFailed):
        back_up(study, tmp_path / "no folder" / backup.name)
    assert made_backups(study) == [str(backup)]
    study.close()
    restore(backup, study.path, "reader", None)
    with opened(study.path) as restored:
        assert made_backups(restored) == [str(backup)]


def test_a_virus_scanner_that_holds_a_file_for_a_moment_is_waited_for(study, backup, monkeypatch):
    def held_at_first(act):
        seen = set()

        def call(path, *arguments, **options):
            if path not in seen and path.exists():
                seen.add(path)
                raise PermissionError(13, "Access is denied")
            return act(path, *arguments, **options)

        return call

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, held_at_first(getattr(Path, name)))
    study.database.compact()
    study.close()
    restore(backup, study.path, "reader", None)
    assert names(study.path) == ["first"]


@pytest.mark.parametrize("passphrase", [None, "a long passphrase"])
def test_signs_that_mean_something_in_an_address_are_only_part_of_a_name(tmp_path, passphrase):
    path = tmp_path / f"Zoë's [1] #2 %41 &{'' if os.name == 'nt' else '?'}mode=ro" / "100% é#.abstractor"
    path.parent.mkdir()
    with closing(Study.create(path, "reader", Vectors(), passphrase)) as study:
        study.note_failure(Path("a.pdf"), "it is empty")
        study.database.compact()
        with closing(study.open_beside(path)) as reader:
            assert len(reader.failed_files()) == 1
    kept = keep_automatic_backup(path, "by hand")
    restore(kept, path, "reader", passphrase)
    assert len(automatic_backups(path)) == 2
    assert list(tmp_path.iterdir()) == [path.parent]


def test_a_folder_copied_with_its_lock_and_journal_opens_whole(study, add, tmp_path, tmp_path_factory):
    add()
    lock = lock_of(study.path).read_bytes()
    crash_in_a_save(study)
    copy = shutil.copytree(tmp_path, tmp_path_factory.mktemp("copied") / "folder") / study.path.name
    lock_of(copy).write_bytes(lock)
    with opened(copy, Access.TAKE_OVER):
        pass
    assert names(copy) == ["report"]
