"""Makes the reader and its judge from a data folder. Run again with the same work folder, it goes on where it was."""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from abstractor.extraction.judging import weights
from abstractor.extraction.reader.inputs import WordList
from abstractor.extraction.reader.model import load_model
from training.reader import judge
from training.reader.data import CORPUS, FOR_THE_JUDGE, Report, corpus, hospital, labelled
from training.reader.examples import Example, example_of, questions_of, retold
from training.reader.export import export
from training.reader.fitting import Course, train
from training.reader.invented import INVENTED, invented
from training.reader.network import Network
from training.reader.word_vectors import word_vectors

_INVENTED = {"breast-pathology": 4000, "colorectal-pathology": 600}  # reports; they make up half of those drawn
_WITHOUT_A_JUDGE = 0.3  # the weight of a codebook whose fields the program does not yet ask the reader for
_RATE = 4e-3


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.reader", description=__doc__)
    parser.add_argument("data", type=Path, help="labelled sets, and corpus/")
    parser.add_argument("--work", type=Path, default=Path("build/reader"), help="for checkpoints")
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[2] / "resources" / "reader")
    parser.add_argument(
        "--steps", type=int, nargs=2, default=(7000, 2200), help="without and with the judge's hospitals"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if not (real := list(labelled(given.data))) or not (given.data / CORPUS).is_dir():
        parser.error(f"{given.data} needs corpus/, and sets that each have reports/ and labels.jsonl")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(given.seed)
    given.work.mkdir(parents=True, exist_ok=True)

    words, vectors = _words(given.data, given.work / "words.npz", given.seed)
    reports = [*real, *_other_transcriptions(real, given.data)]
    reports += (report for name, count in _INVENTED.items() for report in invented(name, count, given.seed))
    questions = questions_of(reports)
    examples = [example_of(report, questions[report.codebook], words) for report in reports]
    network = Network(vectors, questions)

    # The judge must learn how the reader does at a hospital that it has never seen. The reader then learns those too.
    without = [example for example in examples if not example.report.is_for_the_judge]
    for turn, (own, folder) in enumerate([(without, given.work / "first"), (examples, given.output)]):
        course = Course(2 * given.seed + turn, given.steps[turn], _RATE / (1 + turn / 2), given.work / f"{turn}.pt")
        train(network, own, _weights(own), questions, words, course)
        export(network, words.words, questions, folder)
    unseen = [report for report in reports if report.is_for_the_judge]
    cases, fields = judge.cases_of(unseen, load_model(given.work / "first"))
    fitted = judge.with_levels(cases, judge.fitted(cases, fields))
    (given.output / weights.FILE).write_text(json.dumps(asdict(fitted), indent=1) + "\n", encoding="utf-8")
    print(*(f"{level}: {shares}" for level, shares in fitted.levels.items()), sep="\n")


def _words(data: Path, kept: Path, seed: int) -> tuple[WordList, NDArray[np.float32]]:
    if not kept.exists():
        words, vectors = word_vectors(corpus(data), seed)
        np.savez(kept, words=words, vectors=vectors)
    with np.load(kept) as arrays:
        return WordList(arrays["words"].tolist()), arrays["vectors"]


def _other_transcriptions(reports: Sequence[Report], data: Path) -> list[Report]:
    by_name = {report.name: report for report in reports if report.codebook in FOR_THE_JUDGE}
    again = ((by_name[name], text) for name, text in corpus(data) if name in by_name)
    return [replace(retold(own, text), set=CORPUS) for own, text in again if text.split() != own.text.split()]


def _weights(examples: Sequence[Example]) -> NDArray[np.float64]:
    """A report counts once, however many transcriptions it has, and a small hospital's count for more."""
    forms = Counter(example.report.name for example in examples)
    sizes = Counter(map(hospital, forms))
    found = np.array(
        [
            (1 if own.codebook in FOR_THE_JUDGE else _WITHOUT_A_JUDGE)
            * max(sizes[hospital(own.name)] / 4, 1) ** -0.2
            / forms[own.name]
            for own in (example.report for example in examples)
        ]
    )
    is_invented = np.array([example.report.set == INVENTED for example in examples])
    return np.where(is_invented, found / found[is_invented].sum(), found / found[~is_invented].sum())


if __name__ == "__main__":
    main()
