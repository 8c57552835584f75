"""Accuracy and speed of extraction on labelled reports: `python benchmarks/accuracy.py FOLDER`.

FOLDER holds sets, each a folder with `reports/` and `labels.jsonl`. A set is scored with the bundled codebook that
has its fields. docs/accuracy.md defines the figures. The hospitals in set-aside.json are left out, unless
--set-aside asks for them alone.
"""

import argparse
import json
import re
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from abstractor.batch_jobs import Job
from abstractor.codebook.loading import bundled_codebooks
from abstractor.codebook.model import Codebook
from abstractor.exchange.records import ExportOptions
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

Line = dict[str, Any]
CHANGES_TREATMENT = {
    *(("invasive_margin", "positive"), ("dcis_margin", "positive"), ("nodal_metastasis", "present")),
    *(("lymphovascular_invasion", "present"), ("extranodal_extension", "present"), ("her2", "positive")),
    ("er", "negative"),
}
SET_ASIDE = json.loads(Path(__file__).with_name("set-aside.json").read_text("utf-8"))
UNLABELLED = {
    *("surgery_date", "stage_prefix", "pn_suffix", "nodes_isolated_cells", "treatment_effect"),
    *("er_percent", "pr_percent", "her2_score"),
    *("diagnoses", "sites", "procedures", "tests"),
    *("specimen_concept", "procedure_concept", "pathology_concept"),
}
FIGURES = {
    "Cells": ("right", "cells"),
    "Stated": ("filled and right", "filled"),
    "Marked": ("marked", "cells"),
    "Silent": ("silent", "cells"),
    "Grave": ("grave and silent", "grave"),
}


def by_report(path: Path) -> dict[str, list[Line]]:
    reports = defaultdict(list)
    for line in map(json.loads, filter(str.strip, path.read_text("utf-8").splitlines())):
        reports[line["report"]].append(line)
    return reports


def is_set_aside(report: str, name_of_set: str) -> bool:
    """By its hospital, or by its own number where it has none."""
    named = re.match(r"(?:TCGA|mtsamples)-(\w+)", report)
    return bool(named and named[1] in SET_ASIDE.get(name_of_set, ()))


def comparable(value: object, is_keyword: bool = False) -> set[object]:
    """Labels write "at least" as > and "within" as <. Of a keyword, only the words count."""
    if is_keyword:
        return {words for item in str(value or "").split("|") if (words := tuple(re.findall(r"\w+", item.casefold())))}
    items = str(value or "").replace("≥", ">").replace("≤", "<").casefold().split("|")
    numbers = [re.fullmatch(r"([<>]?)([\d.]+)", item) for item in items]
    return {(found[1], float(found[2])) if found else item for item, found in zip(items, numbers, strict=True) if item}


def paired(labels: list[Line], rows: list[Line]) -> Iterator[tuple[Line, Line]]:
    """By side, then in order. Labels leave out a side without carcinoma, so such a row is not counted."""
    found = {row.get("side", number): row for number, row in enumerate(rows)}
    matched = [(label, found.pop(label.get("side"))) for label in labels if label.get("side") in found]
    unmatched = [label for label in labels if all(label is not other for other, _ in matched)]
    yield from matched
    for label, row in zip_longest(unmatched, found.values(), fillvalue={}):
        values = row.get("values", {})
        benign = values.get("invasive_carcinoma") == "absent" and values.get("in_situ") != "present"
        if label or not (benign or labels[0].get("partial")):
            yield label, row


def counts(label: Line, row: Line, keys: list[str], is_keyword: bool = False) -> Iterator[str]:
    wanted, found = ({"side": line.get("side"), **line.get("values", {})} for line in (label, row))
    for key in wanted if label.get("partial") else keys:
        want, got = comparable(wanted.get(key), is_keyword), comparable(found.get(key), is_keyword)
        if key in label.get("unsure", ()) or not (want or got or (label and key != "side")):
            continue
        right, marked = bool(row) and want == got, key in row.get("check", ())
        grave = (key, wanted.get(key)) in CHANGES_TREATMENT
        facts = {"cells": True, "right": right, "filled": want or got, "marked": marked, "grave": grave}
        facts |= {"filled and right": right and want, "silent": not (right or marked)}
        facts["grave and silent"] = grave and facts["silent"]
        yield from (name for name, holds in facts.items() if holds)


def score(reports: list[Path], codebook: Codebook, labels: dict[str, list[Line]]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "rows.jsonl")
        Job(reports, lambda progress: None, print).extract(codebook, output, ExportOptions())
        rows = by_report(output)
    keys = [field.key for field in codebook.fields if field.key not in UNLABELLED]
    pairs = (pair for report, own in labels.items() for pair in paired(own, rows.get(report, [])))
    total = Counter(name for label, row in pairs for name in counts(label, row, keys, bool(codebook.keywords)))
    return [f"{total[part] / total[whole]:.1%}" if total[whole] else "" for part, whole in FIGURES.values()]


def speed(reports: list[Path], codebook: Codebook) -> list[str]:
    """Reports a second on one core, and the time for ten reports as one text against the same ten apart."""
    texts = [path.read_text("utf-8") for path in reports if path.suffix == ".txt"]
    if not texts:
        return ["", ""]

    def seconds(batch: list[str]) -> float:
        extractor, start = Extractor(codebook, Vectors()), time.process_time()
        for text in batch:
            extractor.extract(text)
        return time.process_time() - start

    joined = "\n\n".join(texts[:10])
    return [f"{len(texts) / seconds(texts):.0f}", f"{seconds([joined]) / seconds(texts[:10]):.1f}"]


def holds(codebook: Codebook, lines: list[Line]) -> bool:
    """The codebooks of concepts have the same fields, and differ in their labels."""
    if not codebook.concepts:
        return True
    field = codebook.field(codebook.concepts.labels)
    used = {key for line in lines for key in line["values"].get(field.key, "").split("|") if key}
    return used <= {choice.key for choice in field.choices}


def main(data: Path, set_aside: bool) -> None:
    print(f"| Set | Reports | {' | '.join(FIGURES)} | Reports a second | Joined against apart |")
    print("|---" * (len(FIGURES) + 4) + "|")
    for path in sorted(data.glob("*/labels.jsonl")):
        labels = {
            name: own for name, own in by_report(path).items() if is_set_aside(name, path.parent.name) == set_aside
        }
        if not labels:
            continue
        reports = [each for each in sorted((path.parent / "reports").iterdir()) if each.stem in labels]
        lines = [line for own in labels.values() for line in own]
        keys = {key for line in lines for key in line["values"]}
        for codebook in bundled_codebooks():
            has_same_rows = (codebook.rows == "side") == ("side" in lines[0])
            if has_same_rows and keys <= {field.key for field in codebook.fields} and holds(codebook, lines):
                cells = [*score(reports, codebook, labels), *speed(reports, codebook)]
                print(f"| {path.parent.name} | {len(labels)} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set-aside", action="store_true", help="score only the hospitals that nothing was fitted on")
    given = parser.parse_args()
    main(given.folder, given.set_aside)
