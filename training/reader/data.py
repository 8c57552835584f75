"""The labelled sets and the corpus of a data folder, without the hospitals that are set aside for scoring."""

import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Label = dict[str, Any]
CORPUS = "corpus"

_SET_ASIDE = Path(__file__).parents[2] / "benchmarks" / "set-aside.json"
SET_ASIDE = frozenset(code for codes in json.loads(_SET_ASIDE.read_text()).values() for code in codes)
FOR_THE_JUDGE: dict[str, list[str]] = json.loads(Path(__file__).with_name("hospitals.json").read_text())["judge"]
_OLDER_SETS = {  # whose labels do not name their codebook
    "breast-real": "breast-pathology",
    "breast-reserve": "breast-pathology",
    "cohort-pathology": "breast-pathology",
    "cohort-operative": "breast-operative",
    "operative-dictated": "breast-operative",
    "colorectal": "colorectal-pathology",
}


@dataclass(frozen=True)
class Report:
    name: str
    set: str
    codebook: str
    text: str
    rows: list[Label]

    @property
    def is_real(self) -> bool:
        return self.name.startswith("TCGA-")

    @property
    def is_for_the_judge(self) -> bool:
        return hospital(self.name) in FOR_THE_JUDGE.get(self.codebook, ()) or self.set == "cohort-pathology"


def hospital(report: str) -> str:
    """A report from nowhere in particular is a hospital of its own."""
    named = re.match(r"TCGA-(\w\w)-|mtsamples-(\d+)|(\d+)_", report)
    return named[named.lastindex or 0] if named else report


def labelled(folder: Path) -> Iterator[Report]:
    for labels in sorted(folder.glob("*/labels.jsonl")):
        by_report: dict[str, list[Label]] = {}
        for row in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
            if hospital(row["report"]) not in SET_ASIDE:
                by_report.setdefault(row["report"], []).append(row)
        for name, rows in by_report.items():
            codebook = rows[0].get("codebook") or _OLDER_SETS.get(labels.parent.name)
            path = labels.parent / "reports" / f"{name}.txt"
            if codebook and path.exists():
                yield Report(name, labels.parent.name, codebook, path.read_text(encoding="utf-8"), rows)


def corpus(folder: Path) -> Iterator[tuple[str, str]]:
    """Each report's name and text. Some come in several transcriptions."""
    for path in sorted((folder / CORPUS).glob("*.jsonl.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for entry in map(json.loads, lines):
                if hospital(entry["report"]) not in SET_ASIDE:
                    yield entry["report"], entry["text"]
