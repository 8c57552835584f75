import random
import re

import pytest

from abstractor.reading.layout.options import tick_boxes_for, tick_chosen
from abstractor.spans import Span


def ticked(line):
    """What stands between underscores is marked."""
    marked = [Span(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer("_.*?_", line))]
    return tick_chosen(line.replace("_", ""), marked)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ER: Negative / _Positive_", "ER: [ ] Negative [X] Positive"),
        ("ER: _Negative_/Positive (circle one)", "ER: [X] Negative [ ] Positive (circle one)"),
        ("Type: Ductal | _Solid papillary_ | Other", "Type: [ ] Ductal [X] Solid papillary [ ] Other"),
        ("Vascular invasion  Present  _Not identified_", "Vascular invasion  [ ] Present [X] Not identified"),
        ("Necrosis? _Yes_ or No", "Necrosis? [X] Yes [ ] No"),
        ("Necrosis: Y / _N_ / N/A", "Necrosis: [ ] Y [X] N [ ] N/A"),
        ("Grade: 1 / _2_ / 3", "Grade: [ ] 1 [X] 2 [ ] 3"),
        ("Grade I II _III_", "Grade [ ] I [ ] II [X] III"),
        ("HER2: 0\t1+\t_2+_\t3+", "HER2: [ ] 0 [ ] 1+ [X] 2+ [ ] 3+"),
        ("Patterns: _Solid_ / Papillary / _Comedo_", "Patterns: [X] Solid [ ] Papillary [X] Comedo"),
        ("ER: _Pos_ / Neg    PR: Pos / _Neg_", "ER: [X] Pos [ ] Neg    PR: [ ] Pos [X] Neg"),
    ],
)
def test_the_marked_option_is_ticked(line, expected):
    assert ticked(line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "_FINAL DIAGNOSIS_",
        "Margins: _negative_ for carcinoma",
        "Margins: not _involved_",
        "_ER_/PR: positive",
        "ER: _Negative / Positive_",
        "ER: _Positive_ / 90%",
        "ER:   _Positive_   Strong",
        "Nodes: _2_ / 11",
        "Nodes: _1_/2",
        "Date: 1/_2_/2019",
        "Score: 3, _2_, 1",
    ],
)
def test_emphasis_is_no_choice(line):
    assert ticked(line) == line.replace("_", "")


def test_a_slash_that_a_ring_touches_may_be_misread():
    line, marked = "HER2: Negative 7 Positive", [Span(17, 25)]
    assert tick_boxes_for(line, marked, is_circled=True) == [(Span(6, 6), "[ ] "), (Span(14, 17), " [X] ")]
    assert tick_boxes_for(line, marked) == []


def test_ticking_loses_no_word():
    chance = random.Random(1)
    parts = ["ER:", "Yes", "No", "not", "seen", "1", "2", "3+", "/", "|", "(a)", "N/A", " ", "\t", "?", "solid"]
    for _ in range(500):
        line = " ".join(chance.choices(parts, k=chance.randint(1, 9)))
        start = chance.randrange(len(line))
        result = tick_chosen(line, [Span(start, start + chance.randint(1, 6))])
        assert re.findall(r"\w+", result.replace("[X]", "")) == re.findall(r"\w+", line)
