"""Whether three corrected reports teach a house style whose signposts were taken out of the codebook.

    python benchmarks/teaching.py FOLDER [--codebook breast-pathology]

FOLDER holds `reports/` as text, and `labels.jsonl`. Reports with the same first line are of one style. For each
style, every signpost that its reports print is removed. In the real window a scripted reviewer then corrects the
first three by name, selecting each value's words where the whole codebook found them, accepts their other fields
one by one or in bulk, and keeps every lesson offered. The style's other reports are scored, and never opened.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from accuracy import Line, by_report, comparable
from driving import Reviewer, make_study, open_window, scored, wait_until
from PySide6.QtWidgets import QApplication

from abstractor.codebook.loading import load_codebook
from abstractor.codebook.model import Codebook
from abstractor.codebook.phrases import parse_phrase, wordings
from abstractor.exchange.codebooks.source import codebook_of, keyed, set_listed, settings_of
from abstractor.extraction.extract import Extractor
from abstractor.extraction.layout.outline import read_document
from abstractor.extraction.matching.signposts import SignpostIndex
from abstractor.extraction.matching.tokens import phrase_words
from abstractor.extraction.matching.vocabulary import Vocabulary
from abstractor.learning.reports import row_for
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span
from abstractor.study.study import Study

CORRECTED = 3


def without_signposts(codebook: Codebook, texts: list[str]) -> tuple[Codebook, int]:
    """Each goes in every wording that means the same. Also returns how many there were."""
    vocabulary, index, settings = Vocabulary(codebook), SignpostIndex(codebook), settings_of(codebook)
    signposts = (
        statement.signpost for text in texts for statement in read_document(text, vocabulary).stated if statement.fields
    )
    printed = {signpost.wording for signpost in signposts if signpost}
    for field in codebook.fields:
        for setting in ("signposts", "shared_signposts"):
            every = (wording for phrase in getattr(field, setting) for wording in wordings(parse_phrase(phrase)))
            found = ((wording, index.exact(tuple(phrase_words(wording)))) for wording in every)
            kept = [wording for wording, signpost in found if signpost and signpost.wording not in printed]
            set_listed(keyed(settings["fields"], field.key), setting, kept)
    return codebook_of(settings), len(printed)


def select(reviewer: Reviewer, span: Span) -> None:
    """By finding the words, as often as it takes to reach these."""
    text = reviewer.workspace.document.text
    reviewer.keys.press("Ctrl+F")
    reviewer.keys.type(" ".join(span.of(reviewer.review.text.text).split()))
    while not text.selected.overlaps(span):
        reviewer.keys.press("Return")
    reviewer.keys.press("Ctrl+D")


def keep_offers(reviewer: Reviewer) -> None:
    offer = reviewer.workspace.teaching.offer
    wait_until(lambda: not offer.is_busy)
    while offer.offered:
        reviewer.keys.press("Alt+K")
        if QApplication.activeModalWidget():
            reviewer.keys.press("Return")
        wait_until(lambda: not offer.is_busy)


def correct(reviewer: Reviewer, whole: Extractor, in_bulk: bool) -> None:
    navigator, known = reviewer.navigator, whole.extract(reviewer.review.text.text)
    reviewer.mend_sides()
    for row_id, key in [(row.id, key) for row in reviewer.review.rows for key in row.fields]:
        row = reviewer.review.row(row_id)
        value = reviewer.wanted(row, row.fields[key])
        if value == row.fields[key].value:
            continue
        reviewer.keys.press("Down")
        while navigator.position[0] != row_id:
            reviewer.keys.press("Right")
        reviewer.keys.press("Home")
        while navigator.position[1] != key:
            reviewer.keys.press("Down")
        found = (found_row := row_for(row.side, known)) and found_row.stated.get(key)
        if value and found and found.evidence and comparable(found.value) == comparable(value):
            select(reviewer, found.evidence[-1])
        reviewer.give(value)
        keep_offers(reviewer)
    reviewer.follow_enter(in_bulk, lambda: keep_offers(reviewer))


def score(study: Study, names: list[str], labels: dict[str, list[Line]]) -> Counter[str]:
    reports = [report for report in study.summaries() if report.name in names]
    return sum((scored(study.review(report.id), labels[report.name]) for report in reports), Counter())


def try_style(
    files: list[Path], codebook: Codebook, labels: dict[str, list[Line]], scratch: Path, in_bulk: bool
) -> list[object]:
    stripped, removed = without_signposts(codebook, [path.read_text("utf-8") for path in files])
    others, totals = [path.stem for path in files[CORRECTED:]], []
    for name, version in (("whole", codebook), ("stripped", stripped)):
        make_study(scratch / f"{name}.abstractor", files, version)
        window, workspace = open_window(scratch / f"{name}.abstractor")
        totals.append(score(workspace.study, others, labels))
        if version is codebook:
            window.close()
    reviewer = Reviewer(window, workspace, labels)
    for _ in range(CORRECTED):
        assert reviewer.review.name not in others
        correct(reviewer, Extractor(codebook, Vectors()), in_bulk)
        reviewer.keys.press("Return")
    totals.append(score(workspace.study, others, labels))
    lessons = len(workspace.study.lessons())
    window.close()
    return [len(others), removed, lessons, *(f"{total['right'] / total['cells']:.1%}" for total in totals)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--codebook", default="breast-pathology")
    parser.add_argument("--bulk", action="store_true", help="accept the other fields in bulk")
    arguments = parser.parse_args()
    labels, styles = by_report(arguments.folder / "labels.jsonl"), defaultdict(list)
    for path in sorted((arguments.folder / "reports").glob("*.txt"), key=lambda path: path.stem.casefold()):
        styles[path.read_text("utf-8").strip().partition("\n")[0]].append(path)
    print("| Style | Other reports | Signposts removed | Lessons | Whole codebook | Without them | Taught |")
    print("|---" * 7 + "|")
    for style, files in styles.items():
        if len(files) > CORRECTED:
            with tempfile.TemporaryDirectory() as scratch:
                cells = try_style(files, load_codebook(arguments.codebook), labels, Path(scratch), arguments.bulk)
            print(f"| {style[:24]} | {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
