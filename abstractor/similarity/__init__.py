"""How alike two phrases are, by word vectors, and the optional model that gives those. Start at `vectors`.

Others may use all but `archive` and `spacy_model`, the parts of `install`.
"""
