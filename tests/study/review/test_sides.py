import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abstractor.study.review.rows import place_rows
from abstractor.study.storage.schema import upgrade_script
from abstractor.study.study import Refused
from abstractor.study.tables import history
from abstractor.study.tables.history import ActionKind, Seen, Verdict


class Rows:
    """One report's rows, through a series of extractions that find these or those sides."""

    def __init__(self):
        self.db = sqlite3.connect(":memory:")
        self.db.executescript(upgrade_script(0))

    def close(self):
        self.db.close()

    def find(self, *sides):
        return {row.id: key for row, key in place_rows(self.db, 1, "codebook", sides)}

    def decide(self, row_id, key="size", value="22"):
        action_id = history.add_action(self.db, 1, ActionKind.DECIDE, "reader", row_id)
        history.add_decision(self.db, action_id, row_id, key, Verdict.CORRECT, value, Seen())


@pytest.fixture
def rows():
    with closing(Rows()) as rows:
        yield rows


@pytest.mark.parametrize("decided", [False, True])
def test_unknown_becoming_left_keeps_the_row(rows, decided):
    assert rows.find("unknown") == {1: "unknown"}
    if decided:
        rows.decide(1)
    assert rows.find("left") == {1: "left"}


def test_decisions_on_the_left_never_get_the_rights_suggestions(rows):
    rows.find("left")
    rows.decide(1)
    assert rows.find("right") == {1: None, 2: "right"}
    assert rows.find("left") == {1: "left"}


def test_unknown_becoming_both_sides_is_left_to_a_person(rows):
    rows.find("unknown")
    rows.decide(1)
    assert rows.find("left", "right") == {1: None, 2: "left", 3: "right"}


def test_a_corrected_side_keeps_its_suggestions_and_follows_an_extraction_that_agrees(rows):
    rows.find("left")
    rows.decide(1, "side", "right")
    assert rows.find("left") == {1: "left"}
    assert rows.find("left", "right") == {1: "right", 2: "left"}


def test_swapping_two_sides_leaves_each_row_its_suggestions(rows):
    rows.find("left", "right")
    rows.decide(1, "side", "right")
    rows.decide(2, "side", "left")
    assert rows.find("left", "right") == {1: "left", 2: "right"}


SIDES = st.lists(st.sampled_from(["left", "right", "unknown"]), min_size=1, max_size=2, unique=True)


@given(st.lists(SIDES, max_size=6))
def test_a_decided_left_row_outlasts_any_extractions_and_never_becomes_right(extractions):
    with closing(Rows()) as rows:
        rows.find("left")
        rows.decide(1)
        for sides in extractions:
            placed = rows.find(*sides)
            assert placed[1] != "right"
            assert sorted(filter(None, placed.values())) == sorted(sides)


def test_a_side_that_the_text_loses_says_so(study, add):
    review = add()
    review = study.decide(review, review.rows[0].id, "side", "left")
    review = study.edit_text(review, review.text.text.replace("Left", "Right"))
    assert [row.side for row in review.rows] == ["left", "right"]
    assert "no longer" in str(review.rows[0].fields["side"].second_look[0])


def test_an_added_side_has_no_field_that_looks_sure(study, add):
    added = study.add_side(add(), "right").rows[1]
    assert added.side == "right"
    assert all(state.reasons_to_check for key, state in added.fields.items() if key != "side")


def test_a_removed_side_stays_away_and_comes_back_with_its_decisions(study, add):
    review = add()
    left = review.rows[0].id
    review = study.add_side(study.decide(review, left, "tumour_size_mm", "30"), "right")
    review = study.remove_side(review, left)
    review = study.edit_text(review, review.text.text + "End.")
    assert [record.cells["side"].value for record in review.records()] == ["right"]
    assert study.add_side(review, "left").row(left).fields["tumour_size_mm"].value == "30"


def test_a_report_cannot_have_no_side_or_one_side_twice(study, add):
    review = add()
    with pytest.raises(Refused, match="at least one"):
        study.remove_side(review, review.rows[0].id)
    with pytest.raises(Refused, match="already"):
        study.add_side(review, "left")
    review = study.add_side(review, "right")
    with pytest.raises(Refused, match="already"):
        study.decide(review, review.rows[0].id, "side", "right")
