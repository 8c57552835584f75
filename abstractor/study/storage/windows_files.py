"""What only Windows' own calls can do with a file: copy its permissions, and replace it without losing them."""

import ctypes
import errno
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

ON_WINDOWS = sys.platform == "win32"
_DACL = 4  # of a security descriptor, the list of who may do what
_IGNORE_ACL_ERRORS = 4
_NOT_RENAMED = (1175, 1176, 1177)  # ReplaceFile's own errors, as when a virus scanner holds one of the files
_SHARING_VIOLATION = 32
_LARGEST_DESCRIPTOR = 1 << 17  # bytes; a list holds at most 64 KiB


def copy_dacl(source: Path, target: Path) -> None:
    if descriptor := _descriptor(source):
        _call("advapi32", "SetFileSecurityW", str(target), _DACL, descriptor)


def replace_file(path: Path, replacement: Path, former: Path) -> None:
    """Without a name for the `former` file, error 1176 would leave `path` deleted. After 1177 it has that name."""
    # On a share that lets nobody set permissions, both files have the folder's, and there is nothing to lose.
    flags = _IGNORE_ACL_ERRORS if _descriptor(path) == _descriptor(replacement) else 0
    try:
        _call("kernel32", "ReplaceFileW", str(path), str(replacement), str(former), flags, None, None)
    except OSError as error:
        if getattr(error, "winerror", None) in _NOT_RENAMED:
            raise PermissionError(errno.EACCES, error.strerror, None, _SHARING_VIOLATION) from error
        raise


def _descriptor(path: Path) -> bytes:
    """Empty on a drive that has no permissions."""
    buffer, length = ctypes.create_string_buffer(_LARGEST_DESCRIPTOR), ctypes.c_ulong()
    with suppress(OSError):
        _call("advapi32", "GetFileSecurityW", str(path), _DACL, buffer, len(buffer), ctypes.pointer(length))
        return buffer.raw
    return b""


def _call(library: str, function: str, *arguments: object) -> None:
    windows: Any = ctypes  # which has these names only there
    if not getattr(windows.WinDLL(library, use_last_error=True), function)(*arguments):
        raise windows.WinError(windows.get_last_error())
