import unicodedata
from contextlib import closing

import pytest
import sqlcipher3

from abstractor.similarity.vectors import Vectors
from abstractor.study.storage.file_errors import (
    NeedsPassphrase,
    NewerStudy,
    NotEncrypted,
    StorageFailed,
    WrongPassphrase,
)
from abstractor.study.storage.schema import FORMAT_VERSION
from abstractor.study.study import Study

PASSPHRASE = 'l\'été "sans" fin; --'


@pytest.fixture
def study(tmp_path):
    with closing(Study.create(tmp_path / "Étude #1 100%.abstractor", "first reader", Vectors(), PASSPHRASE)) as study:
        yield study


def test_nothing_is_legible_without_the_passphrase_however_its_accents_are_typed(study, add):
    review = add("Patient: Quillfeather\nTumour size: 22 mm")
    study.close()
    assert b"Quillfeather" not in study.path.read_bytes()
    assert b"CREATE TABLE" not in study.path.read_bytes()
    with closing(Study(study.path, "reader", Vectors(), unicodedata.normalize("NFD", PASSPHRASE))) as again:
        assert "Quillfeather" in again.review(review.report_id).text.text


def test_a_missing_or_wrong_passphrase_is_refused_untouched_and_quietly(study, capfd, assert_refused_untouched):
    study.close()
    assert_refused_untouched(study.path, NeedsPassphrase)
    assert_refused_untouched(study.path, WrongPassphrase, "another")
    assert capfd.readouterr().err == ""


def test_sqlciphers_own_tools_open_it_and_a_newer_format_is_refused_untouched(study, assert_refused_untouched):
    study.close()
    with closing(sqlcipher3.connect(study.path)) as db:
        db.set_key(PASSPHRASE)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    assert_refused_untouched(study.path, NewerStudy, PASSPHRASE)


def test_a_newer_cipher_is_not_taken_for_a_wrong_passphrase(study, assert_refused_untouched):
    study.close()
    study.path.write_bytes(b"ABSR\2" + study.path.read_bytes()[5:])
    assert_refused_untouched(study.path, NewerStudy)


@pytest.mark.parametrize("length", [1000, 9000])
def test_a_truncated_study_is_not_taken_for_a_wrong_passphrase(study, length, assert_refused_untouched):
    study.close()
    study.path.write_bytes(study.path.read_bytes()[:length])
    assert_refused_untouched(study.path, StorageFailed, PASSPHRASE)


def test_a_passphrase_for_a_study_that_has_none_is_refused(tmp_path_factory, assert_refused_untouched):
    path = tmp_path_factory.mktemp("plain") / "plain.abstractor"
    Study.create(path, "reader", Vectors()).close()
    assert_refused_untouched(path, NotEncrypted, PASSPHRASE)


def test_a_file_for_a_second_reader_has_the_same_passphrase(study, tmp_path):
    study.create_beside(tmp_path / "second.abstractor", "second reader").close()
    with pytest.raises(NeedsPassphrase):
        Study(tmp_path / "second.abstractor", "reader", Vectors())
    with closing(study.open_beside(tmp_path / "second.abstractor")) as second:
        assert second.database.passphrase == PASSPHRASE
