"""A study may come from someone else. Nothing in it is run, followed or unpacked without limit."""

import os
import re
import zlib
from contextlib import closing
from functools import cache
from pathlib import Path
from sqlite3 import Connection

from abstractor.study.storage.connecting import connect, format_of, journal_of
from abstractor.study.storage.file_errors import NotAStudy, StorageFailed
from abstractor.study.storage.schema import upgrade_script

_JOURNAL_SIGNATURE = bytes.fromhex("d9d505f920a163d7")
_TEXT_OR_COMMENT = re.compile(r"('[^']*')|--.*")
_LARGEST_UNPACKED = 64_000_000


def check_schema(db: Connection, path: Path, schema: str = "main") -> None:
    """A view, trigger, index or column of someone else's would run at our queries."""
    if not _definitions(db, schema) <= _expected(format_of(db, schema)):
        raise NotAStudy(f"{path.name} has been altered by another program, so it is not opened. Restore a backup.")


def check_journal(path: Path) -> None:
    """One that ends in SQLite's signature names another file, which SQLite would delete. Ours never do."""
    journal = journal_of(path)
    if not os.path.lexists(journal):
        return
    if journal.is_file() and not journal.is_symlink():
        with journal.open("rb") as file:
            file.seek(max(journal.stat().st_size - len(_JOURNAL_SIGNATURE), 0))
            if file.read() != _JOURNAL_SIGNATURE:
                return
    raise NotAStudy(f"{journal.name} was not written by Abstractor. Move it away from {path.name}.")


def unpack(packed: bytes) -> bytes:
    """`zlib.decompress`, which could turn a megabyte into a gigabyte."""
    unpacker = zlib.decompressobj()
    try:
        unpacked = unpacker.decompress(packed, _LARGEST_UNPACKED)
    except (zlib.error, TypeError):
        unpacked = b""
    if not unpacker.eof:
        raise StorageFailed("This part of the study is damaged. Restore a backup.")
    return unpacked


@cache
def _expected(version: int) -> set[str]:
    with closing(connect(":memory:")) as db:
        db.executescript(upgrade_script(0, version))
        return _definitions(db, "main")


def _definitions(db: Connection, schema: str) -> set[str]:
    """Without comments, spacing and capitals. An index that a constraint brings has no text."""
    found = db.execute(f"SELECT sql FROM {schema}.sqlite_schema WHERE sql IS NOT NULL")
    return {" ".join(_TEXT_OR_COMMENT.sub(r"\1", str(sql)).lower().split()) for (sql,) in found}
