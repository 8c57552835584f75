import json
import pickle

import pytest
from pydantic import TypeAdapter, ValidationError

from abstractor.reasons import Code, How, Reason, Why, worded

STORED = TypeAdapter(Reason | None)


def test_no_two_codes_share_a_name_or_a_wording():
    members = [(name, code) for kind in Code.__subclasses__() for name, code in kind.__members__.items()]
    assert len(dict(members)) == len(members)
    assert [name for name, code in members if code.name != name] == []


def test_a_reason_is_stored_as_its_code_and_arguments():
    rule = How.IN_SECTION(How.ADDED_UP(2, 11), "diagnosis {0}")
    assert str(rule) == "Added up (2 + 11), in the diagnosis {0}"
    assert json.loads(STORED.dump_json(rule)) == {"IN_SECTION": [{"ADDED_UP": [2, 11]}, "diagnosis {0}"]}
    assert STORED.validate_json(STORED.dump_json(rule)) == rule == pickle.loads(pickle.dumps(rule))
    assert list(rule.quoted()) == ["diagnosis {0}"]


def test_a_codebooks_wording_is_kept_but_tells_no_two_reasons_apart():
    first, reworded, other = (Reason(Why.CHECK, (test,), words) for test, words in ("aX", "aY", "bX"))
    assert first == reworded != other
    assert str(STORED.validate_json(STORED.dump_json(reworded))) == "Y"
    assert worded([first, other, reworded]) == ("X", "Y")


def test_a_sentence_of_an_older_study_reads_as_it_was_written():
    old = STORED.validate_json('"The report gives a range."')
    assert str(old) == "The report gives a range."
    assert Why.RANGE().is_among([old])
    assert not Why.HEDGED().is_among([old])
    assert STORED.validate_json('""') is None


@pytest.mark.parametrize("stored", ["{}", "[1]", "3", '{"NEVER": []}', '{"ONLY_IN": []}', '{"ONLY_IN": [[1]]}'])
def test_a_damaged_reason_is_refused(stored):
    with pytest.raises(ValidationError):
        STORED.validate_json(stored)
