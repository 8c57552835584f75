"""A rewritten study and its automatic backups are open to the study's people, and no others."""

import ctypes
import os
import stat
import struct
import sys
from pathlib import Path

import pytest

from abstractor.study.storage import windows_files
from abstractor.study.storage.backups import keep_automatic_backup, restore
from abstractor.study.storage.database import create_file
from abstractor.study.storage.file_errors import StorageFailed
from abstractor.system import files

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it has no modes")
ACL = "system.posix_acl_access"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def rewrite_in_every_way(study):
    """Returns the backups that were made on the way."""
    backup = keep_automatic_backup(study.path, "before upgrading")
    study.database.compact()
    study.database.change_passphrase("a long passphrase")
    study.close()
    return backup, restore(backup, study.path, "reader", "a long passphrase")


@on_posix
@pytest.mark.parametrize(("own", "folder"), [(0o600, 0o700), (0o660, 0o770), (0o644, 0o755)])
def test_mode_and_group_are_the_studys(study, own, folder):
    group = 4321 if os.geteuid() == 0 else max(os.getgroups(), default=os.getegid())
    os.chown(study.path, -1, group)
    study.path.chmod(own)
    backups = rewrite_in_every_way(study)
    paths = [study.path, *backups, backups[0].parent]
    assert [(mode(path), path.stat().st_gid) for path in paths] == [(own, group)] * 3 + [(folder, group)]


@on_posix
def test_backups_follow_a_study_that_is_shared_or_closed_later(study, reopen):
    backup = keep_automatic_backup(study.path, "before upgrading")
    for own, folder in (0o660, 0o770), (0o600, 0o700):
        study.path.chmod(own)
        study = reopen(study)
        assert (mode(backup), mode(backup.parent)) == (own, folder)


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's own lists")
def test_a_list_that_names_one_colleague_is_not_widened_to_the_group(study):
    def acl(rights):
        anyone = 2**32 - 1
        entries = (1, rights, anyone), (2, rights, 4321), (4, 0, anyone), (16, rights, anyone), (32, 0, anyone)
        return struct.pack("<I", 2) + b"".join(struct.pack("<HHI", *entry) for entry in entries)

    try:
        os.setxattr(study.path, ACL, acl(6))
    except OSError:
        pytest.skip("this drive has no such lists")
    backups = rewrite_in_every_way(study)
    assert [os.getxattr(path, ACL) for path in (study.path, *backups, backups[0].parent)] == [acl(6)] * 3 + [acl(7)]


class Windows:
    """Stands in for kernel32 and advapi32, with the outcomes that Microsoft documents for ReplaceFileW."""

    def __init__(self):
        self.lists, self.failures, self.error, self.may_set_lists, self.kept_open = {}, [], 0, True, []

    def list_of(self, path):
        return self.lists.get(Path(path).stat().st_ino, b"the folder's")

    def give(self, path, entries):
        self.kept_open.append(os.open(path, os.O_RDONLY))  # so that no other file gets its number
        self.lists[Path(path).stat().st_ino] = entries

    def GetFileSecurityW(self, path, part, buffer, size, needed):
        if not Path(path).exists():
            return self._fail(2)
        buffer.value = self.list_of(path)
        return 1

    def SetFileSecurityW(self, path, part, descriptor):
        if not (self.may_set_lists and Path(path).exists()):
            return self._fail(5)
        self.give(path, descriptor.rstrip(b"\0"))
        return 1

    def ReplaceFileW(self, path, replacement, former, flags, *reserved):
        failure = self.failures.pop(0) if self.failures else 0
        if not (self.may_set_lists or flags & 6):
            return self._fail(5)
        if failure in (32, 1175, 1176):
            return self._fail(failure)
        self.SetFileSecurityW(replacement, 4, self.list_of(path))
        Path(path).replace(former)
        if failure:
            return self._fail(failure)
        Path(replacement).rename(path)
        return 1

    def _fail(self, error):
        self.error = error
        return 0


@pytest.fixture
def windows(monkeypatch):
    def win_error(code):
        error = PermissionError(13, "refused") if code in (5, 32) else OSError(22, "failed")
        error.winerror = code
        return error

    if sys.platform == "win32":
        pytest.skip("the stand-in keeps files open, which Windows would then not rename")
    stand_in = Windows()
    names = {"WinDLL": lambda *_, **__: stand_in, "get_last_error": lambda: stand_in.error, "WinError": win_error}
    for name, function in names.items():
        monkeypatch.setattr(ctypes, name, function, raising=False)
    monkeypatch.setattr(windows_files, "ON_WINDOWS", True)
    monkeypatch.setattr(files, "_PAUSES", (0, 0))
    yield stand_in
    for descriptor in stand_in.kept_open:
        os.close(descriptor)


def test_on_windows_the_studys_list_is_kept_and_given_to_its_backups(study, windows):
    windows.give(study.path, b"Ana and Ben")
    backups = rewrite_in_every_way(study)
    assert {windows.list_of(path) for path in (study.path, *backups, backups[0].parent)} == {b"Ana and Ben"}
    assert set(study.path.parent.iterdir()) == {study.path, backups[0].parent}


@pytest.mark.parametrize("error", [32, 1175, 1176, 1177])
def test_a_replacement_that_fails_is_tried_again_and_never_loses_the_study(study, add, windows, error):
    add()
    before = study.path.read_bytes()
    windows.failures = [error] * 3
    with pytest.raises(StorageFailed, match="could not be set"):
        study.database.change_passphrase("a long passphrase")
    assert study.path.read_bytes() == before
    windows.failures = [error] * 2
    study.database.compact()
    assert len(study.summaries()) == 1
    study.close()
    assert list(study.path.parent.iterdir()) == [study.path]


def test_a_share_where_nobody_may_set_permissions_works_unless_the_studys_own_would_be_lost(study, windows):
    windows.may_set_lists = False
    study.database.compact()
    windows.give(study.path, b"Ana and Ben")
    with pytest.raises(StorageFailed, match="could not be written afresh"):
        study.database.compact()
    assert windows.list_of(study.path) == b"Ana and Ben"


@pytest.mark.parametrize("is_new_in_place", [False, True])
def test_a_crash_between_the_steps_of_a_replacement_is_mended_on_opening(study, add, reopen, is_new_in_place):
    add()
    study.close()
    former = study.path.rename(f"{study.path}-replaced")
    if is_new_in_place:
        study.path.write_bytes(former.read_bytes())
    assert len(reopen(study).summaries()) == 1
    assert not former.exists()


def test_no_empty_study_is_made_over_one_that_was_being_replaced(study):
    study.close()
    study.path.rename(f"{study.path}-replaced")
    with pytest.raises(StorageFailed, match="exists already"):
        create_file(study.path)
