import random

import pytest
from sklearn.metrics import accuracy_score, cohen_kappa_score, precision_recall_fscore_support

from abstractor.agreement.intervals import clustered_share, wilson
from abstractor.agreement.pairing import Entry, Pairing
from abstractor.agreement.scores import score
from abstractor.codebook.model import Codebook, Field

FIELDS = tuple(Field(key=key, label=key.title()) for key in ("grade", "margin", "site"))
BY_REPORT = Codebook(name="plain", title="Plain", fields=FIELDS)
BY_SIDE = Codebook(name="sided", title="Sided", rows="side", fields=(Field(key="side", label="Side"), *FIELDS))


def paired(reference, other, codebook=BY_REPORT):
    pairing = Pairing()
    pairing.add(codebook, reference, other)
    return pairing


def entries(rows):
    return [Entry(at, f"r{at}", "", values) for at, values in enumerate(rows)]


def side(key, report_id=1, is_finished=True, **values):
    return Entry(report_id, f"r{report_id}", key, {"side": key, **values}, is_finished=is_finished)


def figures(found):
    return [measure.value for measure in found.measures]


def by_scikit_learn(truth, given):
    filled = sorted({*truth, *given} - {""})
    return [
        accuracy_score(truth, given),
        *precision_recall_fscore_support(truth, given, labels=filled, average="micro")[:3],
    ]


@pytest.mark.parametrize("seed", range(8))
def test_every_figure_matches_scikit_learn(seed):
    chance = random.Random(seed)
    values = {"grade": ["", "1", "2", "3"], "margin": ["", "", "", "clear"], "site": ["", "a", "a|b", "b", "c"]}
    truth = [{key: chance.choice(some) for key, some in values.items()} for _ in range(chance.randint(30, 200))]
    given = [{k: v if chance.random() < seed / 9 else chance.choice(values[k]) for k, v in r.items()} for r in truth]
    overall, *fields = score(paired(entries(truth), entries(given)).rows)
    columns = [([row[key] for row in truth], [row[key] for row in given]) for key in values]
    kappas = [cohen_kappa_score(*column) for column in columns]
    for found, column, kappa in zip(fields, columns, kappas, strict=True):
        assert figures(found) == pytest.approx([*by_scikit_learn(*column), kappa])
        assert all(measure.low <= measure.value <= measure.high for measure in found.measures)
    everything = [[value for column in columns for value in column[at]] for at in (0, 1)]
    weights = [(1 - accuracy_score(*column)) / (1 - kappa) for column, kappa in zip(columns, kappas, strict=True)]
    pooled = sum(weight * kappa for weight, kappa in zip(weights, kappas, strict=True)) / sum(weights)
    assert figures(overall) == pytest.approx([*by_scikit_learn(*everything), pooled])


def test_what_is_not_defined_has_no_figure():
    rows = entries([{"grade": ""}] * 3)
    found = score(paired(rows, rows).rows)[1]
    assert found.accuracy.value == 1
    assert found.accuracy.low < 0.5
    assert found.measures[1:] == (None,) * 4


def test_wilson_gives_the_textbook_interval():
    assert wilson(0.5, 100)[1:] == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10)[1:] == pytest.approx((0, 0.2775), abs=1e-4)


def test_errors_that_come_together_widen_the_interval():
    spread, together = clustered_share([(36, 40)] * 20), clustered_share([(40, 40)] * 18 + [(0, 40)] * 2)
    assert spread == pytest.approx(wilson(0.9, 800))
    assert together == pytest.approx(wilson(0.9, 20))


def test_several_values_agree_in_any_order_and_only_when_all_do():
    pairing = paired(entries([{"site": "a|b"}, {"site": "a|b"}]), entries([{"site": "b|a"}, {"site": "a"}]))
    assert [row.name for row, _ in pairing.differences()] == ["r1"]


def test_what_one_source_has_not_read_counts_for_nothing():
    pairing = paired(entries([{"grade": "1", "site": ""}, {"grade": "2"}]), entries([{"grade": "1"}]))
    assert score(pairing.rows)[0].cells == 1
    assert pairing.only_reference == ["r1"]


def test_a_wrong_side_is_one_difference():
    pairing = paired([side("left", grade="2")], [side("right", grade="2")], BY_SIDE)
    assert [pair.field.key for _, pair in pairing.differences()] == ["side"]


def test_a_missing_side_differs_in_its_filled_cells_once_the_report_is_finished():
    both = [side("left", grade="2", site=""), side("right", grade="3", site="")]
    found = score(paired(both, [side("right", grade="3", site="")], BY_SIDE).rows)[0]
    assert (found.cells, found.differences) == (5, 2)
    assert not paired(both, [side("right", is_finished=False, grade="3")], BY_SIDE).differences()


def test_a_missing_specimen_does_not_shift_the_others():
    def specimens(*sites):
        return [Entry(1, "r1", str(at), {"site": site}) for at, site in enumerate(sites, 1)]

    pairing = paired(specimens("colon", "ileum", "liver"), specimens("colon", "liver"))
    assert [(pair.reference, pair.other) for _, pair in pairing.differences()] == [("ileum", "")]
