"""The concepts of an ontology that a codebook links mentions to."""

from abstractor.codebook.base import Part


class Concepts(Part):
    pass
