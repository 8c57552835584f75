import pytest

from abstractor.study.batches import Watcher
from abstractor.study.importing import adding
from abstractor.study.importing.files import import_files
from abstractor.study.tables.documents import ReportHasHistory


@pytest.fixture
def write(tmp_path, report_text):
    def write(name, text=None):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"{report_text}Case {name}\n" if text is None else text, encoding="utf-8")
        return path

    return write


def names(study):
    return [summary.name for summary in study.summaries()]


def test_the_type_is_recognised_or_left_open(study, write, pathology):
    paths = [write("a.txt"), write("b.txt", "Kidney, nephrectomy: clear cell renal cell carcinoma.")]
    result = import_files(study, paths, Watcher())
    assert (result.added, result.untyped) == (2, 1)
    assert [summary.type_title for summary in study.summaries()] == [pathology.title, ""]


def test_the_original_is_in_the_study(study, write):
    path = write("a.txt")
    import_files(study, [path], Watcher())
    assert study.page_source(study.summaries()[0].id, 0).content == path.read_bytes()


def test_the_same_bytes_are_added_once_under_any_name(study, write, report_text):
    first, copy = write("a.txt", report_text), write("copy.txt", report_text)
    assert import_files(study, [first, copy], Watcher()).duplicates == [("copy.txt", "a")]
    assert import_files(study, [first], Watcher()).duplicates == [("a.txt", "a")]
    assert names(study) == ["a"]


def test_different_files_of_one_name_get_names_of_their_own(study, write):
    import_files(study, [write("one/scan.txt"), write("two/Scan.txt")], Watcher())
    import_files(study, [write("two/Scan.txt", "Another report")], Watcher())
    assert names(study) == ["scan", "two/Scan", "Scan (2)"]


def test_a_folder_that_holds_the_study_is_imported_without_it(study, write, tmp_path):
    write("a.txt")
    result = import_files(study, [tmp_path], Watcher())
    assert (result.added, result.failed) == (1, [])


def test_a_failed_file_stays_listed_until_it_is_removed_or_mended(study, write, reopen):
    paths = [write("a.txt", ""), write("b.txt", "")]
    for _ in range(2):
        import_files(study, paths, Watcher())
    study = reopen(study)
    first, second = study.failed_files()
    assert (first.name, second.name) == ("a.txt", "b.txt")
    assert "empty" in first.cause
    study.remove(failure_ids=[first.id])
    import_files(study, [write("b.txt")], Watcher())
    assert study.failed_files() == []


def test_a_stopped_import_keeps_what_it_finished_and_goes_on_from_there(study, write, reopen):
    paths = [write(f"{name}.txt") for name in "abc"]
    watcher = Watcher(on_report=lambda report_id: watcher.cancel.set())
    assert import_files(study, paths, watcher).was_cancelled
    study = reopen(study)
    assert names(study) == ["a"]
    assert import_files(study, study.unfinished_imports(), Watcher()).added == 2
    assert study.unfinished_imports() == []


def test_a_fault_in_one_report_spares_the_rest_and_quotes_none_of_it(study, write, monkeypatch):
    def recognise(text, codebooks):
        if "Case a.txt" in text:
            raise ValueError(text)

    monkeypatch.setattr(adding, "report_type", recognise)
    import_files(study, [write("a.txt"), write("b.txt")], Watcher())
    (failed,) = study.failed_files()
    assert "ValueError" in failed.cause
    assert "breast" not in failed.cause
    assert names(study) == ["b"]


def test_a_report_added_by_mistake_leaves_no_trace_but_one_with_history_stays(study, add):
    kept, mistake = add(name="kept"), add("Letter about Zebulon Quill", "mistake", None)
    study.decide(kept, kept.rows[0].id, "tumour_size_mm", "22")
    with pytest.raises(ReportHasHistory):
        study.remove([mistake.report_id, kept.report_id])
    assert names(study) == ["kept", "mistake"]
    study.remove([mistake.report_id])
    assert names(study) == ["kept"]
    study.close()
    assert b"Zebulon" not in study.path.read_bytes()
