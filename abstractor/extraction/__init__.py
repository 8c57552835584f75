"""Text and a codebook to suggestions. Pure functions, which read no file but the trained reader's.

    text -> document -> finders -> candidates -> rows -> judge -> derivations

`extract.Extractor` takes those steps, and gives the types of `suggestion`. `recognition` says which codebook fits a
report. Each folder says what else may be used from outside it.
"""
