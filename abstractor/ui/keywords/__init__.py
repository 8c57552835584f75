"""Keyword models and vocabularies."""
