import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.exchange.codebooks.source import add_choice, add_words, codebook_of, settings_of
from abstractor.extraction.extract import Extractor
from abstractor.similarity.vectors import Vectors
from abstractor.ui.editing.draft import Draft, InUse


@pytest.fixture
def draft(qapp):
    draft = Draft(qapp)
    draft.replace(settings_of(load_codebook("colon-concepts")))
    return draft


def test_a_concept_added_in_the_editor_is_found_and_denied_like_any_other(draft):
    add_words(add_choice(draft.fields[0], "Lipoma"), "phrases", "fatty tumour")
    draft.touch()
    assert not draft.problems
    extract = Extractor(codebook_of(draft.settings), Vectors()).extract
    found = [extract(text)[0].suggestions["diagnoses"].value for text in ("A fatty tumor.", "No fatty tumor.")]
    assert found == ["lipoma", ""]


def test_a_concept_that_a_link_leads_to_cannot_be_removed(draft):
    keys = [choice["key"] for choice in draft.fields[0]["choices"]]
    with pytest.raises(InUse):
        draft.remove_choice(0, keys.index("colitis"))
    draft.remove_choice(0, keys.index("ulcer"))
    assert not draft.problems


def test_a_field_of_concepts_stays(draft):
    with pytest.raises(InUse, match="graphs and labels"):
        draft.remove_field([field["key"] for field in draft.fields].index("tests"))
