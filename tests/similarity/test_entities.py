import shutil

import numpy as np
import pytest

from abstractor.codebook.loading import load_codebook
from abstractor.errors import AbstractorError
from abstractor.extraction.extract import Extractor
from abstractor.similarity.entities import Entities
from abstractor.similarity.install import install_model
from abstractor.similarity.loading import load_vectors
from abstractor.similarity.vectors import Vectors
from abstractor.spans import Span

DEFINED = "Sent to rule out severe glandular dysplasia (SGD). The polyp shows SGD."


def span(text, words):
    return Span(text.rindex(words), text.rindex(words) + len(words))


class Fixed:
    def __init__(self, entities):
        self.find = lambda text: entities


def read(text, vectors):
    return Extractor(load_codebook("colon-concepts"), vectors).extract(text)[0].suggestions


def test_an_abbreviation_means_the_words_that_define_it():
    entities = Entities((), ((span(DEFINED, "SGD"), span(DEFINED, "severe glandular dysplasia")),))
    assert read(DEFINED, Vectors())["labels"].value == "non_informative"
    assert read(DEFINED, Vectors(entities=Fixed(entities)))["labels"].value == "high_grade_dysplasia"


def test_an_entity_links_to_a_wording_of_another_length():
    text = "A hemic olectomy."
    assert read(text, Vectors())["procedures"].value != "hemicolectomy"
    found = read(text, Vectors(entities=Fixed(Entities((span(text, "hemic olectomy"),)))))["procedures"]
    assert found.value == "hemicolectomy"
    assert found.reasons_to_check


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """A recogniser that has learnt one sentence, saved by spaCy itself."""
    pytest.importorskip("scispacy")
    import spacy
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.meta.update(name="core_tiny", version="0.1.0")
    nlp.vocab.set_vector("polyp", np.ones(3, dtype=np.float32))
    nlp.add_pipe("ner")
    example = Example.from_dict(nlp.make_doc(DEFINED), {"entities": [(*span(DEFINED, "polyp"), "ENTITY")]})
    optimizer = nlp.initialize(lambda: [example])
    for _ in range(30):
        nlp.update([example], sgd=optimizer)
    nlp.to_disk(folder := tmp_path_factory.mktemp("tiny"))
    return folder


def test_an_installed_model_finds_entities_and_abbreviations(tiny_model):
    assert install_model(tiny_model) == "en_core_tiny 0.1.0, with entities"
    vectors = load_vectors()
    assert vectors.entities.find(DEFINED).spans == (span(DEFINED, "polyp"),)
    assert read(DEFINED, vectors)["labels"].value == "high_grade_dysplasia"


def test_a_recogniser_for_another_spacy_leaves_the_vectors_in_use(tiny_model, tmp_path):
    model = shutil.copytree(tiny_model, tmp_path / "model")
    config = model / "config.cfg"
    config.write_text(config.read_text().replace("spacy.TransitionBasedParser.v2", "spacy.TransitionBasedParser.v99"))
    assert install_model(model) == "en_core_tiny 0.1.0"
    assert load_vectors().entities is None


def test_a_damaged_recogniser_is_named(tiny_model, models):
    install_model(tiny_model)
    next(models.glob("*.entities/config.cfg")).unlink()
    with pytest.raises(AbstractorError, match="delete that folder"):
        load_vectors().entities.find(DEFINED)
