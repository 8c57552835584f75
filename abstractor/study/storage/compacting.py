"""Writing a study afresh. SQLite zeroes what it deletes, but not the copies that moving a record once left behind."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import Connection

from abstractor.study.storage.backups import delete_automatic_backups
from abstractor.study.storage.connecting import address, connect
from abstractor.study.storage.rewriting import rewriting
from abstractor.study.storage.settings import keep_setting, setting

_DUE = "compacting is due"
_WITHOUT_BACKUPS = "yes, and the automatic backups go"


def ask_for_compacting(db: Connection, without_backups: bool = False) -> None:
    """Unless it is done before, it is at the next opening. So no crash keeps the automatic backups either."""
    if setting(db, _DUE) != _WITHOUT_BACKUPS:
        keep_setting(db, _DUE, _WITHOUT_BACKUPS if without_backups else "yes")


def delete_backups_if_due(db: Connection, path: Path) -> None:
    if setting(db, _DUE) == _WITHOUT_BACKUPS:
        delete_automatic_backups(path)
        keep_setting(db, _DUE, "yes")  # later ones hold nothing that was erased


def is_compacting_due(db: Connection) -> bool:
    return bool(setting(db, _DUE))


@contextmanager
def compacted(db: Connection, path: Path, key: str) -> Iterator[None]:
    """The new file takes the study's place when the block ends, by when `db` has to be closed."""
    with rewriting(path) as partial:
        db.execute("VACUUM INTO ?", (address(partial),))  # a plain VACUUM would build it in memory
        with closing(connect(address(partial), key)) as copy:
            copy.execute("DELETE FROM settings WHERE name = ?", (_DUE,))
        yield
