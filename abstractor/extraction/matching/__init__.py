"""Words and what they mean, within one passage: phrases, quantities, TNM, labels, roles, assertion, options.

It knows nothing of layout. `vocabulary.Vocabulary` compiles a codebook and turns tokens into a `passage.Passage`.
Every module may be used from outside.
"""
