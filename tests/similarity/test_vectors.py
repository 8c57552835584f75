import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from abstractor.similarity.store import DamagedModelError, load_vectors, store
from abstractor.similarity.vectors import Vectors

WORDS = {
    word: np.array(vector, dtype=np.float32)
    for word, vector in {
        "mucinous": (1, 0, 0),
        "colloid": (0.96, 0.28, 0),
        "lobular": (0.6, 0, 0.8),
        "benign": (-1, 0, 0),
    }.items()
}
NGRAMS, MODEL = Vectors(), Vectors("tiny", WORDS)


@pytest.mark.parametrize("vectors", [NGRAMS, MODEL])
def test_case_order_accents_and_punctuation_do_not_matter(vectors):
    assert vectors.similarity("Carcinoma, LOBULAR (métaplastic)", "the metaplastic lobular carcinoma") == 1


@pytest.mark.parametrize("vectors", [NGRAMS, MODEL])
@pytest.mark.parametrize(("misread", "word"), [("lobuler", "lobular"), ("cribiform", "cribriform")])
def test_a_misread_word_finds_its_original_with_or_without_a_model(vectors, misread, word):
    assert vectors.similarity(misread, word) > 0.65
    assert vectors.similarity(misread, "mucinous") < 0.2


def test_only_a_model_knows_synonyms():
    assert NGRAMS.similarity("colloid", "mucinous") < 0.2
    assert MODEL.similarity("colloid", "mucinous") == pytest.approx(0.96**2)


def test_words_that_are_merely_related_stay_below_any_threshold():
    assert MODEL.similarity("lobular", "mucinous") == pytest.approx(0.36)
    assert MODEL.similarity("benign", "mucinous") < 0.2


def test_a_phrase_of_words_that_the_model_lacks_scores_as_it_does_without_one():
    pair = ("solid papilary growth", "papillary")
    assert MODEL.similarity(*pair) == NGRAMS.similarity(*pair) > 0


@pytest.mark.parametrize("text", ["", " ... ", "of the"])
def test_no_words_are_like_nothing(text):
    assert NGRAMS.similarity(text, text) == NGRAMS.similarity("solid", text) == 0


phrases = st.lists(st.sampled_from(sorted(WORDS)) | st.text(max_size=8), max_size=5).map(" ".join)


@given(phrases, phrases)
def test_scores_are_symmetric_and_between_0_and_1(first, second):
    assert 0 <= MODEL.similarity(first, second) == MODEL.similarity(second, first) <= 1


def test_another_process_gets_the_same_score_and_needs_no_spacy(models):
    models.mkdir()
    store("tiny 1.0", WORDS)
    pair = ("colloid carcinoma, lobuler features", "mucinous carcinoma")
    script = (
        "import sys; from abstractor.similarity.store import load_vectors;"
        f"print(load_vectors().similarity{pair}, 'spacy' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": "7"})
    assert printed.decode().split() == [str(MODEL.similarity(*pair)), "False"]


def test_ngrams_serve_until_a_model_is_installed(models):
    assert load_vectors().name == "character n-grams"
    models.mkdir()
    store("tiny 1.0", WORDS)
    assert load_vectors().name == "tiny 1.0"


@pytest.mark.parametrize("kept", [0, 20, 200])
def test_a_damaged_model_is_named_with_the_remedy(models, kept):
    models.mkdir()
    store("tiny 1.0", WORDS)
    (file,) = models.iterdir()
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(DamagedModelError, match=r"tiny 1\.0.*abstractor models install"):
        load_vectors()
