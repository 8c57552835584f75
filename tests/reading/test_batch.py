import multiprocessing
import subprocess
import sys
import threading

from fake_readers import CRASH, FAIL, HANG, obey_the_shade
from paper import REPORT, pdf, printed, saved, typed
from PIL import Image

from abstractor.reading.batch import FailedFile, Progress, read_files


def write(path, data):
    path.write_bytes(data)
    return path


def shades(path, *greys):
    first, *rest = (Image.new("L", (50, 50), grey) for grey in greys)
    return write(path, saved(first, "TIFF", save_all=True, append_images=rest))


def test_a_scan_is_read_in_a_worker_and_a_bad_file_does_not_stop_the_rest(tmp_path):
    paths = [
        write(tmp_path / "a.pdf", b""),
        write(tmp_path / "b.png", saved(printed())),
        write(tmp_path / "c.txt", b"Benign"),
    ]
    progress = []
    results = {result.path.name: result for result in read_files(paths, on_progress=progress.append)}
    assert isinstance(results["a.pdf"], FailedFile)
    assert REPORT[2] in results["b.png"].pages[0].text
    assert results["c.txt"].pages[0].text == "Benign"
    assert progress[-1] == Progress(files_done=3, files=3, pages_done=2, pages=2)


def test_a_crash_or_an_error_costs_one_page(tmp_path):
    paths = [shades(tmp_path / "a.tif", 101, CRASH, 103, FAIL, 105), shades(tmp_path / "b.tif", 106)]
    results = {result.path.name: result.pages for result in read_files(paths, workers=2, read=obey_the_shade)}
    assert [page.text for page in results["a.tif"] + results["b.tif"]] == ["101", "", "103", "", "105", "106"]
    assert [bool(page.problem) for page in results["a.tif"]] == [False, True, False, True, False]
    assert "Jane" not in str(results["a.tif"][3].problem)


def test_a_page_that_hangs_is_given_up(tmp_path):
    (result,) = read_files([shades(tmp_path / "a.tif", HANG)], seconds_a_page=0.2, read=obey_the_shade)
    assert "took too long" in str(result.pages[0].problem)


def test_cancel_stops_a_busy_worker_and_keeps_what_is_finished(tmp_path):
    before, cancel, finished = set(multiprocessing.active_children()), threading.Event(), []
    paths = [shades(tmp_path / "a.tif", HANG), shades(tmp_path / "b.tif", 101), shades(tmp_path / "c.tif", HANG)]
    for result in read_files(paths, workers=2, cancel=cancel, read=obey_the_shade):
        finished.append(result.path.name)
        cancel.set()
    assert finished == ["b.tif"]
    assert set(multiprocessing.active_children()) <= before


def test_a_skipped_file_is_not_read(tmp_path):
    paths = [shades(tmp_path / "a.tif", HANG), write(tmp_path / "b.txt", b"Benign")]
    results = read_files(paths, skip=lambda path, file: file.name == "a.tif", read=obey_the_shade)
    assert [result.path.name for result in results] == ["b.txt"]


def test_typed_files_start_no_worker_and_text_loads_no_ocr(tmp_path):
    paths = [write(tmp_path / "a.txt", b"Benign"), write(tmp_path / "b.pdf", pdf(typed(40, 200, "Benign")))]
    script = """
import multiprocessing, pathlib, sys
from abstractor.reading import batch, correction
for result in batch.read_files([pathlib.Path(name) for name in sys.argv[1:]]):
    print(result.pages[0].text.strip(), multiprocessing.active_children(), "onnxruntime" in sys.modules)
"""
    output = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == ["Benign [] False", "Benign [] True"]
