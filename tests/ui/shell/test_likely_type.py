"""Reports whose words name no codebook reach the right one in a step or two."""

import pytest

from abstractor.cli import main
from abstractor.similarity.vectors import Vectors
from abstractor.study.study import Study

SKIN, COLON = "Skin, forearm, punch biopsy: Dermatofibroma", "Colon, sigmoid, biopsy: Tubular adenoma"
KEYWORDS = "Specimen keywords"


def write(folder, texts):
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{folder.name}{number}.txt").write_text(text + "\n" * number)
    return folder


@pytest.mark.parametrize(
    ("texts", "keys", "wanted"),
    [
        ([SKIN, SKIN, COLON], [], [KEYWORDS, KEYWORDS, "Colon concepts and labels"]),
        ([SKIN, SKIN, COLON], ["Alt+U"], [KEYWORDS] * 3),
        (["Displasia lieve.", COLON, COLON], [], ["Colon concepts and labels"] * 3),
        (["The clinic is closed on Monday."], [], [""]),
    ],
)
def test_the_import_offers_the_likely_type(reviewer, tmp_path, texts, keys, wanted):
    reviewer.drop(write(tmp_path / "r", texts))
    reviewer.workspace.banner.button.click()
    reviewer.activate(reviewer.dialog)
    reviewer.press(*keys, "Return")
    assert [
        report.type_title for report in sorted(reviewer.workspace.study.summaries(), key=lambda r: r.name)
    ] == wanted
    assert reviewer.workspace.banner.isHidden() == any(wanted)


def test_a_script_gives_the_type_afterwards_and_the_study_keeps_to_it(tmp_path, capsys):
    path = tmp_path / "s.abstractor"
    assert main(["import", str(path), str(write(tmp_path / "a", [f"{SKIN} {n}" for n in range(10)]))]) == 0
    assert "specimen-keywords" in capsys.readouterr().err
    assert main(["import", str(path), "--codebook", "specimen-keywords"]) == 0
    assert main(["import", str(path), str(write(tmp_path / "b", [COLON, SKIN]))]) == 0
    study = Study(path, "reader", Vectors())
    assert [report.type_title for report in study.summaries()] == [KEYWORDS] * 12
    study.close()


def test_every_concept_is_on_show_before_it_is_accepted_in_bulk(reviewer, tmp_path):
    text = "Colon: adenocarcinoma. Villous adenoma with severe dysplasia. Hyperplastic polyp."
    reviewer.drop(write(tmp_path / "r", [text]))
    reviewer.enter_until_bulk()
    glance = reviewer.workspace.fields.bulk.list
    assert glance.rowHeight(0) >= 3 * glance.fontMetrics().height()
