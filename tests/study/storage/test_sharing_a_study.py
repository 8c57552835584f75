"""Two people and one study."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.database import Access
from abstractor.study.storage.file_errors import NotSaved, StudyInUse
from abstractor.study.storage.lock import lock_of
from abstractor.study.storage.settings import keep_setting, setting
from abstractor.study.study import Study


@pytest.fixture(params=[None, "a long passphrase"], ids=["plain", "encrypted"])
def study(tmp_path, request):
    with closing(Study.create(tmp_path / "Étude 1.abstractor", "first reader", Vectors(), request.param)) as study:
        yield study


def second(study, access=Access.WORK):
    return closing(Study(study.path, "second reader", Vectors(), study.database.passphrase, access))


def leave_lock(study, **changes):
    lock = lock_of(study.path)
    holder = json.loads(lock.read_text(encoding="utf-8"))
    study.close()
    lock.write_text(json.dumps(holder | {name: change(holder[name]) for name, change in changes.items()}))
    return lock


def size(review):
    return review.rows[0].fields["tumour_size_mm"].value


def test_a_second_opener_is_told_who_has_it_and_can_read_it_all_but_save_nothing(study, add):
    review = add()
    study.decide(review, review.rows[0].id, "tumour_size_mm", "31")
    with pytest.raises(StudyInUse, match=r"in use by first reader on .+, since \d"):
        second(study)
    before = study.path.read_bytes()
    with second(study, Access.READ) as reader:
        seen = reader.review(review.report_id)
        assert size(seen) == "31"
        assert reader.page_source(review.report_id, 0) == study.page_source(review.report_id, 0)
        for change in (lambda: reader.decide(seen, seen.rows[0].id, "tumour_size_mm", "5"), reader.undo):
            with pytest.raises(NotSaved, match="reading only"):
                change()
        assert size(reader.review(review.report_id)) == "31"
        assert study.path.read_bytes() == before
        study.decide(review, review.rows[0].id, "tumour_size_mm", "32")
    assert lock_of(study.path).exists()


def test_a_reader_never_sees_half_a_save_and_the_holder_never_waits(study):
    stop, saves = threading.Event(), []

    def save():
        while not stop.wait(0.02):
            with study.database.transaction() as db:
                db.execute("PRAGMA busy_timeout = 0")
                for name in "abc":
                    keep_setting(db, name, f"{len(saves):8}" * 20_000)
            saves.append(True)

    holder = threading.Thread(target=save)
    holder.start()
    try:
        while len(saves) < 25 and holder.is_alive():
            with second(study, Access.READ) as reader, reader.database.transaction() as db:
                assert setting(db, "a") == setting(db, "b") == setting(db, "c")
    finally:
        stop.set()
        holder.join()
    assert len(saves) >= 25


def test_a_lock_from_a_crash_on_this_computer_is_taken_without_asking(study):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    lock = leave_lock(study, process=lambda process: f"{process.partition('-')[0]}-{ended.pid}")
    with second(study):
        assert "second reader" in lock.read_text()
    lock.write_text("")
    with second(study):
        assert "second reader" in lock.read_text()
    assert not lock.exists()


def test_a_lock_from_another_computer_has_to_be_taken_over(study):
    leave_lock(study, computer=lambda _: "WARD-7", process=lambda _: "00000000-99999999")
    with pytest.raises(StudyInUse, match="WARD-7"):
        second(study)
    with second(study, Access.TAKE_OVER) as taker:
        taker.note_failure(Path("a.pdf"), "it is empty")


def test_whoever_lost_the_study_is_told_and_saves_nothing(study, add):
    review = add()
    with second(study, Access.TAKE_OVER) as taker:
        with pytest.raises(NotSaved, match="taken over by second reader"):
            study.decide(review, review.rows[0].id, "tumour_size_mm", "31")
        study.close()
        assert size(taker.review(review.report_id)) == "22"
        assert size(taker.decide(review, review.rows[0].id, "tumour_size_mm", "40")) == "40"


def test_an_older_format_is_read_without_being_upgraded(tmp_path):
    fixture = Path(__file__).parents[1] / "formats" / "format-1.abstractor"
    path = Path(shutil.copy(fixture, tmp_path))
    with closing(Study(path, "reader", Vectors(), access=Access.READ)) as reader:
        names = {reader.review(report.id).name for report in reader.summaries()}
    assert names == {"scanned", "typed", "letter", "turned"}
    assert path.read_bytes() == fixture.read_bytes()
    assert list(tmp_path.iterdir()) == [path]
