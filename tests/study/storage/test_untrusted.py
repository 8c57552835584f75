"""A study that someone else has made or altered."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from abstractor.codebook.settings import check_extent
from abstractor.errors import AbstractorError
from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.backups import check_backup
from abstractor.study.storage.database import Access
from abstractor.study.storage.file_errors import NotAStudy
from abstractor.study.storage.lock import lock_of
from abstractor.study.storage.untrusted import unpack
from abstractor.study.study import Study

ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS id FROM n"


def alter(study, script):
    study.close()
    with closing(sqlite3.connect(study.path)) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    "script",
    [
        f"DROP VIEW actions_in_force; CREATE VIEW actions_in_force AS {ENDLESS}",
        f"DROP TABLE failed_files; CREATE VIEW failed_files AS {ENDLESS}",
        "CREATE TRIGGER quiet BEFORE INSERT ON decisions BEGIN SELECT RAISE(IGNORE); END",
        "ALTER TABLE reports ADD COLUMN heavy AS (hex(zeroblob(400000000)))",
        "CREATE INDEX heavy ON decisions (hex(zeroblob(400000000)) || value)",
    ],
)
def test_nothing_that_another_program_defined_is_run(study, script):
    alter(study, script)
    before = study.path.read_bytes()
    for access in Access:
        with pytest.raises(NotAStudy, match="altered by another program"):
            Study(study.path, "reader", Vectors(), access=access)
    with pytest.raises(NotAStudy):
        check_backup(study.path, None)
    assert study.path.read_bytes() == before
    assert list(study.path.parent.iterdir()) == [study.path]


def test_a_journal_that_names_another_file_is_not_played(study, tmp_path):
    study.close()
    mark, other = bytes.fromhex("d9d505f920a163d7"), tmp_path / "thesis-mj0123459AB"
    other.write_text("years of work")
    name = bytes(other)
    ending = name + len(name).to_bytes(4) + sum(name).to_bytes(4) + mark
    Path(f"{study.path}-journal").write_bytes(mark.ljust(512, b"\0") + ending)
    with pytest.raises(NotAStudy, match="not written by Abstractor"):
        Study(study.path, "reader", Vectors())
    assert other.read_text() == "years of work"


def test_a_lock_that_is_a_link_is_not_written_through(study, tmp_path, reopen):
    study.close()
    (tmp_path / "thesis").write_text("years of work")
    lock_of(study.path).symlink_to(tmp_path / "thesis")
    reopen(study)
    assert (tmp_path / "thesis").read_text() == "years of work"


@pytest.mark.parametrize("packed", [lambda: zlib.compress(bytes(65_000_000), 1), lambda: b"x\x9c", lambda: "text"])
def test_a_blob_is_unpacked_only_so_far(packed):
    with pytest.raises(AbstractorError, match="damaged"):
        unpack(packed())


@pytest.mark.parametrize(
    "source",
    [
        "a0: &a0 [x, x]\n" + "\n".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40)),
        "a: &a [*a]",
        "[" * 200,
    ],
    ids=["doubling", "circular", "deep"],
)
def test_a_codebook_cannot_unfold_without_end(source):
    check_extent("a: &a [x, y]\nb: [*a, *a]")
    with pytest.raises(yaml.YAMLError, match=r"aliases|nested"):
        check_extent(source)
