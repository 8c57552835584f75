"""Wordings that are easily read as their opposite, in many hospitals' styles."""

import random
from functools import cache
from pathlib import Path

import pytest
import yaml

from abstractor.codebook.loading import load_codebook
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors

GROUPS = yaml.load(Path(__file__).with_name("wordings.yaml").read_text("utf-8"), yaml.BaseLoader)
OPENING = "DIAGNOSIS\nLeft breast, lumpectomy:\nInvasive ductal carcinoma.\n"


@cache
def extractor(name):
    return Extractor(load_codebook(name), Vectors())


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group["kind"])
def test_sentences_give_their_values(group):
    found = []
    for text, values in group["sentences"]:
        cells = extractor(group["codebook"]).extract(group["opening"] + text)[0].suggestions
        marked = {key for key, value in values.items() if value == "marked" and cells[key].reasons_to_check}
        found.append([text, {key: "marked" if key in marked else cells[key].value for key in values}])
    assert found == group["sentences"]


def test_each_label_on_a_line_keeps_its_own_tick(pathology):
    chance = random.Random(12)
    labels = {"er": "ER", "pr": "Progesterone receptor", "her2": "HER2", "": "Androgen receptor"}
    for _ in range(60):
        ticked, empty = chance.choice([("[X]", "[ ]"), ("☒", "☐"), ("(x)", "( )")])
        option = chance.choice(["{box} {word}", "{word} {box}"])
        near, far = chance.choice([(" ", " "), (" ", "   "), ("  ", "\t"), ("   ", "      "), (" ", "; ")])
        chosen = {key: chance.choice(["positive", "negative"]) for key in chance.sample([*labels], 3)}
        line = far.join(
            f"{labels[key]}: "
            + near.join(
                option.format(box=ticked if word == value else empty, word=word.title())
                for word in ("positive", "negative")
            )
            for key, value in chosen.items()
        )
        chosen.pop("", None)
        assert pathology(OPENING + line).pick(chosen) == chosen, line


def test_paired_results_keep_their_own_evidence(pathology):
    text = OPENING + "DCIS and invasive carcinoma measure 31 mm and 9 mm, respectively."
    cells = pathology(text).row.suggestions
    assert [cells[key].evidence[0].of(text) for key in ("dcis_extent_mm", "tumour_size_mm")] == ["31 mm", "9 mm"]


def test_any_jumble_of_lists_boxes_and_stock_phrases_is_read(pathology):
    chance = random.Random(14)
    words = (
        "ER and and , , ( ) : ; respectively positive 2 of 1/2 cm nodes including remaining FDA by [X] [] except margin"
    )
    for _ in range(300):
        text = OPENING + " ".join(chance.choices(words.split(), k=chance.randint(1, 16)))
        spans = [span for cell in pathology(text).row.suggestions.values() for span in cell.evidence]
        assert all(0 <= span.start <= span.end <= len(text) for span in spans), text
