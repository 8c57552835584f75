"""Speed and misses of `abstractor read`, beside the published recipe and OCRmyPDF.

usage: python benchmarks/reading.py FOLDER

FOLDER/reports holds NAME.pdf, and FOLDER/transcripts may hold NAME.pN.txt for some page N of it.
The recipe needs Poppler and Tesseract. A reader whose programs are missing is left out.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from io import BytesIO
from pathlib import Path

from pdf2image import convert_from_path

Texts = dict[str, list[str]]  # each report's pages

TOKEN = re.compile(r"[<>≤≥]?\d+(?:[.,/]\d+)*\+?(?![a-z\d])|[a-z\d]+")


def read_with_abstractor(reports: list[Path], *, alone: bool = False) -> Texts:
    """The whole command, with its start. An empty folder of languages leaves it without Tesseract."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "abstractor", "read", *map(str, reports), "-o", folder]
        subprocess.run(command, capture_output=True, env=os.environ | ({"TESSDATA_PREFIX": folder} if alone else {}))
        return {text.stem: text.read_text(encoding="utf-8").split("\f") for text in Path(folder).glob("*.txt")}


def read_with_recipe(reports: list[Path]) -> Texts:
    """pdf2image, JPEG and Tesseract with its defaults, page by page."""
    texts: Texts = {}
    for report in reports:
        for image in convert_from_path(report):
            image.save(jpeg := BytesIO(), "JPEG")
            texts.setdefault(report.stem, []).append(run(["tesseract", "stdin", "stdout"], jpeg.getvalue()))
    return texts


def read_with_ocrmypdf(reports: list[Path]) -> Texts:
    options = ["--force-ocr", "--rotate-pages", "--deskew", "--output-type", "pdf", "--optimize", "0", "--sidecar", "-"]
    with tempfile.TemporaryDirectory() as folder:
        output = str(Path(folder, "read.pdf"))
        return {report.stem: run(["ocrmypdf", *options, str(report), output]).split("\f") for report in reports}


def run(command: list[str], data: bytes = b"") -> str:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    return subprocess.run(command, input=data, capture_output=True, env=environment).stdout.decode()


def count_tokens(text: str) -> Counter[str]:
    """Order, case and the spacing of "2x3cm" do not count; a number's sign and point do."""
    spaced = re.sub(r"(?<=\d) *[x×] *(?=\d)", " x ", text.lower())
    return Counter(TOKEN.findall(re.sub(r"(?<=\d)(?=[cm]m\b)", " ", spaced)))


def count_misses(texts: Texts, transcripts: list[Path]) -> tuple[float, float, float]:
    """The shares of the words and of the numbers that were missed, and the surplus."""
    wanted: Counter[bool] = Counter()
    missed: Counter[bool] = Counter()
    surplus = 0
    for transcript in transcripts:
        name, number = transcript.stem.rsplit(".p", 1)
        expected = count_tokens(transcript.read_text(encoding="utf-8"))
        found = count_tokens("".join(texts.get(name, [])[int(number) - 1 : int(number)]))
        wanted.update(map(str.isalpha, expected.elements()))
        missed.update(map(str.isalpha, (expected - found).elements()))
        surplus += (found - expected).total()
    return missed[True] / wanted[True], missed[False] / wanted[False], surplus / wanted.total()


def main(folder: Path) -> None:
    reports, transcripts = sorted(folder.glob("reports/*.pdf")), sorted(folder.glob("transcripts/*.p*.txt"))
    if not reports:
        sys.exit(__doc__)
    readers = [
        ("Published recipe", read_with_recipe, ["tesseract", "pdftoppm"]),
        ("OCRmyPDF", read_with_ocrmypdf, ["ocrmypdf"]),
        ("Abstractor, both engines", read_with_abstractor, ["tesseract"]),
        ("Abstractor, built in", lambda reports: read_with_abstractor(reports, alone=True), []),
    ]
    print(f"{'Reader':25}{'Seconds':>8}{'Speed':>8}{'Words missed':>14}{'Numbers missed':>16}{'Surplus':>9}")
    baseline = 0.0
    for name, read, programs in readers:
        if all(map(shutil.which, programs)):
            start = time.perf_counter()
            texts = read(reports)
            seconds = time.perf_counter() - start
            baseline = baseline or seconds
            misses = "{:14.2%}{:16.2%}{:9.1%}".format(*count_misses(texts, transcripts)) if transcripts else ""
            print(f"{name:25}{seconds:8.1f}{baseline / seconds:7.1f}x{misses}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
