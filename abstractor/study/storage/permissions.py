"""Opening a file or folder to the people who can open a study, and to no others."""

import os
import stat
import struct
import sys
from contextlib import suppress
from pathlib import Path

from abstractor.study.storage import windows_files

_ACL = "system.posix_acl_access"
_ACL_HEADER, _ACL_ENTRY = 4, struct.Struct("<HHI")  # an entry's kind, rights, and user or group


def copy_permissions(study: Path, target: Path) -> None:
    """As far as the drive allows: some shares have no owners, groups or modes."""
    with suppress(OSError):
        if windows_files.ON_WINDOWS:
            windows_files.copy_dacl(study, target)
        else:
            _copy_mode(study, target)


def _copy_mode(study: Path, target: Path) -> None:
    wanted = study.stat()
    mode = stat.S_IMODE(wanted.st_mode) & 0o666
    if sys.platform != "win32":
        for owner, group in ((-1, wanted.st_gid), (wanted.st_uid, -1)):  # only root can do the second
            with suppress(OSError):
                os.chown(target, owner, group)
    if target.stat().st_gid == wanted.st_gid:
        _copy_acl(study, target)
    else:  # the rights of the study's group must not go to another
        mode = mode & ~0o070 | (mode & 0o007) << 3
    target.chmod(_searchable(mode) | 0o700 if target.is_dir() else mode)


def _copy_acl(study: Path, target: Path) -> None:
    """With one, the mode's bits for the group are only a limit on the people that it names."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.removexattr(target, _ACL)  # that it took from its folder
        with suppress(OSError):  # the study has none
            acl = os.getxattr(study, _ACL)
            if target.is_dir():
                entries = _ACL_ENTRY.iter_unpack(acl[_ACL_HEADER:])
                widened = (_ACL_ENTRY.pack(kind, _searchable(rights), who) for kind, rights, who in entries)
                acl = acl[:_ACL_HEADER] + b"".join(widened)
            os.setxattr(target, _ACL, acl)


def _searchable(rights: int) -> int:
    """Whoever may read a folder has to be let into it."""
    return rights | (rights & 0o444) >> 2
