"""Specimen, procedure and diagnosis in the report's own words, for any organ.

Others use `reader`, `links`, and `tags`, through which a trained model reads and gives keywords.
"""
