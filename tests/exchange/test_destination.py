import errno
import os
import sys
from pathlib import Path

import pytest

from abstractor.errors import AbstractorError
from abstractor.exchange.destination import ExportError
from abstractor.exchange.export import SUFFIXES, check_destination, export
from abstractor.exchange.records import ExportOptions, Table


def failing(number):
    def fail(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.xls", "End its name in"), ("out", "End its name in"), ("no/out.csv", "does not exist"), ("d.csv", "folder")],
)
def test_a_bad_destination_is_refused_before_any_work(tmp_path, name, message):
    (tmp_path / "d.csv").mkdir()
    with pytest.raises(ExportError, match=message):
        check_destination(tmp_path / name)


def test_checking_changes_nothing(tmp_path):
    (tmp_path / "old.xlsx").write_text("old")
    check_destination(tmp_path / "old.xlsx")
    check_destination(tmp_path / "new.xlsx")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.xlsx": "old"}


@pytest.mark.parametrize("number", [errno.EACCES, errno.EROFS])
def test_a_read_only_folder_is_named(tmp_path, monkeypatch, number):
    monkeypatch.setattr(os, "open", failing(number))  # permissions would not stop an administrator
    monkeypatch.setattr(os, "unlink", failing(number))  # a read-only disk refuses this even for a missing file
    with pytest.raises(ExportError, match=r"folder .* is read-only"):
        check_destination(tmp_path / "out.xlsx")


def test_a_file_open_in_excel_is_noticed_early(tmp_path, monkeypatch):
    (tmp_path / "out.xlsx").touch()
    monkeypatch.setattr(Path, "open", failing(errno.EACCES))
    with pytest.raises(ExportError, match=r"out\.xlsx is open in Excel"):
        check_destination(tmp_path / "out.xlsx")


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("step", "number", "message"),
    [("replace", errno.EACCES, "open in Excel"), ("fsync", errno.ENOSPC, "too full"), ("fsync", errno.EIO, "Cannot")],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(mixed, tmp_path, monkeypatch, suffix, step, number, message):
    path = tmp_path / f"out{suffix}"
    path.write_text("old")
    monkeypatch.setattr(os, step, failing(number))
    with pytest.raises(ExportError, match=message):
        export([mixed], path, ExportOptions(overwrite=True))
    assert {file: file.read_text() for file in tmp_path.iterdir()} == {path: "old"}


@pytest.mark.parametrize("values", [{"grade": "4"}, {"patterns": "solid|other"}, {"nodes": "two"}])
@pytest.mark.parametrize("codes", [False, True])
def test_a_value_outside_the_codebook_is_named_not_dropped(workbook_of, codebook, record, tmp_path, values, codes):
    with pytest.raises(AbstractorError, match=r"In 0007, .* is not a value"):
        workbook_of(Table(codebook, [record(**values)]), codes=codes)
    assert not list(tmp_path.iterdir())


def test_nothing_to_export_is_said(tmp_path):
    with pytest.raises(ExportError, match="nothing to export"):
        export([], tmp_path / "out.xlsx")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes permissions from the folder")
def test_an_export_is_private_to_its_owner(mixed, tmp_path):
    (path,) = export([mixed], tmp_path / "out.csv")
    assert path.stat().st_mode & 0o077 == 0
