import re
import shutil

import numpy as np
import pytest

from abstractor.cli import main
from abstractor.codebook.loading import load_codebook
from abstractor.errors import AbstractorError
from abstractor.extraction.extract import Extractor
from abstractor.similarity.entities import Entities
from abstractor.similarity.install import install_model
from abstractor.similarity.store import load_vectors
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
    """A recogniser that has learnt one sentence, laid out and configured as AI2's models are."""
    pytest.importorskip("scispacy")
    import spacy
    from spacy.training import Example

    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    nlp.meta.update(name="core_tiny", version="0.1.0")
    nlp.vocab.set_vector("polyp", np.ones(3, dtype=np.float32))
    embed = {"@architectures": "spacy.MultiHashEmbed.v2", "width": 32, "attrs": ["NORM"], "rows": [200]}
    encode = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "width": 32, "depth": 1, "window_size": 1}
    tok2vec = {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": embed | {"include_static_vectors": True},
        "encode": encode | {"maxout_pieces": 2},
    }
    nlp.add_pipe("tok2vec", config={"model": tok2vec})
    nlp.add_pipe("ner", config={"model": {"tok2vec": tok2vec}})
    example = Example.from_dict(nlp.make_doc(DEFINED), {"entities": [(*span(DEFINED, "polyp"), "ENTITY")]})
    optimizer = nlp.initialize(lambda: [example])
    for _ in range(30):
        nlp.update([example], sgd=optimizer)
    nlp.add_pipe("attribute_ruler", before="ner")
    nlp.to_disk(folder := tmp_path_factory.mktemp("tiny"))
    config = (folder / "config.cfg").read_text()
    for published in ('"True"', "${vars.include_static_vectors}"):
        config, count = re.subn("(?<=include_static_vectors = )true", published, config, count=1)
        assert count
    config = config.replace("before_init = null", 'before_init = {"@callbacks":"replace_tokenizer"}')
    (folder / "config.cfg").write_text(f'{config}\n[vars]\ninclude_static_vectors = "True"\n')
    return folder


def test_an_installed_model_finds_entities_and_abbreviations(tiny_model, tmp_path):
    shutil.copytree(tiny_model, tmp_path / "en_core_tiny-0.1.0" / "en_core_tiny" / "en_core_tiny-0.1.0")
    archive = shutil.make_archive(tmp_path / "model", "gztar", tmp_path, "en_core_tiny-0.1.0")
    assert install_model(tmp_path / archive) == "en_core_tiny 0.1.0, with entities"
    vectors = load_vectors()
    assert vectors.entities.find(DEFINED).spans == (span(DEFINED, "polyp"),)
    assert read(DEFINED, vectors)["labels"].value == "high_grade_dysplasia"


@pytest.mark.parametrize(
    ("part", "spoil"),
    [
        ("config.cfg", lambda data: data.replace(b"Parser.v2", b"Parser.v99")),
        ("ner/model", lambda data: data[:100]),
        ("tokenizer", lambda data: b"?"),
    ],
)
def test_a_recogniser_that_fails_is_reported_and_leaves_the_vectors_in_use(tiny_model, tmp_path, capsys, part, spoil):
    model = shutil.copytree(tiny_model, tmp_path / "model")
    (model / part).write_bytes(spoil((model / part).read_bytes()))
    assert main(["models", "install", str(model)]) == 1
    assert "its entity recogniser does not work with spaCy" in capsys.readouterr().err
    assert load_vectors().name == "en_core_tiny 0.1.0"


def test_a_damaged_recogniser_is_named(tiny_model, models):
    install_model(tiny_model)
    next(models.glob("*.entities/config.cfg")).unlink()
    with pytest.raises(AbstractorError, match="delete that folder"):
        load_vectors().entities.find(DEFINED)
