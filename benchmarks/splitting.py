"""How often one report is taken for several, and how often two on one page are cut where they meet.

    python benchmarks/splitting.py FOLDER...

Each text file in the folders is one report. Pairs are drawn from those whose header has a record number.
"""

import random
import sys
from pathlib import Path

from abstractor.linking.headers.header import read_header
from abstractor.linking.headers.mixed_files import doubt_of_file
from abstractor.linking.headers.regions import read_regions, region_text
from abstractor.linking.headers.splitting import propose_parts
from abstractor.reading.formats.files import load_file, read_page
from abstractor.reading.layers import CorrectedText
from abstractor.reading.page import Page

PAIRS = 300


def pages_of(path: Path) -> list[str]:
    file = load_file(path)
    return [read_page(file, index).text for index in range(file.page_count)]


def count_false_alarms(name: str, reports: list[list[str]]) -> None:
    found = [read_regions(CorrectedText(list(map(Page, pages)))) for pages in reports]
    asked, marked = sum(len(propose_parts(each)) > 1 for each in found), sum(map(bool, map(doubt_of_file, found)))
    print(f"{name}: of {len(reports)}, a split is proposed for {asked}, and {marked} are marked")


def count_cuts(texts: list[str]) -> None:
    numbered = [(number, text) for text in texts if (number := read_header(text).record_number)]
    chance = random.Random(0)
    drawn = (chance.sample(numbered, 2) for _ in range(PAIRS if len(numbered) > 1 else 0))
    pairs = [(one, other) for (number, one), (other_number, other) in drawn if number != other_number]
    exact = marked = 0
    for pair in pairs:
        text = CorrectedText([Page("\n".join(pair))])
        headers = read_regions(text)
        exact += [region_text(text, each.region).text.split() for each in headers] == [each.split() for each in pair]
        marked += bool(doubt_of_file(headers))
    print(f"Two patients: of {len(pairs)} pairs from {len(numbered)} reports, {exact} are cut exactly, {marked} marked")


if __name__ == "__main__":
    reports = [pages_of(path) for folder in sys.argv[1:] for path in sorted(Path(folder).glob("*.txt"))]
    texts = ["\n".join(pages) for pages in reports]
    count_false_alarms("As they are", reports)
    count_false_alarms("Without page breaks", [[text] for text in texts])
    count_false_alarms("Without line ends", [[" ".join(text.split())] for text in texts])
    count_cuts(texts)
