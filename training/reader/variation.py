"""The same report as another hospital, typist or OCR might have given it."""

import numpy as np
from numpy.typing import NDArray

from abstractor.extraction.reader import inputs
from abstractor.extraction.reader.inputs import CASE, GAP, LINE, PLURAL, SPACE, STEM, UNKNOWN, WORD, WordList
from training.reader.examples import Example

_HIDDEN = 0.09


def varied(
    example: Example, words: WordList, chance: np.random.Generator
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The new codes, the example's token for each (-1 for an added one), and the words that were hidden (else 0)."""
    source = _fewer_lines(example, chance)
    codes = example.codes[source]
    stop, colon = words.codes("."), words.codes(":")
    ends_line = np.append(codes[1:, GAP] >= LINE, True)
    lost = (codes[:, WORD] == stop[0]) & ends_line & (chance.random(len(codes)) < chance.choice([0, 0, 0.5, 1]))
    lost |= (codes[:, WORD] == colon[0]) & (chance.random(len(codes)) < chance.choice([0, 0, 0, 0.1, 0.7]))
    codes, source = codes[~lost], source[~lost]
    _lay_out(codes, chance)
    if chance.random() < 0.15:
        ends = np.flatnonzero((codes[1:, GAP] >= LINE) & (codes[:-1, CASE] > 0) & (chance.random(len(codes) - 1) < 0.7))
        codes = np.insert(codes, ends + 1, [*stop, 0, inputs.JOINED, 0, 0, 0], axis=0)
        source = np.insert(source, ends + 1, -1)
    if chance.random() < 0.3:
        case = chance.choice([inputs.LOWER, inputs.TITLE, inputs.UPPER])
        codes[:, CASE] = np.where(codes[:, CASE] > 0, codes[:, CASE] // PLURAL * PLURAL + case, 0)
    hide = chance.random(len(codes)) < _HIDDEN
    hidden = np.where(hide, codes[:, WORD], UNKNOWN)
    codes[hide, WORD] = UNKNOWN
    codes[hide | (chance.random(len(codes)) < 0.2), STEM] = 0
    codes[chance.random(len(codes)) < 0.15, inputs.STAGE] = 0
    return codes, source, hidden


def _fewer_lines(example: Example, chance: np.random.Generator) -> NDArray[np.int64]:
    """Without some runs of lines, so that a value's other statements are learnt too, and sometimes a short extract."""
    count = example.lines[-1] + 1
    runs = np.cumsum(chance.random(count) < 0.4)
    kept = (chance.random(runs[-1] + 1) >= chance.choice([0, 0.15, 0.3, 0.5, 0.85], p=[0.2, 0.3, 0.3, 0.15, 0.05]))[
        runs
    ]
    if chance.random() < 0.7:
        for tokens, _ in example.mentions or ():
            kept[example.lines[tokens]] = True
    tokens = np.flatnonzero(kept[example.lines])
    return tokens if len(tokens) > 10 else np.arange(len(example.lines))


def _lay_out(codes: NDArray[np.int64], chance: np.random.Generator) -> None:
    gaps, draws = codes[:, GAP], chance.random(len(codes))
    form = chance.choice(["same", "run on", "wrapped", "columns", "plain"], p=[0.4, 0.15, 0.15, 0.2, 0.1])
    if form == "run on":
        gaps[gaps > SPACE] = SPACE
    elif form == "wrapped":
        gaps[(gaps >= LINE) & (draws > 0.7)] = SPACE
        gaps[(gaps == SPACE) & (draws < 0.06)] = LINE
    elif form == "columns":
        gaps[(gaps == LINE) & (draws < 0.6)] = inputs.INDENT
        gaps[(gaps == LINE) & (draws > 0.85)] = inputs.PARAGRAPH
        gaps[(gaps == SPACE) & (draws < np.where(np.roll(codes[:, CASE], 1) == 0, 0.25, 0.02))] = inputs.COLUMN
    elif form == "plain":
        gaps[gaps > LINE] = LINE
        gaps[gaps == inputs.COLUMN] = SPACE
