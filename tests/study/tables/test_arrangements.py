import random

import pytest

from abstractor.linking.model import Join, SetAside, Split
from abstractor.study.patients.answers import apply_changes


def texts(study):
    return {each.name: study.review(each.id).text.text for each in study.summaries()}


@pytest.mark.parametrize("seed", range(4))
def test_pages_keep_their_edits_through_any_splits_and_joins_and_undo_retraces_them(study, add, seed):
    chance = random.Random(seed)
    for name in "abc":
        add("\f".join(f"page {name}{number} ends" for number in range(3)), f"{name}.txt", None)
    states = [texts(study)]
    for step in range(12):
        reviews = [study.review(each.id) for each in study.summaries()]
        one, other = chance.choice(reviews), chance.choice(reviews)
        pages = one.text.text.split("\f")
        if chance.random() < 0.3:
            at = chance.randrange(len(pages))
            pages[at] += f" edit{step}"
            study.edit_text(one, "\f".join(pages))
        else:
            before = sorted(page for text in states[-1].values() for page in text.split("\f"))
            order = chance.sample(range(len(pages)), len(pages))
            if len(pages) > 1 and chance.random() < 0.6:
                apply_changes(study, [Split(one.report_id, (tuple(order[:1]), tuple(order[1:])))])
            elif one is not other:
                apply_changes(study, [Join(one.report_id, other.report_id)])
            else:
                continue
            assert sorted(page for text in texts(study).values() for page in text.split("\f")) == before
        states.append(texts(study))
    apply_changes(study, [SetAside(each.id) for each in study.summaries()])
    for state in reversed(states):
        study.undo()
        assert texts(study) == state
    for state in states[1:]:
        study.redo()
        assert texts(study) == state
