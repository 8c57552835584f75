"""Standard output and error, where their reader may stop early, as `head` does."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, TextIO

_READER_GONE = errno.EPIPE, errno.ECONNRESET, errno.EINVAL  # the last is how Windows says it


@contextmanager
def surviving_closed_pipes() -> Iterator[None]:
    """The command finishes its work, for to stop at a lost line could leave some of its files unwritten."""
    with ExitStack() as stack:
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            outlet = _Outlet(stream or stack.enter_context(Path(os.devnull).open("w", encoding="utf-8")))
            stack.callback(outlet.flush)
            stack.enter_context(redirect(outlet))
        yield


class _Outlet:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._until_closed():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._until_closed():
            self._stream.flush()

    @contextmanager
    def _until_closed(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _READER_GONE:
                raise
            with Path(os.devnull).open("wb") as nowhere:  # Python flushes once more as it exits
                os.dup2(nowhere.fileno(), self._stream.fileno())
