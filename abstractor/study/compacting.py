"""Writing a study afresh. SQLite zeroes what it deletes, but not the copies that moving a record once left behind."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from abstractor.files import copy_access, replacing_path
from abstractor.study.connecting import address, connect
from abstractor.study.settings import keep_setting, setting

_DUE = "compacting is due"


def ask_for_compacting(db: Connection) -> None:
    """If a crash comes first, it is done at the next opening."""
    keep_setting(db, _DUE, "yes")


def is_compacting_due(db: Connection) -> bool:
    return bool(setting(db, _DUE))


@contextmanager
def compacted(db: Connection, path: Path, key: str) -> Iterator[None]:
    """The new file takes the study's place when the block ends, by when `db` has to be closed."""
    with replacing_path(path) as partial:
        partial.touch(mode=0o600, exist_ok=False)
        db.execute("VACUUM INTO ?", (address(partial),))  # a plain VACUUM would build it in memory
        with closing(connect(address(partial), key)) as copy:
            copy.execute("DELETE FROM settings WHERE name = ?", (_DUE,))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        copy_access(path, partial)
        yield
