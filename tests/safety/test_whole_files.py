import os
import subprocess
import sys
import time

import pytest

from abstractor.similarity.vectors import Vectors
from abstractor.study.study import Study
from abstractor.system import files, leftovers
from abstractor.system.processes import this_process


@pytest.fixture(params=["linked", "copied"])
def replacing(request, monkeypatch):
    """The second is the way on Windows, on macOS and on shares."""
    if request.param == "copied":
        monkeypatch.setattr(files, "_linkable", lambda folder: None)
    return files.replacing


def test_a_file_has_no_name_until_it_is_whole(replacing, tmp_path):
    target = tmp_path / "out.csv"
    target.write_bytes(b"former")
    with pytest.raises(KeyError), replacing(target) as file:
        file.write(b"half")
        raise KeyError
    with replacing(target) as file:
        file.write(b"whole")
        file.flush()
        assert os.name == "nt" or {each.read_bytes() for each in tmp_path.iterdir()} <= {b"former", b""}
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"whole"]
    assert os.name == "nt" or target.stat().st_mode & 0o777 == 0o600


def test_deleting_leftovers_spares_what_may_still_be_being_written(tmp_path):
    writers = {"ended": f"{this_process().partition('-')[0]}-999999999", "running": this_process(), "afar": "0-1"}
    for name, writer in {**writers, "old": "0-2"}.items():
        (tmp_path / f".abstractor-{writer}_{name}.partial").write_text(name)
    os.utime(tmp_path / ".abstractor-0-2_old.partial", (0, time.time() - 90_000))
    leftovers.delete_leftovers(tmp_path)
    assert {each.read_text() for each in tmp_path.iterdir()} == {"running", "afar"}


def test_what_a_kill_left_in_another_folder_goes_when_a_study_is_next_opened(tmp_path):
    (stick := tmp_path / "stick é").mkdir()
    killed = (
        "import os, pathlib, sys; from abstractor.system.files import replacing_path\n"
        "with replacing_path(pathlib.Path(sys.argv[1], 'out.csv')) as path: path.write_text('a name'); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", killed, stick], check=True)
    unplugged = stick.rename(tmp_path / "away")
    Study.create(tmp_path / "Study.abstractor", "reader", Vectors()).close()
    assert [left.read_text() for left in unplugged.rename(stick).iterdir()] == ["a name"]
    Study(tmp_path / "Study.abstractor", "reader", Vectors()).close()
    assert list(stick.iterdir()) == []
